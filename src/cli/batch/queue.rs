//! Shares the input among the workers, earliest first.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::{Chunk, lock};

/// Consecutive items of one chunk.
pub struct Share<C> {
    pub chunk: Arc<C>,
    pub items: Range<usize>,
    /// How many items of the batch come before the chunk.
    chunk_position: u64,
}

impl<C: Chunk> Share<C> {
    /// How many items of the batch come before these.
    pub fn position(&self) -> u64 {
        self.chunk_position + self.items.start as u64
    }

    /// Splits off the first items, `most` at most.
    pub fn split_front(&mut self, most: usize) -> Self {
        let front = self.items.start..self.items.start + most.min(self.items.len());
        self.items.start = front.end;
        Self { chunk: Arc::clone(&self.chunk), items: front, chunk_position: self.chunk_position }
    }

    /// These items' part of the chunk's input.
    pub fn input_bytes(&self) -> u64 {
        let before = |item| self.chunk.input_bytes() * item as u64 / self.chunk.items() as u64;
        before(self.items.end) - before(self.items.start)
    }
}

pub struct Queue<C> {
    state: Mutex<State<C>>,
    has_work: Condvar,
    drained: Condvar,
}

struct State<C> {
    /// Absent while a worker reads from it, since that may block for ever.
    input: Option<Box<dyn Iterator<Item = C> + Send>>,
    closed: bool,
    items_read: u64,
    /// By position.
    waiting: BTreeMap<u64, Share<C>>,
    shares_out: usize,
}

impl<C: Chunk> State<C> {
    fn is_drained(&self) -> bool {
        self.closed && self.waiting.is_empty() && self.shares_out == 0
    }
}

impl<C: Chunk> Queue<C> {
    pub fn new(input: impl Iterator<Item = C> + Send + 'static) -> Self {
        let state = State {
            input: Some(Box::new(input)),
            closed: false,
            items_read: 0,
            waiting: BTreeMap::new(),
            shares_out: 0,
        };
        Self { state: Mutex::new(state), has_work: Condvar::new(), drained: Condvar::new() }
    }

    /// Takes the earliest items that nobody has, `most` at most, reading more if there are none.
    /// The taker owes a call of [`finish_share`](Self::finish_share).
    pub fn take(&self, most: usize) -> Option<Share<C>> {
        let mut state = lock(&self.state);
        loop {
            if let Some((_, mut rest)) = state.waiting.pop_first() {
                // However quick the taker's last items were, a small chunk may be all slow ones.
                let share = rest.split_front(most.min(rest.chunk.items().div_ceil(4)));
                self.offer(&mut state, rest);
                state.shares_out += 1;
                return Some(share);
            }
            if state.is_drained() {
                self.has_work.notify_all();
                self.drained.notify_all();
                return None;
            }
            if !state.closed
                && let Some(mut input) = state.input.take()
            {
                drop(state);
                let chunk = input.next();
                state = lock(&self.state);
                state.input = Some(input);
                self.has_work.notify_one();
                self.admit(&mut state, chunk);
            } else {
                state = self.has_work.wait(state).unwrap_or_else(PoisonError::into_inner);
            }
        }
    }

    /// Returns items that were taken and not worked on.
    pub fn give_back(&self, share: Share<C>) {
        self.offer(&mut lock(&self.state), share);
    }

    pub fn finish_share(&self) {
        lock(&self.state).shares_out -= 1;
    }

    /// Reads no further. Items already read are still handed out.
    pub fn close(&self) {
        lock(&self.state).closed = true;
    }

    /// Whether all work is done, after waiting up to `timeout` for that.
    pub fn wait_until_drained(&self, timeout: Duration) -> bool {
        let (state, _) = self
            .drained
            .wait_timeout_while(lock(&self.state), timeout, |state| !state.is_drained())
            .unwrap_or_else(PoisonError::into_inner);
        state.is_drained()
    }

    fn admit(&self, state: &mut State<C>, chunk: Option<C>) {
        match chunk {
            Some(chunk) if !state.closed => {
                let (items, chunk_position) = (0..chunk.items(), state.items_read);
                state.items_read += items.len() as u64;
                self.offer(state, Share { chunk: Arc::new(chunk), items, chunk_position });
            }
            _ => state.closed = true,
        }
    }

    fn offer(&self, state: &mut State<C>, share: Share<C>) {
        if !share.items.is_empty() {
            state.waiting.insert(share.position(), share);
            self.has_work.notify_one();
        }
    }
}
