//! Writes a solution as MiniZinc expects it.

use std::fmt::Write;

use super::Problem;
use super::var::Var;
use crate::{Domain, Solution};

/// A variable or an array that the model shows.
#[derive(Default)]
pub(super) struct Output {
    pub name: String,
    /// The first and last index in each dimension of an array.
    pub index_sets: Option<Vec<(i64, i64)>>,
    /// For a dimension, from 1, that is an enum: the names of its indices from 1 on.
    pub index_names: Vec<(i64, Vec<String>)>,
    pub vars: Vec<Var>,
    /// In place of variables: sets, which are fixed.
    pub sets: Vec<Domain>,
    pub is_bool: bool,
}

impl Output {
    /// Such as `q[3]` or `grid[0,2]`, for the element at `place`.
    pub fn name_at(&self, mut place: usize) -> String {
        let Some(sets) = &self.index_sets else { return self.name.clone() };
        let index = |(before, &(first, last)): (usize, &(i64, i64))| {
            let size = last.abs_diff(first) as usize + 1;
            let index = first + (place % size) as i64;
            place /= size;
            let names = self.index_names.iter().find(|names| names.0 == before as i64 + 1);
            let name = names.and_then(|(_, names)| names.get(usize::try_from(index - 1).ok()?));
            name.cloned().unwrap_or_else(|| index.to_string())
        };
        let mut indices: Vec<String> = sets.iter().enumerate().rev().map(index).collect();
        indices.reverse();
        format!("{}[{}]", self.name, indices.join(","))
    }

    /// Its height and width, if it is an array of two dimensions that has elements.
    pub fn shape(&self) -> Option<(usize, usize)> {
        let &[_, (first, last)] = self.index_sets.as_deref().filter(|_| !self.vars.is_empty())?
        else {
            return None;
        };
        let width = last.abs_diff(first) as usize + 1;
        Some((self.vars.len() / width, width))
    }

    fn write(&self, value_of: impl Fn(Var) -> i64, text: &mut String) -> std::fmt::Result {
        write!(text, "{} = ", self.name)?;
        if let Some(sets) = &self.index_sets {
            write!(text, "array{}d(", sets.len())?;
            sets.iter().try_for_each(|(first, last)| write!(text, "{first}..{last}, "))?;
            text.push('[');
        }
        for (place, &var) in self.vars.iter().enumerate() {
            text.push_str(if place == 0 { "" } else { ", " });
            match value_of(var) {
                value if self.is_bool => write!(text, "{}", value == 1)?,
                value => write!(text, "{value}")?,
            }
        }
        for (place, set) in self.sets.iter().enumerate() {
            text.push_str(if place == 0 { "" } else { ", " });
            match set.bounds().filter(|_| set.ranges().nth(1).is_none()) {
                Some((min, max)) => write!(text, "{min}..{max}")?,
                None => write!(
                    text,
                    "{{{}}}",
                    Vec::from_iter(set.values().map(|value| value.to_string())).join(", ")
                )?,
            }
        }
        text.write_str(if self.index_sets.is_some() { "]);\n" } else { ";\n" })
    }
}

impl Problem {
    /// The lines that show `solution`, with the line of dashes that ends it.
    pub fn show(&self, solution: &Solution) -> String {
        let mut text = String::new();
        for output in &self.outputs {
            output
                .write(|var| solution.get(self.var(var)), &mut text)
                .expect("a string takes any text");
        }
        text + "----------\n"
    }
}
