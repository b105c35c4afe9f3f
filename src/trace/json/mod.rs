//! Traces as JSON Lines: writing them, reading them, and holding one as a tree.

mod cursor;
mod reader;
mod recorder;
mod tree;
mod wire;

pub use cursor::Cursor;
pub use reader::{Notice, ReadError, Reader};
pub use recorder::Recorder;
pub use tree::{Trace, TraceNode};
