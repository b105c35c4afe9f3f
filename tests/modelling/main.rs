//! The modelling layer and the questions that can be asked of a model.

mod answers;
mod branching;
mod expressions;
mod grids;
mod lowering;
mod misuse;
mod optimising;
mod printing;
mod questions;
mod random_rules;
mod routes;
mod sharing;
