//! Takes out the variables that flattening made only to name an atom or another variable.
//!
//! Solutions stay the same as far as the output, the search annotation and the objective can see.

mod aliases;
mod bounds;
mod cycles;
mod truths;

pub(super) use aliases::Aliases;
pub(super) use truths::Truths;

use super::program::{Condition, Program, var_at};

/// How to read the variables that are gone.
pub(super) struct Presolved {
    pub aliases: Aliases,
    pub truths: Truths,
}

/// Afterwards, only globals and the solve item name aliases. Any statement may name a truth.
pub(super) fn presolve(program: &mut Program<'_>) -> Presolved {
    let mut aliases = Aliases::new(pinned(program));
    let Program { variables, statements, .. } = program;
    statements.retain_mut(|statement| !aliases.absorb(statement, variables));
    statements.iter_mut().for_each(|statement| aliases.rewrite(statement, variables));
    // This leaves every way to a root short.
    (0..variables.len()).for_each(|index| _ = aliases.view(var_at(index)));
    bounds::Bounds::infer(program, &mut aliases);
    cycles::refute_cycles(program, &mut aliases);
    let truths = Truths::find(program, &aliases);
    Presolved { aliases, truths }
}

/// For each variable, whether something needs it to be a variable of the model.
fn pinned(program: &mut Program<'_>) -> Vec<bool> {
    let mut is_pinned = vec![false; program.variables.len()];
    let arguments = program.statements.iter().flat_map(|statement| match &statement.condition {
        Condition::Global(global) => &global.args[global.shiftable..],
        _ => &[],
    });
    let shown = program.outputs.iter().flat_map(|output| &output.vars);
    let shown = shown.chain(program.drawings.iter().flat_map(|drawing| &drawing.vars));
    let searched = program.advice.vars().map(|var| &*var);
    for var in arguments.chain(shown).chain(searched).copied().chain(program.goal.objective()) {
        is_pinned[var.index()] = true;
    }
    is_pinned
}
