//! The steps of an explanation as a page, on the same board as a trace's.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use super::assets;
use super::model::PageModel;
use crate::explain::Step;
use crate::printable::printable;
use crate::trace::Header;
use crate::{Atom, Model};

/// A variable's index, a relation, and a value in digits.
type PageAtom = (usize, String, String);

#[derive(Serialize)]
struct Data {
    model: PageModel,
    given: Vec<PageAtom>,
    steps: Vec<PageStep>,
}

#[derive(Serialize)]
struct PageStep {
    text: String,
    rules: Vec<usize>,
    facts: Vec<PageAtom>,
    concludes: Vec<PageAtom>,
    leaves: Vec<PageAtom>,
    supposed: Vec<PageAtom>,
}

/// Writes a page that works offline, to go through `steps` on the model's board with the premises of each lit. They
/// begin with the model's [givens](Model::given) and `given` known. `out` needs no buffer.
///
/// # Errors
/// If writing fails.
pub fn write_explanation(
    model: &Model,
    given: &[Atom],
    steps: &[Step],
    mut out: impl Write,
) -> io::Result<()> {
    write(model, given, steps, &mut out)
}

fn write(model: &Model, given: &[Atom], steps: &[Step], out: &mut dyn Write) -> io::Result<()> {
    let atoms =
        |atoms: &[Atom]| {
            Vec::from_iter(atoms.iter().map(|own| {
                (own.var().index(), own.relation().to_string(), own.value().to_string())
            }))
        };
    let step = |step: &Step| {
        let [facts, concludes, leaves, supposed] =
            [&step.facts, &step.concludes, &step.leaves, &step.supposed].map(|own| atoms(own));
        let rules = step.rules.iter().map(|rule| rule.index()).collect();
        PageStep { text: printable(&step.to_string()), rules, facts, concludes, leaves, supposed }
    };
    let mut header = Header::of(model);
    header.picture.layers.clear();
    header
        .variables
        .iter_mut()
        .zip(model.all_vars())
        .for_each(|(info, &var)| info.is_helper = !model.is_asked(var));
    let data = Data {
        model: PageModel::new(&header),
        given: atoms(&[model.givens(), given].concat()),
        steps: steps.iter().map(step).collect(),
    };
    let mut out = BufWriter::new(out);
    assets::write_explanation(&data, &mut out)?;
    out.flush()
}
