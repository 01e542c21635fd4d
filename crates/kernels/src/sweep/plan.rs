//! What every shard needs to know, and where a block's mail goes.

use super::clearing::Bound;
use super::tiling::Tiling;
use crate::geometry::{Layout, Moves, Region};
use crate::symmetry::Relabelling;
use crate::{InstructionSet, Tuning};

/// Is told the rank of each placement that is found, and its depth.
type Record<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// One breadth-first search.
pub(super) struct Question<'a> {
    pub(super) moves: Moves,
    pub(super) sources: Vec<Region>,
    pub(super) goals: Vec<Region>,
    /// Relabellings that keep all the rest. Of the blocks that they map to each other, only the
    /// least is searched.
    pub(super) group: Vec<Relabelling>,
    pub(super) bound: Option<Bound>,
    pub(super) record: Option<Record<'a>>,
}

impl Question<'_> {
    pub(super) fn from(moves: Moves, sources: Vec<Region>) -> Self {
        let group = vec![Relabelling::IDENTITY];
        Self { moves, sources, goals: Vec::new(), group, bound: None, record: None }
    }

    /// Whether counts of positions, and a goal, that come from a checkpoint can be this search's.
    pub(super) fn could_find<'s>(
        &self,
        counts: impl Iterator<Item = &'s u128>,
        goal: Option<u64>,
    ) -> bool {
        let (layout, disks) = (self.moves.layout(), self.moves.disks());
        let total = counts.fold(0u128, |total, count| total.saturating_add(*count));
        let is_goal = |goal| {
            layout.is_placement(goal, disks) && self.goals.iter().any(|region| region.holds(goal))
        };
        total <= (layout.pegs() as u128).pow(disks as u32) && goal.is_none_or(is_goal)
    }
}

/// Records one layer of one block.
#[derive(Clone, Copy)]
pub(super) struct Recorder<'a> {
    record: Record<'a>,
    first_rank: usize,
    depth: usize,
}

impl Recorder<'_> {
    pub(super) fn record(self, rank_in_block: usize) {
        (self.record)(self.first_rank + rank_in_block, self.depth);
    }
}

/// A way out of a block.
#[derive(Clone, Copy, Debug)]
pub(super) struct Route {
    pub(super) pair: u8,
    /// It takes the block beyond to the least of its orbit.
    pub(super) relabelling: Relabelling,
    pub(super) target: u64,
    pub(super) target_pair: u8,
}

pub(super) struct Plan<'a, T> {
    pub(super) tiling: T,
    pub(super) instructions: InstructionSet,
    pub(super) layout: Layout,
    pub(super) is_reversible: bool,
    pub(super) question: &'a Question<'a>,
    large_moves: Moves,
    /// Each as its parts inside a block and above.
    sources: Vec<[Region; 2]>,
    goals: Vec<[Region; 2]>,
}

impl<'a, T: Tiling> Plan<'a, T> {
    pub(super) fn new(question: &'a Question<'a>, tiling: T, tuning: Tuning) -> Self {
        let (moves, inside) = (&question.moves, tiling.disks());
        let split = |region: &Region| [region.of(0..inside), region.of(inside..moves.disks())];
        Self {
            tiling,
            instructions: tuning.instructions,
            layout: moves.layout(),
            is_reversible: moves.is_reversible(),
            question,
            large_moves: moves.of(inside..moves.disks()),
            sources: question.sources.iter().map(split).collect(),
            goals: question.goals.iter().map(split).collect(),
        }
    }

    pub(super) fn first_blocks(&self) -> impl Iterator<Item = u64> {
        self.sources.iter().flat_map(|[_, above]| above.placements())
    }

    pub(super) fn sources_in(&self, block: u64) -> Vec<u64> {
        let here = self.sources.iter().filter(|[_, above]| above.holds(block));
        here.flat_map(|[inside, _]| inside.placements()).collect()
    }

    pub(super) fn goals_in(&self, block: u64) -> Vec<&Region> {
        let here = self.goals.iter().filter(|[_, above]| above.holds(block));
        here.map(|[inside, _]| inside).collect()
    }

    pub(super) fn positions_per_block(&self) -> u32 {
        (self.layout.pegs() as u32).pow(self.tiling.disks() as u32)
    }

    pub(super) fn has_block(&self, block: u64) -> bool {
        self.layout.is_placement(block, self.large_moves.disks())
    }

    /// The placement of all the disks.
    pub(super) fn joined(&self, block: u64, inside: u64) -> u64 {
        block << self.layout.bits(self.tiling.disks()) | inside
    }

    pub(super) fn recorder(&self, block: u64, depth: usize) -> Option<Recorder<'a>> {
        let record = self.question.record?;
        let first_rank = self.layout.rank(self.joined(block, 0), self.question.moves.disks());
        Some(Recorder { record, first_rank, depth })
    }

    pub(super) fn is_bounded(&self) -> bool {
        self.question.bound.is_some()
    }

    /// The moves that are left for the disks inside a block at `depth`, unless it is too late.
    pub(super) fn slack(&self, block: u64, depth: usize) -> Option<u8> {
        let Some(bound) = &self.question.bound else { return Some(u8::MAX) };
        bound.slack(self.layout, block, self.large_moves.disks(), depth)
    }

    /// How many blocks this one stands for.
    pub(super) fn copies(&self, block: u64) -> u32 {
        (self.question.group.len() / self.minimising(block).len()) as u32
    }

    /// Each pair of a target has one block beyond it, so one route to that pair brings all its mail.
    pub(super) fn routes(&self, block: u64) -> Vec<Route> {
        let mut routes: Vec<Route> = Vec::new();
        for crossing in self.large_moves.allowed(block) {
            let relabellings = self.minimising(crossing.beyond);
            let disks = self.large_moves.disks();
            let target = relabellings[0].placement(self.layout, crossing.beyond, disks);
            let to_target = routes.iter().filter(|route| route.target == target);
            let mut served: u32 = to_target.map(|route| 1 << route.target_pair).sum();
            for relabelling in relabellings {
                let there = relabelling.pair(self.layout, [crossing.from, crossing.to]);
                if served >> there & 1 == 0 {
                    served |= 1 << there;
                    let (pair, target_pair) = (crossing.pair as u8, there as u8);
                    routes.push(Route { pair, relabelling, target, target_pair });
                }
            }
        }
        routes
    }

    fn minimising(&self, block: u64) -> Vec<Relabelling> {
        Relabelling::minimising(&self.question.group, self.layout, block, self.large_moves.disks())
    }
}
