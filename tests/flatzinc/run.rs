//! Runs the command in a folder of its own.

use std::process::{Command, Output};

use tempfile::TempDir;

pub struct Folder(pub TempDir);

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap(), out, err }
    }
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files
            .iter()
            .for_each(|(name, text)| std::fs::write(folder.0.path().join(name), text).unwrap());
        folder
    }

    pub fn command(&self, program: &str, args: &str) -> Command {
        let mut command = Command::new(program);
        command.args(args.split_whitespace()).current_dir(self.0.path());
        command
    }

    pub fn backtrail(&self, args: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_backtrail"), args)
    }

    pub fn run(&self, args: &str) -> Ran {
        self.backtrail(args).output().unwrap().into()
    }

    /// The output of a run that must succeed.
    pub fn out(&self, args: &str) -> String {
        let ran = self.run(args);
        assert_eq!(ran.code, 0, "{}", ran.err);
        ran.out
    }
}

pub fn solve(flags: &str, text: &str) -> Ran {
    Folder::with(&[("m.fzn", text)]).run(&format!("solve {flags} m.fzn"))
}

/// `n` queens, with the solve item `goal`.
pub fn queens(n: usize, goal: &str) -> String {
    let names: Vec<String> = (1..=n).map(|i| format!("x{i}")).collect();
    let mut text: String = names.iter().map(|name| format!("var 1..{n}: {name};\n")).collect();
    text += &format!(
        "array [1..{n}] of var int: q :: output_array([1..{n}]) = [{}];\n",
        names.join(",")
    );
    for (i, j) in (1..=n as i64).flat_map(|j| (1..j).map(move |i| (i, j))) {
        text.extend(
            [0, i - j, j - i]
                .map(|gap| format!("constraint int_lin_ne([1,-1],[x{i},x{j}],{gap});\n")),
        );
    }
    text + "solve " + goal + ";\n"
}
