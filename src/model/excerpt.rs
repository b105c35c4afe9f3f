//! Some of a model's rules as a model of their own, whose size is that of those rules alone.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Form, Global, Model, Parts, Posted, Role, RuleSet};
use crate::domain::{Atom, Var};
use crate::ranking::SortByRank;

/// A model's constraints by their rules. What presolve derived is not among them.
pub(crate) struct Rulebook {
    pub model: Model,
    /// A constraint goes by its place here.
    pub constraints: Vec<Posted>,
    by_rule: Vec<Vec<u32>>,
    /// By variable, those that define it.
    definitions: Vec<Vec<u32>>,
}

/// Some rules, over the variables that they mention.
pub(crate) struct Excerpt {
    pub model: Model,
    /// For each of its variables and constraints, that of the whole.
    pub vars: Vec<Var>,
    pub constraints: Vec<u32>,
}

impl Rulebook {
    pub fn new(model: &Model) -> Self {
        let Parts { constraints, set_aside, vars, labels, .. } = &*model.parts;
        let stated = constraints.iter().chain(set_aside).filter(|own| own.role != Role::Implied);
        let constraints = Vec::from_iter(stated.cloned());
        let (mut by_rule, mut definitions) =
            (vec![Vec::new(); labels.len()], vec![Vec::new(); vars.len()]);
        for (place, posted) in (0..).zip(&constraints) {
            if posted.role == Role::Stated {
                by_rule[posted.rule as usize].push(place);
                continue;
            }
            // A helper is made after its operands.
            let open = posted.scope().into_iter().filter(|&var| model.domain(var).size() > 1);
            open.map(Var::index)
                .max()
                .into_iter()
                .for_each(|helper| definitions[helper].push(place));
        }
        Self { model: model.clone(), constraints, by_rule, definitions }
    }

    /// The rules that say anything.
    pub fn rules(&self) -> Vec<u32> {
        (0..).zip(&self.by_rule).filter(|own| !own.1.is_empty()).map(|own| own.0).collect()
    }

    /// The variables of the answer that a rule's own constraints mention.
    pub fn scope(&self, rule: u32) -> Vec<Var> {
        let own = self.by_rule[rule as usize]
            .iter()
            .flat_map(|&own| self.constraints[own as usize].scope());
        let mut scope = Vec::from_iter(own.filter(|&var| self.model.is_asked(var)));
        scope.sort_by_rank(|var| var.index() as u64);
        scope.dedup_by_key(|var| var.index());
        scope
    }

    /// The rules that a constraint rests on. One that only defines a helper rests on none.
    pub fn rules_behind(&self, constraint: u32) -> impl Iterator<Item = u32> + use<> {
        let Posted { rule, rules, role, .. } = self.constraints[constraint as usize];
        let others = (!matches!(rules, RuleSet::One(_)) && role == Role::Stated)
            .then(|| self.model.rules_in([rules]));
        (role == Role::Stated).then_some(rule).into_iter().chain(others.into_iter().flatten())
    }

    pub fn excerpt(&self, rules: &[u32]) -> Excerpt {
        let is_chosen = HashSet::<u32>::from_iter(rules.iter().copied());
        let stated = rules.iter().flat_map(|&rule| &self.by_rule[rule as usize]).copied();
        let is_whole = |&own: &u32| self.rules_behind(own).all(|rule| is_chosen.contains(&rule));
        let mut constraints = Vec::from_iter(stated.filter(is_whole));

        let (whole, mut vars, mut done) = (&*self.model.parts, Vec::new(), 0);
        let mut is_used = fixedbitset::FixedBitSet::with_capacity(whole.vars.len());
        while let Some(&constraint) = constraints.get(done) {
            self.constraints[constraint as usize].each_var(|var, _| {
                if !is_used.put(var.index()) {
                    vars.push(var);
                    constraints.extend(&self.definitions[var.index()]);
                }
            });
            done += 1;
        }
        vars.sort_by_rank(|var| var.index() as u64);
        // A user's constraint holds its own variables, which must therefore keep their places.
        if constraints.iter().any(|&own| is_custom(&self.constraints[own as usize].form)) {
            vars = whole.vars[..vars.last().map_or(0, |last| last.index() + 1)].to_vec();
        }

        let mut parts =
            Parts { names: Arc::clone(&whole.names), presolved: None.into(), ..Parts::default() };
        for (place, var) in (0..).zip(&vars) {
            let mut variable = whole.variables[var.index()].clone();
            if !is_used[var.index()] {
                variable.domain = [whole.bounds(*var).0].into();
            }
            parts.vars.push(var.moved(place));
            parts.variables.push(variable);
        }
        parts.labels.extend(whole.labels.first().cloned());
        let mut excerpt = Excerpt { model: Model::new(), vars, constraints };
        let local = |var| excerpt.var(var).expect("it is used");
        parts.constraints.extend(excerpt.constraints.iter().map(|&constraint| {
            let Posted { premise, form, .. } = &self.constraints[constraint as usize];
            let premise = premise.map(|atom| atom.about(local(atom.var())));
            Posted { premise, ..Posted::new(0, RuleSet::One(0), form.renumbered(local)) }
        }));
        // An unused variable is no longer the user's to speak of.
        excerpt.model.answer = Some(
            parts
                .vars
                .iter()
                .copied()
                .filter(|own| {
                    let var = excerpt.vars[own.index()];
                    is_used[var.index()] && self.model.is_asked(var)
                })
                .collect(),
        );
        excerpt.model.parts = Arc::new(parts);
        excerpt
    }
}

fn is_custom(form: &Form) -> bool {
    match form {
        Form::Global(application) => matches!(application.global, Global::Custom(_)),
        Form::Not(form) => is_custom(form),
        _ => false,
    }
}

impl Excerpt {
    fn var(&self, var: Var) -> Option<Var> {
        let place = self.vars.binary_search_by_key(&var.index(), |own| own.index()).ok()?;
        Some(var.moved(place as u32))
    }

    /// Its own form of an atom about the whole model's answer, if its rules mention that variable.
    pub fn inward(&self, atom: Atom) -> Option<Atom> {
        Some(atom.about(self.var(atom.var()).filter(|&own| self.model.is_in_answer(own))?))
    }

    pub fn outward(&self, atom: Atom) -> Atom {
        atom.about(self.vars[atom.var().index()])
    }

    /// The variables of the whole model's answer that it mentions.
    pub fn answer(&self) -> impl Iterator<Item = Var> {
        self.model.answer.iter().flat_map(|own| own.iter()).map(|own| self.vars[own.index()])
    }

    /// Its model, where any solution will do.
    pub fn unprojected(&self) -> Model {
        Model { answer: None, ..self.model.clone() }
    }
}
