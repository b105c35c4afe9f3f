//! The built-in constraints. Each knows only variables and atoms; `model` lowers rules to them.

pub(crate) mod all_different;
#[allow(dead_code, unused_imports)]
pub(crate) mod arithmetic;
#[allow(dead_code, unused_imports)]
pub(crate) mod count;
#[allow(dead_code, unused_imports)]
pub(crate) mod element;
