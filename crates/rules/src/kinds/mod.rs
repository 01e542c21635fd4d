//! The built-in kinds of rule, one to a file.

mod capacity;
mod colours;
mod contact;
mod copies;
mod cost;
mod faces;
mod lift;
mod load;
mod move_graph;
mod no_repeat;
mod script;
mod size_order;
mod swap;
mod takes;

use crate::Registry;

pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with::<size_order::SizeOrder>()
        .with::<move_graph::MoveGraph>()
        .with::<cost::Cost>()
        .with::<capacity::Capacity>()
        .with::<load::Load>()
        .with::<takes::Takes>()
        .with_equipping::<copies::Copies>()
        .with_equipping::<colours::Colours>()
        .with_equipping::<faces::Faces>()
        .with::<contact::Contact>()
        .with::<lift::Lift>()
        .with::<swap::Swap>()
        .with::<no_repeat::NoRepeat>()
        .with::<script::Script>()
}
