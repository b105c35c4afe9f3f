//! Plain checkers for the kinds in which cells are shaded or filled.

mod board;
mod clues;
mod counting;
mod limits;
mod rooms;
mod shakashaka;
