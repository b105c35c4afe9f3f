//! `backtrail solve --explain`

use std::io;

use super::solver::Solver;
use crate::cli::exit::Exit;
use crate::cli::message;
use crate::cli::steps::{self, Page};
use crate::flatzinc::Problem;

impl Solver {
    pub(super) fn explain(&self, problem: &Problem) -> io::Result<Exit> {
        let model = problem.of_outputs().map_err(io::Error::other)?;
        if !self.console().begin_files() {
            return Ok(Exit::Success);
        }
        let mut page = Page::create(self.command.study.html.as_deref(), &self.command.files)?;
        if problem.maximises().is_some() {
            message::print("the objective is left aside: each step holds in every solution");
        }
        let (mut explanation, mut is_refuted, mut has_ended) = (model.explain(), false, true);
        for (number, step) in (1..).zip(explanation.cancel_on(self.cancel.clone())) {
            has_ended = step.is_ok();
            let Some(step) = step
                .ok()
                .filter(|own| self.console().solution(steps::line(number, own) + "\n", false))
            else {
                break;
            };
            is_refuted = step.is_conflict();
            page.iter_mut().for_each(|page| page.steps.push(step.clone()));
        }
        if has_ended && !is_refuted && !explanation.is_complete() {
            message::print("multiple solutions; nothing more is forced");
        }
        self.console().has_explained = has_ended;
        let exit = self.console().close(None, "").unwrap_or_default();
        page.map_or(Ok(()), |page| page.finish(&model, &[])).map(|()| exit)
    }
}
