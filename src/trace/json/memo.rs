//! A search draws the same inferences again and again, so most lines of a large trace have been read
//! before. Looking one up is several times faster than parsing it.

use std::collections::HashMap;

use crate::trace::Event;

/// The most text that is remembered. With the events, it takes about five times as much memory.
const MOST_BYTES: usize = 2_000_000;

/// Recent changes and failures, by the text of their lines.
#[derive(Debug, Default)]
pub(super) struct Memo {
    events: HashMap<Box<[u8]>, Event>,
    bytes: usize,
}

impl Memo {
    pub fn recall(&self, text: &[u8]) -> Option<Event> {
        self.events.get(text).cloned()
    }

    pub fn remember(&mut self, text: &[u8], event: &Event) {
        if !matches!(event, Event::Change(_) | Event::Failure(_)) || text.len() > MOST_BYTES {
            return;
        }
        if self.bytes + text.len() > MOST_BYTES {
            self.events.clear();
            self.bytes = 0;
        }
        self.events.insert(text.into(), event.clone());
        self.bytes += text.len();
    }
}
