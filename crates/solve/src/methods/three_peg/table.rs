//! The step from `m` disks to `m + 1`, for any way of adding moves up.

use hanoi_model::Peg;

use crate::methods::third;

/// A placement of the smallest disks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Stop {
    Tower(Peg),
    /// The start where a leg begins, and the goal where it ends.
    Given,
}

impl Stop {
    const ALL: [Self; 4] =
        [Self::Tower(Peg::new(0)), Self::Tower(Peg::new(1)), Self::Tower(Peg::new(2)), Self::Given];

    fn index(self) -> usize {
        match self {
            Self::Tower(peg) => peg.index(),
            Self::Given => 3,
        }
    }
}

/// From one placement to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Leg {
    pub(super) from: Stop,
    pub(super) to: Stop,
}

impl Leg {
    /// From the start to the goal.
    pub(super) const WHOLE: Self = Self { from: Stop::Given, to: Stop::Given };

    pub(super) fn bit(self) -> u16 {
        1 << (4 * self.from.index() + self.to.index())
    }
}

/// Where one disk lies in the start and in the goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ends {
    pub(super) start: Peg,
    pub(super) goal: Option<Peg>,
}

/// What the smaller disks do, and what the largest does in between.
#[derive(Clone, Copy, Debug)]
pub(super) enum Act {
    Smaller(Leg),
    Largest(Peg, Peg),
}

impl Ends {
    /// Where the disk lies before and after a leg. One that the goal leaves free stays put.
    pub(super) fn pegs(self, leg: Leg) -> (Peg, Peg) {
        let peg = |stop, given| if let Stop::Tower(peg) = stop { peg } else { given };
        let from = peg(leg.from, self.start);
        (from, peg(leg.to, self.goal.unwrap_or(from)))
    }

    /// A leg in which this is the largest disk, and goes straight or by a detour over the third peg.
    pub(super) fn acts(self, leg: Leg, detour: bool) -> impl Iterator<Item = Act> {
        let (first, last) = self.pegs(leg);
        let hops = match (first == last, detour) {
            (true, _) => [None, None],
            (false, false) => [Some((first, last)), None],
            (false, true) => [Some((first, third(first, last))), Some((third(first, last), last))],
        };
        let (mut acts, mut smaller) = ([None; 5], leg.from);
        for (index, (from, to)) in hops.into_iter().flatten().enumerate() {
            let aside = Stop::Tower(third(from, to));
            acts[2 * index] = Some(Act::Smaller(Leg { from: smaller, to: aside }));
            acts[2 * index + 1] = Some(Act::Largest(from, to));
            smaller = aside;
        }
        acts[4] = Some(Act::Smaller(Leg { from: smaller, to: leg.to }));
        acts.into_iter().flatten()
    }
}

/// What a run of moves adds up to.
pub(super) trait Worth: Clone {
    fn then(self, next: &Self) -> Self;
    fn then_move(self, price: u64) -> Self;
}

/// The worth of the best way for each leg. `None` where there is no way.
#[derive(Clone, Debug)]
pub(super) struct Table<W>([[Option<W>; 4]; 4]);

impl<W: Worth> Table<W> {
    pub(super) fn of_no_disks(nothing: W) -> Self {
        Self(Stop::ALL.map(|_| Stop::ALL.map(|_| Some(nothing.clone()))))
    }

    pub(super) fn get(&self, leg: Leg) -> Option<&W> {
        self.0[leg.from.index()][leg.to.index()].as_ref()
    }

    /// The table with one more disk. For each leg, `pick` is given the worth of the straight way
    /// and of the detour on demand, and decides.
    pub(super) fn grown(
        &self,
        ends: Ends,
        price: impl Fn(Peg, Peg) -> Option<u64>,
        mut pick: impl FnMut(Leg, &dyn Fn(bool) -> Option<W>) -> Option<W>,
    ) -> Self {
        let way = |leg: Leg, detour: bool| {
            let (first, last) = ends.pegs(leg);
            let is_open = |act| match act {
                Act::Smaller(leg) => self.get(leg).is_some(),
                Act::Largest(from, to) => price(from, to).is_some(),
            };
            if detour && first == last || !ends.acts(leg, detour).all(is_open) {
                return None;
            }
            ends.acts(leg, detour).fold(None, |sum: Option<W>, act| match (sum, act) {
                (None, Act::Smaller(leg)) => self.get(leg).cloned(),
                (sum, Act::Smaller(leg)) => Some(sum?.then(self.get(leg)?)),
                (sum, Act::Largest(from, to)) => Some(sum?.then_move(price(from, to)?)),
            })
        };
        Self(Stop::ALL.map(|from| {
            Stop::ALL.map(|to| pick(Leg { from, to }, &|detour| way(Leg { from, to }, detour)))
        }))
    }
}
