//! What a rule is called.

use std::fmt;
use std::panic::Location;

/// The author's name for a rule, and where it was added. It displays as the name, or else the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    name: Option<Box<str>>,
    location: &'static Location<'static>,
}

impl Label {
    pub(super) fn new(name: Option<String>, location: &'static Location<'static>) -> Self {
        Self { name: name.map(String::into_boxed_str), location }
    }

    /// The name or sentence that the rule was given, if any.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The source file that added the rule.
    pub fn file(&self) -> &str {
        self.location.file()
    }

    /// The line of that file.
    pub fn line(&self) -> u32 {
        self.location.line()
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.write_str(name),
            None => write!(f, "{}:{}", self.file(), self.line()),
        }
    }
}
