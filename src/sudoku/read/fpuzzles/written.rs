//! Finds the sentences of a setter's written rules that say more than the link encodes.
//!
//! A clause is about the encoded variants that it names or whose shape it mentions, or else about those
//! of the clause before. It restates them only if they account for every one of its terms. So a
//! wording that we do not know counts as unread, and never as harmless.

use super::terms::{clauses, terms};
use crate::sudoku::doubt::Unread;
use crate::sudoku::variants::{Marking, form::Form};
use crate::sudoku::write::sentences;
use crate::sudoku::{Kind, Sudoku, Variant};

/// Terms that several kinds share, and that stand for any of them.
const SHAPES: &str = "between circle dot fog kropki line outside row shade sign square touch";
/// Terms that say how digits relate. Said of a variant that lacks them, they give it another meaning.
const RELATIONS: &str =
    "sum difference ratio consecutive rise fall stay repeat product false most exactly average";
/// Those that do so whatever they are said of.
const SWEEPING: &str = "repeat product false";
/// What any puzzle may say, of its houses and of fog.
const COMMON: [&str; 2] =
    ["row distinct exactly also", "fog war cover clear reveal hidden lift light adjacent"];

/// An encoded kind of variant, or with no `kind`, something common.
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
        let completes = |rule: &Marking| rule.kind.definition().all_given.contains(&kind);
        for rule in sudoku.markings().iter().filter(|rule| rule.kind == kind || completes(rule)) {
            own.extend(clauses(rule.kind.meaning(), size).concat());
            own.extend(rule.number(size).map(|number| number.to_string()));
        }
        let diagonals = [Variant::FallingDiagonal, Variant::RisingDiagonal];
        let is_everywhere = match diagonals.contains(&kind.on([])) {
            true => diagonals.iter().all(|diagonal| sudoku.variants().contains(diagonal)),
            false => definition.form == Form::Switch || sudoku.markings().iter().any(completes),
        };
        Self { kind: Some(kind), names: terms(definition.names), terms: own, is_everywhere }
    }

    fn knows(&self, term: &String) -> bool {
        self.terms.contains(term)
    }

    /// Whether "all" or "not all" in this clause says nothing new of it. It does in "all dots are given"
    /// and in "all lines have the same sum", but not in "all lines are palindromes".
    fn bears(&self, clause: &[String]) -> bool {
        let has = |wanted| clause.iter().any(|term| term == wanted);
        let Some(kind) = self.kind else { return !(has("all") && has("given")) };
        let is_a_claim = kind.is_exception() || kind.definition().form == Form::Switch;
        match has("all") {
            true => {
                self.is_everywhere
                    || !(is_a_claim || has("given") || has("same") || has("distinct"))
            }
            false => !(has("some") && kind.is_exception() && self.is_everywhere),
        }
    }
}

pub fn unread(rules: &str, title: &str, sudoku: &Sudoku) -> Unread {
    let (size, mut unread) = (sudoku.shape().size(), Unread::default());
    let common =
        |words| Subject { kind: None, names: vec![], terms: terms(words), is_everywhere: true };
    let mut subjects = Vec::from(COMMON.map(common));
    let is_encoded = |kind: &&Kind| sudoku.markings().iter().any(|own| own.kind == **kind);
    subjects.extend(Kind::ALL.iter().filter(is_encoded).map(|&kind| Subject::of(kind, sudoku)));
    let is_foreign = |term: &String| !subjects.iter().any(|subject| subject.knows(term));
    let named_in = |clause: &[String]| -> Vec<Kind> {
        let is_named = |name: &String| clause.contains(name) && is_foreign(name);
        let named =
            Kind::ALL.iter().filter(|kind| terms(kind.definition().names).iter().any(is_named));
        named.copied().filter(|kind| kind.definition().form == Form::Switch).collect()
    };
    unread.parts.extend(named_in(&clauses(title, size).concat()).first().map(|_| title.into()));
    let [relations, sweeping, signs] = [RELATIONS, SWEEPING, "dot white black x v"].map(terms);
    let mut about = vec![&subjects[0]];
    for sentence in split(rules, sudoku) {
        let (clauses, mut is_restatement) = (clauses(&sentence, size), true);
        let whole = clauses.concat();
        about = subjects_of(&whole, &subjects).unwrap_or(about);
        // "Consecutive digits have a dot" is the converse of "a dot joins consecutive digits".
        let [relation, sign] =
            [&relations, &signs].map(|own| whole.iter().position(|term| own.contains(term)));
        let is_converse = relation.is_some() && relation < sign;
        for mut clause in clauses {
            about = subjects_of(&clause, &subjects).unwrap_or(about);
            let is_about_signs = about.iter().any(|own| own.kind.is_some_and(Kind::is_exception));
            clause.extend((is_converse && is_about_signs).then(|| "all".into()));
            let is_known = |term: &&String| {
                ["all", "some", "given"].contains(&term.as_str())
                    || about.iter().any(|own| own.knows(term))
            };
            let unknown: Vec<&String> = clause.iter().filter(|term| !is_known(term)).collect();
            let is_denial = unknown.iter().any(|&term| term == "not");
            let is_relation =
                |term: &&String| relations.contains(term) || term.parse::<u32>().is_ok();
            let alters = (is_denial || unknown.iter().any(is_relation))
                && clause.iter().any(|term| relations.contains(term));
            if alters && about.iter().any(|subject| subject.kind.is_some())
                || clause.iter().any(|term| sweeping.contains(term) && is_foreign(term))
            {
                unread.change.get_or_insert_with(|| sentence.clone());
            }
            unread.named.extend(named_in(&clause).into_iter().filter(|_| !is_denial));
            // "Thermometers are whisper lines" has only known terms, but no one variant knows both names.
            let names =
                || about.iter().flat_map(|own| &own.names).filter(|name| clause.contains(name));
            let is_of_one =
                about.iter().any(|own| own.is_everywhere || names().all(|name| own.knows(name)));
            is_restatement &=
                unknown.is_empty() && is_of_one && about.iter().all(|own| own.bears(&clause));
        }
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
    let (mut about, mut shapes) = (Vec::from_iter(all.iter().filter(is_named)), terms(SHAPES));
    shapes.retain(|shape| clause.contains(shape) && !about.iter().any(|named| named.knows(shape)));
    let has_shapes =
        |own: &&Subject| !shapes.is_empty() && shapes.iter().all(|shape| own.knows(shape));
    about.extend(all.iter().filter(has_shapes));
    (!about.is_empty()).then_some(about)
}
