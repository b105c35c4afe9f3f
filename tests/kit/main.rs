//! The test kit passes sound constraints, and names the fault in each deliberately broken one.

mod sound;
