//! A constraint-search framework.
