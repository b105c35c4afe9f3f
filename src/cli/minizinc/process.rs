//! A `minizinc` process that never outlives its handle.

use std::io::{self, ErrorKind};
use std::process::{Child, ChildStdout, Command, ExitStatus};
use std::thread;
use std::time::Duration;

const HOW_TO_GET_IT: &str = "a .mzn model needs the `minizinc` program on the PATH: install it with \
    `apt install minizinc` or `brew install minizinc`, or from https://www.minizinc.org";

const TICK: Duration = Duration::from_millis(2);

pub struct Process(Child);

/// What ended a wait.
pub enum Waited<T> {
    Found(T),
    Ended(ExitStatus),
    Stopped,
}

impl Process {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        // Ctrl-C is for us alone: MiniZinc still has the best solution to print.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.spawn().map(Self).map_err(|error| match error.kind() {
            ErrorKind::NotFound => io::Error::other(HOW_TO_GET_IT),
            _ => io::Error::other(format!("cannot run minizinc: {error}")),
        })
    }

    pub fn take_output(&mut self) -> ChildStdout {
        self.0.stdout.take().expect("it was piped")
    }

    pub fn wait(&mut self) -> io::Result<ExitStatus> {
        self.0.wait()
    }

    /// Waits until it ends, `poll` finds something, or we `must_stop`.
    pub fn wait_for<T>(
        &mut self,
        poll: impl Fn() -> Option<T>,
        must_stop: impl Fn() -> bool,
    ) -> io::Result<Waited<T>> {
        while !must_stop() {
            if let Some(outcome) =
                self.0.try_wait()?.map(Waited::Ended).or_else(|| poll().map(Waited::Found))
            {
                return Ok(outcome);
            }
            thread::sleep(TICK);
        }
        Ok(Waited::Stopped)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            // The whole group, since `minizinc` may be a script that starts the real one.
            #[cfg(unix)]
            {
                use nix::sys::signal::{Signal, killpg};
                let _ = killpg(nix::unistd::Pid::from_raw(self.0.id() as i32), Signal::SIGKILL);
            }
            let _ = self.0.kill().and_then(|()| self.0.wait());
        }
    }
}
