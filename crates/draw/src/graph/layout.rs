//! Where each position goes in a picture. A move is about one unit long.

use std::collections::{HashSet, VecDeque};

use hanoi_model::{Position, PositionParts, Seeded};

use super::StateGraph;

/// The most positions in a picture that is no Sierpiński triangle.
pub const MAX_LAID_OUT: usize = 2500;
const PASSES: u32 = 30;

pub(super) type Point = [f64; 2];

/// With the least of each coordinate at 0.
pub(super) fn lay_out(graph: &StateGraph) -> Option<Vec<Point>> {
    let fits = graph.graph.node_count() <= MAX_LAID_OUT;
    let mut points = triangle(graph).or_else(|| fits.then(|| upright(by_stress(graph), graph)))?;
    for axis in 0..2 {
        let least = points.iter().map(|point| point[axis]).fold(f64::INFINITY, f64::min);
        points.iter_mut().for_each(|point| point[axis] -= least);
    }
    Some(points)
}

/// On three pegs, each disk from the largest down chooses a corner of what is left. Inside the
/// corner of one peg the other two trade places, which brings neighbours side by side.
fn triangle(graph: &StateGraph) -> Option<Vec<Point>> {
    let board = graph.puzzle.board();
    let is_simple =
        board.pegs() == 3 && board.disks().has_distinct_sizes() && board.disks().sizes() < 32;
    let cell = |position: &Position| {
        let (mut corners, mut cell) = ([[0, 0], [-1, 1], [1, 1]], [0i64; 2]);
        for peg in (is_simple && position.is_in_size_order())
            .then(|| position.placement())?
            .into_iter()
            .rev()
        {
            cell = [0, 1].map(|axis| 2 * cell[axis] + corners[peg.index()][axis]);
            corners.swap((peg.index() + 1) % 3, (peg.index() + 2) % 3);
        }
        Some(cell)
    };
    let cells: Vec<[i64; 2]> = graph.graph.node_weights().map(cell).collect::<Option<_>>()?;
    // Faces, or what a rule remembers, can put several positions in one place.
    let is_clear = cells.iter().collect::<HashSet<_>>().len() == cells.len();
    is_clear
        .then(|| cells.iter().map(|[x, y]| [*x as f64 / 2.0, *y as f64 * 0.75f64.sqrt()]).collect())
}

/// Pulls each pair of positions towards its distance in moves, in random order and ever more
/// gently: the method of Zheng, Pawar and Goodman, "Graph drawing by stochastic gradient descent".
fn by_stress(graph: &StateGraph) -> Vec<Point> {
    let (nodes, mut random) = (graph.graph.node_count(), Seeded::new(0));
    let mut pairs: Vec<[u16; 3]> = Vec::new();
    for source in graph.graph.node_indices() {
        let (mut is_seen, mut queue) = (vec![false; nodes], VecDeque::from([(source, 0)]));
        is_seen[source.index()] = true;
        while let Some((node, distance)) = queue.pop_front() {
            pairs.extend((node > source).then_some([
                source.index() as u16,
                node.index() as u16,
                distance,
            ]));
            let unseen = graph
                .graph
                .neighbors_undirected(node)
                .filter(|next| !std::mem::replace(&mut is_seen[next.index()], true));
            queue.extend(unseen.map(|next| (next, distance + 1)));
        }
    }
    let mut points: Vec<Point> =
        (0..nodes).map(|_| [0; 2].map(|_| random.below(1 << 20) as f64 / 1e6)).collect();
    let boldest = f64::from(pairs.iter().map(|pair| pair[2]).max().unwrap_or(1)).powi(2);
    for pass in 0..PASSES {
        let boldness = boldest * (0.05 / boldest).powf(f64::from(pass) / f64::from(PASSES - 1));
        (1..pairs.len()).for_each(|last| pairs.swap(last, random.below(last + 1)));
        for [a, b, wanted] in &pairs {
            let (a, b, wanted) = (usize::from(*a), usize::from(*b), f64::from(*wanted));
            let apart = [0, 1].map(|axis| points[a][axis] - points[b][axis]);
            let length = (apart[0] * apart[0] + apart[1] * apart[1]).sqrt().max(1e-9);
            let pull = (boldness / (wanted * wanted)).min(1.0) * (length - wanted) / length / 2.0;
            for (axis, apart) in apart.into_iter().enumerate() {
                points[a][axis] -= pull * apart;
                points[b][axis] += pull * apart;
            }
        }
    }
    spread(&mut points);
    points
}

/// Positions that lie alike towards all the others land on one spot, and are moved apart.
fn spread(points: &mut [Point]) {
    const ROOM: f64 = 0.62;
    for _ in 0..PASSES {
        for (a, b) in (0..points.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let apart = [0, 1].map(|axis| points[a][axis] - points[b][axis]);
            let length = (apart[0] * apart[0] + apart[1] * apart[1]).sqrt().max(1e-9);
            for (axis, apart) in apart.into_iter().enumerate().filter(|_| length < ROOM) {
                let push = (ROOM - length) / length * apart / 2.0;
                points[a][axis] += push;
                points[b][axis] -= push;
            }
        }
    }
}

/// Turns the picture so that a goal, or else the farthest position, lies right of the start.
fn upright(points: Vec<Point>, graph: &StateGraph) -> Vec<Point> {
    let goal =
        graph.nodes().skip(1).find(|node| node.is_goal).map_or(points.len() - 1, |node| node.id);
    let (sine, cosine) =
        (points[goal][1] - points[0][1]).atan2(points[goal][0] - points[0][0]).sin_cos();
    points.into_iter().map(|[x, y]| [x * cosine + y * sine, y * cosine - x * sine]).collect()
}
