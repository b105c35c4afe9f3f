//! The observer of a study, which passes the search on to one for each output.

use std::io::{self, BufReader, ErrorKind, PipeWriter, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use super::Study;
use crate::model::Model;
use crate::printable::printable;
use crate::search::{Limit, Node, Observer, Pass, Search, Tactic};
use crate::trace::json::Recording;
use crate::trace::output::{is_same_file, is_standard_output, refusal};
use crate::trace::page::write_live_page;
use crate::trace::summary::Profiler;
use crate::trace::{Notice, OutputFile, PageError, Reader, Recorder};

pub(super) struct Watchers {
    trace: Option<(PathBuf, Recording<OutputFile>)>,
    page: Option<(PathBuf, LivePage)>,
    profiler: Option<Profiler>,
}

impl Watchers {
    pub fn new(study: &Study, model: &Model) -> io::Result<Self> {
        let create = |path: &PathBuf, other: Option<&PathBuf>| {
            if other.is_some_and(|other| is_same_file(other, path)) {
                return Err(refusal(path, "the trace and the page need a file each"));
            }
            if is_standard_output(path) {
                return Err(refusal(path, "it is also standard output"));
            }
            Ok((path.clone(), OutputFile::create_sparing(path, &study.inputs)?))
        };
        let trace = study.trace.as_ref().map(|path| create(path, None)).transpose()?;
        let page =
            match study.page.as_ref().map(|path| create(path, study.trace.as_ref())).transpose()? {
                Some((path, file)) => Some((path, LivePage::start(study, file)?)),
                None => None,
            };
        let trace = trace.map(|(path, file)| (path, recording(study, file)));
        Ok(Self { trace, page, profiler: study.has_profile.then(|| Profiler::new(model)) })
    }

    pub fn finish(self, search: &Search, mut log: impl Write) -> io::Result<()> {
        let trace = self.trace.map(|(path, trace)| (path, finish_trace(trace, search)));
        let page = self.page.map(|(path, page)| (path, page.finish(search)));
        let mut text =
            self.profiler.map(|Profiler(summary)| summary.to_string()).unwrap_or_default();
        let mut errors = Vec::new();
        for (path, outcome) in trace.into_iter().chain(page) {
            match outcome {
                Ok(None) => {}
                Ok(Some(notice)) => {
                    text += &format!("note: {}: {notice}\n", printable(&path.to_string_lossy()));
                }
                Err(error) => errors.push(error),
            }
        }
        errors.extend(log.write_all(text.as_bytes()).err());
        // A closed pipe is often forgiven, so it must not hide anything worse.
        let worst = errors.into_iter().min_by_key(|error| error.kind() == ErrorKind::BrokenPipe);
        worst.map_or(Ok(()), Err)
    }

    fn each(&mut self, mut tell: impl FnMut(&mut dyn Observer)) {
        self.trace.iter_mut().for_each(|(_, trace)| tell(trace));
        self.page.iter_mut().for_each(|(_, page)| tell(&mut page.recording));
        self.profiler.iter_mut().for_each(|profiler| tell(profiler));
    }
}

impl Observer for Watchers {
    fn options(&mut self, options: &[(&str, String)]) {
        self.each(|watcher| watcher.options(options));
    }

    fn pass(&mut self, pass: Pass, model: &Model) {
        self.each(|watcher| watcher.pass(pass, model));
    }

    fn node(&mut self, node: &Node<'_>) {
        if let Some((_, page)) = &mut self.page
            && page.is_full.load(Ordering::Relaxed)
        {
            page.recording.cut();
        }
        self.each(|watcher| watcher.node(node));
    }

    fn tactic(&mut self, tactic: Tactic) {
        self.each(|watcher| watcher.tactic(tactic));
    }

    fn restart(&mut self) {
        self.each(|watcher| watcher.restart());
    }

    fn halt(&mut self, limit: Option<Limit>) {
        self.each(|watcher| watcher.halt(limit));
    }
}

/// A recording that is piped to the writer of a page, so that it is never stored. It is cut once the
/// page is full.
struct LivePage {
    recording: Recording<PipeWriter>,
    is_full: Arc<AtomicBool>,
    writer: JoinHandle<io::Result<(OutputFile, Option<Notice>)>>,
}

impl LivePage {
    fn start(study: &Study, mut file: OutputFile) -> io::Result<Self> {
        let (source, sink) = io::pipe()?;
        let is_full = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_full);
        let writer = thread::Builder::new().spawn(move || {
            let reader = Reader::new(BufReader::new(source)).map_err(io::Error::other)?;
            match write_live_page(reader, &mut file, || flag.store(true, Ordering::Relaxed)) {
                Ok(notice) => Ok((file, notice)),
                Err(PageError::Write(error)) => Err(error),
                Err(other) => Err(io::Error::other(other)),
            }
        })?;
        Ok(Self { recording: recording(study, sink), is_full, writer })
    }

    fn finish(self, search: &Search) -> io::Result<Option<Notice>> {
        let recorded = self.recording.finish(search).map(drop);
        let written = self.writer.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause));
        match recorded {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error),
            _ => written.and_then(|(file, notice)| file.finish().map(|()| notice)),
        }
    }
}

fn recording<W: Write + Send + 'static>(study: &Study, writer: W) -> Recording<W> {
    Recording::new(Recorder::new(writer).level(study.level).cap(study.cap))
}

fn finish_trace(trace: Recording<OutputFile>, search: &Search) -> io::Result<Option<Notice>> {
    let notice = trace.is_cut().then_some(Notice::Cut);
    trace.finish(search)?.finish().map(|()| notice)
}
