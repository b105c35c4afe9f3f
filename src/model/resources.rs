//! The tasks of a model, and what they share, as its normal form shows them.

use super::{Form, Global, Model};
use crate::domain::{Atom, Var};

/// A task as one resource sees it.
#[derive(Clone, Copy)]
pub(crate) struct Use {
    pub start: Var,
    pub duration: Var,
    /// Without one it takes all that there is.
    pub demand: Option<Var>,
    pub presence: Option<Atom>,
}

pub(crate) enum Resource {
    /// Tasks, and the capacity unless that is one task at a time.
    Shared(Vec<Use>, Option<Var>),
    /// The x, y, width and height of rectangles.
    Plane(Vec<[Var; 4]>),
}

impl Model {
    pub(crate) fn resources(&self) -> impl Iterator<Item = Resource> {
        self.constraints().iter().filter_map(|posted| {
            let Form::Global(own) = posted.required()? else { return None };
            let tasks = |width: usize| {
                Vec::from_iter(own.vars.chunks_exact(width).enumerate().map(|(place, task)| Use {
                    start: task[0],
                    duration: task[1],
                    demand: task.get(2).copied(),
                    presence: own.flags.get(place).copied(),
                }))
            };
            Some(match own.global {
                Global::Disjunctive => Resource::Shared(tasks(2), None),
                Global::Cumulative => Resource::Shared(tasks(3), own.vars.last().copied()),
                // Unlike the rule that casts it, a shadow is never decomposed.
                Global::Shadow { axis: 0 } => Resource::Plane(own.vars.as_chunks().0.to_vec()),
                _ => return None,
            })
        })
    }

    /// Lets a search keep the order of tasks, if there are any.
    pub(crate) fn count_detours(&mut self) {
        if self.resources().next().is_some() {
            let parts = self.parts_mut();
            parts.detour_counter = Some(parts.declare_spare("(the number of the neighbourhood)"));
        }
    }

    pub(crate) fn detour_counter(&self) -> Option<Var> {
        self.parts.detour_counter
    }
}

impl Resource {
    /// Its starts and durations, or places and sizes.
    pub fn times(&self) -> Vec<Var> {
        match self {
            Self::Shared(tasks, _) => {
                tasks.iter().flat_map(|own| [own.start, own.duration]).collect()
            }
            Self::Plane(rectangles) => rectangles.as_flattened().to_vec(),
        }
    }
}
