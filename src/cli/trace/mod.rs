//! `backtrail trace …`

mod files;

use std::path::{Path, PathBuf};

use crate::trace::{
    Explanation, QueryError, Show, Summary, Trace, WhyNot, write_comparison, write_page,
};
use clap::{Args, Subcommand, ValueEnum};

use self::files::{load, open, print, refuse};
use crate::cli::exit::Exit;
use crate::cli::message;

const EXIT_CODES: &str = "\
Exit codes:
  0  the question was answered
  1  it has no answer in this trace
  2  bad input, bad usage or a failed write";

#[derive(Subcommand)]
#[command(defer = true)]
#[command(after_help = help(&["show run.jsonl --depth 2"]))]
pub enum Command {
    /// Print the search as an indented tree
    #[command(after_help = help(&["show run.jsonl --node 12 --depth 2"]))]
    Show(Part),

    /// Count nodes, and each rule's removals and failures
    #[command(after_help = help(&["stats run.jsonl --json"]))]
    Stats {
        #[command(flatten)]
        input: Input,

        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },

    /// Explain a removal or a failure, back to givens and decisions
    #[command(after_help = help(&["why run.jsonl 'r4c7!=5'", "why run.jsonl --node 12"]))]
    Why {
        #[command(flatten)]
        input: Input,

        /// A name, one of = != < <= > >=, and a value; without it, why the node failed
        #[arg(required_unless_present = "node", allow_negative_numbers = true)]
        atom: Vec<String>,

        /// The node to ask at [default: the first where the atom is true]
        #[arg(long, value_name = "N")]
        node: Option<usize>,

        #[command(flatten)]
        reach: Reach,
    },

    /// Find the first inference that excludes the answer you expected
    #[command(after_help = help(&["why-not run.jsonl r1c1=4 r1c2=8", "why-not run.jsonl answer.txt"]))]
    WhyNot {
        #[command(flatten)]
        input: Input,

        /// Items name=value; or a value for each cell of the grid (else each variable), with . for
        /// any; or a file that holds either
        #[arg(required = true, allow_negative_numbers = true)]
        answer: Vec<String>,

        #[command(flatten)]
        reach: Reach,
    },

    /// Show where two searches part, and which subtrees make one larger
    #[command(after_help = help(&["diff naive.jsonl default.jsonl"]))]
    Diff {
        /// A trace
        a: PathBuf,

        /// Another, over the same variables
        b: PathBuf,

        #[command(flatten)]
        detail: Detail,
    },

    /// Print the tree for another program
    #[command(after_help = help(&["export run.jsonl --format dot | dot -Tsvg > tree.svg"]))]
    Export {
        #[command(flatten)]
        part: Part,

        /// What to print
        #[arg(long, default_value = "dot")]
        format: Format,
    },

    /// Write the search as one web page, which works offline
    #[command(after_help = help(&["view run.jsonl -o run.html", "view a.jsonl b.jsonl -o both.html"]))]
    View {
        #[command(flatten)]
        input: Input,

        /// Another trace over the same variables, to show beside it
        other: Option<PathBuf>,

        /// The page to write; - is standard output
        #[arg(short, long, value_name = "PAGE.html")]
        output: PathBuf,
    },
}

#[derive(Args)]
pub struct Input {
    /// A trace, as written by --record; - is standard input
    file: PathBuf,
}

#[derive(Args)]
pub struct Detail {
    /// Show the engine's own steps, with its auxiliary variables
    #[arg(long)]
    raw: bool,
}

impl Detail {
    fn load(&self, path: &Path) -> Outcome<Trace> {
        Ok(load(path)?.raw(self.raw))
    }
}

#[derive(Args)]
pub struct Part {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    detail: Detail,

    /// Only this node and what is below it
    #[arg(long, value_name = "N")]
    node: Option<usize>,

    /// Go at most this many decisions down
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
}

#[derive(Args)]
pub struct Reach {
    /// Go this many reasons back, or `all` the way [default: as far as fits in 30 lines]
    #[arg(long, value_name = "N", value_parser = parse_depth)]
    depth: Option<usize>,

    #[command(flatten)]
    detail: Detail,
}

impl Reach {
    fn of(&self, explanation: Explanation) -> Explanation {
        match self.depth {
            Some(depth) => explanation.depth(depth),
            None => explanation.within(30),
        }
    }
}

fn parse_depth(text: &str) -> Result<usize, &'static str> {
    if text == "all" { Ok(usize::MAX) } else { text.parse().or(Err("expected a number, or `all`")) }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// For Graphviz
    Dot,
}

/// An `Err` has been reported already.
type Outcome<T = ()> = Result<T, Exit>;

impl Command {
    pub fn run(self) -> Exit {
        self.answer().err().unwrap_or_default()
    }

    fn answer(self) -> Outcome {
        match self {
            Self::Show(part) => print(part.of(&part.detail.load(&part.input.file)?)?),
            Self::Export { part, format: Format::Dot } => {
                print(part.of(&part.detail.load(&part.input.file)?)?.dot())
            }
            Self::Stats { input, json } => stats(&input.file, json),
            Self::Why { input, atom, node, reach } => {
                let trace = reach.detail.load(&input.file)?;
                print(reach.of(match (&atom[..], node) {
                    ([], Some(node)) => trace.why_failed(node)?,
                    _ => trace.why(trace.header().parse_atom(&atom.join(" "))?, node)?,
                }))
            }
            Self::WhyNot { input, answer, reach } => {
                why_not(&reach.detail.load(&input.file)?, &answer.join(" "), &reach)
            }
            Self::Diff { a, b, detail } => print(detail.load(&a)?.diff(&detail.load(&b)?)?),
            Self::View { input, other: None, output } => view(&input.file, &output),
            Self::View { input, other: Some(other), output } => {
                compare([&input.file, &other], &output)
            }
        }
    }
}

impl Part {
    fn of<'a>(&self, trace: &'a Trace) -> Result<Show<'a>, QueryError> {
        let show = trace.show().depth(self.depth.unwrap_or(usize::MAX));
        self.node.into_iter().try_fold(show, Show::node)
    }
}

impl From<QueryError> for Exit {
    /// Reports it.
    fn from(error: QueryError) -> Self {
        message::print(&error);
        if matches!(error, QueryError::NoAnswer(_)) { Self::NoSolution } else { Self::Error }
    }
}

fn stats(path: &Path, json: bool) -> Outcome {
    let mut reader = open(path)?;
    let summary = Summary::read(&mut reader).map_err(|error| refuse(path, error))?;
    files::note(path, reader.notice());
    if json { print(summary.to_json() + "\n") } else { print(summary) }
}

fn why_not(trace: &Trace, answer: &str, reach: &Reach) -> Outcome {
    let (header, path) = (trace.header(), Path::new(answer));
    let answer = match header.parse_answer(answer) {
        Ok(answer) => answer,
        Err(_) if answer == "-" || path.exists() => {
            header.parse_answer(&files::text(path)?).map_err(|error| refuse(path, error))?
        }
        Err(error) if answer.contains('=') => return Err(error.into()),
        Err(error) => {
            return Err(refuse(path, format_args!("no such file, and no answer: {error}")));
        }
    };
    let verdict = match trace.why_not(&answer)? {
        WhyNot::Excluded(explanation) => WhyNot::Excluded(reach.of(explanation)),
        other => other,
    };
    print(&verdict)?;
    if matches!(verdict, WhyNot::NotReached) { Err(Exit::NoSolution) } else { Ok(()) }
}

fn view(path: &Path, output: &Path) -> Outcome {
    // The page is made first, so that a damaged trace does not cost an earlier one.
    let mut page = Vec::new();
    let notice = write_page(open(path)?, &mut page).map_err(|error| refuse(path, error))?;
    files::note(path, notice);
    files::write(output, &page, &[path])
}

fn compare(paths @ [a, b]: [&Path; 2], output: &Path) -> Outcome {
    let mut page = Vec::new();
    write_comparison(&load(a)?, &load(b)?, &mut page).map_err(|error| {
        message::print(error);
        Exit::Error
    })?;
    files::write(output, &page, &paths)
}

fn help(examples: &[&str]) -> String {
    let examples: String =
        examples.iter().map(|line| format!("  backtrail trace {line}\n")).collect();
    format!("Example:\n{examples}\n{EXIT_CODES}")
}
