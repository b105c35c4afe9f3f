//! Runs a parser on mutants, under a cap on memory and time.
//!
//! Passing a cap ends the process, so each mutant is saved before it is tried.

use std::io::{Seek, Write};
use std::panic::{RefUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{env, fs, process, thread};

use fastrand::Rng;

use crate::mutate::mutant;

const QUICK_CASES: u64 = 1000;

/// Far more than any case needs, so that only a hang reaches it.
const LONGEST_CASE: Duration = Duration::from_secs(30);

/// The files in `corpus/NAME`, in the order of their names.
pub fn corpus(name: &str) -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzz/corpus").join(name);
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

/// `accepts` uses an input, and tells whether it was valid.
pub fn fuzz(name: &str, corpus: &[Vec<u8>], accepts: impl Fn(&[u8]) -> bool + RefUnwindSafe) {
    cap_memory();
    for original in corpus {
        assert!(accepts(original), "{}", String::from_utf8_lossy(original));
    }
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("fuzz-{name}"));
    let (mut saved, progress) = (fs::File::create(&path).unwrap(), watchdog(&path));
    let (first, seconds) = (setting("BACKTRAIL_FUZZ_SEED"), setting("BACKTRAIL_FUZZ_SECONDS"));
    let (started, mut cases, mut accepted) = (Instant::now(), 0, 0);
    while cases < QUICK_CASES || started.elapsed().as_secs() < seconds {
        let seed = first + cases;
        let input = mutant(corpus, &mut Rng::with_seed(seed));
        saved.rewind().and_then(|()| saved.write_all(&input)).unwrap();
        saved.set_len(input.len() as u64).unwrap();
        progress.send(()).unwrap();
        let outcome = catch_unwind(|| accepts(&input));
        accepted += u64::from(outcome.unwrap_or_else(|_| panic!("seed {seed}, saved as {path:?}")));
        cases += 1;
    }
    println!("{name}: {cases} mutants, of which {accepted} were accepted");
    assert!((cases / 50..cases).contains(&accepted), "the mutants must reach both outcomes");
}

fn setting(name: &str) -> u64 {
    env::var(name).map_or(0, |text| text.parse().expect(name))
}

/// Ends the process unless it is told of progress in time.
fn watchdog(input: &Path) -> Sender<()> {
    let ((progress, news), input) = (mpsc::channel(), input.to_owned());
    thread::spawn(move || {
        let end = std::iter::repeat_with(|| news.recv_timeout(LONGEST_CASE)).find(Result::is_err);
        if end == Some(Err(RecvTimeoutError::Timeout)) {
            // Not `eprintln!`, whose text the test harness would hold back.
            let _ = writeln!(std::io::stderr(), "{input:?} takes over {LONGEST_CASE:?}");
            process::abort();
        }
    });
    progress
}

fn cap_memory() {
    #[cfg(target_os = "linux")]
    {
        use nix::sys::resource::{Resource, setrlimit};
        setrlimit(Resource::RLIMIT_DATA, 1 << 30, 1 << 30).unwrap();
    }
}
