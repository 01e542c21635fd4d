//! One module to a command. Each loads, calls the library and prints.

pub(crate) mod audit;
pub(crate) mod check;
pub(crate) mod completions;
pub(crate) mod explore;
pub(crate) mod graph;
pub(crate) mod man;
pub(crate) mod play;
pub(crate) mod pose;
pub(crate) mod sequence;
pub(crate) mod show;
pub(crate) mod solve;
pub(crate) mod variants;
pub(crate) mod verify;

use hanoi_rules::Loader;

use crate::args::Command;
use crate::exit::Exit;
use crate::failure::Failure;

pub(crate) fn run(command: Command, loader: &Loader) -> Result<Exit, Failure> {
    match command {
        Command::Solve(args) => solve::run(&args, loader),
        Command::Explore(args) => explore::run(&args, loader),
        Command::Sequence(args) => sequence::run(&args, loader),
        Command::Verify(args) => verify::run(&args, loader),
        Command::Audit(args) => audit::run(&args, loader),
        Command::Check(args) => check::run(&args, loader),
        Command::Show(args) => show::run(&args, loader),
        Command::Play(args) => play::run(&args, loader),
        Command::Pose(args) => pose::run(&args, loader),
        Command::Graph(args) => graph::run(&args, loader),
        Command::Variants(args) => variants::run(&args, loader),
        Command::Completions(args) => completions::run(&args, loader),
        Command::Man(_) => man::run(),
    }
}
