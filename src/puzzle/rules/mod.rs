//! What the models of many kinds have in common.
