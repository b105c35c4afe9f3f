//! What a model's variables and their values are called.
//!
//! A helper is known by its definition, which is put into words only if somebody asks.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::text::{Spelling, spell_helpers};
use super::{BOOLEAN_NAMES, Expr, Form, Words};
use crate::domain::Var;

/// A variable here has the index that it was declared with, whatever presolve has taken out since.
#[derive(Clone, Default)]
pub(super) struct Names {
    entries: Vec<Entry>,
    /// All given names, end to end.
    text: String,
    pub helpers: Vec<Helper>,
    /// Some of those have names, which their definitions take the place of.
    renames: bool,
    /// The words of Booleans, and of each enum so far.
    types: Vec<Arc<Words>>,
    spellings: OnceLock<HashMap<usize, Spelling>>,
}

#[derive(Clone)]
struct Entry {
    name: Range<u32>,
    words: Option<Arc<Words>>,
}

#[derive(Clone)]
pub(super) struct Helper {
    pub index: u32,
    /// The rule that first needed it.
    pub rule: u32,
    pub definition: Definition,
}

#[derive(Clone)]
pub(super) enum Definition {
    /// The helper says whether this holds.
    Truth(Form),
    /// This has the helper in it, and determines it. In a clause or a parity it comes last.
    Result(Form),
    /// Whether the task that starts at the first comes before the one that starts at the second.
    Before(Var, Var),
    /// The state of an automaton that has read this.
    StateAfter(Var),
    /// What an auxiliary variable of the user's equals.
    Written(Box<Expr>),
}

impl Definition {
    pub fn vars(&self) -> Vec<Var> {
        let mut vars = Vec::new();
        match self {
            Self::Truth(form) | Self::Result(form) => form.each_var(&mut |var, _| vars.push(var)),
            Self::Written(expr) => vars = expr.mentions(),
            Self::Before(a, b) => vars.extend([a, b]),
            Self::StateAfter(var) => vars.push(*var),
        }
        vars
    }
}

impl Names {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn push(&mut self, name: &str, value_names: &[&str]) {
        let words = (!value_names.is_empty()).then(|| {
            let known = self.types.iter().position(|words| words.names == value_names);
            let place = known.unwrap_or(self.types.len());
            if known.is_none() {
                let names = value_names.iter().map(|&name| name.to_owned()).collect();
                let is_boolean = value_names == BOOLEAN_NAMES;
                self.types.push(Arc::new(Words { names, is_boolean, ..Words::default() }));
            }
            Arc::clone(&self.types[place])
        });
        let name = self.store(name);
        self.entries.push(Entry { name, words });
    }

    fn store(&mut self, name: &str) -> Range<u32> {
        self.spellings.take();
        self.text += name;
        let end = u32::try_from(self.text.len()).expect("less than 4 GiB of names");
        end - name.len() as u32..end
    }

    pub fn define(&mut self, helper: Helper) {
        self.renames |= !self.given(helper.index as usize).is_empty();
        self.helpers.push(helper);
        self.spellings.take();
    }

    /// Makes the latest helper an integer of the user's.
    pub fn adopt(&mut self, index: usize, name: &str) {
        self.entries[index] = Entry { name: self.store(name), words: None };
        let place = self.helpers.iter().rposition(|helper| helper.index as usize == index);
        place.map(|place| self.helpers.remove(place));
    }

    pub fn truncate(&mut self, count: usize) {
        self.entries.truncate(count);
        self.helpers.retain(|helper| (helper.index as usize) < count);
        self.spellings.take();
    }

    pub fn set_words(&mut self, index: usize, words: Words) {
        self.entries[index].words = Some(Arc::new(words));
        self.spellings.take();
    }

    /// It is empty for a helper with a definition.
    pub fn given(&self, index: usize) -> &str {
        let Range { start, end } = self.entries[index].name;
        &self.text[start as usize..end as usize]
    }

    pub fn given_words(&self, index: usize) -> &Words {
        self.entries[index].words.as_deref().unwrap_or(Words::NONE)
    }

    pub fn spelling(&self, index: usize) -> Option<&Spelling> {
        let spellings = || self.spellings.get_or_init(|| spell_helpers(self));
        (self.renames || self.given(index).is_empty()).then(|| spellings().get(&index))?
    }

    pub fn name(&self, index: usize) -> &str {
        self.spelling(index).map_or(self.given(index), |spelling| &spelling.name)
    }

    pub fn words(&self, index: usize) -> &Words {
        self.spelling(index).map_or(self.given_words(index), |spelling| &spelling.words)
    }
}
