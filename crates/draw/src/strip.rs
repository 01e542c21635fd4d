//! The steps of a solution side by side, as SVG.

use hanoi_model::{Move, Peg, Shape, abridged};

use crate::svg::{ACCENT, Text, Towers, arrowhead, document, put, shortened};
use crate::{Film, Scene};

pub const MAX_STRIP_MOVES: usize = 1000;

/// About the width of a page's text.
const ROW_WIDTH: f64 = 960.0;
const MARGIN: f64 = 16.0;
/// Above the pegs, for the arrow of a move; and below them, for their names and the caption.
const SKY: f64 = 26.0;
const GROUND: f64 = 46.0;

pub fn strip(scene: &Scene, film: &Film) -> String {
    let (board, tallest) = (scene.puzzle.board(), scene.levels(film));
    let column = (12.0 * f64::from(scene.widest() + 1)).clamp(68.0, 240.0);
    let level = (480.0 / tallest as f64).clamp(4.0, 16.0);
    let towers = Towers { scene, tallest, column, level };
    let (cell, frames) =
        ([towers.width() + 24.0, SKY + towers.height() + GROUND], film.steps.len() + 1);
    let across = ((ROW_WIDTH / cell[0]) as usize).clamp(1, frames);
    let rows = frames.div_ceil(across);
    let across = frames.div_ceil(rows);

    let mut body = arrowhead("head", ACCENT);
    for (index, (number, made, position)) in film.frames(scene.puzzle).enumerate() {
        let left = MARGIN + 12.0 + cell[0] * (index % across) as f64;
        let floor = MARGIN + cell[1] * (index / across + 1) as f64 - GROUND;
        put!(body, r#"<g class="frame" transform="translate({left:.1} {floor:.1})">"#);
        towers.draw(&mut body, &position);
        let name = |peg| shortened(board.peg_name(peg), (column / 6.5) as usize);
        for peg in Peg::all(board.pegs()) {
            put!(
                body,
                r#"<text x="{:.1}" y="17" font-size="11">{}</text>"#,
                towers.middle(peg),
                Text(&name(peg))
            );
        }
        let caption = match made {
            Some(made) => {
                arrow(&mut body, towers, made);
                let sign = if made.partner.is_some() { '↔' } else { '→' };
                format!(
                    "{}. {} {sign} {}",
                    abridged(&number),
                    name(made.step.from),
                    name(made.step.to)
                )
            }
            None if number.bits() > 0 => format!("After move {}", abridged(&number)),
            None if frames > 1 => "Start".into(),
            None => String::new(),
        };
        put!(
            body,
            r#"<text x="{:.1}" y="35" font-size="13" font-weight="bold">{}</text></g>"#,
            towers.width() / 2.0,
            Text(&caption)
        );
    }
    let mut size = [2.0 * MARGIN + cell[0] * across as f64, 2.0 * MARGIN + cell[1] * rows as f64];
    if let Some(legend) = scene.legend() {
        size[1] += 12.0;
        put!(
            body,
            r#"<text x="{:.1}" y="{:.1}" font-size="11">{}</text>"#,
            size[0] / 2.0,
            size[1] - 12.0,
            Text(&legend)
        );
    }
    document(size, scene.puzzle.name(), &body)
}

/// The way that a move has just come.
fn arrow(out: &mut String, towers: Towers, made: Move) {
    let (foot, crest) = (-towers.height() - 3.0, -towers.height() - SKY - 4.0);
    let (from, to) = (towers.middle(made.step.from), towers.middle(made.step.to));
    let ways = [[from, to], [to, from]];
    for [from, to] in &ways[..if made.step.shape == Shape::Swap { 2 } else { 1 }] {
        let middle = (from + to) / 2.0;
        put!(
            out,
            r#"<path d="M{from:.1} {foot:.1}Q{middle:.1} {crest:.1} {to:.1} {foot:.1}" fill="none" stroke="{ACCENT}" stroke-width="1.4" marker-end="url(#head)"/>"#
        );
    }
}
