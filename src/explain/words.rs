//! A step in sentences.

use super::proof::{Because, Link, Proof};
use crate::domain::{Atom, Relation};
use crate::model::{Model, either};

/// A list of rules or facts is cut short after this many.
const MOST_NAMED: usize = 10;

pub(super) fn tell(
    model: &Model,
    proof: &Proof,
    supposed: Option<Atom>,
    (concludes, further): (&[Atom], &[Atom]),
    leaves: &[Atom],
) -> String {
    let Proof { rules, facts, way, .. } = proof;
    let (known, news) = (shortened(sentences(model, facts)), list(sentences(model, concludes)));
    let given = if facts.is_empty() { String::new() } else { format!(", given that {known}") };
    let mut text = match supposed {
        Some(supposed) => format!("{}{given}. So {news}.", supposition(model, proof, supposed)),
        None if concludes.is_empty() && rules.is_empty() => format!("It cannot be that {known}."),
        None if concludes.is_empty() => {
            let verb =
                ["cannot hold", "cannot both hold", "cannot all hold"][rules.len().min(3) - 1];
            format!("There is no solution: {} {verb}{given}.", named(model, rules))
        }
        None => {
            let argument = way
                .last
                .as_ref()
                .filter(|last| rules[..] == [last.rule])
                .map(argument)
                .unwrap_or_default();
            let so = if facts.is_empty() { "" } else { ", so " };
            format!("By {}{argument}: {known}{so}{news}.", named(model, rules))
        }
    };
    if !further.is_empty() {
        let how = if supposed.is_some() {
            "The same premises also show"
        } else {
            "Trying the cases also shows"
        };
        text += &format!(" {how} that {}.", list(sentences(model, further)));
    }
    if !leaves.is_empty() {
        text += &format!(" Now {}.", list(sentences(model, leaves)));
    }
    text
}

/// Such as `If r3c4 were shaded, then r3c5 is white (by “…”), which breaks “…”`.
fn supposition(model: &Model, Proof { rules, way, .. }: &Proof, supposed: Atom) -> String {
    let mut text = format!("If {}", model.describe(supposed).replacen(" is ", " were ", 1));
    let mut unnamed = rules.clone();
    let kind = |link: &Link| (link.because.as_ref().map(|own| own.rule), link.is_case);
    for links in way.chain.chunk_by(|a, b| kind(a) == kind(b)) {
        let atoms = Vec::from_iter(links.iter().map(|link| link.atom));
        text += &format!(", then {}", list(sentences(model, &atoms)));
        if let (Some(rule), is_case) = kind(&links[0]) {
            unnamed.retain(|&own| own != rule);
            text += &format!(
                " ({} {})",
                if is_case { "or else it breaks" } else { "by" },
                named(model, &[rule])
            );
        }
    }
    let Some(last) = &way.last else {
        return format!("{text}, every way to go on would break one of {}", named(model, rules));
    };
    unnamed.retain(|&rule| rule != last.rule);
    let breaks = if way.chain.is_empty() { "that would break" } else { "which breaks" };
    let with = if unnamed.is_empty() {
        String::new()
    } else {
        format!(", with {}", named(model, &unnamed))
    };
    format!("{text}, {breaks} {}{}{with}", named(model, &[last.rule]), argument(last))
}

fn argument(because: &Because) -> String {
    because.argument.as_ref().map(|own| format!(" ({own})")).unwrap_or_default()
}

fn named(model: &Model, rules: &[u32]) -> String {
    shortened(rules.iter().map(|&rule| format!("“{}”", model.label(rule))).collect())
}

/// What is said of several variables alike is said once, as in `r1c1 and r1c2 are white`.
fn sentences(model: &Model, atoms: &[Atom]) -> Vec<String> {
    let mut groups: Vec<(Vec<String>, String)> = Vec::new();
    for own in atoms.chunk_by(|a, b| a.var().index() == b.var().index()) {
        let (name, sentence) = (model.name(own[0].var()), sentence(model, own));
        let is_predicate = |rest: &&str| {
            [" is ", " = ", " ≠ ", " ≤ ", " ≥ "].iter().any(|verb| rest.starts_with(verb))
                && !rest.contains(name)
        };
        match sentence.strip_prefix(name).filter(is_predicate) {
            None => groups.push((Vec::new(), sentence)),
            Some(rest) => match groups.iter_mut().find(|group| group.1 == rest) {
                Some(group) => group.0.push(name.to_owned()),
                None => groups.push((vec![name.to_owned()], rest.to_owned())),
            },
        }
    }
    let said = |(names, rest): (Vec<String>, String)| match rest
        .strip_prefix(" is ")
        .filter(|_| names.len() > 1)
    {
        Some(rest) => format!("{} are {rest}", list(names)),
        None => list(names) + &rest,
    };
    groups.into_iter().map(said).collect()
}

/// For some `atoms` about one variable.
fn sentence(model: &Model, atoms: &[Atom]) -> String {
    let (var, describe) = (atoms[0].var(), |&atom: &Atom| model.describe(atom));
    let domain = model.domain(var);
    if atoms.len() == 1 || atoms.iter().any(|atom| atom.relation() != Relation::NotEqual) {
        return list(atoms.iter().map(describe).collect());
    }
    let said = if domain.size() <= 2 * atoms.len() as u64 {
        let left = domain.values().filter(|&value| atoms.iter().all(|atom| atom.accepts(value)));
        Vec::from_iter(left.map(|value| model.describe(Atom::equal(var, value))))
    } else {
        atoms.iter().map(describe).collect()
    };
    either(&Vec::from_iter(said.iter().map(String::as_str)))
}

fn shortened(mut items: Vec<String>) -> String {
    if items.len() > MOST_NAMED + 1 {
        let more = items.split_off(MOST_NAMED).len();
        items.push(format!("{more} more"));
    }
    list(items)
}

pub(crate) fn list(mut items: Vec<String>) -> String {
    let Some(last) = items.pop() else { return String::new() };
    let is_plain =
        |item: &String| item.starts_with('“') || !item.contains(" and ") && !item.contains(" or ");
    match items.join(", ") {
        _ if items.is_empty() => last,
        others if items.iter().chain([&last]).all(is_plain) => format!("{others} and {last}"),
        others => format!("{others}, and {last}"),
    }
}
