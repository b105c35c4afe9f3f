//! Lowers rules that are joined by connectives to clauses, with a helper only where that saves clauses.

use super::logic::Test;
use super::shared::Meaning;
use super::{Literal, Lowered, Lowering};
use crate::domain::{Atom, Var};
use crate::model::rule::{Connective, Shape};
use crate::model::{Form, Rule};
use crate::ranking::SortByRank;

/// Up to this many literals are repeated in each clause of a part, rather than that part be named.
const MOST_REPEATED: usize = 3;

/// A rule with its negations at the leaves.
#[derive(Clone)]
pub(super) enum Formula {
    Leaf(Test),
    Joined(Connective, Vec<Formula>),
}

impl Formula {
    fn constant(truth: bool) -> Self {
        Self::Leaf(Test::Literal(Literal::Constant(truth)))
    }

    /// The parts joined, less what constants settle, and with no part that is joined in the same way.
    fn joined(connective: Connective, parts: Vec<Self>) -> Self {
        let (mut flat, mut is_flipped) = (Vec::with_capacity(parts.len()), false);
        for part in parts {
            match (part, connective) {
                (Self::Leaf(Test::Literal(Literal::Constant(truth))), Connective::Xor) => {
                    is_flipped ^= truth
                }
                (Self::Leaf(Test::Literal(Literal::Constant(truth))), _) => {
                    if truth == (connective == Connective::Any) {
                        return Self::constant(truth);
                    }
                }
                (Self::Joined(same, inner), _) if same == connective => flat.extend(inner),
                (part, _) => flat.push(part),
            }
        }
        let whole = match flat.len() {
            0 => Self::constant(connective == Connective::All),
            1 => flat.swap_remove(0),
            _ => Self::Joined(connective, flat),
        };
        if is_flipped { whole.negated() } else { whole }
    }

    pub fn negated(self) -> Self {
        let each = |parts: Vec<Self>| parts.into_iter().map(Self::negated).collect();
        match self {
            Self::Leaf(test) => Self::Leaf(test.negated()),
            Self::Joined(Connective::All, parts) => Self::Joined(Connective::Any, each(parts)),
            Self::Joined(Connective::Any, parts) => Self::Joined(Connective::All, each(parts)),
            Self::Joined(Connective::Xor, mut parts) => {
                parts[0] = std::mem::replace(&mut parts[0], Self::constant(true)).negated();
                Self::Joined(Connective::Xor, parts)
            }
        }
    }

    /// Literals come first, and what it would save most not to name comes last.
    fn rank(&self) -> u64 {
        match self {
            Self::Leaf(Test::Literal(_)) => 0,
            Self::Leaf(_) => 1,
            Self::Joined(..) => 2,
        }
    }
}

impl Lowering<'_> {
    /// A shared rule gets a name when it is met again, so that each is gone through at most twice.
    pub(super) fn formula(&mut self, rule: &Rule) -> Lowered<Formula> {
        match rule.identity() {
            Some(node) if self.met.contains_key(&node) => {
                Ok(Formula::Leaf(Test::Literal(self.literal(rule)?)))
            }
            node => {
                self.met.extend(node.map(|node| (node, (rule.clone(), None))));
                self.expanded(rule)
            }
        }
    }

    pub(super) fn expanded(&mut self, rule: &Rule) -> Lowered<Formula> {
        Ok(match &rule.shape {
            Shape::Not(rule) => self.formula(rule)?.negated(),
            Shape::Argued(argued) => self.formula(&argued.0)?,
            Shape::Joined(connective, rules) => {
                let parts = rules.iter().map(|rule| self.formula(rule)).collect::<Lowered<_>>()?;
                Formula::joined(*connective, parts)
            }
            Shape::Global(applied) => {
                let own = Formula::Leaf(self.test(rule)?);
                let beside = applied.beside.as_ref().map(|rule| self.formula(rule)).transpose()?;
                Formula::joined(Connective::All, [own].into_iter().chain(beside).collect())
            }
            _ => Formula::Leaf(self.test(rule)?),
        })
    }

    /// Makes `formula` hold, `unless` one of these literals does.
    pub(super) fn assert(&mut self, formula: Formula, mut unless: Vec<Literal>) {
        match formula {
            Formula::Leaf(Test::Form(form))
                if matches!(*unless, [] | [Literal::Atom(_)]) && self.known(&form).is_none() =>
            {
                self.enforce(
                    Test::Form(form),
                    undecided(unless, true).and_then(|atoms| Some(!*atoms.first()?)),
                );
            }
            Formula::Joined(Connective::All, parts) if unless.len() <= MOST_REPEATED => {
                parts.into_iter().for_each(|part| self.assert(part, unless.clone()));
            }
            Formula::Joined(Connective::Any, parts) => {
                let (literals, last) = self.all_but_last(parts);
                unless.extend(literals);
                self.assert(last, unless);
            }
            Formula::Joined(Connective::Xor, parts)
                if parts.len() + unless.len() <= MOST_REPEATED =>
            {
                let (mut literals, last) = self.all_but_last(parts);
                let first = literals.remove(0);
                let rest =
                    literals.into_iter().map(|literal| Formula::Leaf(Test::Literal(literal)));
                let last = Formula::joined(Connective::Xor, rest.chain([last]).collect());
                self.assert(last.clone(), [&unless[..], &[first]].concat());
                self.assert(last.negated(), [&unless[..], &[!first]].concat());
            }
            Formula::Joined(Connective::Xor, parts) if unless.is_empty() => {
                let literals: Vec<_> = parts.into_iter().map(|part| self.named(part)).collect();
                self.odd(&literals);
            }
            formula => {
                unless.push(self.named(formula));
                self.clause(unless);
            }
        }
    }

    /// Names all parts but the one that gains most from staying as it is.
    fn all_but_last(&mut self, mut parts: Vec<Formula>) -> (Vec<Literal>, Formula) {
        parts.sort_by_rank(Formula::rank);
        let mut last = parts.pop().expect("it joins at least two");
        // Of several comparisons, none has a better claim, and learning can use a name for each.
        if parts.last().is_some_and(|other| other.rank() > 0) {
            last = Formula::Leaf(Test::Literal(self.named(last)));
        }
        (parts.into_iter().map(|part| self.named(part)).collect(), last)
    }

    /// A literal that is true just when `formula` is.
    pub(super) fn named(&mut self, formula: Formula) -> Literal {
        let (connective, parts) = match formula {
            Formula::Leaf(test) => return self.reify(test),
            Formula::Joined(connective, parts) => (connective, parts),
        };
        let literals: Vec<_> = parts.into_iter().map(|part| self.named(part)).collect();
        match connective {
            Connective::All => self.conjunction(literals),
            Connective::Any => !self.conjunction(literals.into_iter().map(|own| !own).collect()),
            Connective::Xor => self.exclusive_or(&literals),
        }
    }

    pub(super) fn clause(&mut self, literals: Vec<Literal>) {
        match undecided(literals, true).as_deref() {
            None => {}
            Some(&[a, b]) if a.var().index() == b.var().index() && self.is_settled_by(a, b) => {}
            Some(atoms) => self.add(Form::Clause(atoms.into())),
        }
    }

    /// Whether each value of their one variable makes one of two atoms true.
    fn is_settled_by(&self, a: Atom, b: Atom) -> bool {
        let (min, max) = self.bounds(a.var());
        (!a).implies(b) || max - min == 1 && a.accepts(min) != b.accepts(min)
    }

    /// Makes an odd number of `literals` true.
    pub(super) fn odd(&mut self, literals: &[Literal]) {
        match parity(literals) {
            (atoms, odd) if atoms.is_empty() => self.clause(vec![Literal::Constant(odd)]),
            (mut atoms, odd) => {
                atoms[0] = if odd { !atoms[0] } else { atoms[0] };
                self.add(Form::Parity(atoms.into()));
            }
        }
    }

    pub(super) fn conjunction(&mut self, literals: Vec<Literal>) -> Literal {
        match undecided(literals, false).as_deref() {
            None => Literal::Constant(false),
            Some([]) => Literal::Constant(true),
            Some(&[atom]) => Literal::Atom(atom),
            Some(atoms) => Literal::Atom(Atom::equal(self.all_of(atoms), 1)),
        }
    }

    /// A Boolean helper that is true just when all of `atoms` are.
    pub(super) fn all_of(&mut self, atoms: &[Atom]) -> Var {
        self.shared(Meaning::of_all(atoms), |own| {
            let all = Atom::equal(own.helper(None), 1);
            atoms.iter().for_each(|&atom| own.add(Form::Clause([!all, atom].into())));
            let unless_all = atoms.iter().map(|&atom| !atom);
            own.add_definition(all.var(), Form::Clause(unless_all.chain([all]).collect()))
        })
    }

    fn exclusive_or(&mut self, literals: &[Literal]) -> Literal {
        let (mut atoms, odd) = parity(literals);
        let literal = match atoms[..] {
            [] => Literal::Constant(false),
            [atom] => Literal::Atom(atom),
            _ => {
                let helper = self.shared(Meaning::of_odd(&atoms), |own| {
                    let result = own.helper(None);
                    atoms.push(Atom::not_equal(result, 1));
                    own.add_definition(result, Form::Parity(atoms.into()))
                });
                Literal::Atom(Atom::equal(helper, 1))
            }
        };
        if odd { !literal } else { literal }
    }
}

/// The distinct atoms among `literals`, or `None` if one of them is the constant `deciding`.
fn undecided(literals: Vec<Literal>, deciding: bool) -> Option<Vec<Atom>> {
    let mut atoms = Vec::with_capacity(literals.len());
    for literal in literals {
        match literal {
            Literal::Atom(atom) => atoms.push(atom),
            Literal::Constant(truth) if truth == deciding => return None,
            Literal::Constant(_) => {}
        }
    }
    atoms.sort_by_rank(|atom| atom.key());
    atoms.dedup();
    Some(atoms)
}

/// The atoms among `literals`, and whether an odd number of the constants are true.
fn parity(literals: &[Literal]) -> (Vec<Atom>, bool) {
    let (mut atoms, mut odd) = (Vec::new(), false);
    for &literal in literals {
        match literal {
            Literal::Atom(atom) => atoms.push(atom),
            Literal::Constant(truth) => odd ^= truth,
        }
    }
    (atoms, odd)
}
