//! The state graph as SVG: a file of its own, or an inset for the page.

use petgraph::visit::EdgeRef;

use super::layout::{Point, lay_out};
use super::{Node, StateGraph};
use crate::Scene;
use crate::svg::{ACCENT, INK, Text, Towers, WOOD, arrowhead, document, put};

/// Up to this many positions are drawn as little towers, and more as dots.
const MAX_PICTURED: usize = 100;
/// More would be a blur beside the towers.
const MAX_INSET_EDGES: usize = 1500;
const START: &str = "#2f6fd6";
const GOAL: &str = "#2e9e5b";

fn extent(points: &[Point]) -> Point {
    [0, 1].map(|axis| points.iter().map(|point| point[axis]).fold(0.0, f64::max))
}

/// `None` if the graph is too large to lay out.
pub fn svg(graph: &StateGraph) -> Option<String> {
    let (points, scene) = (lay_out(graph)?, Scene::new(graph.puzzle).ok());
    let tallest =
        graph.graph.node_weights().flat_map(|position| position.stacks()).map(Vec::len).max();
    let towers = scene.as_ref().filter(|_| points.len() <= MAX_PICTURED).map(|scene| Towers {
        scene,
        tallest: tallest.unwrap_or(0),
        column: 20.0,
        level: 5.0,
    });
    let card = towers.map(|towers| [towers.width() + 12.0, towers.height() + 24.0]);
    let [wide, high] = extent(&points);
    let apart = |(a, b): (&Point, &Point)| {
        card.map_or(0.0, |card| {
            (0..2)
                .map(|axis| (card[axis] + 10.0) / (a[axis] - b[axis]).abs())
                .fold(f64::INFINITY, f64::min)
        })
    };
    let unit = match card {
        // As far apart as keeps any two cards clear of each other, and leaves room for arrows.
        Some([width, _]) => {
            let pairs = points
                .iter()
                .enumerate()
                .flat_map(|(at, a)| points[..at].iter().map(move |b| (a, b)));
            pairs.map(apart).fold(width + 34.0, f64::max).min(4.0 * width)
        }
        None => (1000.0 / wide.max(high)).clamp(5.0, 60.0),
    };
    let reach = card.map_or([(unit / 6.0).min(5.0); 2], |card| card.map(|side| side / 2.0));
    let margin = [reach[0] + 24.0, reach[1] + 24.0];
    let size = [(wide * unit + 2.0 * margin[0]).max(380.0), high * unit + 2.0 * margin[1] + 30.0];
    let left = (size[0] - wide * unit) / 2.0;
    let points: Vec<Point> =
        points.iter().map(|[x, y]| [left + x * unit, margin[1] + y * unit]).collect();

    let mut body = arrowhead("plain", WOOD) + arrowhead("marked", ACCENT).as_str();
    edges(&mut body, graph, &points, reach, unit);
    for node in graph.nodes() {
        let [x, y] = points[node.id];
        put!(
            body,
            r#"<g class="position" transform="translate({x:.1} {y:.1})"><title>{}</title>"#,
            Text(&node.label)
        );
        match towers {
            Some(towers) => card_of(&mut body, &node, towers, reach),
            None => {
                let is_end = node.is_start || node.is_goal;
                let radius = if is_end { (1.5 * reach[0]).max(5.0) } else { reach[0] };
                put!(body, r#"<circle r="{radius:.1}" fill="{}"/>"#, shade(&node).unwrap_or(INK));
            }
        }
        body.push_str("</g>\n");
    }
    let keys = [(START, "start"), (GOAL, "goal"), (ACCENT, "an optimal solution")];
    for ((colour, word), x) in
        keys.into_iter().zip([24, 90, 154]).take(if graph.way.is_empty() { 2 } else { 3 })
    {
        let y = size[1] - 20.0;
        put!(
            body,
            r#"<circle cx="{x}" cy="{y:.0}" r="5" fill="{colour}"/><text x="{}" y="{:.0}" font-size="13" text-anchor="start">{word}</text>"#,
            x + 10,
            y + 4.0
        );
    }
    Some(document(size, graph.puzzle.name(), &body))
}

fn shade(node: &Node) -> Option<&'static str> {
    let marks = [(node.is_start, START), (node.is_goal, GOAL), (node.is_on_way, ACCENT)];
    marks.into_iter().find_map(|(is_marked, colour)| is_marked.then_some(colour))
}

fn card_of(out: &mut String, node: &Node, towers: Towers, [half_width, half_height]: Point) {
    let (colour, weight) = shade(node).map_or((WOOD, 1.0), |colour| (colour, 2.5));
    put!(
        out,
        r#"<rect x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}" rx="7" fill="white" stroke="{colour}" stroke-width="{weight}"/>"#,
        -half_width,
        -half_height,
        2.0 * half_width,
        2.0 * half_height
    );
    put!(
        out,
        r#"<g transform="translate({:.1} {:.1})">"#,
        -towers.width() / 2.0,
        half_height - 18.0
    );
    towers.draw(out, node.position);
    let label = towers.scene.short_text(node.position);
    let size = (3.6 * half_width / label.chars().count() as f64).min(10.0);
    put!(
        out,
        r#"</g><text y="{:.1}" font-size="{size:.1}">{}</text>"#,
        half_height - 5.0,
        Text(&label)
    );
}

/// `reach` is half the width and height of a node.
fn edges(out: &mut String, graph: &StateGraph, points: &[Point], reach: Point, unit: f64) {
    let shows_prices = graph.is_priced() && unit >= 40.0;
    for is_on_way in [false, true] {
        let (colour, marker) = if is_on_way { (ACCENT, "marked") } else { (WOOD, "plain") };
        let weight = (unit / 30.0).clamp(0.6, 1.4) * if is_on_way { 2.0 } else { 1.0 };
        let head = if graph.is_undirected {
            String::new()
        } else {
            format!(r#" marker-end="url(#{marker})""#)
        };
        put!(out, r#"<g stroke="{colour}" stroke-width="{weight:.1}"{head}>"#);
        for edge in graph
            .edges()
            .filter(|edge| graph.is_on_way(*edge) == is_on_way && edge.source() != edge.target())
        {
            let (from, to) = (points[edge.source().index()], points[edge.target().index()]);
            let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
            let has_twin =
                !graph.is_undirected && graph.graph.contains_edge(edge.target(), edge.source());
            let aside = if has_twin { (unit / 16.0).min(5.0) / dx.hypot(dy) } else { 0.0 };
            let at = |along: f64, aside: f64| {
                (from[0] + dx * along - dy * aside, from[1] + dy * along + dx * aside)
            };
            let clear =
                ((reach[0] + weight) / dx.abs()).min((reach[1] + weight) / dy.abs()).min(0.45);
            let clear = if graph.is_undirected { 0.0 } else { clear };
            let ((x1, y1), (x2, y2)) = (at(clear, aside), at(1.0 - clear, aside));
            put!(out, r#"<path d="M{x1:.1} {y1:.1} {x2:.1} {y2:.1}"/>"#);
            if shows_prices {
                let (x, y) = at(0.5, 3.0 * aside);
                put!(
                    out,
                    r#"<text x="{x:.1}" y="{:.1}" font-size="10" stroke="white" stroke-width="3" paint-order="stroke">{}</text>"#,
                    y + 3.5,
                    edge.weight().1
                );
            }
        }
        out.push_str("</g>\n");
    }
}

/// The graph in few elements, which the page styles.
#[derive(Debug)]
pub(crate) struct Inset {
    pub(crate) svg: String,
    /// Where the position lies after each move of the way, from none.
    pub(crate) spots: Vec<[u16; 2]>,
}

pub(crate) fn inset(graph: &StateGraph) -> Option<Inset> {
    let is_clear = graph.edges().count() <= MAX_INSET_EDGES;
    let points = is_clear.then(|| lay_out(graph))??;
    let [wide, high] = extent(&points);
    let unit = 940.0 / wide.max(high).max(3.0);
    let left = (1000.0 - wide * unit) / 2.0;
    let spot = |node: usize| {
        [(left + points[node][0] * unit) as u16, (30.0 + points[node][1] * unit) as u16]
    };
    let line = |from: usize, to: usize| {
        let ([x1, y1], [x2, y2]) = (spot(from), spot(to));
        format!("M{x1} {y1} {x2} {y2}")
    };
    let lines = |only_way: bool| -> String {
        let edges = graph.edges().filter(|edge| !only_way || graph.is_on_way(*edge));
        edges.map(|edge| line(edge.source().index(), edge.target().index())).collect()
    };
    let dots = |is_shown: fn(&Node) -> bool| -> String {
        graph.nodes().filter(is_shown).map(|node| line(node.id, node.id)).collect()
    };
    let dot = (unit / 3.0).clamp(7.0, 24.0);
    let mut svg = format!(
        r#"<svg viewBox="0 0 1000 {:.0}" role="img" aria-label="The graph of positions">"#,
        high * unit + 60.0
    );
    let layers = [
        ("moves", (dot / 4.0).max(2.5), lines(false)),
        ("positions", dot, dots(|_| true)),
        ("taken", (dot / 2.0).max(7.0), lines(true)),
        ("goal", (1.4 * dot).max(20.0), dots(|node| node.is_goal)),
        ("start", (1.4 * dot).max(20.0), dots(|node| node.is_start)),
    ];
    for (class, width, path) in layers {
        put!(svg, r#"<path class="{class}" stroke-width="{width:.1}" d="{path}"/>"#);
    }
    svg.push_str(r#"<circle id="here" r="22"/></svg>"#);
    Some(Inset { svg, spots: graph.way.iter().map(|node| spot(*node)).collect() })
}
