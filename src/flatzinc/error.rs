//! Why a text cannot be used.

/// A cause, and the byte of the text that it is about.
pub(super) struct Fault {
    pub offset: usize,
    pub cause: String,
}

pub(super) type Checked<T> = Result<T, Box<Fault>>;

pub(super) fn fault<T>(offset: usize, cause: impl Into<String>) -> Checked<T> {
    Err(Box::new(Fault { offset, cause: cause.into() }))
}

/// Why a text is not FlatZinc that we can solve.
#[derive(Debug, thiserror::Error)]
#[error("{line}:{column}: {cause}")]
pub struct Error {
    line: usize,
    column: usize,
    cause: String,
}

impl Error {
    pub(super) fn new(text: &str, fault: impl AsRef<Fault>) -> Self {
        let Fault { offset, cause } = fault.as_ref();
        let before = &text[..*offset];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        Self {
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
            cause: cause.clone(),
        }
    }
}
