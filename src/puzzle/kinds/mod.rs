//! The kinds that are supplied, one in each file. They use only the public API.

mod slitherlink;

use super::Kind;

/// The kinds that are supplied, in alphabetical order.
#[rustfmt::skip]
pub const KINDS: &[&Kind] = &[
    &slitherlink::KIND,
];
