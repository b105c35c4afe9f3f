//! Tells new solutions from those that a further pass finds again.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::Header;
use crate::search::Pass;

/// How many solutions are remembered. A search has further passes only after a few.
const MOST_REMEMBERED: usize = 1 << 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Repeats(HashSet<u64>);

impl Repeats {
    /// Whether `values` are a solution of the whole model, and the first with their declared variables.
    pub fn is_new(&mut self, header: &Header, pass: Pass, values: &[i64]) -> bool {
        let mut hasher = DefaultHasher::new();
        let declared = header.variables.iter().zip(values).filter(|(info, _)| !info.is_helper);
        declared.for_each(|(_, value)| value.hash(&mut hasher));
        let key = hasher.finish();
        let is_known = self.0.contains(&key);
        if self.0.len() < MOST_REMEMBERED {
            self.0.insert(key);
        }
        match pass {
            // That pass leaves rules out.
            Pass::Conflict => false,
            Pass::Solutions | Pass::Optimum => true,
            Pass::Smallest | Pass::Common => !is_known,
        }
    }
}
