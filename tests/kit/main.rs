//! The test kit passes sound constraints, and names the fault in each deliberately broken one.

mod broken;
mod cases;
mod corners;
mod reports;
mod sound;
mod specimen;
