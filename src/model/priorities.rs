//! Several objectives as one.

use super::lower::Lowering;
use super::{Expr, Model};
use crate::domain::Domain;

impl Model {
    /// One objective that puts `objectives` in order of priority: each only breaks the ties of those before it.
    /// To minimise it is to minimise them all, so negate one that should be large.
    ///
    /// It weights each by the ranges of those after it.
    ///
    /// ```
    /// use backtrail::Model;
    ///
    /// let mut model = Model::new();
    /// let (vans, hours) = (model.int("vans", 2..=9), model.int("hours", 1..=100));
    /// model.require((vans * hours).ge(60));
    ///
    /// let best = model.search().minimise(model.in_order([vans, hours])).best()?.unwrap();
    /// assert_eq!(best.values([vans, hours]), [2, 30]);
    /// # Ok::<(), backtrail::Unproved>(())
    /// ```
    ///
    /// # Panics
    /// If an objective uses a variable of another model, or the product of their ranges is beyond 2⁶¹.
    #[track_caller]
    pub fn in_order(&self, objectives: impl IntoIterator<Item: Into<Expr>>) -> Expr {
        let (mut scratch, mut whole, mut most) = (self.clone(), Expr::from(0), 0_i128);
        for objective in objectives.into_iter().map(Into::into) {
            let parts = scratch.parts_mut();
            let var = match Lowering::new(parts, 0).define_guarded(&objective) {
                Ok((var, _)) => var,
                Err(why) => panic!("an objective cannot be used: {why}"),
            };
            let (min, max) = parts.bounds(var);
            let values = i128::from(max) - i128::from(min) + 1;
            most = (most + 1) * values - 1;
            assert!(
                most <= Domain::LIMIT.into(),
                "the objectives have too many values between them: the product of their ranges must stay within 2^61"
            );
            whole = whole * values as i64 + (objective - min);
        }
        whole
    }
}
