//! The values of a rule in words, so that a propagator can reason about 64 of them at a time.

use super::Term;
use crate::domain::{Domain, Domains, word_origin};

/// Up to 64 neighbouring values, as the bits of a word.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub origin: i64,
    pub values: u64,
    /// Each term's domain is stored as just this word.
    aligned: bool,
}

impl Window {
    /// Windows that cover `values`, which are those of `terms`.
    pub fn cover(values: &Domain, terms: &[Term], declared: &Domains) -> Vec<Self> {
        let mut windows: Vec<Self> = Vec::new();
        let (_, largest) = values.bounds().unwrap_or_default();
        for value in values.values() {
            match windows.last_mut() {
                Some(last) if value - last.origin < 64 => last.values |= 1 << (value - last.origin),
                _ => {
                    let origin = word_origin(value, largest);
                    let aligned =
                        terms.iter().all(|t| declared.is_word_from(t.var, origin - t.offset));
                    windows.push(Self { origin, values: 1 << (value - origin), aligned });
                }
            }
        }
        windows
    }

    /// The term's values in this window, and the same again if it is fixed, or else 0.
    #[inline(always)]
    pub fn read(self, term: &Term, domains: &Domains) -> (u64, u64) {
        let values = if self.aligned {
            domains.word(term.var)
        } else {
            domains.window(term.var, self.origin - term.offset)
        };
        (values, std::hint::select_unpredictable(domains.is_fixed(term.var), values, 0))
    }
}
