//! One way to read bounds as they are, as they were, and in a full assignment.

use crate::domain::{Atom, Domains, Past, Var};

pub(super) trait Bounds: Copy {
    fn min(self, var: Var) -> i64;
    fn max(self, var: Var) -> i64;
    fn is_true(self, atom: Atom) -> bool;
}

macro_rules! read_as_itself {
    ($($own:ty => $reader:ident),*) => {$(
        impl Bounds for $own {
            #[inline]
            fn min(self, var: Var) -> i64 {
                $reader::min(self, var)
            }

            #[inline]
            fn max(self, var: Var) -> i64 {
                $reader::max(self, var)
            }

            #[inline]
            fn is_true(self, atom: Atom) -> bool {
                $reader::is_true(self, atom)
            }
        }
    )*};
}

read_as_itself!(&Domains => Domains, Past<'_> => Past);

impl<F: Fn(Var) -> i64> Bounds for &F {
    fn min(self, var: Var) -> i64 {
        self(var)
    }

    fn max(self, var: Var) -> i64 {
        self(var)
    }

    fn is_true(self, atom: Atom) -> bool {
        atom.accepts(self(atom.var()))
    }
}
