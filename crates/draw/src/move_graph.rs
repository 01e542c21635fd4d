//! The pegs, and the moves between them that the rules ever allow a disk.

use std::f64::consts::TAU;

use hanoi_model::{Peg, Price};
use hanoi_rules::words::listed;
use hanoi_rules::{Error, Judges, Puzzle, Refereeing};

use crate::svg::{Text, put, shortened};

/// More would crowd the page.
const MAX_DIAGRAMS: usize = 6;
/// Arrows between every two of more pegs would be a blot.
const MAX_JOINED_PEGS: usize = 7;
const RING: f64 = 74.0;

/// For disks that move alike.
#[derive(Debug)]
pub(crate) struct Diagram {
    pub(crate) caption: String,
    /// Styled by the page.
    pub(crate) svg: String,
}

/// By from and to.
type Prices = Vec<Vec<Option<Price>>>;

/// The diagrams, and how many more there would be. Only the rules that see no more than a disk and
/// its two pegs are asked.
pub(crate) fn diagrams(puzzle: &Puzzle) -> Result<(Vec<Diagram>, usize), Error> {
    let (set, pegs) = (puzzle.board().disks(), puzzle.board().pegs());
    let mut groups: Vec<(Prices, Vec<String>)> = Vec::new();
    for disk in set.all() {
        let mut prices = vec![vec![None; pegs]; pegs];
        for (from, to) in Peg::routes(pegs) {
            let toll = puzzle.single_toll(puzzle.start(), *disk, from, to, Judges::Route)?;
            prices[from.index()][to.index()] = toll.price();
        }
        match groups.iter_mut().find(|(known, _)| *known == prices) {
            Some((_, names)) => names.push(set.name_without_face(*disk)),
            None => groups.push((prices, vec![set.name_without_face(*disk)])),
        }
    }
    let (is_alone, left_out) = (groups.len() == 1, groups.len().saturating_sub(MAX_DIAGRAMS));
    let diagram = |(prices, mut names): (Prices, Vec<String>)| {
        names.dedup();
        let caption = match (is_alone, names.len()) {
            (true, _) => "Every disk".into(),
            (_, 1) => format!("Disk {}", names[0]),
            _ => format!("Disks {}", listed(names, "and")),
        };
        let allowed = prices.iter().flatten().filter(|price| **price == Some(Price::ONE)).count();
        let (caption, prices) = match pegs > MAX_JOINED_PEGS && allowed == pegs * (pegs - 1) {
            true => (format!("{caption}, between any two pegs"), vec![vec![None; pegs]; pegs]),
            false => (caption, prices),
        };
        Diagram { caption, svg: draw(puzzle.board().peg_names(), &prices) }
    };
    Ok((groups.into_iter().take(MAX_DIAGRAMS).map(diagram).collect(), left_out))
}

fn draw(names: &[String], prices: &Prices) -> String {
    let pegs = names.len();
    let radius = (RING * TAU / pegs as f64 / 2.6).min(19.0);
    let centre = |peg: usize| {
        let angle = TAU * ((peg as f64 + 0.5) / pegs as f64 + 0.25);
        [RING * angle.cos(), RING * angle.sin()]
    };
    let is_priced = prices.iter().flatten().flatten().any(|price| *price != Price::ONE);
    let mut svg =
        String::from(r#"<svg viewBox="-100 -100 200 200" role="img" aria-label="Allowed moves">"#);
    for (from, to) in Peg::routes(pegs).map(|(from, to)| (from.index(), to.index())) {
        let (Some(price), back) = (prices[from][to], prices[to][from]) else { continue };
        if back == Some(price) && from > to {
            continue;
        }
        let ([x, y], [end_x, end_y]) = (centre(from), centre(to));
        let length = (end_x - x).hypot(end_y - y);
        // Two ways at different prices run side by side.
        let aside = if back.is_some_and(|back| back != price) { 4.0 } else { 0.0 };
        let at = |along: f64, aside: f64| {
            let (dx, dy) = ((end_x - x) / length, (end_y - y) / length);
            (x + dx * along - dy * aside, y + dy * along + dx * aside)
        };
        let ((x1, y1), (x2, y2)) = (at(radius + 3.0, aside), at(length - radius - 3.0, aside));
        let tail = if back == Some(price) { r#" marker-start="url(#tip)""# } else { "" };
        put!(
            svg,
            r#"<path class="way" d="M{x1:.1} {y1:.1} {x2:.1} {y2:.1}" marker-end="url(#tip)"{tail}/>"#
        );
        if is_priced {
            let (x, y) = at(length * if pegs > 3 { 0.36 } else { 0.5 }, 3.0 * aside);
            put!(svg, r#"<text class="price" x="{x:.1}" y="{y:.1}">{price}</text>"#);
        }
    }
    for (peg, name) in names.iter().enumerate() {
        let ([x, y], shown) = (centre(peg), shortened(name, 6));
        let size = radius * (3.0 / shown.chars().count() as f64).min(0.8);
        put!(
            svg,
            r#"<circle class="peg" cx="{x:.1}" cy="{y:.1}" r="{radius:.1}"><title>{}</title></circle>"#,
            Text(name)
        );
        put!(svg, r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}">{}</text>"#, Text(&shown));
    }
    svg + "</svg>"
}
