//! Runs the command.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::thread;

/// The command with these arguments, parted by spaces, and a pipe on each stream.
pub fn backtrail(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_backtrail"));
    command.args(arguments.split_whitespace()).current_dir(env!("CARGO_MANIFEST_DIR"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[derive(Debug, PartialEq, Eq)]
pub struct Outcome {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn expect(&self, code: i32, stdout: &str) -> &Self {
        assert_eq!((self.code, &*self.stdout), (code, stdout), "stderr: {}", self.stderr);
        self
    }

    #[track_caller]
    pub fn says(&self, message: &str) -> &Self {
        assert!(self.stderr.contains(message), "no {message:?} in: {}", self.stderr);
        self
    }

    #[track_caller]
    pub fn says_nothing(&self) {
        assert_eq!(self.stderr, "");
    }
}

/// Runs `backtrail sudoku ARGUMENTS` on `input`.
pub fn sudoku(arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
    run(&mut backtrail(&format!("sudoku {arguments}")), input)
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Outcome {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = thread::scope(|scope| {
        // The command may rightly end before it has read everything.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    Outcome {
        code: output.status.code().expect("it was not killed"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

#[cfg(unix)]
pub fn press_ctrl_c(child: &Child) {
    let kill = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// A running `backtrail sudoku` whose input stays open.
pub struct Dialogue {
    child: Child,
    stdin: ChildStdin,
    stdout: Option<BufReader<ChildStdout>>,
}

impl Dialogue {
    pub fn start(arguments: &str) -> Self {
        let mut child = backtrail(&format!("sudoku {arguments}")).spawn().unwrap();
        let (stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take());
        Self { child, stdin, stdout: stdout.map(BufReader::new) }
    }

    pub fn send(&mut self, text: &str) {
        self.stdin.write_all(text.as_bytes()).unwrap();
    }

    pub fn receive(&mut self, lines: usize) -> String {
        let mut text = String::new();
        for _ in 0..lines {
            self.stdout.as_mut().unwrap().read_line(&mut text).unwrap();
        }
        text
    }

    pub fn stop_listening(&mut self) {
        self.stdout = None;
    }

    #[cfg(unix)]
    pub fn press_ctrl_c(&self) {
        press_ctrl_c(&self.child);
    }

    /// Waits for the command to end by itself, and gives what was not yet received.
    pub fn end(&mut self) -> Outcome {
        let (mut stdout, mut stderr) = (String::new(), String::new());
        if let Some(rest) = &mut self.stdout {
            rest.read_to_string(&mut stdout).unwrap();
        }
        self.child.stderr.take().unwrap().read_to_string(&mut stderr).unwrap();
        let code = self.child.wait().unwrap().code().expect("it was not killed");
        Outcome { code, stdout, stderr }
    }
}

impl Drop for Dialogue {
    /// A failed test must not leave an endless search behind.
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
