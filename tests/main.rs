//! The integration tests: one binary, with a module to a feature.

mod bad_input;
mod catalogue;
mod certificates;
mod check;
mod check_many;
mod check_programs;
mod checkpoints;
mod cluster;
mod documents;
mod explore;
mod fuzzed;
mod graph;
mod long_solutions;
mod move_tables;
mod page;
mod play;
mod plug_ins;
mod pose;
mod published;
mod rule_combinations;
mod sequence;
mod show;
mod solve;
mod support;
mod variants;
mod verify;
