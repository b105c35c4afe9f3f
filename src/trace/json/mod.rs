//! Traces as JSON Lines: writing them, reading them, and holding one as a tree.

mod cursor;
mod memo;
mod reader;
mod recorder;
mod replay;
mod tree;
mod wire;
mod wire_header;
mod wire_layout;

pub use cursor::Cursor;
pub use reader::{Notice, ReadError, Reader};
pub use recorder::Recorder;
#[cfg(feature = "cli")]
pub(super) use recorder::Recording;
#[cfg(feature = "html")]
pub(super) use replay::Replay;
pub use tree::{Trace, TraceNode};
