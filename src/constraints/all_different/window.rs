//! The values of a rule in words, so that a propagator can reason about 64 of them at a time.

use super::Term;
use crate::domain::{Domain, Domains};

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
        let window = |(origin, values): (i64, u64)| {
            let aligned = terms.iter().all(|t| declared.is_word_from(t.var, origin - t.offset));
            Self { origin, values, aligned }
        };
        values.words().into_iter().map(window).collect()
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
