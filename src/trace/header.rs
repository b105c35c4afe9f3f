//! What a trace needs of its model: variables, rules and picture.

use std::collections::BTreeMap;

use super::board::Board;
use super::{Grounds, Inferred};
use crate::domain::{Atom, Domain, Domains, Relation, Var};
use crate::model::{Goal, Model, Picture, describe_atom};

/// How much of a search a trace holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// Every removal, with its rule and its reason.
    #[default]
    Removals,
    /// Only nodes, the rules that failed, and solutions.
    Decisions,
}

/// A variable of a trace.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VarInfo {
    /// Its name in the model.
    pub name: String,
    /// The values that it was declared with.
    pub domain: Domain,
    /// The names of its values from 0 on, if they have any.
    pub value_names: Vec<String>,
    /// Whether it stands for a part of a rule, rather than having been declared.
    pub is_helper: bool,
    /// That it has each value from 0 on, if the model has [words](Model::words) for that.
    pub sentences: Vec<String>,
    /// For a helper, the first rule that has its part, as a place in the header.
    pub rule: Option<usize>,
    /// Whether its values are `false` and `true`, under whatever words.
    pub is_boolean: bool,
}

/// A rule of a trace.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RuleInfo {
    /// The author's sentence, or else the file and line that added it.
    pub name: String,
    /// The declared variables that it constrains, as ascending places in the header.
    pub vars: Vec<usize>,
}

/// All that is known of the model and the options. An atom's [`Var::index`] is a place in it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Header {
    /// How much was recorded.
    pub level: Level,
    /// The variables, helpers included.
    pub variables: Vec<VarInfo>,
    /// The rules.
    pub rules: Vec<RuleInfo>,
    /// The options that shaped the tree, such as `strategy`.
    pub options: BTreeMap<String, String>,
    #[cfg_attr(not(feature = "json"), expect(dead_code))]
    pub(super) board: Option<Board>,
    pub(super) picture: Picture,
    pub(super) goal: Option<Goal>,
    /// Only at [`Level::Decisions`], where no change states them.
    #[cfg_attr(not(feature = "json"), expect(dead_code))]
    pub(super) givens: Vec<Atom>,
}

impl Header {
    pub(super) fn of(model: &Model) -> Self {
        let variables: Vec<VarInfo> = (model.all_vars().iter())
            .map(|&var| VarInfo {
                name: model.name(var).to_owned(),
                domain: model.domain(var).clone(),
                value_names: model.words_of(var).names.clone(),
                is_helper: model.is_helper(var),
                is_boolean: model.words_of(var).is_boolean,
                sentences: model.words_of(var).sentences.clone(),
                rule: model.whole_of(var).map(|rule| rule as usize),
            })
            .collect();
        let mut scopes = vec![Vec::new(); model.rules().len()];
        for posted in model.constraints() {
            posted.each_var(|var, _| scopes[posted.rule as usize].push(var));
        }
        let rules = (model.rules().zip(scopes))
            .map(|(label, scope)| RuleInfo {
                name: label.to_string(),
                vars: model.declared_behind(&scope),
            })
            .collect();
        let picture = model.picture();
        let board = model.board().map(|grid| Board::of(grid, model));
        Self { variables, rules, board, picture, goal: model.goal(), ..Self::default() }
    }

    /// What the model is called, if the trace says.
    pub fn title(&self) -> Option<&str> {
        self.picture.title.as_deref()
    }

    /// The objective's value in a solution, in the model's own sign, if the search is an optimisation.
    pub fn objective(&self, solution: &[i64]) -> Option<i64> {
        let Goal { cost, maximises } = self.goal?;
        let cost = *solution.get(cost.index())?;
        Some(if maximises { cost.saturating_neg() } else { cost })
    }

    /// Whether a change is part of the problem as it was set: an assumption, or a rule that gives one
    /// variable its value. A rule with a mark is a clue in its own right, and a value follows from it.
    #[cfg_attr(not(feature = "json"), expect(dead_code))]
    pub(super) fn is_given(&self, change: &Inferred) -> bool {
        match (change.grounds, change.atom) {
            (Grounds::Assumption, _) => true,
            (Grounds::Rule(rule), Some(atom)) => {
                atom.relation() == Relation::Equal
                    && change.reason.is_empty()
                    && self.rules[rule].vars == [atom.var().index()]
                    && self.picture.marks.iter().all(|mark| mark.rule != Some(rule))
            }
            _ => false,
        }
    }

    /// The variable at `index`, for reading [`Domains`] and making atoms.
    ///
    /// # Panics
    /// If there is none.
    pub fn var(&self, index: usize) -> Var {
        assert!(index < self.variables.len(), "the trace has no variable {index}");
        Var::stamped(index as u32, 0)
    }

    /// The first variable with this name.
    pub fn find(&self, name: &str) -> Option<Var> {
        self.variables
            .iter()
            .position(|variable| variable.name == name)
            .map(|index| self.var(index))
    }

    /// The name of `var`.
    pub fn name(&self, var: Var) -> &str {
        &self.variables[var.index()].name
    }

    /// `atom` in the model's own words, such as `r4c7 ≠ 5`.
    pub fn describe(&self, atom: Atom) -> String {
        let variable @ VarInfo { name, domain, value_names, sentences, is_helper, .. } =
            &self.variables[atom.var().index()];
        if let Some(goal) = self.goal_at(atom.var()).filter(|_| *is_helper) {
            let (relation, value) = match (goal.maximises, atom.relation()) {
                (false, relation) => (relation, atom.value()),
                (true, Relation::AtMost) => (Relation::AtLeast, atom.value().saturating_neg()),
                (true, Relation::AtLeast) => (Relation::AtMost, atom.value().saturating_neg()),
                (true, relation) => (relation, atom.value().saturating_neg()),
            };
            return format!("the objective {relation} {value}");
        }
        self.placed(describe_atom(name, domain, (value_names, sentences), atom), variable)
    }

    /// `words` about `variable`, with the rule that it is a part of if it is a helper.
    pub(super) fn placed(&self, words: String, variable: &VarInfo) -> String {
        match variable.rule {
            Some(rule) => format!("{words} (in “{}”)", self.rules[rule].name),
            None => words,
        }
    }

    fn goal_at(&self, var: Var) -> Option<Goal> {
        self.goal.filter(|goal| goal.cost.index() == var.index())
    }

    /// Whether `var` is an auxiliary variable, whose changes are folded into the reasons of others.
    pub(super) fn hides(&self, var: Var) -> bool {
        self.variables[var.index()].is_helper && self.goal_at(var).is_none()
    }

    pub(super) fn hides_any(&self) -> bool {
        (0..self.variables.len()).any(|index| self.hides(self.var(index)))
    }

    /// `value` by its name, if the values of `var` have names.
    pub(super) fn describe_value(&self, var: Var, value: i64) -> String {
        let names = &self.variables[var.index()].value_names;
        usize::try_from(value)
            .ok()
            .and_then(|value| names.get(value).cloned())
            .unwrap_or_else(|| value.to_string())
    }

    pub(super) fn declared_domains(&self) -> Domains {
        Domains::new(
            self.variables.iter().enumerate().map(|(index, info)| (self.var(index), &info.domain)),
        )
    }
}
