//! Shows what a search did, and why.
//!
//! [`TextTrace`] writes for people as the search goes. With the feature `json`,
//! [`Search::record`](crate::Search) keeps a search in a file, `Reader` gives its [`Event`]s back, and
//! `Trace` holds them as a tree that a `Cursor` can move about in.

mod board;
mod event;
mod fold;
mod header;
mod history;
#[cfg(feature = "json")]
mod json;
mod live;
mod outline;
#[cfg(feature = "json")]
mod output;
#[cfg(feature = "html")]
mod page;
#[cfg(feature = "json")]
mod query;
mod repeats;
#[cfg(feature = "cli")]
mod study;
mod summary;
mod text;
mod words;

pub use event::{End, Ending, Event, Grounds, Inferred, LearntClause, Visit};
pub use header::{Header, Level, RuleInfo, VarInfo};
#[cfg(feature = "json")]
pub use json::{Cursor, Notice, ReadError, Reader, Recorder, Trace, TraceNode};
#[cfg(feature = "json")]
pub use output::OutputFile;
#[cfg(feature = "html")]
pub use page::{PageError, write_comparison, write_explanation, write_page};
#[cfg(feature = "json")]
pub use query::{Explanation, QueryError, Show, WhyNot};
pub use summary::Summary;
pub use text::TextTrace;

#[cfg(feature = "cli")]
pub(crate) use output::is_standard_output;
#[cfg(feature = "cli")]
pub(crate) use study::Study;
