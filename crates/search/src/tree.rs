use crate::best_first::Front;
use crate::space::Halt;
use crate::{Budget, Lease, Metering, NoEstimate, Space, StopReason};

/// The states within some cost of the start, cheapest first, each with a cheapest way in.
#[derive(Debug)]
pub struct Tree<Step> {
    pub costs: Vec<u128>,
    /// For each state after the start: an earlier state, and the step from there.
    pub branches: Vec<(u32, Step)>,
    _lease: Lease,
}

type Grown<S> = Result<Tree<<S as Space>::Step>, StopReason>;

/// Every state that costs less than `below`, unless there are more than `most`.
pub fn cheapest_tree<S: Space>(
    space: &mut S,
    below: u128,
    most: usize,
    budget: &Budget,
) -> Result<Grown<S>, S::Fault> {
    let (mut front, mut lease, mut costs, mut branches) =
        (Front::new(budget), budget.lease(), Vec::new(), Vec::new());
    let mut grow = || {
        front.settle(space, &mut NoEstimate, budget, |cost, _| match cost < below {
            true if costs.len() == most => Err(StopReason::PositionLimit.into()),
            true => Ok(lease.push(&mut costs, cost).map(|()| false)?),
            false => Ok(true),
        })?;
        for state in 1..costs.len() {
            let (parent, step, _) = front.store.way_in(space, state).map_err(Halt::Failed)?;
            lease.push(&mut branches, (parent as u32, step))?;
        }
        Ok(())
    };
    Ok(Halt::split(grow())?.map(|()| Tree { costs, branches, _lease: lease }))
}
