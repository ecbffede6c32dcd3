//! `pehra completions`

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, print};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(pehra completions bash)
  pehra completions fish > ~/.config/fish/completions/pehra.fish")]
pub struct Arguments {
    /// The shell to write the script for
    #[arg(value_enum)]
    shell: Shell,
}

pub fn run(arguments: Arguments) -> Result<()> {
    // Written straight to standard output, the generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Cli::command(), "pehra", &mut script);
    print(script)
}
