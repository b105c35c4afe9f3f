//! `backtrail solve MODEL.mzn` opens no socket, and leaves no folder and no process however it is ended.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::time::Duration;

use nix::sys::signal::{Signal, Signal::*, kill};
use nix::unistd::Pid;

use crate::minizinc::QUEENS;
use crate::run::Folder;

const SIGNALS: [Signal; 8] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGALRM, SIGXCPU, SIGPWR];

const SLOW_TO_FLATTEN: &str =
    "var 0..1: x; constraint x <= sum(i in 1..100000)(sum(j in 1..100000)((i * j) mod 7));";

/// A run whose temporary files go in a folder of its own.
struct Run {
    folder: Folder,
    child: Child,
}

impl Run {
    fn start(model: &str, launcher: &str, flags: &str) -> Self {
        let folder = Folder::with(&[("m.mzn", model)]);
        // A signal that the tests were started with ignored would stay so.
        let mut command = folder.command("env", "--default-signal");
        command.args([launcher, env!("CARGO_BIN_EXE_backtrail")]);
        command.args(format!("solve m.mzn {flags}").split_whitespace());
        let child = command.env("TMPDIR", folder.0.path()).stdout(Stdio::piped()).spawn().unwrap();
        Self { folder, child }
    }

    fn searching(launcher: &str) -> Self {
        let mut run = Self::start(QUEENS, launcher, "-a -D n=20");
        run.read_a_line();
        run
    }

    fn read_a_line(&mut self) {
        let mut output = BufReader::new(self.child.stdout.as_mut().unwrap());
        assert!(output.read_line(&mut String::new()).unwrap() > 0);
    }

    /// The entries in `/proc` of the command and of all that it has started.
    fn processes(&self) -> Vec<PathBuf> {
        let folder = self.folder.0.path().canonicalize().unwrap();
        let all = fs::read_dir("/proc").unwrap().map(|entry| entry.unwrap().path());
        all.filter(|own| own.join("cwd").read_link().is_ok_and(|cwd| cwd == folder)).collect()
    }

    fn signal(&self, signal: Signal) {
        kill(Pid::from_raw(self.child.id() as i32), signal).unwrap();
    }

    /// What it printed last.
    #[track_caller]
    fn assert_ends_tidily(mut self, case: impl std::fmt::Debug) -> String {
        let mut out = String::new();
        self.child.stdout.iter_mut().for_each(|pipe| _ = pipe.read_to_string(&mut out));
        assert!(self.child.wait().unwrap().success(), "{case:?}");
        assert_eq!(self.processes(), [] as [PathBuf; 0], "{case:?}");
        assert_eq!(fs::read_dir(&self.folder.0).unwrap().count(), 1, "{case:?}");
        out
    }
}

#[test]
#[ignore = "needs MiniZinc"]
fn a_signal_while_it_flattens() {
    for signal in SIGNALS {
        let run = Run::start(SLOW_TO_FLATTEN, "env", "");
        while run.processes().len() < 2 {
            std::thread::sleep(Duration::from_millis(5));
        }
        run.signal(signal);
        assert_eq!(run.assert_ends_tidily(signal), "=====UNKNOWN=====\n");
    }
}

#[test]
#[ignore = "needs MiniZinc"]
fn a_signal_while_it_searches() {
    for signal in SIGNALS {
        let run = Run::searching("env");
        run.signal(signal);
        run.assert_ends_tidily(signal);
    }
}

#[test]
#[ignore = "needs MiniZinc"]
fn a_closed_pipe() {
    let mut run = Run::searching("env");
    run.child.stdout = None;
    run.assert_ends_tidily("a closed pipe");
}

#[test]
#[ignore = "needs MiniZinc"]
fn under_nohup_a_hangup_stays_ignored() {
    let run = Run::searching("nohup");
    let status = fs::read_to_string(format!("/proc/{}/status", run.child.id())).unwrap();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:\t")).unwrap();
    assert_eq!(u64::from_str_radix(ignored, 16).unwrap() & 1, 1);
    run.signal(SIGTERM);
    run.assert_ends_tidily("nohup");
}

#[test]
#[ignore = "needs MiniZinc"]
fn no_process_has_a_socket() {
    let sockets = |process: &PathBuf| {
        let open = fs::read_dir(process.join("fd")).unwrap();
        let targets = open.filter_map(|entry| entry.ok()?.path().read_link().ok());
        targets.filter(|target| target.to_string_lossy().starts_with("socket:")).collect::<Vec<_>>()
    };
    let (run, inherited) = (Run::searching("env"), sockets(&"/proc/self".into()));
    let processes = run.processes();
    assert!(processes.len() >= 3, "the command, MiniZinc and the relay");
    assert!(processes.iter().flat_map(sockets).all(|socket| inherited.contains(&socket)));
    run.signal(SIGTERM);
    run.assert_ends_tidily("sockets");
}
