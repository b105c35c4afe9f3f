//! Arithmetic that is not linear, pruned by interval reasoning. The result is last in each scope.
//!
//! An interval is split at zero wherever the operation is monotone only on each side. Products
//! saturate, which is exact because no domain comes near the ends of `i64`.

mod abs;
mod extremum;
mod interval;
mod operands;
mod power;
mod product;
mod quotient;
mod remainder;
#[cfg(test)]
mod tests;

pub(crate) use abs::Abs;
pub(crate) use extremum::{Maximum, Minimum};
pub(crate) use power::{Power, power};
pub(crate) use product::Product;
pub(crate) use quotient::Quotient;
pub(crate) use remainder::Remainder;
