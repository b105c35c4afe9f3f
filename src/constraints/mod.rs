//! The built-in constraints. Each knows only variables and atoms; `model` lowers rules to them.

pub(crate) mod all_different;
