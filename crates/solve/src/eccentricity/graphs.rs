//! The two kinds of graph whose eccentricities are bounded: a move table, and a list of edges.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use hanoi_kernels::{Direction, Recording, peg_symmetries, sweep_distances};
use hanoi_model::Peg;
use hanoi_search::{Budget, StopReason};
use petgraph::graph::DiGraph;

use super::bounds::{Reach, Searchable, UNREACHED};
use super::symmetries::Symmetries;
use crate::Solver;
use crate::analysis::TableForm;

/// A node is a placement read as a number in base `pegs`, and `sweep` does the searches.
pub(super) struct Placements<'a> {
    pub(super) form: &'a TableForm,
    pub(super) solver: &'a Solver,
}

impl Placements<'_> {
    pub(super) fn placement(&self, node: u32) -> Vec<Peg> {
        let pegs = self.form.table.pegs();
        (0..self.form.table.disks() as u32)
            .map(|disk| Peg::new(node as usize / pegs.pow(disk) % pegs))
            .collect()
    }
}

impl Searchable for Placements<'_> {
    fn numbers(&self) -> usize {
        self.form.table.pegs().pow(self.form.table.disks() as u32)
    }

    fn start(&self) -> u32 {
        self.form.start.iter().rfold(0, |number, peg| number * self.form.table.pegs() + peg.index())
            as u32
    }

    fn is_undirected(&self) -> bool {
        let table = &self.form.table;
        let is_two_way = |disk, (from, to)| {
            table.price(disk, from, to).is_some() == table.price(disk, to, from).is_some()
        };
        (0..table.disks())
            .all(|disk| Peg::routes(table.pegs()).all(|route| is_two_way(disk, route)))
    }

    fn symmetries(&self) -> Symmetries {
        let table = &self.form.table;
        Symmetries::new(&peg_symmetries(table), table.pegs(), table.disks())
    }

    fn search(
        &self,
        node: u32,
        direction: Direction,
        wanted: &[bool],
        distances: &[AtomicU32],
    ) -> Result<Reach, StopReason> {
        let (table, Solver { tuning, budget, .. }) = (&self.form.table, self.solver);
        let runs = distances.chunks(Recording::RUN).zip(wanted);
        for (run, _) in runs.filter(|(_, is_wanted)| **is_wanted) {
            budget.check_time()?;
            run.iter().for_each(|distance| distance.store(UNREACHED, Relaxed));
        }
        let origin = self.placement(node).into_iter().map(Some).collect();
        // A distance, and below it the complement of a node, so that the greatest is the least of the farthest.
        let farthest = AtomicU64::new(0);
        let record = |number: usize, moves: usize| {
            distances[number].store(moves as u32, Relaxed);
            let here = (moves as u64) << 32 | u64::from(!(number as u32));
            if here > farthest.load(Relaxed) {
                farthest.fetch_max(here, Relaxed);
            }
        };
        let recording = Recording { record: &record, wanted: Some(wanted) };
        let nodes = sweep_distances(
            table,
            0..table.disks(),
            direction,
            &origin,
            *tuning,
            budget,
            recording,
        )?;
        let farthest = farthest.into_inner();
        Ok(Reach {
            nodes: nodes as usize,
            distance: (farthest >> 32) as u32,
            farthest: !(farthest as u32),
        })
    }
}

/// A graph in compressed sparse rows: the edges of a node run up to the first edge of the next.
#[derive(PartialEq)]
struct Rows {
    first_edges: Vec<u32>,
    targets: Vec<u32>,
}

impl Rows {
    fn new(nodes: usize, edges: impl Iterator<Item = [u32; 2]>) -> Self {
        let mut edges: Vec<_> = edges.collect();
        edges.sort_unstable();
        let first_edge =
            |node| edges.partition_point(|[source, _]| (*source as usize) < node) as u32;
        Self {
            first_edges: (0..=nodes).map(first_edge).collect(),
            targets: edges.iter().map(|[_, target]| *target).collect(),
        }
    }
}

/// Node 0 is the start.
pub(super) struct Edges<'a> {
    forward: Rows,
    backward: Rows,
    budget: &'a Budget,
}

impl<'a> Edges<'a> {
    pub(super) fn new<Node, Edge>(
        graph: &DiGraph<Node, Edge>,
        budget: &'a Budget,
    ) -> Result<Self, StopReason> {
        budget.check_memory(16 * graph.edge_count() + 12 * graph.node_count())?;
        let edges = || {
            graph
                .raw_edges()
                .iter()
                .map(|edge| [edge.source(), edge.target()].map(|node| node.index() as u32))
        };
        let forward = Rows::new(graph.node_count(), edges());
        Ok(Self {
            forward,
            backward: Rows::new(graph.node_count(), edges().map(|[from, to]| [to, from])),
            budget,
        })
    }
}

impl Searchable for Edges<'_> {
    fn numbers(&self) -> usize {
        self.forward.first_edges.len() - 1
    }

    fn start(&self) -> u32 {
        0
    }

    fn is_undirected(&self) -> bool {
        self.forward == self.backward
    }

    fn symmetries(&self) -> Symmetries {
        Symmetries::default()
    }

    fn search(
        &self,
        node: u32,
        direction: Direction,
        _: &[bool],
        distances: &[AtomicU32],
    ) -> Result<Reach, StopReason> {
        self.budget.check_time()?;
        // The distances also mark what has been seen, so those that are not wanted are cleared too.
        distances.iter().for_each(|distance| distance.store(UNREACHED, Relaxed));
        let Rows { first_edges, targets } =
            if direction == Direction::From { &self.forward } else { &self.backward };
        let mut queue = Vec::with_capacity(distances.len());
        queue.push(node);
        distances[node as usize].store(0, Relaxed);
        let mut done = 0;
        while let Some(node) = queue.get(done).map(|node| *node as usize) {
            let further = distances[node].load(Relaxed) + 1;
            for &next in &targets[first_edges[node] as usize..first_edges[node + 1] as usize] {
                if distances[next as usize].load(Relaxed) == UNREACHED {
                    distances[next as usize].store(further, Relaxed);
                    queue.push(next);
                }
            }
            done += 1;
        }
        let distance_of = |node: &u32| distances[*node as usize].load(Relaxed);
        let distance = distance_of(&queue[done - 1]);
        let last_layer = queue.iter().rev().take_while(|node| distance_of(node) == distance);
        Ok(Reach { nodes: done, distance, farthest: *last_layer.min().unwrap_or(&node) })
    }
}
