//! Gecode as a peer. It is compiled at run time, so that the package builds without it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use super::peer::Peer;

const SOURCE: &str = include_str!("gecode.cpp");
const LIBRARIES: [&str; 4] = ["-lgecodesearch", "-lgecodeint", "-lgecodekernel", "-lgecodesupport"];
const ADVICE: &str =
    "cannot compile the Gecode peer: install c++ and libgecode-dev, or leave it out with --only";

/// Starts the peer, compiling it next to this program unless that was done for the same source.
pub fn start(arguments: &[String]) -> Result<Peer> {
    let mut hasher = DefaultHasher::new();
    SOURCE.hash(&mut hasher);
    let program = env::current_exe()?.with_file_name(format!("gecode-{:x}", hasher.finish()));
    if !program.exists() {
        let source = program.with_extension("cpp");
        fs::write(&source, SOURCE).with_context(|| format!("cannot write {}", source.display()))?;
        let status = Command::new("c++")
            .args(["-O3", "-DNDEBUG", "-o"])
            .args([&program, &source])
            .args(LIBRARIES)
            .status()
            .context(ADVICE)?;
        ensure!(status.success(), ADVICE);
    }
    Peer::start(Command::new(program).args(arguments))
}
