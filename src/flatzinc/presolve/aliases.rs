//! Merges the variables that are `±x + c` of one another, as a Boolean and its 0/1 integer are, and
//! takes statements about one variable into its domain.

use crate::constraints::linear::Comparison;
use crate::flatzinc::program::{Atoms, Condition, Control, Role, Statement, Sum, Variable, var_at};
use crate::{Atom, Domain, Relation, Var};

/// `sign · root + offset`
#[derive(Clone, Copy)]
pub struct View {
    pub root: Var,
    pub sign: i64,
    pub offset: i64,
}

/// A union-find forest. A root's domain is that of its whole tree, so no offset passes 2⁶¹.
pub struct Aliases {
    parents: Vec<View>,
    /// A pinned variable is its root exactly, and that root is pinned.
    is_pinned: Vec<bool>,
}

impl View {
    fn of(root: Var) -> Self {
        Self { root, sign: 1, offset: 0 }
    }

    /// This view of a variable that is itself `inner`.
    fn through(self, inner: Self) -> Self {
        Self {
            root: inner.root,
            sign: self.sign * inner.sign,
            offset: self.sign * inner.offset + self.offset,
        }
    }

    /// The value of the root at which the view has `value`.
    fn inverse(self, value: i64) -> i64 {
        value.saturating_sub(self.offset).saturating_mul(self.sign)
    }

    fn preimage(self, values: &Domain) -> Domain {
        Domain::from_ranges(values.ranges().map(|run| {
            let (a, b) = (self.inverse(*run.start()), self.inverse(*run.end()));
            a.min(b)..=a.max(b)
        }))
    }

    /// What an atom about the viewed variable says of the root.
    fn translate(self, atom: Atom) -> Atom {
        let relation = match atom.relation() {
            Relation::AtMost if self.sign < 0 => Relation::AtLeast,
            Relation::AtLeast if self.sign < 0 => Relation::AtMost,
            relation => relation,
        };
        Atom::new(self.root, relation, self.inverse(atom.value()))
    }
}

impl Aliases {
    pub fn new(is_pinned: Vec<bool>) -> Self {
        Self {
            parents: (0..is_pinned.len()).map(|index| View::of(var_at(index))).collect(),
            is_pinned,
        }
    }

    /// Each step skips a parent, and keeps the shorter way.
    #[inline]
    pub fn view(&mut self, var: Var) -> View {
        let mut view = View::of(var);
        while !self.is_root(view.root) {
            let parent = self.parents[view.root.index()];
            let grandparent = parent.through(self.parents[parent.root.index()]);
            self.parents[view.root.index()] = grandparent;
            view = view.through(grandparent);
        }
        view
    }

    pub fn root(&self, mut var: Var) -> Var {
        while !self.is_root(var) {
            var = self.parents[var.index()].root;
        }
        var
    }

    pub fn is_root(&self, var: Var) -> bool {
        self.parents[var.index()].root.index() == var.index()
    }

    pub fn is_pinned(&self, root: Var) -> bool {
        self.is_pinned[root.index()]
    }

    /// Puts `statement` in terms of roots, and in its simplest form.
    pub fn rewrite(&mut self, statement: &mut Statement, variables: &[Variable<'_>]) {
        statement.control = statement.control.map(|atom| self.view(atom.var()).translate(atom));
        let simpler = match &mut statement.condition {
            Condition::Any(atoms) | Condition::All(atoms) | Condition::Odd(atoms) => {
                atoms.iter_mut().for_each(|atom| *atom = self.view(atom.var()).translate(*atom));
                None
            }
            Condition::Sum(sum) => {
                self.rewrite_sum(sum, variables);
                as_atoms(sum)
            }
            Condition::Member(var, values) => {
                if !self.is_root(*var) {
                    let view = self.view(*var);
                    (*var, *values) = (view.root, view.preimage(values).into());
                }
                as_an_atom(*var, &variables[var.index()].domain, values)
                    .map(|atom| Condition::Any([atom][..].into()))
            }
            Condition::Global(_) => None,
        };
        if let Some(simpler) = simpler {
            statement.condition = simpler;
        }
    }

    fn rewrite_sum(&mut self, sum: &mut Sum, variables: &[Variable<'_>]) {
        sum.terms.retain_mut(|(coefficient, var)| {
            let View { root, sign, offset } = self.view(*var);
            let value = variables[root.index()].value();
            sum.constant -= *coefficient * i128::from(sign * value.unwrap_or(0) + offset);
            (*coefficient, *var) = (*coefficient * i128::from(sign), root);
            value.is_none() && *coefficient != 0
        });
    }

    /// Takes `statement` into the domains and the aliases if it can, and tells whether it did.
    pub fn absorb(&mut self, statement: &mut Statement, variables: &mut [Variable<'_>]) -> bool {
        self.rewrite(statement, variables);
        let is_two_valued = |atom: Atom| {
            let (min, max) = variables[atom.var().index()].bounds();
            max - min == 1 && atom.accepts(min) != atom.accepts(max)
        };
        match (statement.control, &statement.condition) {
            (Control::Always, Condition::Any(atoms)) if atoms.len() == 1 => {
                narrow(&mut variables[atoms[0].var().index()], &values_of(atoms[0]))
            }
            (Control::Always, Condition::Member(var, values)) => {
                narrow(&mut variables[var.index()], values)
            }
            (Control::Always, Condition::Odd(atoms)) => match **atoms {
                [a, b] if is_two_valued(a) && is_two_valued(b) => {
                    self.merge_truths(a, !b, variables)
                }
                _ => false,
            },
            (
                Control::Always,
                Condition::Sum(Sum { terms, comparison: Comparison::Equal, constant, .. }),
            ) => match (&**terms, i64::try_from(*constant)) {
                (&[(a @ (1 | -1), x), (b @ (1 | -1), y)], Ok(constant))
                    if constant.abs() <= Domain::LIMIT =>
                {
                    self.merge(
                        x,
                        View { root: y, sign: -(a * b) as i64, offset: a as i64 * constant },
                        variables,
                    )
                }
                _ => false,
            },
            _ => false,
        }
    }

    /// Merges two variables of two values each, given that `a` is true just when `b` is.
    fn merge_truths(&mut self, a: Atom, b: Atom, variables: &mut [Variable<'_>]) -> bool {
        let [(a_true, a_false), (b_true, b_false)] = [a, b].map(|atom| {
            let (min, max) = variables[atom.var().index()].bounds();
            if atom.accepts(max) { (max, min) } else { (min, max) }
        });
        let sign = (a_true - a_false) * (b_true - b_false);
        self.merge(a.var(), View { root: b.var(), sign, offset: a_true - sign * b_true }, variables)
    }

    /// Makes the root `x` equal `view`, unless both sides must stay, or they have no value in common.
    fn merge(&mut self, x: Var, view: View, variables: &mut [Variable<'_>]) -> bool {
        let rank = |var: Var| (self.is_pinned(var), variables[var.index()].role);
        let (child, view) = match rank(x) <= rank(view.root) {
            true => (x, view),
            false => {
                (view.root, View { root: x, sign: view.sign, offset: -view.sign * view.offset })
            }
        };
        let is_exact = (view.sign, view.offset) == (1, 0);
        let Variable { role, is_defined, .. } = variables[child.index()];
        if child.index() == view.root.index()
            || role == Role::Output
            || self.is_pinned(child) && !is_exact
        {
            return false;
        }
        let values = view.preimage(&variables[child.index()].domain);
        let root = &mut variables[view.root.index()];
        let fits = narrow(root, &values);
        if fits {
            root.is_defined &= is_defined;
            self.parents[child.index()] = view;
        }
        fits
    }
}

/// Keeps only `values`, unless none would be left: the search then finds that, and can say why.
fn narrow(variable: &mut Variable<'_>, values: &Domain) -> bool {
    let left = variable.domain.intersection(values);
    let is_possible = !left.is_empty();
    if is_possible {
        variable.domain = left;
    }
    is_possible
}

fn values_of(atom: Atom) -> Domain {
    let value = atom.value();
    match atom.relation() {
        Relation::Equal => (value..=value).into(),
        Relation::NotEqual => Domain::from_ranges([
            i64::MIN..=value.saturating_sub(1),
            value.saturating_add(1)..=i64::MAX,
        ]),
        Relation::AtMost => (i64::MIN..=value).into(),
        Relation::AtLeast => (value..=i64::MAX).into(),
    }
}

/// What a sum of at most one term says.
fn as_atoms(sum: &Sum) -> Option<Condition> {
    let settled =
        |holds| if holds { Condition::All(Atoms::new()) } else { Condition::Any(Atoms::new()) };
    let (coefficient, var) = match *sum.terms {
        [] => return Some(settled(sum.comparison.accepts(0, sum.constant))),
        [term] => term,
        _ => return None,
    };
    // Any value beyond every domain is as good as another.
    let reach = i128::from(Domain::LIMIT);
    let value = (coefficient.signum() * sum.constant.div_euclid(coefficient.abs()))
        .clamp(-reach, reach) as i64;
    let atom = match sum.comparison {
        Comparison::AtMost if coefficient > 0 => Atom::at_most(var, value),
        Comparison::AtMost => Atom::at_least(var, value),
        comparison if sum.constant % coefficient != 0 => {
            return Some(settled(comparison == Comparison::NotEqual));
        }
        Comparison::Equal => Atom::equal(var, value),
        Comparison::NotEqual => Atom::not_equal(var, value),
    };
    Some(Condition::Any([atom][..].into()))
}

/// The atom that picks just `values` from the `domain` of `var`, if one does.
fn as_an_atom(var: Var, domain: &Domain, values: &Domain) -> Option<Atom> {
    let picked = domain.intersection(values);
    let (min, max) = picked.bounds()?;
    let skipped = picked.gaps().find_map(|gap| domain.intersection(&gap.into()).bounds());
    let candidates = [Atom::equal(var, min), Atom::at_least(var, min), Atom::at_most(var, max)];
    let mut candidates =
        candidates.into_iter().chain(skipped.map(|(value, _)| Atom::not_equal(var, value)));
    candidates.find(|&atom| domain.intersection(&values_of(atom)) == picked)
}
