//! The types that a variable's values can have.

/// A type whose values are stored as integers: `i64`, `bool`, or an [`Enum`](crate::Enum).
pub trait Value: Copy + 'static {
    /// The integer that stands for it.
    fn to_int(self) -> i64;

    /// The value that `int` stands for. It may panic if there is none.
    fn from_int(int: i64) -> Self;
}

impl Value for i64 {
    #[inline]
    fn to_int(self) -> i64 {
        self
    }

    #[inline]
    fn from_int(int: i64) -> Self {
        int
    }
}

impl Value for bool {
    fn to_int(self) -> i64 {
        self.into()
    }

    fn from_int(int: i64) -> Self {
        int != 0
    }
}
