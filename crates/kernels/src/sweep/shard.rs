//! One share of the blocks. It knows of no other.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use hanoi_search::{Budget, Lease, StopReason};
use rustc_hash::FxHashMap;

use super::plan::{Plan, Route};
use super::tiling::{Growth, Parcel, Tiling, Visit};
use crate::instructions::{BitMover, Kernel};

/// What one layer brought in one shard.
#[derive(Debug)]
pub(super) struct Round<Letter> {
    /// New positions, those of the blocks that are left out by symmetry included.
    pub(super) found: u128,
    pub(super) goal: Option<u64>,
    pub(super) outbox: Vec<Parcel<Letter>>,
}

struct Held<T: Tiling> {
    block: T::Block,
    unseen: u32,
    copies: u32,
    routes: Vec<Route>,
    lease: Lease,
}

pub(super) struct Shard<'a, T: Tiling> {
    plan: &'a Plan<'a, T>,
    /// `None` marks a block that is full.
    blocks: FxHashMap<u64, Option<Box<Held<T>>>>,
    /// The marks that can go, each after the last depth at which mail may come for it.
    marks: VecDeque<(usize, u64)>,
    /// The blocks that grew in the last layer.
    awake: Vec<u64>,
    inbox: Vec<Parcel<T::Letter>>,
    budget: &'a Budget,
    /// Pays for the index, and for the parcels last sent.
    lease: Lease,
}

impl<'a, T: Tiling> Shard<'a, T> {
    pub(super) fn new(plan: &'a Plan<'a, T>, budget: &'a Budget) -> Self {
        Self {
            plan,
            blocks: FxHashMap::default(),
            marks: VecDeque::new(),
            awake: Vec::new(),
            inbox: Vec::new(),
            budget,
            lease: budget.lease(),
        }
    }

    pub(super) fn wake(&mut self, block: u64) {
        self.awake.push(block);
    }

    pub(super) fn deliver(&mut self, parcel: Parcel<T::Letter>) {
        self.inbox.push(parcel);
    }

    pub(super) fn is_due(&self) -> bool {
        !self.awake.is_empty() || !self.inbox.is_empty()
    }

    /// Finds this shard's part of the layer at `depth`.
    pub(super) fn step(
        &mut self,
        depth: usize,
        scratch: &mut T::Scratch,
    ) -> Result<Round<T::Letter>, StopReason> {
        self.forget(depth);
        let mut due = std::mem::take(&mut self.awake);
        due.extend(self.inbox.iter().map(|parcel| parcel.block));
        due.sort_unstable();
        due.dedup();
        let mut inbox = std::mem::take(&mut self.inbox);
        inbox.sort_unstable_by_key(|parcel| parcel.block);
        self.lease.resize((self.blocks.capacity() + due.len()) * 4 * size_of::<u64>())?;

        let mut round = Round { found: 0, goal: None, outbox: Vec::new() };
        let mut leaving: Vec<_> = self.plan.layout.pairs().map(|_| Vec::new()).collect();
        while let Some(id) = due.pop() {
            self.budget.check_time()?;
            let own = inbox.partition_point(|parcel| parcel.block < id);
            self.visit(
                (id, due.last()),
                depth,
                &inbox[own..],
                (scratch, &mut leaving),
                &mut round,
            )?;
            inbox.truncate(own);
        }
        Ok(round)
    }

    /// Drops the blocks that no longer matter.
    fn forget(&mut self, depth: usize) {
        while let Some((_, id)) = self.marks.pop_front_if(|(last, _)| *last < depth) {
            self.blocks.remove(&id);
        }
        if self.plan.is_bounded() {
            self.blocks.retain(|id, _| self.plan.slack(*id, depth).is_some());
        }
    }

    fn visit(
        &mut self,
        (id, upcoming): (u64, Option<&u64>),
        depth: usize,
        mail: &[Parcel<T::Letter>],
        (scratch, leaving): (&mut T::Scratch, &mut [Vec<T::Letter>]),
        round: &mut Round<T::Letter>,
    ) -> Result<(), StopReason> {
        let plan = self.plan;
        let Some(slack) = plan.slack(id, depth) else { return Ok(()) };
        let slot = match self.blocks.entry(id) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Some(Box::new(Held {
                block: plan.tiling.empty_block(),
                unseen: plan.positions_per_block(),
                copies: plan.copies(id),
                routes: plan.routes(id),
                lease: self.budget.lease(),
            }))),
        };
        let Some(mut held) = slot.take() else { return Ok(()) };
        let upcoming = upcoming.and_then(|id| Some(&self.blocks.get(id)?.as_ref()?.block));
        held.routes.retain(|route| plan.slack(route.target, depth + 1).is_some());
        let visit = Visit {
            mail,
            sources: &if depth == 0 { plan.sources_in(id) } else { Vec::new() },
            goals: &plan.goals_in(id),
            exits: held.routes.iter().fold(0, |exits, route| exits | 1 << route.pair),
            leaving,
            slack,
            recorder: plan.recorder(id, depth),
        };
        let advance =
            Advance { tiling: &plan.tiling, block: &mut held.block, upcoming, visit, scratch };
        let Growth { found, goal } = plan.instructions.run(advance);
        let routes = held.routes.capacity() * size_of::<Route>();
        held.lease.resize(size_of::<Held<T>>() + routes + T::bytes(&held.block))?;
        round.found += u128::from(found) * u128::from(held.copies);
        round.goal = goal.map(|inside| plan.joined(id, inside)).into_iter().chain(round.goal).min();

        let mut sent = 0;
        for route in held.routes.iter().filter(|route| !leaving[usize::from(route.pair)].is_empty())
        {
            let pair = usize::from(route.pair);
            let letters = plan.tiling.relabelled(&leaving[pair], pair, route.relabelling);
            sent += size_of_val(&letters[..]) + 3 * size_of::<Parcel<T::Letter>>();
            let pair = route.target_pair.into();
            round.outbox.push(Parcel { block: route.target, pair, letters });
        }
        self.lease.grow(sent)?;
        leaving.iter_mut().for_each(Vec::clear);

        held.unseen -= found;
        if held.unseen == 0 {
            // Where moves can be taken back, all that lies next to it is seen one layer later.
            self.marks.extend(plan.is_reversible.then_some((depth + 2, id)));
        } else {
            self.blocks.insert(id, Some(held));
            self.awake.extend((found > 0).then_some(id));
        }
        Ok(())
    }
}

struct Advance<'a, T: Tiling> {
    tiling: &'a T,
    block: &'a mut T::Block,
    upcoming: Option<&'a T::Block>,
    visit: Visit<'a, T::Letter>,
    scratch: &'a mut T::Scratch,
}

impl<T: Tiling> Kernel for Advance<'_, T> {
    type Output = Growth;

    #[inline(always)]
    fn run(self, mover: impl BitMover) -> Growth {
        self.tiling.advance(self.block, self.upcoming, self.visit, self.scratch, mover)
    }
}
