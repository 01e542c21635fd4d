//! Counts the cheapest solutions.
//!
//! A solution splits in one way into large moves and the legs between them. So the count is a sum
//! of products over the entries that explain the optimum, and a leg is counted likewise, a level
//! down. Every move must have a price above 0, or the entries could form a loop.

use std::collections::BTreeMap;

use hanoi_search::{Budget, Lease, Metering, StopReason};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::lane::Lane;
use super::levels::Levels;
use super::stage::Spot;
use super::tile::Tile;
use super::trace::{Opener, Reached};

/// The spots on the cheapest ways to some ends, each after every spot that it leads to.
#[derive(Debug)]
pub(super) struct Ways {
    ends: Vec<Spot>,
    /// For each spot, the legs into it: from where the large move before starts, or from the origin.
    legs: Vec<(Spot, Vec<Option<Spot>>)>,
    origin: Spot,
}

impl Ways {
    pub(super) fn to<'a, L: Lane>(
        ends: &[Spot],
        reached: Reached<'a, L, impl Fn(u64) -> Option<&'a Tile<L>>>,
    ) -> Self {
        let keyed = |spot: Spot| ((reached.cost(spot), spot), ());
        let mut waiting: BTreeMap<_, _> = ends.iter().copied().map(keyed).collect();
        let mut legs = Vec::new();
        while let Some(((_, spot), ())) = waiting.pop_last() {
            let mut sources: Vec<_> = reached.entries(spot).map(|entry| Some(entry.0)).collect();
            waiting.extend(sources.iter().flatten().copied().map(keyed));
            sources.extend(reached.is_direct(spot).then_some(None));
            legs.push((spot, sources));
        }
        Self { ends: ends.to_vec(), legs, origin: reached.origin }
    }
}

pub(super) struct Counter<'a, L> {
    opener: Opener<'a, L>,
    /// By largest disk and leg.
    counted: FxHashMap<(usize, [usize; 2]), BigUint>,
    budget: &'a Budget,
    lease: Lease,
}

impl<'a, L: Lane> Counter<'a, L> {
    pub(super) fn new(levels: &'a Levels<'a, L>, budget: &'a Budget) -> Self {
        let (opener, lease) = (Opener::new(levels, budget), budget.lease());
        Self { opener, counted: FxHashMap::default(), budget, lease }
    }

    /// How many solutions `ways` holds, whose tiles have `small_disks` disks.
    pub(super) fn count(&mut self, small_disks: usize, ways: &Ways) -> Result<BigUint, StopReason> {
        let mut onward: FxHashMap<Option<Spot>, BigUint> =
            ways.ends.iter().map(|end| (Some(*end), 1u32.into())).collect();
        for (spot, sources) in &ways.legs {
            self.budget.check_time()?;
            let after = onward.remove(&Some(*spot)).unwrap_or_default();
            for source in sources {
                let leg = [source.unwrap_or(ways.origin).1, spot.1];
                *onward.entry(*source).or_default() += self.count_leg(small_disks, leg)? * &after;
            }
        }
        Ok(onward.remove(&None).unwrap_or_default())
    }

    fn count_leg(&mut self, small_disks: usize, leg: [usize; 2]) -> Result<BigUint, StopReason> {
        let Some(disk) = small_disks.checked_sub(1) else { return Ok(1u32.into()) };
        if let Some(count) = self.counted.get(&(disk, leg)) {
            return Ok(count.clone());
        }
        let ways = self.opener.open(disk, leg, |reached, ends| Ways::to(ends, reached))?;
        let count = self.count(disk, &ways)?;
        self.lease.grow(count.bits() as usize / 8 + 160)?;
        self.counted.insert((disk, leg), count.clone());
        Ok(count)
    }
}
