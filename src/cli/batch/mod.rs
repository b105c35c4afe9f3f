//! Works through a stream of items on several threads, and prints the results in order.
//!
//! The workers do everything, reading and writing included, so `n` workers keep `n` cores busy.
//! The main thread only watches, which leaves it free to end the run when a worker is stuck
//! waiting for input.

mod output;
mod printer;
mod progress;
mod queue;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{io, panic};

use crate::CancelToken;

use self::output::Sequencer;
pub use self::output::{Output, write_json};
pub use self::progress::Progress;
use self::queue::Queue;
use crate::cli::exit::Exit;
use crate::cli::{message, signals};

/// How long a worker keeps a share before it prints what it has and gives back the rest.
const TIME_SLICE: Duration = Duration::from_millis(4);
/// How often the main thread looks for Ctrl-C and redraws the progress bar.
const TICK: Duration = Duration::from_millis(25);
/// After Ctrl-C, how long the items already read may take. Quick ones then leave no gaps.
const GRACE: Duration = Duration::from_millis(100);
/// After this, a second Ctrl-C no longer waits for the output to be taken. Some supervisors send
/// the signal twice at once, and mean it once.
const PATIENCE: Duration = Duration::from_millis(500);

/// The items that one read of the input brought.
pub trait Chunk: Send + Sync + 'static {
    fn items(&self) -> usize;
    /// How much of the input they took, for the progress bar.
    fn input_bytes(&self) -> u64;
}

/// What one thread does with each item.
pub trait Worker<C> {
    fn work(&mut self, chunk: &C, item: usize, output: &mut Output);
}

/// Works through `chunks`. Each thread makes its worker with a token that is cancelled when the
/// run must end early.
pub fn run<C: Chunk, W: Worker<C>>(
    chunks: impl Iterator<Item = C> + Send + 'static,
    threads: usize,
    progress: Progress,
    new_worker: impl Fn(CancelToken) -> W + Clone + Send + 'static,
) -> Exit {
    let cancel = CancelToken::new();
    let batch = Arc::new(Batch {
        queue: Queue::new(chunks),
        sequencer: Sequencer::new(progress.clone(), cancel.clone()),
        cancel,
    });
    let spawn = |_| {
        let (batch, new_worker) = (Arc::clone(&batch), new_worker.clone());
        thread::Builder::new().spawn(move || batch.work(new_worker(batch.cancel.clone())))
    };
    let start = || -> io::Result<Exit> {
        let ctrl_c = signals::catch_ctrl_c();
        let workers = (0..threads).map(spawn).collect::<io::Result<_>>()?;
        Ok(batch.watch(workers, ctrl_c, &progress))
    };
    let exit = start();
    progress.clear();
    exit.unwrap_or_else(|error| {
        message::print(format_args!("cannot start {threads} threads: {error}"));
        Exit::Error
    })
}

struct Batch<C> {
    queue: Queue<C>,
    sequencer: Sequencer,
    cancel: CancelToken,
}

impl<C: Chunk> Batch<C> {
    /// A worker's life. Its shares grow while items are quick, and shrink when they are slow.
    fn work(&self, mut worker: impl Worker<C>) {
        let mut appetite = 1;
        while let Some(mut share) = self.queue.take(appetite) {
            let started = Instant::now();
            let mut output = self.sequencer.output_from(share.position());
            let mut done = 0;
            for item in share.items.clone() {
                worker.work(&share.chunk, item, &mut output);
                done += 1;
                if started.elapsed() > TIME_SLICE {
                    break;
                }
            }
            appetite =
                if started.elapsed() > TIME_SLICE { done / 2 + 1 } else { appetite.max(2 * done) };
            let finished = share.split_front(done);
            self.queue.give_back(share);
            output.deliver(done as u64, finished.input_bytes());
            if self.cancel.is_cancelled() {
                self.queue.close();
            }
            self.queue.finish_share();
        }
    }

    /// Waits for the end of the work, and brings it forward on Ctrl-C.
    fn watch(
        &self,
        mut workers: Vec<JoinHandle<()>>,
        ctrl_c: &AtomicBool,
        progress: &Progress,
    ) -> Exit {
        let mut interrupted: Option<Instant> = None;
        while !self.queue.wait_until_drained(TICK) {
            if ctrl_c.swap(false, Ordering::Relaxed) {
                self.queue.close();
                if interrupted.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
                    return Exit::Interrupted;
                }
            }
            if interrupted.is_some_and(|since| since.elapsed() > GRACE) {
                self.cancel.cancel();
            }
            for worker in workers.extract_if(.., |worker| worker.is_finished()) {
                worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
            }
            progress.tick();
        }
        // Ctrl-C also kills whatever feeds us, so the input may have ended before we looked.
        if interrupted.is_some() || ctrl_c.load(Ordering::Relaxed) {
            Exit::Interrupted
        } else {
            self.sequencer.exit()
        }
    }
}

/// A panic in a worker is passed on by [`Batch::watch`]; the other threads need not repeat it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
