//! What a rule is called.

use std::fmt;
use std::panic::Location;

/// The author's name for a rule, and where it was added. It displays as the name, or else the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    name: Option<Box<str>>,
    location: &'static Location<'static>,
    /// It only ties a variable to others, so it is never to blame for a conflict.
    is_definition: bool,
    index: u32,
}

impl Label {
    pub(super) fn new(name: Option<String>, location: &'static Location<'static>) -> Self {
        Self { name: name.map(String::into_boxed_str), location, is_definition: false, index: 0 }
    }

    pub(super) fn definition(name: String, location: &'static Location<'static>) -> Self {
        Self { is_definition: true, ..Self::new(Some(name), location) }
    }

    pub(super) fn numbered(self, index: usize) -> Self {
        Self { index: index as u32, ..self }
    }

    /// Its place among the [rules](crate::Model::rules) of its model.
    pub fn index(&self) -> usize {
        self.index as usize
    }

    pub(crate) fn is_definition(&self) -> bool {
        self.is_definition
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
