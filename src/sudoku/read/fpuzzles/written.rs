//! Finds the sentences of a setter's written rules that say more than the link encodes.
//!
//! A clause is about the encoded variants that it names or whose shape it mentions, or else about those
//! of the clause before. It restates them only if they account for every one of its terms. So a
//! wording that we do not know counts as unread, and never as harmless.

use super::terms::{clauses, is, terms};
use crate::sudoku::doubt::Unread;
use crate::sudoku::variants::{Marking, form::Form};
use crate::sudoku::write::sentences;
use crate::sudoku::{Kind, Sudoku, Variant};

/// Terms that several kinds share, and that stand for any of them.
const SHAPES: &str = "between circle dot fog kropki line outside row shade sign square touch";
/// Terms that say how digits relate. Said of a variant that lacks them, they give it another meaning.
const RELATIONS: &str = "sum difference ratio consecutive rise fall stay repeat product false most least \
    more less largest smallest exactly average modular prime odd even same nonconsecutive slow dutch backwards";
/// Those that do so whatever they are said of.
const SWEEPING: &str = "repeat product false";
/// What any puzzle may say, of its houses and of fog.
const COMMON: [&str; 2] =
    ["row distinct exactly also", "fog war cover clear reveal hidden lift light adjacent"];

/// An encoded kind of variant, or with no `kind`, something common.
#[derive(Default)]
struct Subject {
    kind: Option<Kind>,
    names: Vec<String>,
    terms: Vec<String>,
    /// Whether the encoded rules hold wherever it could be: on both diagonals, or for each missing dot.
    is_everywhere: bool,
}

impl Subject {
    fn of(kind: Kind, sudoku: &Sudoku) -> Self {
        let (definition, size) = (kind.definition(), sudoku.shape().size());
        let shapes = match definition.form {
            Form::Switch => "also",
            Form::Line => "shade line end adjacent",
            Form::Pair => "shade sign adjacent",
            Form::Row | Form::Column | Form::FromEdge | Form::Diagonal => "outside row direction",
            _ => "shade",
        };
        let mut own = terms(&format!("{} {} {shapes}", definition.names, definition.words));
        let may_repeat = definition.form != Form::Switch && !definition.is_distinct;
        own.extend(may_repeat.then(|| "repeat".into()));
        let completes = |rule: &Marking| rule.kind.definition().all_given.contains(&kind);
        for rule in sudoku.markings().iter().filter(|rule| rule.kind == kind || completes(rule)) {
            let number = rule.number(size).map(|number| number.to_string());
            let more = clauses(rule.kind.meaning(), size).concat().into_iter().chain(number);
            own.extend(Vec::from_iter(more.filter(|term| !own.contains(term))));
        }
        let diagonals = [Variant::FallingDiagonal, Variant::RisingDiagonal];
        let is_everywhere = match diagonals.contains(&kind.on([])) {
            true => diagonals.iter().all(|diagonal| sudoku.variants().contains(diagonal)),
            false => definition.form == Form::Switch || sudoku.markings().iter().any(completes),
        };
        Self { kind: Some(kind), names: terms(definition.names), terms: own, is_everywhere }
    }

    fn knows(&self, term: &String) -> bool {
        self.terms.contains(term) || is(term, "all some given")
    }

    /// Whether "all" or "not all" in this clause says nothing new of it. It does in "all dots are given"
    /// and in "all lines have the same sum", but not in "all lines are palindromes".
    fn bears(&self, clause: &[String], says_all: bool) -> bool {
        let Some(kind) = self.kind else { return !(says_all && has(clause, "given")) };
        let is_claim = kind.is_exception() || kind.definition().form == Form::Switch;
        match says_all {
            true => self.is_everywhere || !(is_claim || has(clause, "given same distinct")),
            false => !(has(clause, "some") && kind.is_exception() && self.is_everywhere),
        }
    }
}

fn has(terms: &[String], words: &str) -> bool {
    terms.iter().any(|term| is(term, words))
}

fn unknown(terms: &[String], about: &[&Subject]) -> Vec<String> {
    terms.iter().filter(|term| !about.iter().any(|own| own.knows(term))).cloned().collect()
}

fn restates(clause: &[String], about: &[&Subject], is_converse: bool) -> bool {
    let is_sign = |own: &&Subject| own.kind.is_some_and(Kind::is_exception);
    let says_all = has(clause, "all") || is_converse && about.iter().any(is_sign);
    // "Thermometers are whisper lines" has only known terms, but no one variant knows both names.
    let names = || about.iter().flat_map(|own| &own.names).filter(|name| clause.contains(name));
    let fits = |own: &Subject| unknown(clause, &[own]).is_empty();
    let mut meant = about.iter().filter(|own| fits(own) || !about.iter().any(|other| fits(other)));
    unknown(clause, about).is_empty()
        && meant.all(|own| own.bears(clause, says_all))
        && about.iter().any(|own| own.is_everywhere || names().all(|name| own.knows(name)))
}

/// Whether it gives a variant a relation that is not its own, or denies or renumbers one that is.
fn alters(clause: &[String], about: &[&Subject]) -> bool {
    let is_amiss =
        |term: &String| is(term, RELATIONS) || term == "not" || term.parse::<u32>().is_ok();
    let is_of_variant = about.iter().any(|own| own.kind.is_some());
    is_of_variant && has(clause, RELATIONS) && unknown(clause, about).iter().any(is_amiss)
}

/// The rules for the whole grid that have one of these terms as a name.
fn named(foreign: &[String]) -> impl Iterator<Item = Kind> {
    let switches = Kind::ALL.iter().copied().filter(|kind| kind.definition().form == Form::Switch);
    switches.filter(|kind| has(foreign, kind.definition().names))
}

pub fn unread(rules: &str, title: &str, sudoku: &Sudoku) -> Unread {
    let (size, mut unread) = (sudoku.shape().size(), Unread::default());
    let common = |words| Subject { terms: terms(words), is_everywhere: true, ..Subject::default() };
    let kinds =
        Kind::ALL.iter().filter(|&&kind| sudoku.markings().iter().any(|own| own.kind == kind));
    let subjects =
        COMMON.map(common).into_iter().chain(kinds.map(|&kind| Subject::of(kind, sudoku)));
    let subjects: Vec<Subject> = subjects.collect();
    let (all, mut about) = (Vec::from_iter(&subjects), vec![&subjects[0]]);
    if named(&unknown(&clauses(title, size).concat(), &all)).next().is_some() {
        unread.parts.push(title.into());
    }
    for sentence in split(rules, sudoku) {
        let (clauses, mut is_restatement) = (clauses(&sentence, size), true);
        let (whole, foreign) = (clauses.concat(), unknown(&clauses.concat(), &all));
        // One that has no subject of its own, and has other words, may be about anything.
        let own = subjects_of(&whole, &subjects);
        let is_on_topic = own.is_some() || foreign.iter().all(|term| is(term, RELATIONS));
        // "Consecutive digits have a dot" is the converse of "a dot joins consecutive digits".
        let first = |words| whole.iter().position(|term| is(term, words));
        let is_converse =
            first(RELATIONS).is_some() && first(RELATIONS) < first("dot white black x v");
        let mut is_change = has(&foreign, SWEEPING) && !has(&whole, "fog");
        about = own.unwrap_or(about);
        for clause in &clauses {
            about = subjects_of(clause, &subjects).unwrap_or(about);
            is_restatement &= restates(clause, &about, is_converse);
            is_change |= is_on_topic && alters(clause, &about);
        }
        unread.named.extend(named(&foreign).filter(|_| !has(&whole, "not")));
        unread.change = unread.change.or(is_change.then(|| sentence.clone()));
        unread.parts.extend((!is_restatement).then_some(sentence));
    }
    unread
}

/// The sentences, but for those that we would write ourselves.
fn split(rules: &str, sudoku: &Sudoku) -> Vec<String> {
    let own = sentences(sudoku);
    let lines = rules.lines().filter(|line| !own.iter().any(|own| own == line));
    let gap = |line: &str| if line.starts_with(char::is_lowercase) { " " } else { "\n" };
    let text = String::from_iter(lines.flat_map(|line| [gap(line), line])).replace("e.g.", "eg");
    text.split_inclusive(['.', '!', '?', '\n']).map(|sentence| sentence.trim().into()).collect()
}

/// `None` if it has neither a name nor a shape.
fn subjects_of<'a>(clause: &[String], all: &'a [Subject]) -> Option<Vec<&'a Subject>> {
    let is_named = |subject: &&Subject| subject.names.iter().any(|name| clause.contains(name));
    let mut about = Vec::from_iter(all.iter().filter(is_named));
    let mut shapes = unknown(clause, &about);
    shapes.retain(|term| is(term, SHAPES));
    let has_shapes = |own: &&Subject| !shapes.is_empty() && unknown(&shapes, &[own]).is_empty();
    about.extend(all.iter().filter(has_shapes));
    (!about.is_empty()).then_some(about)
}
