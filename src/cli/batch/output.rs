//! Collects what the workers write, and puts it in the order of the input.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::{io, mem};

use crate::CancelToken;

use super::printer::{Page, Printer};
use super::{Progress, lock};
use crate::cli::exit::Exit;
use crate::cli::message;

/// How much finished output may wait behind a slow item before the other workers wait too.
const MAX_PARKED_BYTES: usize = 8 << 20;
/// How much a worker holds of an item that has no end in sight.
const MAX_HELD_BYTES: usize = 64 << 10;

/// Where a worker writes the results of one share.
pub struct Output<'a> {
    sequencer: &'a Sequencer,
    position: u64,
    page: Page,
}

impl Output<'_> {
    /// The text for standard output.
    pub fn text(&mut self) -> &mut Vec<u8> {
        &mut self.page.text
    }

    /// Writes a line of JSON.
    pub fn json(&mut self, value: &impl serde::Serialize) {
        write_json(value, self.text());
    }

    /// Adds a message for standard error, and what it means for the exit code.
    pub fn note(&mut self, exit: Exit, message: impl Display) {
        self.page.messages += &message::line(message);
        self.set_exit(exit);
    }

    /// Makes the exit code at least `exit`.
    pub fn set_exit(&mut self, exit: Exit) {
        self.page.exit = self.page.exit.max(exit);
    }

    /// Says that the text from here on only holds the place of cancelled items. It is printed
    /// only if a real result follows, to keep that in line with the input.
    pub fn begin_placeholders(&mut self) {
        self.page.placeholders_from.get_or_insert(self.page.text.len());
    }

    /// Prints what there is so far, unless earlier items are still being worked on.
    pub fn flush(&mut self) {
        let mut state = lock(&self.sequencer.state);
        if state.position == self.position {
            state.printer.print(mem::take(&mut self.page));
        }
    }

    /// Keeps memory bounded: if much text is held, waits for its turn and prints it.
    pub fn flush_if_full(&mut self) {
        if self.page.text.len() >= MAX_HELD_BYTES {
            let state = lock(&self.sequencer.state);
            let mut state =
                self.sequencer.wait_while(state, |state| state.position != self.position);
            state.printer.print(mem::take(&mut self.page));
        }
    }

    /// Ends the run because `what`, which the worker writes by itself, could not be written.
    pub fn fail(&mut self, what: &str, error: &io::Error) {
        lock(&self.sequencer.state).printer.fail(what, error);
    }

    /// Reports a failed write whose `error` names its file, even if the output has ended.
    pub fn report(&mut self, error: &io::Error) {
        lock(&self.sequencer.state).printer.report(error);
    }

    /// Hands in the results of `items` items.
    pub(super) fn deliver(self, items: u64, input_bytes: u64) {
        let parcel = Parcel { page: self.page, items, input_bytes };
        self.sequencer.deliver(self.position, parcel);
    }
}

pub fn write_json(value: &impl serde::Serialize, text: &mut Vec<u8>) {
    serde_json::to_writer(&mut *text, value).expect("a vector takes any write");
    text.push(b'\n');
}

struct Parcel {
    page: Page,
    items: u64,
    input_bytes: u64,
}

impl Parcel {
    fn memory(&self) -> usize {
        size_of::<Self>() + self.page.text.capacity() + self.page.messages.capacity()
    }
}

pub struct Sequencer {
    state: Mutex<State>,
    advanced: Condvar,
    progress: Progress,
}

struct State {
    printer: Printer,
    /// How many items have been printed.
    position: u64,
    /// Results that came before their turn, by position.
    parked: BTreeMap<u64, Parcel>,
    parked_bytes: usize,
}

impl Sequencer {
    /// `cancel` is cancelled when a write fails.
    pub fn new(progress: Progress, cancel: CancelToken) -> Self {
        let state = State {
            printer: Printer::new(progress.clone(), cancel),
            position: 0,
            parked: BTreeMap::new(),
            parked_bytes: 0,
        };
        Self { state: Mutex::new(state), advanced: Condvar::new(), progress }
    }

    /// The output for the items from `position` on.
    pub fn output_from(&self, position: u64) -> Output<'_> {
        Output { sequencer: self, position, page: Page::default() }
    }

    /// The exit code for all that was printed.
    pub fn exit(&self) -> Exit {
        lock(&self.state).printer.exit()
    }

    /// The worker whose turn it is never waits here, and next takes the earliest items that are
    /// left. So somebody always works on what the others wait for.
    fn deliver(&self, position: u64, parcel: Parcel) {
        let mut state = lock(&self.state);
        state.parked_bytes += parcel.memory();
        state.parked.insert(position, parcel);
        if state.position == position {
            self.print_parked(&mut state);
        } else {
            drop(self.wait_while(state, |state| {
                state.parked_bytes > MAX_PARKED_BYTES && state.position < position
            }));
        }
    }

    fn print_parked(&self, state: &mut State) {
        while let Some(parcel) = state.parked.remove(&state.position) {
            state.parked_bytes -= parcel.memory();
            state.position += parcel.items;
            state.printer.print(parcel.page);
            self.progress.advance(parcel.items, parcel.input_bytes);
        }
        self.advanced.notify_all();
    }

    fn wait_while<'a>(
        &self,
        state: MutexGuard<'a, State>,
        condition: impl FnMut(&mut State) -> bool,
    ) -> MutexGuard<'a, State> {
        self.advanced.wait_while(state, condition).unwrap_or_else(PoisonError::into_inner)
    }
}
