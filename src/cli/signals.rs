//! Turns the signals that would end the process into a flag, so that it can finish its files and tidy up first.

use std::ffi::c_int;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use signal_hook::consts::signal::*;

static IS_SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Catches Ctrl-C. The flag is set by any signal that is caught.
pub fn catch_ctrl_c() -> &'static AtomicBool {
    catch(SIGINT);
    &IS_SIGNALLED
}

/// Catches every signal that would end the process, and gives the same flag.
pub fn catch_all() -> &'static AtomicBool {
    others().into_iter().chain([SIGTERM]).for_each(catch);
    catch_ctrl_c()
}

fn catch(signal: c_int) {
    // A debugger or an emulator may keep a signal for itself.
    let _ = signal_hook::flag::register(signal, Arc::clone(&IS_SIGNALLED));
}

/// All but those that report a fault of the processor, after which nothing can go on.
#[cfg(unix)]
fn others() -> Vec<c_int> {
    let mut signals =
        vec![SIGQUIT, SIGABRT, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGPROF, SIGXCPU, SIGXFSZ];
    #[cfg(target_os = "linux")]
    {
        use nix::libc;
        signals.extend([libc::SIGIO, libc::SIGPWR, libc::SIGSTKFLT]);
        signals.extend(libc::SIGRTMIN()..=libc::SIGRTMAX());
    }
    signals.extend((!is_under_nohup()).then_some(SIGHUP));
    signals
}

#[cfg(not(unix))]
fn others() -> Vec<c_int> {
    Vec::new()
}

/// `nohup` has SIGHUP ignored, which a handler would undo. Only Linux tells that to safe code; elsewhere, the sign
/// is that `nohup` never leaves the output on a terminal.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask >> (SIGHUP - 1) & 1 == 1,
        None => !std::io::IsTerminal::is_terminal(&std::io::stderr()),
    }
}
