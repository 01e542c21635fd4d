//! A small explicit graph for the tests of the searches.

use std::convert::Infallible;

use crate::{SearchError, Space};

/// Edges `(from, to, price)` from state 0, and the goal. A step is named by where it leads.
pub(crate) struct Edges(pub(crate) &'static [(u64, u64, u64)], pub(crate) u64);

impl Space for Edges {
    type State = u64;
    type Step = u64;
    type Error = Infallible;

    fn start(&self) -> u64 {
        0
    }

    fn is_goal(&mut self, state: u64) -> Result<bool, SearchError<Infallible>> {
        Ok(state == self.1)
    }

    fn successors(
        &mut self,
        state: u64,
        mut visit: impl FnMut(u64, u64, u64),
    ) -> Result<(), SearchError<Infallible>> {
        for &(_, to, price) in self.0.iter().filter(|edge| edge.0 == state) {
            visit(to, to, price);
        }
        Ok(())
    }
}
