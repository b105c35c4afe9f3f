//! Enums as the values of variables.

use crate::domain::{Value, Var};

/// A type with a few named values, which stand for 0, 1, 2 and so on. Declare one with
/// [`values!`](crate::values).
pub trait Enum: Value {
    /// Every value, in order.
    const ALL: &'static [Self];
    /// Their names, for traces.
    const NAMES: &'static [&'static str];
}

/// Declares enums whose values a variable can take. Each gets `Clone`, `Copy`, `Debug`, `Display`,
/// `Eq`, `Ord` and `Hash`.
///
/// ```
/// use backtrail::{Model, values};
///
/// values! { enum Drink { Tea, Milk } }
///
/// let mut model = Model::new();
/// let drink = model.var::<Drink>("drink");
/// model.require(drink.ne(Drink::Tea));
/// assert_eq!(model.search().unique()?.get(drink), Drink::Milk);
/// # Ok::<(), backtrail::NotUnique>(())
/// ```
///
/// A drink cannot be compared with a pet:
///
/// ```compile_fail,E0277
/// backtrail::values! { enum Drink { Tea, Milk } enum Pet { Dog, Fox } }
///
/// backtrail::Model::new().var::<Drink>("drink").eq(Pet::Dog);
/// ```
#[macro_export]
macro_rules! values {
    ($($(#[$meta:meta])* $vis:vis enum $name:ident { $($(#[$inner:meta])* $variant:ident),+ $(,)? })+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis enum $name { $($(#[$inner])* $variant),+ }

        impl $crate::Value for $name {
            fn to_int(self) -> i64 {
                self as i64
            }

            fn from_int(int: i64) -> Self {
                <Self as $crate::Enum>::ALL[int as usize]
            }
        }

        impl $crate::Enum for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const NAMES: &'static [&'static str] = &[$(stringify!($variant)),+];
        }

        impl ::std::fmt::Display for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(<Self as $crate::Enum>::NAMES[*self as usize])
            }
        }
    )+};
}

impl<T> Var<T> {
    /// The same variable, seen as the integers that stand for its values.
    #[inline]
    pub fn as_int(self) -> Var {
        self.cast()
    }
}
