//! One share of the blocks. It knows of no other, and can stop between any two of its own.

use std::collections::VecDeque;
use std::io;

use borsh::{BorshDeserialize, BorshSerialize};
use hanoi_search::{Budget, Lease, Metering, StateWriter, StopReason};
use rustc_hash::FxHashMap;

use super::plan::{Plan, Route};
use super::rounds::Tally;
use super::tiling::{Growth, Parcel, Tiling, Visit};
use crate::instructions::{BitMover, Kernel};

/// What one round brought in one shard.
#[derive(Debug)]
pub(super) struct Step<Letter> {
    pub(super) tally: Tally,
    pub(super) outbox: Vec<Parcel<Letter>>,
    /// Set if a part of the layer may be left.
    pub(super) stopped: Option<StopReason>,
}

/// A part of a saved state. Each is about one block, so any shard can take it up.
#[derive(BorshSerialize, BorshDeserialize)]
pub(super) enum Record<Block, Parcel> {
    End,
    Block(u64, Block),
    Full(u64),
    /// The last depth at which mail may come for a full block.
    Mark(u64, u64),
    Due(u64),
    DueNext(u64),
    Mail(Parcel),
    MailNext(Parcel),
}

impl<Block, Letter> Record<Block, Parcel<Letter>> {
    pub(super) fn block(&self) -> Option<u64> {
        match self {
            Self::End => None,
            Self::Block(id, _)
            | Self::Full(id)
            | Self::Mark(id, _)
            | Self::Due(id)
            | Self::DueNext(id) => Some(*id),
            Self::Mail(parcel) | Self::MailNext(parcel) => Some(parcel.block),
        }
    }
}

struct Held<T: Tiling> {
    block: T::Block,
    unseen: u32,
    copies: u32,
    routes: Vec<Route>,
    lease: Lease,
}

impl<T: Tiling> Held<T> {
    fn pay(&mut self) -> Result<(), StopReason> {
        let routes = self.routes.capacity() * size_of::<Route>();
        self.lease.resize(size_of::<Self>() + routes + T::bytes(&self.block))
    }
}

/// The work of one layer.
struct Agenda<Letter> {
    /// The blocks that grew in the layer before.
    due: Vec<u64>,
    inbox: Vec<Parcel<Letter>>,
}

pub(super) struct Shard<'a, T: Tiling> {
    plan: &'a Plan<'a, T>,
    /// `None` marks a block that is full.
    blocks: FxHashMap<u64, Option<Box<Held<T>>>>,
    /// The marks that can go, each after the last depth at which mail may come for it.
    marks: VecDeque<(usize, u64)>,
    now: Agenda<T::Letter>,
    next: Agenda<T::Letter>,
    budget: &'a Budget,
    /// Pays for the index, and for the parcels sent in this round.
    lease: Lease,
    /// Pays for the parcels that are yet to be read.
    inbox_lease: Lease,
}

impl<'a, T: Tiling> Shard<'a, T> {
    pub(super) fn new(plan: &'a Plan<'a, T>, budget: &'a Budget) -> Self {
        let [now, next] = [(); 2].map(|()| Agenda { due: Vec::new(), inbox: Vec::new() });
        Self {
            plan,
            blocks: FxHashMap::default(),
            marks: VecDeque::new(),
            now,
            next,
            budget,
            lease: budget.lease(),
            inbox_lease: budget.lease(),
        }
    }

    /// For the next layer.
    pub(super) fn deliver(&mut self, parcel: Parcel<T::Letter>) {
        self.next.inbox.push(parcel);
    }

    /// Begins the next layer. What was sent is now for its receivers to pay.
    pub(super) fn turn(&mut self) {
        std::mem::swap(&mut self.now, &mut self.next);
        _ = self.lease.resize(self.index_bytes());
    }

    fn index_bytes(&self) -> usize {
        (self.blocks.capacity() + self.now.due.len()) * 4 * size_of::<u64>()
    }

    pub(super) fn pay_for_inbox(&mut self) -> Result<(), StopReason> {
        self.inbox_lease.resize(self.now.inbox.iter().map(Parcel::bytes).sum())
    }

    pub(super) fn is_due(&self) -> bool {
        !self.now.due.is_empty() || !self.now.inbox.is_empty()
    }

    /// Finds what is left of this shard's part of the layer at `depth`.
    pub(super) fn step(&mut self, depth: usize, scratch: &mut T::Scratch) -> Step<T::Letter> {
        self.forget(depth);
        let Agenda { due, inbox } = &mut self.now;
        due.extend(inbox.iter().map(|parcel| parcel.block));
        due.sort_unstable();
        due.dedup();
        inbox.sort_unstable_by_key(|parcel| parcel.block);
        let stopped = self.lease.resize(self.index_bytes()).err();

        let mut step = Step { tally: Tally::default(), outbox: Vec::new(), stopped };
        let mut leaving: Vec<_> = self.plan.layout.pairs().map(|_| Vec::new()).collect();
        while let Some(id) = self.now.due.pop_if(|_| step.stopped.is_none()) {
            let own = self.now.inbox.partition_point(|parcel| parcel.block < id);
            let paid = self.visit(id, depth, own, (scratch, &mut leaving), &mut step);
            self.now.inbox.truncate(own);
            step.stopped = paid.and_then(|()| self.budget.check_time()).err();
        }
        step.stopped = step.stopped.or(self.pay_for_inbox().err());
        step
    }

    pub(super) fn write(&self, out: &mut StateWriter) -> io::Result<()> {
        let blocks = self.blocks.iter().map(|(id, held)| {
            held.as_ref().map_or(Record::Full(*id), |held| Record::Block(*id, &held.block))
        });
        let marks = self.marks.iter().map(|(last, id)| Record::Mark(*id, *last as u64));
        let due = self.now.due.iter().copied().map(Record::Due);
        let due_next = self.next.due.iter().copied().map(Record::DueNext);
        let mail = self
            .now
            .inbox
            .iter()
            .map(Record::Mail)
            .chain(self.next.inbox.iter().map(Record::MailNext));
        blocks
            .chain(marks)
            .chain(due)
            .chain(due_next)
            .chain(mail)
            .try_for_each(|record| record.serialize(out))
    }

    pub(super) fn adopt(
        &mut self,
        record: Record<T::Block, Parcel<T::Letter>>,
    ) -> Result<(), StopReason> {
        let plan = self.plan;
        let is_sound = |parcel: &Parcel<T::Letter>| {
            parcel.pair < plan.layout.pair_count()
                && parcel.letters.iter().all(|letter| plan.tiling.has_address(letter))
        };
        match record {
            _ if !record.block().is_some_and(|id| plan.has_block(id)) => {
                return Err(StopReason::BadCheckpoint);
            }
            Record::Block(id, block) => {
                let seen = plan.tiling.census(&block).ok_or(StopReason::BadCheckpoint)?;
                let mut held = self.hold(id, block);
                held.unseen -= seen;
                held.pay()?;
                self.blocks.insert(id, Some(held));
            }
            Record::Full(id) => _ = self.blocks.insert(id, None),
            Record::Mark(id, last) => self.marks.push_back((last as usize, id)),
            Record::Due(id) => self.now.due.push(id),
            Record::DueNext(id) => self.next.due.push(id),
            Record::Mail(parcel) if is_sound(&parcel) => self.now.inbox.push(parcel),
            Record::MailNext(parcel) if is_sound(&parcel) => self.next.inbox.push(parcel),
            Record::Mail(_) | Record::MailNext(_) | Record::End => {
                return Err(StopReason::BadCheckpoint);
            }
        }
        Ok(())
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

    fn hold(&self, id: u64, block: T::Block) -> Box<Held<T>> {
        let (plan, lease) = (self.plan, self.budget.lease());
        Box::new(Held {
            block,
            unseen: plan.positions_per_block(),
            copies: plan.copies(id),
            routes: plan.routes(id),
            lease,
        })
    }

    /// The block's mail is the inbox from `first_mail` on. The visit is whole even if it cannot be paid for.
    fn visit(
        &mut self,
        id: u64,
        depth: usize,
        first_mail: usize,
        (scratch, leaving): (&mut T::Scratch, &mut [Vec<T::Letter>]),
        step: &mut Step<T::Letter>,
    ) -> Result<(), StopReason> {
        let plan = self.plan;
        let Some(slack) = plan.slack(id, depth) else { return Ok(()) };
        let held = self
            .blocks
            .insert(id, None)
            .unwrap_or_else(|| Some(self.hold(id, plan.tiling.empty_block())));
        let Some(mut held) = held else { return Ok(()) };
        let upcoming =
            self.now.due.last().and_then(|id| Some(&self.blocks.get(id)?.as_ref()?.block));
        held.routes.retain(|route| plan.slack(route.target, depth + 1).is_some());
        let visit = Visit {
            mail: &self.now.inbox[first_mail..],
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
        let goal = goal.map(|inside| plan.joined(id, inside));
        step.tally.add(Tally { found: u128::from(found) * u128::from(held.copies), goal });

        let mut sent = 0;
        for route in held.routes.iter().filter(|route| !leaving[usize::from(route.pair)].is_empty())
        {
            let pair = usize::from(route.pair);
            let letters = plan.tiling.relabelled(&leaving[pair], pair, route.relabelling);
            let parcel = Parcel { block: route.target, pair: route.target_pair.into(), letters };
            sent += parcel.bytes();
            step.outbox.push(parcel);
        }
        leaving.iter_mut().for_each(Vec::clear);
        let paid = held.pay().and_then(|()| self.lease.grow(sent));

        held.unseen -= found;
        if held.unseen == 0 {
            // Where moves can be taken back, all that lies next to it is seen one layer later.
            self.marks.extend(plan.is_reversible.then_some((depth + 2, id)));
        } else {
            self.blocks.insert(id, Some(held));
            self.next.due.extend((found > 0).then_some(id));
        }
        paid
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
