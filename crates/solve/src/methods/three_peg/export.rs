//! The cost tables themselves, for a certificate.

use hanoi_model::Target;
use num_bigint::BigUint;

use super::table::{Ends, Table, Worth};
use crate::analysis::Reduced;

/// A leg's least cost in the table's unit, and whether its largest disk makes a detour.
/// `None` where there is no way.
pub type TableEntry = Option<(BigUint, bool)>;

#[derive(Clone)]
struct Units(BigUint);

impl Worth for Units {
    fn then(self, next: &Self) -> Self {
        Self(self.0 + &next.0)
    }

    fn then_move(self, price: u64) -> Self {
        Self(self.0 + price)
    }
}

/// Visits each disk's sixteen entries, row by row.
pub(crate) fn cost_tables<E>(
    reduced: &Reduced,
    goal: &Target,
    mut visit: impl FnMut(&[TableEntry]) -> Result<(), E>,
) -> Result<(), E> {
    let (unit, mut table) =
        (reduced.table.unit().millionths(), Table::of_no_disks(Units(BigUint::ZERO)));
    for (disk, (start, goal)) in reduced.start.iter().zip(goal).enumerate() {
        let (price, mut entries) = (
            |from, to| reduced.table.price(disk, from, to).map(|price| price.millionths() / unit),
            Vec::new(),
        );
        table = table.grown(Ends { start: *start, goal: *goal }, price, |_, way| {
            let best =
                [false, true].into_iter().filter_map(|detour| Some((way(detour)?.0, detour))).min();
            entries.push_mut(best).as_ref().map(|(cost, _)| Units(cost.clone()))
        });
        visit(&entries)?;
    }
    Ok(())
}
