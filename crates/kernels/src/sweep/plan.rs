//! A problem split into blocks: what lies in each block, and where its messages go.

use super::block::Recorder;
use super::bound::Bound;
use super::problem::SweepProblem;
use crate::geometry::{Moves, Packing, Region};
use crate::instructions::InstructionSet;
use crate::symmetry::Relabelling;

/// A way out of a block, by a move of a large disk within `pair`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Route {
    pub(super) pair: u8,
    /// Takes the block after the move to `target`, the least of the blocks that are like it.
    pub(super) relabelling: Relabelling,
    pub(super) target: u64,
    pub(super) target_pair: u8,
}

/// A region as its conditions on the disks inside a block, and on the large disks.
struct SplitRegion {
    inside: Region,
    large: Region,
}

pub(super) struct Plan<'a> {
    pub(super) bound: Option<&'a Bound>,
    pub(super) instructions: InstructionSet,
    pub(super) packing: Packing,
    pub(super) is_reversible: bool,
    problem: &'a SweepProblem<'a>,
    block_disks: usize,
    large_moves: Moves,
    sources: Vec<SplitRegion>,
    goals: Vec<SplitRegion>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(
        problem: &'a SweepProblem<'a>,
        bound: Option<&'a Bound>,
        block_disks: usize,
        instructions: InstructionSet,
    ) -> Self {
        let large = block_disks..problem.moves.disks();
        let split = |all: &Region| SplitRegion {
            inside: all.of(0..block_disks),
            large: all.of(large.clone()),
        };
        Self {
            bound,
            instructions,
            packing: problem.moves.packing(),
            is_reversible: problem.moves.is_reversible(),
            problem,
            block_disks,
            sources: problem.sources.iter().map(split).collect(),
            goals: problem.goals.iter().map(split).collect(),
            large_moves: problem.moves.of(large),
        }
    }

    /// The blocks that hold a source, less their images.
    pub(super) fn first_blocks(&self) -> Vec<u64> {
        let blocks = self.sources.iter().flat_map(|source| source.large.placements());
        blocks.filter(|block| self.minimising(*block).contains(&Relabelling::IDENTITY)).collect()
    }

    pub(super) fn sources_in(&self, block: u64) -> Vec<u64> {
        let here = self.sources.iter().filter(|source| source.large.contains(block));
        here.flat_map(|source| source.inside.placements()).collect()
    }

    pub(super) fn goals_in(&self, block: u64) -> Vec<&Region> {
        self.goals
            .iter()
            .filter(|goal| goal.large.contains(block))
            .map(|goal| &goal.inside)
            .collect()
    }

    pub(super) fn positions_per_block(&self) -> u32 {
        (self.packing.pegs() as u32).pow(self.block_disks as u32)
    }

    pub(super) fn has_block(&self, block: u64) -> bool {
        self.packing.is_placement(block, self.large_moves.disks())
    }

    /// The placement of all the disks, from a block and a placement inside it. The largest are
    /// lost if they do not fit the word.
    pub(super) fn joined(&self, block: u64, inside: u64) -> u64 {
        block << self.packing.bits(self.block_disks) | inside
    }

    pub(super) fn recorder(&self, block: u64, depth: usize) -> Option<Recorder<'a>> {
        let recording = self.problem.recording?;
        let first_rank = self.packing.rank(self.joined(block, 0), self.problem.moves.disks());
        Some(Recorder { recording, first_rank, depth })
    }

    /// The moves that are left for the disks inside a block at `depth`, unless it is too late.
    pub(super) fn slack(&self, block: u64, depth: usize) -> Option<u8> {
        self.bound
            .map_or(Some(u8::MAX), |bound| bound.slack(block, self.large_moves.disks(), depth))
    }

    /// How many blocks this one stands for by symmetry, itself included.
    pub(super) fn copies(&self, block: u64) -> u32 {
        (self.problem.symmetries.len() / self.minimising(block).len()) as u32
    }

    /// Only one block lies beyond each pair of a target, so one route to that pair brings all that
    /// arrives there, and further routes to it are left out.
    pub(super) fn routes(&self, block: u64) -> Vec<Route> {
        let mut routes: Vec<Route> = Vec::new();
        for exit in self.large_moves.allowed(block) {
            let relabellings = self.minimising(exit.after);
            let target =
                relabellings[0].placement(self.packing, exit.after, self.large_moves.disks());
            let to_target = routes.iter().filter(|route| route.target == target);
            let mut served: u32 = to_target.map(|route| 1 << route.target_pair).sum();
            for relabelling in relabellings {
                let target_pair = relabelling.pair(self.packing, [exit.from, exit.to]) as u8;
                if served >> target_pair & 1 == 0 {
                    served |= 1 << target_pair;
                    routes.push(Route { pair: exit.pair as u8, relabelling, target, target_pair });
                }
            }
        }
        routes
    }

    fn minimising(&self, block: u64) -> Vec<Relabelling> {
        Relabelling::minimising(
            &self.problem.symmetries,
            self.packing,
            block,
            self.large_moves.disks(),
        )
    }
}
