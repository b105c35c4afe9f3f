//! Whole searches against brute force, under budgets that only the crate can set.

mod combinations;
mod faults;
mod learning;
mod models;
mod rules;
mod session;
