//! `hanoi completions`.

use std::io::Write;

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command};
use clap_complete::Shell;
use hanoi_rules::Loader;

use crate::exit::Exit;
use crate::failure::Failure;
use crate::{args, output};

const EXAMPLES: &str = "\
Examples:
  hanoi completions bash > ~/.local/share/bash-completion/completions/hanoi
  hanoi completions zsh > ~/.zfunc/_hanoi
  hanoi completions fish > ~/.config/fish/completions/hanoi.fish
  hanoi completions powershell >> $PROFILE";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(args: &Args, loader: &Loader) -> Result<Exit, Failure> {
    let mut command = args::description();
    // Bash falls back on file names. Other shells would offer nothing but the catalogue.
    if args.shell == Shell::Bash {
        command = offering_catalogue(command, loader);
    }
    // The generator panics if it cannot write, as into a closed pipe.
    let (mut script, mut out) = (Vec::new(), output::stdout());
    clap_complete::generate(args.shell, &mut command, "hanoi", &mut script);
    out.write_all(&script)?;
    out.flush()?;
    Ok(Exit::Yes)
}

fn offering_catalogue(command: Command, loader: &Loader) -> Command {
    let offer = |arg: Arg| match arg.get_id() == "variant" {
        true => arg.value_parser(PossibleValuesParser::new(loader.names())),
        false => arg,
    };
    command.mut_args(offer).mut_subcommands(|inner| offering_catalogue(inner, loader))
}
