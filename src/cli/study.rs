//! The flags that keep a search for study.

use std::path::PathBuf;

use crate::trace::{Level, Recorder, Study};
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{ArgGroup, Args, ValueEnum};

#[derive(Args)]
#[command(next_help_heading = "Study (of one puzzle)")]
#[command(group(ArgGroup::new("recording").args(["record", "html"]).multiple(true)))]
pub struct StudyOptions {
    /// Write a trace of the search to FILE, for `backtrail trace`
    #[arg(long, value_name = "FILE", value_parser = output_path(), conflicts_with = "trace")]
    record: Option<PathBuf>,

    /// Write the search to FILE as a page to explore in a browser
    #[arg(long, value_name = "FILE", value_parser = output_path(), conflicts_with = "trace")]
    pub html: Option<PathBuf>,

    /// How much --record and --html keep
    #[arg(long, value_name = "LEVEL", default_value = "removals", requires = "recording")]
    record_level: RecordLevel,

    /// Stop recording, but not searching, at this size: bytes, or with a unit, as in 500kB, 20MB or
    /// 4GiB
    #[arg(long, value_name = "SIZE", value_parser = parse_size, requires = "recording")]
    #[arg(default_value = "1GB")]
    record_cap: u64,

    /// Write what each rule and variable cost to standard error
    #[arg(long, conflicts_with = "trace")]
    profile: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum RecordLevel {
    /// Every removal, with its rule and its reason
    Removals,
    /// Only decisions, failures and solutions
    Decisions,
}

const _: () = assert!(Recorder::DEFAULT_CAP == 1_000_000_000, "--record-cap has the same default");

impl StudyOptions {
    pub fn writes_a_file(&self) -> bool {
        self.record.is_some() || self.html.is_some()
    }

    pub fn study(&self) -> Study {
        let mut study = Study::new().cap(self.record_cap).level(match self.record_level {
            RecordLevel::Removals => Level::Removals,
            RecordLevel::Decisions => Level::Decisions,
        });
        if let Some(path) = &self.record {
            study = study.record(path);
        }
        if let Some(path) = &self.html {
            study = study.html(path);
        }
        if self.profile { study.profile() } else { study }
    }
}

pub fn output_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match path.to_str() {
        Some("-") => Err("standard output is for the answer, so name a file"),
        _ => Ok(path),
    })
}

fn parse_size(text: &str) -> Result<u64, &'static str> {
    let size = parse_size::parse_size(text).ok().filter(|&bytes| bytes > 0);
    size.ok_or("expected a size above zero, such as 4096 (bytes), 500kB, 20MB or 4GiB")
}
