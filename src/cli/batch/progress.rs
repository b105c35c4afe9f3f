//! The progress bar.

use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

/// A run shorter than this shows no bar.
const DELAY: Duration = Duration::from_millis(300);

/// A bar on standard error, if that is a terminal. Clones share it.
#[derive(Clone)]
pub struct Progress(Option<Arc<Bar>>);

struct Bar {
    bar: ProgressBar,
    items: Arc<AtomicU64>,
    stdout_is_terminal: bool,
}

impl Progress {
    /// Shows nothing.
    pub fn hidden() -> Self {
        Self(None)
    }

    /// A bar for this much input, or a spinner if the amount is not known.
    pub fn new(input_bytes: Option<u64>) -> Self {
        if !io::stderr().is_terminal() {
            return Self::hidden();
        }
        let template = match input_bytes {
            Some(_) => "{wide_bar} {percent:>3}%  {items} done, {eta} left",
            None => "{spinner} {items} done in {elapsed}",
        };
        let items = Arc::new(AtomicU64::new(0));
        let shown = Arc::clone(&items);
        let style = ProgressStyle::with_template(template)
            .expect("the templates are valid")
            .with_key("items", move |_: &ProgressState, text: &mut dyn Write| {
                let _ = write!(text, "{}", HumanCount(shown.load(Ordering::Relaxed)));
            });
        let bar = ProgressBar::with_draw_target(input_bytes, ProgressDrawTarget::hidden())
            .with_style(style);
        Self(Some(Arc::new(Bar { bar, items, stdout_is_terminal: io::stdout().is_terminal() })))
    }

    pub(super) fn advance(&self, items: u64, input_bytes: u64) {
        if let Some(shown) = &self.0 {
            shown.items.fetch_add(items, Ordering::Relaxed);
            shown.bar.inc(input_bytes);
        }
    }

    pub(super) fn tick(&self) {
        if let Some(Bar { bar, .. }) = self.0.as_deref() {
            if bar.is_hidden() && bar.elapsed() > DELAY {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.tick();
        }
    }

    pub(super) fn clear(&self) {
        if let Some(shown) = &self.0 {
            shown.bar.finish_and_clear();
        }
    }

    /// Takes the bar off the screen while `write` writes to standard error.
    pub(super) fn around_stderr<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(shown) => shown.bar.suspend(write),
            None => write(),
        }
    }

    /// The same for standard output, if that goes to the screen too.
    pub(super) fn around_stdout<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(shown) if shown.stdout_is_terminal => shown.bar.suspend(write),
            _ => write(),
        }
    }
}
