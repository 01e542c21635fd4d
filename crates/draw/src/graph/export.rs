//! DOT, GraphML and node-link JSON.

use std::collections::HashSet;
use std::io::{self, Write};

use hanoi_rules::BoardJson;
use hanoi_rules::words::printable;
use petgraph::visit::EdgeRef;
use serde_json::json;

use super::StateGraph;
use crate::svg::{ACCENT, Text};

pub fn write_dot(out: &mut impl Write, graph: &StateGraph) -> io::Result<()> {
    // Graphviz reads backslashes and entities inside a string.
    let quoted = |text: &str| {
        format!(
            "\"{}\"",
            printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
        )
    };
    let (keyword, link) = if graph.is_undirected { ("graph", "--") } else { ("digraph", "->") };
    let marked = format!("optimal=true, color=\"{ACCENT}\", penwidth=2.5");
    writeln!(out, "{keyword} {} {{", quoted(graph.puzzle.name()))?;
    writeln!(out, "  overlap=scale;\n  node [shape=box, style=rounded];")?;
    for node in graph.nodes() {
        let marks = [
            (node.is_start, "start=true, style=\"rounded,filled\", fillcolor=lightblue"),
            (node.is_goal, "goal=true, peripheries=2"),
            (node.is_on_way, &marked),
        ];
        let marks: String =
            marks.iter().filter(|mark| mark.0).map(|mark| format!(", {}", mark.1)).collect();
        writeln!(out, "  {} [label={}{marks}];", node.id, quoted(&node.label))?;
    }
    let is_priced = graph.is_priced();
    for edge in graph.edges() {
        let price = is_priced.then(|| format!("label=\"{}\"", edge.weight().1));
        let marks: Vec<_> =
            price.into_iter().chain(graph.is_on_way(edge).then(|| marked.clone())).collect();
        let marks =
            if marks.is_empty() { String::new() } else { format!(" [{}]", marks.join(", ")) };
        writeln!(out, "  {} {link} {}{marks};", edge.source().index(), edge.target().index())?;
    }
    writeln!(out, "}}")
}

/// With one edge for each move.
pub fn write_graphml(out: &mut impl Write, graph: &StateGraph) -> io::Result<()> {
    let keys = [
        ("graph", "name", "string"),
        ("node", "label", "string"),
        ("node", "start", "boolean"),
        ("node", "goal", "boolean"),
        ("node", "optimal", "boolean"),
        ("edge", "move", "string"),
        ("edge", "price", "string"),
        ("edge", "weight", "double"),
        ("edge", "optimal", "boolean"),
    ];
    let data = |domain: &str, values: &[&dyn std::fmt::Display]| -> String {
        let own = keys.iter().filter(|key| key.0 == domain).zip(values);
        own.map(|((_, name, _), value)| format!(r#"<data key="{domain}-{name}">{value}</data>"#))
            .collect()
    };
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
    for (domain, name, kind) in keys {
        writeln!(
            out,
            r#"<key id="{domain}-{name}" for="{domain}" attr.name="{name}" attr.type="{kind}"/>"#
        )?;
    }
    writeln!(
        out,
        r#"<graph edgedefault="directed">{}"#,
        data("graph", &[&Text(graph.puzzle.name())])
    )?;
    for node in graph.nodes() {
        let values =
            data("node", &[&Text(&node.label), &node.is_start, &node.is_goal, &node.is_on_way]);
        writeln!(out, r#"<node id="{}">{values}</node>"#, node.id)?;
    }
    let forward = graph.way_forward();
    for edge in graph.graph.edge_references() {
        let ((made, price), source, target) =
            (edge.weight(), edge.source().index(), edge.target().index());
        let is_on_way = graph.is_on_way(edge) && forward.contains(&(source, target));
        let values = data(
            "edge",
            &[&Text(&graph.puzzle.board().move_sentence(made)), price, price, &is_on_way],
        );
        writeln!(out, r#"<edge source="{source}" target="{target}">{values}</edge>"#)?;
    }
    writeln!(out, "</graph>\n</graphml>")
}

/// With one edge for each move.
pub fn write_json(out: &mut impl Write, graph: &StateGraph) -> io::Result<()> {
    let (board, forward) = (graph.puzzle.board(), graph.way_forward());
    let ends: HashSet<_> =
        graph.graph.edge_references().map(|edge| (edge.source(), edge.target())).collect();
    let (is_multigraph, about) =
        (ends.len() < graph.graph.edge_count(), json!({ "name": graph.puzzle.name() }));
    write!(out, r#"{{"directed":true,"multigraph":{is_multigraph},"graph":{about},"nodes":["#)?;
    for node in graph.nodes() {
        let object = json!({ "id": node.id, "label": node.label, "start": node.is_start, "goal": node.is_goal, "optimal": node.is_on_way });
        write!(out, "{}{object}", if node.id > 0 { "," } else { "" })?;
    }
    // networkx looks for `edges` from version 3.6, and it and D3 otherwise for `links`.
    for list in ["edges", "links"] {
        write!(out, r#"],"{list}":["#)?;
        for edge in graph.graph.edge_references() {
            let ((made, price), ends) =
                (edge.weight(), (edge.source().index(), edge.target().index()));
            let object = json!({
                "source": ends.0,
                "target": ends.1,
                "price": price.to_string(),
                "weight": price.millionths() as f64 / 1e6,
                "move": board.move_json(made),
                "optimal": graph.is_on_way(edge) && forward.contains(&ends),
            });
            write!(out, "{}{object}", if edge.id().index() > 0 { "," } else { "" })?;
        }
    }
    writeln!(out, "]}}")
}

impl StateGraph<'_> {
    /// The ends of the marked edges, in the direction that the way takes them.
    fn way_forward(&self) -> HashSet<(usize, usize)> {
        self.way.windows(2).map(|ends| (ends[0], ends[1])).collect()
    }
}
