//! Pictures of positions, solutions and state graphs: for a terminal, as SVG, and as a web page.
//! It has no solver, and draws what it is given.

pub mod chart;
mod colour;
mod film;
pub mod graph;
mod move_graph;
mod page;
mod scene;
mod strip;
mod svg;
mod text;

pub use colour::Rgb;
pub use film::Film;
pub use page::{MAX_PAGE_GRAPH, MAX_PAGE_MOVES, Page, Refusal};
pub use scene::{Scene, TooLarge};
pub use strip::{MAX_STRIP_MOVES, strip};
pub use text::{Held, Row, Run, TextArt};
