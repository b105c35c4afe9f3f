//! Plain checkers for the kinds in which cells are shaded or filled.
