//! The engine through its public API, mostly against brute force on seeded random models.

mod domains;
mod kernels;
mod limits;
mod misuse;
mod networks;
mod random_models;
mod scale;
mod sharing;
mod sudoku;
mod traces;
