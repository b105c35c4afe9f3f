//! The values of an enum in a row, each once, as in logic puzzles about houses.

use std::ops::Deref;
use std::panic::Location;

use super::{Enum, Label, Model, inverse};
use crate::domain::Var;

/// Every value of `E` at a position of its own. `row[position]` is the value there, and
/// [`row.at(value)`](Self::at) is its position; both are variables, and each follows the other.
///
/// ```
/// use backtrail::{Model, values};
///
/// values! { enum Pet { Dog, Fox, Horse } }
///
/// let mut model = Model::new();
/// let pet = model.arrangement::<Pet>("pet");
/// model.rule("the fox is in the first house", pet[0].eq(Pet::Fox));
/// model.rule("the dog is beyond the horse", pet.at(Pet::Dog).gt(pet.at(Pet::Horse)));
/// assert_eq!(model.search().unique()?.get(pet[1]), Pet::Horse);
/// # Ok::<(), backtrail::NotUnique>(())
/// ```
#[derive(Clone, Debug)]
pub struct Arrangement<E> {
    values: Vec<Var<E>>,
    positions: Vec<Var>,
}

impl Model {
    /// A new arrangement. Traces count its places from 1, as the page does: `pet 1 is Dog`, `Dog is in place 1`.
    #[track_caller]
    pub fn arrangement<E: Enum>(&mut self, name: &str) -> Arrangement<E> {
        let places = || (0..E::ALL.len() as i64).map(|at| (at, at + 1));
        let values =
            Vec::from_iter(places().map(|(_, place)| self.var::<E>(format!("{name} {place}"))));
        self.words::<E>(&values, E::ALL.iter().copied().zip(E::NAMES.iter().copied()));
        let position = |value: &&str| {
            let var = self.int(format!("the place of {value}"), 0..E::ALL.len() as i64);
            self.words([var], places().map(|(at, place)| (at, place.to_string())));
            self.sentences(
                var,
                places().map(|(at, place)| (at, format!("{value} is in place {place}"))),
            );
            var
        };
        let positions: Vec<Var> = E::NAMES.iter().map(position).collect();
        let each_once = inverse(values.iter().map(|value| value.as_int()), &positions);
        let label = Label::definition(format!("each {name} has one place"), Location::caller());
        self.lower(label, |lowering| lowering.post(&each_once, true));
        Arrangement { values, positions }
    }
}

impl<E: Enum> Arrangement<E> {
    /// The position of `value`, from 0.
    pub fn at(&self, value: E) -> Var {
        self.positions[value.to_int() as usize]
    }
}

impl<E> Deref for Arrangement<E> {
    type Target = [Var<E>];

    fn deref(&self) -> &[Var<E>] {
        &self.values
    }
}

impl<'a, E> IntoIterator for &'a Arrangement<E> {
    type Item = &'a Var<E>;
    type IntoIter = std::slice::Iter<'a, Var<E>>;

    fn into_iter(self) -> Self::IntoIter {
        self.values.iter()
    }
}
