//! The branchers of one store, and which of them is asked first.

use super::furthest::Furthest;
use super::greedy::Greedy;
use super::weights::Weights;
use super::{Activity, Brancher, BrancherSetup, Branching, Choice};
use crate::domain::{Atom, Domains, Var};
use crate::model::Model;
use crate::propagation::Engine;

/// Who is asked first for a decision. What it leaves open goes to those after it here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::search) enum Guide {
    /// As `Activity`, but agreeing with the branch that went furthest.
    Furthest,
    /// The literals of recent conflicts.
    Activity,
    /// What is cheapest, or can start soonest. It is asked only if it is first.
    Greedy,
    /// The [suggested](crate::Search::suggest) branchers.
    Suggestions,
    /// The branchers and the order that were given, or else the default order.
    #[default]
    Order,
    /// The answer's variables, in order of creation.
    Answer,
    /// The variables in order of creation, smallest value first.
    Input,
}

#[derive(Clone, Default)]
pub(in crate::search) struct Branchers {
    pub suggested: Vec<Box<dyn Brancher>>,
    pub given: Vec<Box<dyn Brancher>>,
    /// A conflict ends a long chain of inferences, and the constraint at its end says little.
    pub blames_chains: bool,
    /// Each variable, once for each of its constraints that has no propagator of its own.
    pub memberships: Vec<Var>,
}

pub(in crate::search) struct Chooser {
    branchers: Branchers,
    /// Over all variables, helpers last. It decides whatever the branchers leave open.
    input_order: Branching,
    answer_order: Branching,
    /// It is made when it is first asked.
    greedy: Option<Box<Greedy>>,
    /// How many random choices have been made.
    draws: u64,
    reads_weights: bool,
    weights: Option<Weights>,
    pub furthest: Furthest,
    /// That of the latest decision.
    guide: Guide,
}

impl Chooser {
    pub fn new(model: &Model, domains: &mut Domains, mut branchers: Branchers) -> Self {
        let mut setup = BrancherSetup { model, domains, reads_weights: false };
        let mut input_order = Branching::on(model.vars().chain(model.helpers()));
        let mut answer_order = Branching::on(model.key().iter().flat_map(|key| key.iter()));
        input_order.setup(&mut setup);
        answer_order.setup(&mut setup);
        let all = branchers.given.iter_mut().chain(&mut branchers.suggested);
        all.for_each(|brancher| brancher.setup(&mut setup));
        Self {
            branchers,
            input_order,
            answer_order,
            greedy: None,
            draws: 0,
            reads_weights: setup.reads_weights,
            weights: None,
            furthest: Furthest::default(),
            guide: Guide::default(),
        }
    }

    /// Forgets conflicts and random choices.
    pub fn start_over(&mut self, engine: &Engine) {
        self.draws = 0;
        match &mut self.weights {
            Some(weights) => weights.reset(),
            None => {
                self.weights =
                    self.reads_weights.then(|| Weights::new(engine, &self.branchers.memberships))
            }
        }
    }

    /// Adds weight to the variables behind a conflict: those `involved`, if it was analysed.
    #[inline]
    pub fn blame(
        &mut self,
        involved: Option<impl Iterator<Item = Var>>,
        engine: &Engine,
        node_start: usize,
    ) {
        match (&mut self.weights, involved) {
            (None, _) => {}
            (Some(weights), Some(vars)) => weights.blame_all(vars),
            (Some(weights), None) if self.branchers.blames_chains => {
                weights.blame_chain(engine, node_start)
            }
            (Some(weights), None) => weights.blame(engine, node_start),
        }
    }

    /// Hears of a failure, in the node that began at this place on the trail.
    #[inline]
    pub fn note_progress(&mut self, engine: &Engine, node_start: usize) {
        if self.guide == Guide::Furthest {
            let (decided, domains) = (engine.reflexes.literals.decided(), &engine.domains);
            self.furthest.hear(decided, domains.vars(), domains.past(node_start));
        }
    }

    /// The value that a decision on `var` is to agree with.
    #[inline]
    fn aim(&self, var: Var, target: Option<&[i64]>) -> Option<i64> {
        match self.guide {
            Guide::Furthest => self.furthest.value(var),
            _ => target.map(|values| values[var.index()]),
        }
    }

    /// The next decision, or `None` at a solution. It agrees with the values of `target` if it can.
    pub fn choose(
        &mut self,
        guide: Guide,
        target: Option<&[i64]>,
        activity: Option<&mut Activity>,
        engine: &mut Engine,
        model: &Model,
    ) -> Option<Atom> {
        self.guide = guide;
        let literals = &engine.reflexes.literals;
        if let Some(activity) = activity.filter(|_| guide <= Guide::Activity)
            && let Some(lit) = activity.most_active(literals)
        {
            let atom = literals.atom(lit);
            let agrees = self.aim(atom.var(), target).is_none_or(|value| atom.accepts(value));
            return Some(if agrees { atom } else { !atom });
        }
        let greedy = (guide == Guide::Greedy)
            .then(|| self.greedy.get_or_insert_with(|| Box::new(Greedy::new(model))));
        if let Some(decision) = greedy.and_then(|greedy| greedy.decide(&engine.domains)) {
            return Some(decision);
        }
        let decision = self.ask_branchers(guide, &mut engine.domains, model)?;
        let aimed =
            self.aim(decision.var(), target).map(|value| Atom::equal(decision.var(), value));
        Some(aimed.filter(|&atom| !engine.domains.is_false(atom)).unwrap_or(decision))
    }

    #[inline]
    fn ask_branchers(
        &mut self,
        guide: Guide,
        domains: &mut Domains,
        model: &Model,
    ) -> Option<Atom> {
        let mut choice = Choice { domains, weights: self.weights.as_ref(), draws: &mut self.draws };
        let Branchers { suggested, given, .. } = &mut self.branchers;
        let suggested = suggested.iter_mut().filter(|_| guide <= Guide::Suggestions);
        let mut branchers = suggested.chain(given.iter_mut().filter(|_| guide <= Guide::Order));
        let Some(decision) = branchers.find_map(|brancher| brancher.decide(&mut choice)) else {
            let answer = (guide == Guide::Answer).then(|| self.answer_order.decide(&mut choice));
            return answer.flatten().or_else(|| self.input_order.decide(&mut choice));
        };
        assert!(model.owns(decision.var()), "a brancher chose a variable of another model");
        assert!(
            !choice.is_true(decision) && !choice.is_false(decision),
            "a brancher chose {}, which is settled already",
            model.describe(decision)
        );
        Some(decision)
    }
}
