//! Lowers conditions: those that must hold to constraints, and those nested in others to literals.

use super::{Guards, LONGEST_NAME, Literal, Lowered, Lowering};
use crate::constraints::all_different::AllDifferent;
use crate::constraints::clause::Clause;
use crate::constraints::equality::{Equal, Link, NotEqual};
use crate::constraints::implication::{Implication, Opaque, Refutable};
use crate::constraints::linear::{Comparison, Linear};
use crate::constraints::membership::Membership;
use crate::constraints::parity::Parity;
use crate::domain::{Atom, Var};
use crate::model::rule::{Connective, Global, Shape};
use crate::model::{BOOLEAN_NAMES, Expr, Form, Posted, Rule};
use crate::propagation::Constraint;
use crate::ranking::SortByRank;

/// A condition that one propagator can enforce, either way round.
#[derive(Clone)]
pub(super) enum Test {
    Literal(Literal),
    /// A sum, with weights that are added where atoms are true.
    Linear(Linear, Vec<(i64, Atom)>),
    /// Whether the two sides of the link are equal.
    Link(Link, bool),
    Membership(Membership),
    /// Whether the constraint holds.
    Opaque(Box<dyn Constraint>, bool),
}

impl Test {
    fn negated(self) -> Self {
        match self {
            Self::Literal(literal) => Self::Literal(!literal),
            Self::Linear(linear, mut flags) => {
                if linear.comparison == Comparison::AtMost {
                    flags.iter_mut().for_each(|(weight, _)| *weight = -*weight);
                }
                Self::Linear(linear.negation(), flags)
            }
            Self::Link(link, equal) => Self::Link(link, !equal),
            Self::Membership(membership) => Self::Membership(membership.negation()),
            Self::Opaque(constraint, holds) => Self::Opaque(constraint, !holds),
        }
    }

    fn signed(self, holds: bool) -> Self {
        if holds { self } else { self.negated() }
    }
}

impl Lowering<'_> {
    /// Adds the constraints that make `rule` hold, or fail to.
    pub fn post(&mut self, rule: &Rule, holds: bool) -> Lowered<()> {
        match (&rule.shape, holds) {
            (Shape::Not(rule), _) => self.post(rule, !holds)?,
            (Shape::Joined(Connective::All, rules), true)
            | (Shape::Joined(Connective::Any, rules), false) => {
                rules.iter().try_for_each(|rule| self.post(rule, holds))?;
            }
            (Shape::Joined(Connective::Xor, rules), _) => {
                let mut tests = self.tests(rules, true)?;
                tests.push(Test::Literal(Literal::Constant(!holds)));
                self.odd(tests);
            }
            (Shape::Joined(_, rules), _) => {
                let tests = self.tests(rules, holds)?;
                self.at_least_one(tests);
            }
            (Shape::Compare(expr, Comparison::Equal), true) if self.equate_call(expr)? => {}
            (Shape::Global(global, args), true) => {
                let form = self.global(global, args, &mut Guards::Required)?;
                let decompose =
                    if let Global::Built(_, other) = global { other.clone() } else { None };
                self.parts.constraints.push(Posted { rule: self.rule, form, decompose });
            }
            (_, true) => {
                let test = self.unguarded_test(rule, &mut Guards::Required)?;
                self.enforce(test, None);
            }
            (_, false) => {
                let test = self.test(rule)?;
                self.enforce(test.negated(), None);
            }
        }
        Ok(())
    }

    /// An atom that is true just when `rule` holds, or else whether it always does.
    pub fn atom(&mut self, rule: &Rule) -> Lowered<Result<Atom, bool>> {
        Ok(match self.literal(rule)? {
            Literal::Atom(atom) => Ok(atom),
            Literal::Constant(truth) => Err(truth),
        })
    }

    /// A literal that is true just when `rule` holds.
    pub(super) fn literal(&mut self, rule: &Rule) -> Lowered<Literal> {
        let test = self.test(rule)?;
        Ok(self.reify(test))
    }

    fn tests(&mut self, rules: &[Rule], holds: bool) -> Lowered<Vec<Test>> {
        rules.iter().map(|rule| Ok(self.test(rule)?.signed(holds))).collect()
    }

    fn test(&mut self, rule: &Rule) -> Lowered<Test> {
        let mut guards = Guards::Collected(Vec::new());
        let test = self.unguarded_test(rule, &mut guards)?;
        let mut literals = guards.literals();
        if literals.iter().all(|guard| matches!(guard, Literal::Constant(true))) {
            return Ok(test);
        }
        literals.push(self.reify(test));
        Ok(Test::Literal(self.conjunction(literals)))
    }

    fn unguarded_test(&mut self, rule: &Rule, guards: &mut Guards) -> Lowered<Test> {
        Ok(match &rule.shape {
            Shape::Misuse(message) => return Err(message.clone()),
            Shape::Atom(atom) => {
                Test::Literal(self.own(atom.var()).map(|_| self.simplified(*atom))?)
            }
            Shape::Not(rule) => self.test(rule)?.negated(),
            Shape::Member(expr, set) => {
                Test::Membership(Membership::new(self.var(expr, guards)?, set))
            }
            Shape::Compare(expr, comparison) => {
                let sum = self.sum(expr, guards)?;
                self.comparison(sum, *comparison)
            }
            Shape::Joined(connective, rules) => {
                let literals: Vec<_> =
                    rules.iter().map(|rule| self.literal(rule)).collect::<Lowered<_>>()?;
                Test::Literal(match connective {
                    Connective::All => self.conjunction(literals),
                    Connective::Any => {
                        !self.conjunction(literals.into_iter().map(|l| !l).collect())
                    }
                    Connective::Xor => self.exclusive_or(literals),
                })
            }
            Shape::Global(global, args) => {
                Test::Opaque(self.global(global, args, guards)?.into_constraint(), true)
            }
        })
    }

    fn global(&mut self, global: &Global, args: &[Expr], guards: &mut Guards) -> Lowered<Form> {
        Ok(match global {
            Global::AllDifferent(strength) => {
                let terms =
                    args.iter().map(|arg| self.term(arg, guards)).collect::<Lowered<_>>()?;
                Form::AllDifferent(AllDifferent { terms, strength: *strength })
            }
            Global::Built(build, _) => {
                let vars: Vec<Var> =
                    args.iter().map(|arg| self.var(arg, guards)).collect::<Lowered<_>>()?;
                Form::Other(build(&vars))
            }
        })
    }

    /// Makes `test` hold wherever `premise` does; without one, everywhere.
    pub(super) fn enforce(&mut self, test: Test, premise: Option<Atom>) {
        match test {
            Test::Literal(literal) => self
                .clause(premise.map(|p| Literal::Atom(!p)).into_iter().chain([literal]).collect()),
            Test::Linear(linear, flags) => self.add_sum(premise, linear, flags),
            Test::Link(link, true) => self.add_under(premise, Equal::new(link)),
            Test::Link(link, false) => self.add_under(premise, NotEqual(link)),
            Test::Membership(membership) => self.add_under(premise, membership),
            Test::Opaque(constraint, holds) => {
                self.add_under(premise, Opaque::new(constraint, !holds))
            }
        }
    }

    pub(super) fn add_under(&mut self, premise: Option<Atom>, conclusion: impl Refutable) {
        match premise {
            Some(premise) => self.add(Implication::new(premise, conclusion)),
            None => self.add(conclusion),
        }
    }

    /// Makes `test` hold just when `atom` does.
    fn equate(&mut self, atom: Atom, test: Test) {
        self.enforce(test.clone(), Some(atom));
        self.enforce(test.negated(), Some(!atom));
    }

    fn reify(&mut self, test: Test) -> Literal {
        let symbol = |comparison| match comparison {
            Comparison::AtMost => "≤",
            Comparison::Equal => "=",
            Comparison::NotEqual => "≠",
        };
        let name = match &test {
            Test::Literal(literal) => return *literal,
            Test::Linear(Linear { terms, comparison, constant }, flags) => {
                format!("{} {} {constant}", self.describe(terms, flags, 0), symbol(*comparison))
            }
            Test::Link(Link { vars: [x, y], mirrored, offset }, equal) => {
                let right =
                    self.describe(&[(if *mirrored { -1 } else { 1 }, *y)], &[], (*offset).into());
                format!("{} {} {right}", self.name(*x), if *equal { "=" } else { "≠" })
            }
            Test::Membership(membership) => self.condition_on(&membership.scope()),
            Test::Opaque(constraint, _) => self.condition_on(&constraint.scope()),
        };
        let atom = self.boolean_helper(&name);
        self.equate(atom, test);
        Literal::Atom(atom)
    }

    fn condition_on(&self, vars: &[Var]) -> String {
        let names: Vec<&str> = vars.iter().take(LONGEST_NAME).map(|&var| self.name(var)).collect();
        format!("the condition on {}", names.join(", "))
    }

    fn boolean_helper(&mut self, name: &str) -> Atom {
        Atom::equal(self.helper(format!("({name})"), (0..=1).into(), BOOLEAN_NAMES), 1)
    }

    fn joined_helper(&mut self, atoms: &[Atom], word: &str) -> Atom {
        let names: Vec<String> =
            atoms.iter().take(LONGEST_NAME).map(|&atom| self.parts.describe(atom)).collect();
        self.boolean_helper(&names.join(word))
    }

    /// A variable that is 1 when `literal` is true, and 0 when not.
    pub(super) fn as_number(&mut self, literal: Literal) -> Lowered<Var> {
        match literal {
            Literal::Constant(truth) => self.constant(truth.into()),
            Literal::Atom(atom) if self.bounds(atom.var()) == (0, 1) && atom.accepts(1) => {
                Ok(atom.var())
            }
            Literal::Atom(atom) => {
                let flag = self.joined_helper(&[atom], "");
                self.equate(flag, Test::Literal(literal));
                Ok(flag.var())
            }
        }
    }

    /// One test may be enforced under the negation of a single atom, which saves it a helper.
    fn at_least_one(&mut self, mut tests: Vec<Test>) {
        tests.sort_by_rank(|test| !matches!(test, Test::Literal(_)));
        if let [Test::Literal(Literal::Atom(atom)), _] = tests[..] {
            return self.enforce(tests.swap_remove(1), Some(!atom));
        }
        let literals = tests.into_iter().map(|test| self.reify(test)).collect();
        self.clause(literals);
    }

    pub(super) fn clause(&mut self, literals: Vec<Literal>) {
        match undecided(literals, true).as_deref() {
            None => {}
            Some(&[atom]) => self.add_form(Form::Atom(atom)),
            Some(atoms) => self.add(Clause(atoms.into())),
        }
    }

    pub(super) fn conjunction(&mut self, literals: Vec<Literal>) -> Literal {
        match undecided(literals, false).as_deref() {
            None => Literal::Constant(false),
            Some([]) => Literal::Constant(true),
            Some(&[atom]) => Literal::Atom(atom),
            Some(atoms) => {
                let all = self.joined_helper(atoms, " and ");
                for &atom in atoms {
                    self.add(Clause([!all, atom].into()));
                }
                self.add(Clause(atoms.iter().map(|&atom| !atom).chain([all]).collect()));
                Literal::Atom(all)
            }
        }
    }

    /// Makes an odd number of `tests` hold.
    fn odd(&mut self, mut tests: Vec<Test>) {
        tests.sort_by_rank(|test| !matches!(test, Test::Literal(_)));
        let last = tests.pop().expect("there is a constant at least");
        let literals: Vec<Literal> = tests.into_iter().map(|test| self.reify(test)).collect();
        match parity(&literals) {
            (atoms, odd) if atoms.is_empty() => self.enforce(last.signed(!odd), None),
            (atoms, odd) if atoms.len() == 1 => self.equate(atoms[0], last.signed(odd)),
            _ => {
                let last = self.reify(last);
                let (mut atoms, odd) = parity(&[&literals[..], &[last]].concat());
                atoms[0] = if odd { !atoms[0] } else { atoms[0] };
                self.add(Parity::new(atoms));
            }
        }
    }

    fn exclusive_or(&mut self, literals: Vec<Literal>) -> Literal {
        let (mut atoms, odd) = parity(&literals);
        let literal = match atoms[..] {
            [] => Literal::Constant(false),
            [atom] => Literal::Atom(atom),
            _ => {
                let result = self.joined_helper(&atoms, " xor ");
                atoms.push(!result);
                self.add(Parity::new(atoms));
                Literal::Atom(result)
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
