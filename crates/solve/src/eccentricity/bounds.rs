//! The greatest or the least eccentricity, from a few searches (Takes and Kosters, 2013).
//!
//! A search from `v` and one to it give its eccentricity `e`, and bound that of every other node `w`:
//! it is at least `d(w, v)` and `e - d(v, w)`, and at most `d(w, v) + e`. Nodes that cannot beat the
//! best so far are dropped, until none is left. Images of a node under a symmetry share its bounds.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use hanoi_kernels::{Direction, Recording};
use hanoi_search::{Budget, StopReason};
use rayon::prelude::*;

use super::symmetries::Symmetries;

pub(super) const UNREACHED: u32 = u32::MAX;

/// A graph whose nodes are numbers.
pub(super) trait Searchable: Sync {
    /// Every node is below this. Those that the start does not reach play no part.
    fn numbers(&self) -> usize;
    fn start(&self) -> u32;
    fn is_undirected(&self) -> bool;
    /// They need hold only if the start reaches every number.
    fn symmetries(&self) -> Symmetries;
    /// Writes the distance of each node, or `UNREACHED`. It need do so only for the runs of
    /// `Recording::RUN` nodes that are `wanted`.
    fn search(
        &self,
        node: u32,
        direction: Direction,
        wanted: &[bool],
        distances: &[AtomicU32],
    ) -> Result<Reach, StopReason>;
}

/// What one search has found.
pub(super) struct Reach {
    pub(super) nodes: usize,
    pub(super) distance: u32,
    /// The least node at that distance, which is the greatest.
    pub(super) farthest: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extreme {
    Diameter,
    Radius,
}

/// A node and one that lies farthest from it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) distance: u32,
    pub(super) ends: [u32; 2],
}

#[derive(Clone, Copy)]
struct Candidate {
    node: u32,
    lower: u32,
    upper: u32,
}

/// The nodes are gone through this many at a time, with a look at the time before each such chunk.
const CHUNK: usize = 1 << 16;

const RUN: usize = Recording::RUN;
/// For the diameter, one search in this many begins at a remote node. More were measured to take longer in all.
const REMOTE_EVERY: u32 = 8;

/// The distances from one node, and those to it unless they are the same.
struct Searches<'a> {
    graph: &'a dyn Searchable,
    from: Vec<AtomicU32>,
    to: Option<Vec<AtomicU32>>,
}

impl Searches<'_> {
    /// Gives the farthest node that `node` reaches, and how many it reaches.
    fn run(&self, node: u32, wanted: &[bool]) -> Result<(Span, usize), StopReason> {
        let search = |direction, distances| self.graph.search(node, direction, wanted, distances);
        if let Some(to) = &self.to {
            search(Direction::To, to)?;
        }
        let Reach { nodes, distance, farthest } = search(Direction::From, &self.from)?;
        Ok((Span { distance, ends: [node, farthest] }, nodes))
    }

    fn distances(&self, node: u32) -> [u32; 2] {
        [&self.from, self.to.as_ref().unwrap_or(&self.from)]
            .map(|distances| distances[node as usize].load(Relaxed))
    }

    fn tighten(&self, candidate: &mut Candidate, eccentricity: u32, symmetries: &Symmetries) {
        for [from, to] in symmetries.images(candidate.node).map(|image| self.distances(image)) {
            candidate.lower = candidate.lower.max(to).max(eccentricity.saturating_sub(from));
            candidate.upper = candidate.upper.min(to.saturating_add(eccentricity));
        }
    }
}

/// The diameter is `UNREACHED` where some node cannot reach another.
pub(super) fn find(
    extreme: Extreme,
    graph: &dyn Searchable,
    budget: &Budget,
) -> Result<Span, StopReason> {
    let mut lease = budget.lease();
    let mut table = || {
        lease.grow(graph.numbers() * size_of::<u32>())?;
        let mut table = Vec::with_capacity(graph.numbers());
        while table.len() < graph.numbers() {
            budget.check_time()?;
            table.resize_with(graph.numbers().min(table.len() + CHUNK), AtomicU32::default);
        }
        Ok::<_, StopReason>(table)
    };
    let searches =
        Searches { graph, from: table()?, to: (!graph.is_undirected()).then(table).transpose()? };
    let runs = graph.numbers().div_ceil(RUN);
    let (mut latest, nodes) = searches.run(graph.start(), &vec![true; runs])?;
    let symmetries =
        if nodes == graph.numbers() { graph.symmetries() } else { Symmetries::default() };
    let mut candidates = Vec::new();
    for node in 0..graph.numbers() as u32 {
        if (node as usize).is_multiple_of(CHUNK) {
            budget.check_time()?;
        }
        if symmetries.images(node).any(|image| image < node) {
            continue;
        }
        match searches.distances(node) {
            [UNREACHED, _] => {}
            [_, UNREACHED] if extreme == Extreme::Diameter => {
                return Ok(Span { distance: UNREACHED, ends: [node, graph.start()] });
            }
            _ => lease.push(&mut candidates, Candidate { node, lower: 0, upper: UNREACHED })?,
        }
    }

    let mut best = latest;
    for round in 0u32.. {
        let may_win = |candidate: &Candidate| match extreme {
            Extreme::Diameter => candidate.upper > best.distance,
            Extreme::Radius => candidate.lower < best.distance,
        };
        // The next search need write only the distances of the nodes that are left, which soon are few.
        let wanted: Vec<_> = (0..runs).map(|_| AtomicBool::new(false)).collect();
        let tighten = |chunk: &mut [Candidate]| {
            for candidate in chunk {
                searches.tighten(candidate, latest.distance, &symmetries);
                for image in symmetries.images(candidate.node).take_while(|_| may_win(candidate)) {
                    let flag = &wanted[image as usize / RUN];
                    if !flag.load(Relaxed) {
                        flag.store(true, Relaxed);
                    }
                }
            }
            budget.check_time()
        };
        budget.in_parallel(|| candidates.par_chunks_mut(CHUNK / 16).try_for_each(tighten))?;
        let wanted: Vec<_> = wanted.into_iter().map(AtomicBool::into_inner).collect();
        candidates.retain(may_win);
        budget.report(best.distance.into(), u128::from(round + 1) * nodes as u128)?;
        let Some(next) = next_origin(extreme, round, &candidates, latest) else { break };
        let reached;
        (latest, reached) = searches.run(next, &wanted)?;
        if reached < nodes {
            latest.distance = UNREACHED;
        }
        let is_better = match extreme {
            Extreme::Diameter => latest.distance > best.distance,
            Extreme::Radius => latest.distance < best.distance,
        };
        best = if is_better { latest } else { best };
    }
    Ok(best)
}

/// A central node rules out many near it, and a remote one may raise the diameter or the others' lower bounds.
fn next_origin(
    extreme: Extreme,
    round: u32,
    candidates: &[Candidate],
    latest: Span,
) -> Option<u32> {
    let candidates = candidates.iter();
    let chosen = match extreme {
        Extreme::Diameter if round.is_multiple_of(REMOTE_EVERY) => {
            candidates.max_by_key(|each| each.upper)
        }
        // A high upper bound shows that no search has begun nearby.
        Extreme::Diameter => {
            candidates.min_by_key(|each| 2 * i64::from(each.lower) - i64::from(each.upper))
        }
        Extreme::Radius if round.is_multiple_of(2) && candidates.len() > 0 => {
            return Some(latest.ends[1]);
        }
        Extreme::Radius => candidates.min_by_key(|each| (each.lower, Reverse(each.upper))),
    };
    chosen.map(|candidate| candidate.node)
}
