//! The stand-ins against brute force, on random sums among random all-different rules.

use std::collections::BTreeSet;

use crate::random::Random;
use crate::{Learning, Model, Var, all_different, distinct_sum, permutation_of, sum};
