//! The built-in kinds of rule, one to a file.

mod cost;
mod move_graph;
mod size_order;

use crate::Registry;

pub(crate) fn register(registry: Registry) -> Registry {
    registry.with::<size_order::SizeOrder>().with::<move_graph::MoveGraph>().with::<cost::Cost>()
}
