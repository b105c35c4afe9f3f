//! Plain checkers for the kinds with lines, regions and numbers.
