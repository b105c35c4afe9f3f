//! The values of a variable for which no support has been found yet.

use crate::domain::{Conflict, Domains, Var};

/// A domain with more values than this is not visited.
const MOST_VALUES: u64 = 4096;

/// 64 values from `origin` on.
#[derive(Clone)]
struct Window {
    origin: i64,
    left: u64,
    unsupported: u64,
}

#[derive(Clone, Default)]
pub(super) struct Unsupported {
    /// Ascending. None is empty, so a sparse domain costs no more than a dense one of its size.
    windows: Vec<Window>,
}

impl Unsupported {
    /// Starts again with all the values of `var`, unless they are too many.
    pub fn load(&mut self, var: Var, domains: &Domains) -> bool {
        self.windows.clear();
        if domains.size(var) > MOST_VALUES {
            return false;
        }
        let mut next = Some(domains.min(var));
        while let Some(origin) = next {
            let left = domains.window(var, origin);
            self.windows.push(Window { origin, left, unsupported: left });
            next = domains.next_value(var, origin + 64);
        }
        true
    }

    /// The windows that reach `value`, or lie above it.
    fn windows_from(&mut self, value: i64) -> &mut [Window] {
        let first = self.windows.partition_point(|window| window.origin + 63 < value);
        &mut self.windows[first..]
    }

    /// Supports `value`, which must be one of those loaded.
    pub fn support(&mut self, value: i64) {
        let window = &mut self.windows_from(value)[0];
        window.unsupported &= !(1 << (value - window.origin));
    }

    /// Supports the values that `window` gives from each origin, and tells whether there were any.
    #[inline]
    pub fn support_where(&mut self, window: impl Fn(i64) -> u64) -> bool {
        let mut meets = false;
        for Window { origin, left, unsupported } in &mut self.windows {
            if !meets || *unsupported != 0 {
                let shared = *left & window(*origin);
                *unsupported &= !shared;
                meets |= shared != 0;
            }
        }
        meets
    }

    /// Supports the values of `var`.
    pub fn support_all(&mut self, var: Var, domains: &Domains) {
        let max = domains.max(var);
        let windows = self.windows_from(domains.min(var)).iter_mut();
        for window in windows.take_while(|window| window.origin <= max) {
            if window.unsupported != 0 {
                window.unsupported &= !domains.window(var, window.origin);
            }
        }
    }

    pub fn remove_from(&self, var: Var, domains: &mut Domains) -> Result<(), Conflict> {
        let mut windows = self.windows.iter().filter(|window| window.unsupported != 0);
        windows.try_for_each(|window| domains.remove_window(var, window.origin, window.unsupported))
    }
}
