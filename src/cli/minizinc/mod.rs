//! `backtrail minizinc`, and the calls that we make to MiniZinc.

pub mod driver;
mod enums;
mod process;
mod relay;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use crate::flatzinc::library;
use crate::trace::OutputFile;
use clap::Subcommand;
use serde_json::json;

use crate::cli::exit::Exit;
use crate::cli::message;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Let `minizinc --solver backtrail` use this program
    #[command(
        after_help = "Example:\n  backtrail minizinc install && minizinc --solver backtrail queens.mzn"
    )]
    Install {
        /// Write the files here, for use with MZN_SOLVER_PATH=DIR [default: ~/.minizinc/solvers]
        #[arg(long)]
        dir: Option<PathBuf>,
    },

    /// What MiniZinc calls under `backtrail solve MODEL.mzn`
    #[command(hide = true)]
    Relay {
        folder: PathBuf,
        /// Any flags, and last the FlatZinc file
        #[arg(allow_hyphen_values = true, required = true)]
        arguments: Vec<String>,
    },
}

impl Command {
    pub fn run(self) -> Exit {
        let dir = match self {
            Self::Install { dir } => dir,
            Self::Relay { folder, arguments } => {
                let relayed = relay::run(&folder, &arguments[arguments.len() - 1]);
                return relayed.map_or_else(
                    |error| Exit::after_failed_write("the answers", &error),
                    |()| Exit::Success,
                );
            }
        };
        let is_usual = dir.is_none();
        let Some(dir) = dir.or_else(usual_dir) else {
            message::print("cannot find your home directory: choose a place with --dir");
            return Exit::Error;
        };
        match install(&dir, None) {
            Ok(configuration) => {
                let path = if is_usual {
                    String::new()
                } else {
                    format!("MZN_SOLVER_PATH={} ", dir.display())
                };
                message::print(format_args!("wrote {}", configuration.display()));
                message::print(format_args!("try: {path}minizinc --solver backtrail MODEL.mzn"));
                Exit::Success
            }
            Err(error) => {
                message::print(format_args!("cannot install in {}: {error}", dir.display()));
                Exit::Error
            }
        }
    }
}

/// Whether the `arguments` are `[FLAGS] MODEL.fzn`, which is how MiniZinc calls the solver that is installed.
pub fn is_solver_call(arguments: &[OsString]) -> bool {
    let is_flatzinc = |argument: &OsString| Path::new(argument).extension() == Some("fzn".as_ref());
    let is_flag = |argument: &OsString| argument.as_encoded_bytes().starts_with(b"-");
    arguments.first().is_some_and(|first| is_flag(first) || is_flatzinc(first))
        && arguments.iter().any(is_flatzinc)
}

fn usual_dir() -> Option<PathBuf> {
    let home = if cfg!(windows) {
        PathBuf::from(env::var_os("APPDATA")?).join("MiniZinc")
    } else {
        env::home_dir()?.join(".minizinc")
    };
    Some(home.join("solvers"))
}

/// Writes the solver configuration and the library into `dir`, and gives the path of the first.
/// MiniZinc is to call this program as the solver, or else as the relay to the line in `relay_folder`.
fn install(dir: &Path, relay_folder: Option<&Path>) -> io::Result<PathBuf> {
    let version = env!("CARGO_PKG_VERSION");
    // A folder for each release, so that no file of an older one is left among its own.
    let library_name = format!("backtrail-{version}");
    let library_dir = dir.join(&library_name);
    fs::create_dir_all(&library_dir)?;
    library::FILES.iter().try_for_each(|(name, text)| {
        OutputFile::create(library_dir.join(name))?.finish_with(text)
    })?;

    let as_text = |path: &Path| {
        serde_json::to_value(path).map_err(|_| io::Error::other(format!("{path:?} is not Unicode")))
    };
    let program = as_text(&env::current_exe()?)?;
    let executable = match relay_folder {
        Some(folder) => json!([program, "minizinc", "relay", as_text(folder)?]),
        // Other programs read what is installed, and minizinc-python takes only a string here.
        None => program,
    };
    let configuration = json!({
        "id": "org.backtrail.backtrail",
        "name": "backtrail",
        "description": env!("CARGO_PKG_DESCRIPTION"),
        "version": version,
        "executable": executable,
        "mznlib": library_name,
        "tags": ["cp", "int", "restart"],
        "stdFlags": ["-a", "-f", "-i", "-n", "-p", "-r", "-s", "-t", "-v"],
        "extraFlags": [
            ["--learn", "Learn from conflicts: auto, on or off", "opt:auto:on:off", "auto"],
            ["--gap", "Stop within this share of the optimum, as in 1%", "string", ""],
            ["--record", "Write a trace of the search to this file", "string", ""],
            ["--html", "Write the search to this file as a page", "string", ""],
            ["--profile", "Write what each rule and variable cost", "bool", "false"],
            ["--part", "Search only the K-th of N parts, as K/N", "string", ""],
            ["--report", "Write the result to this file, for `backtrail combine`", "string", ""],
        ],
        "supportsFzn": true,
        "needsSolns2Out": true,
    });
    let path = dir.join("backtrail.msc");
    OutputFile::create(&path)?.finish_with(format!("{configuration:#}\n")).map(|()| path)
}
