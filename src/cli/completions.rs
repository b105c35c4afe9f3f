//! `backtrail completions`

use std::io::{self, Write};

use clap_complete::Shell;

use crate::cli::exit::Exit;

pub const EXAMPLES: &str = "\
Examples:
  backtrail completions bash > ~/.local/share/bash-completion/completions/backtrail
  backtrail completions fish > ~/.config/fish/completions/backtrail.fish
  source <(backtrail completions zsh)";

pub fn print(shell: Shell, mut command: clap::Command) -> Exit {
    // The generator panics if a write fails, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "backtrail", &mut script);
    match io::stdout().write_all(&script) {
        Ok(()) => Exit::Success,
        Err(error) => Exit::after_failed_write("the output", &error),
    }
}
