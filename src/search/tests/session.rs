//! Random queries on one search, each checked against brute force.

use std::collections::BTreeSet;
use std::time::Duration;

use super::models::{Sample, Values, accept, holds};
use crate::*;

/// Sets up a search in the same way each time.
pub type Setting<'a> = &'a dyn Fn() -> Search;

pub struct Session<'a> {
    sample: &'a mut Sample,
    setting: Setting<'a>,
    search: Search,
    /// The variables that tell solutions apart.
    answer: Vec<Var>,
    /// The part that it searches, and how many there are.
    part: (u32, u32),
    assumed: Vec<Atom>,
    /// The answers of its part, once they have been needed.
    expected: Option<BTreeSet<Values>>,
    /// The answers that it has listed since it last began to.
    listed: BTreeSet<Values>,
}

impl<'a> Session<'a> {
    pub fn new(sample: &'a mut Sample, answer: Vec<Var>, setting: Setting<'a>) -> Self {
        let parts = *sample.random.pick(&[1, 1, 2, 3]);
        let (part, mut search) = ((sample.number(1..=parts) as u32, parts as u32), setting());
        search.part(part.0, part.1).threads(*sample.random.pick(&[1, 1, 1, 1, 1, 2, 3]));
        let (assumed, listed) = Default::default();
        Self { sample, setting, search, answer, part, assumed, expected: None, listed }
    }

    pub fn ask(&mut self) {
        if self.search.walk.question().pass != Pass::Solutions {
            self.listed.clear();
        }
        match self.sample.random.below(16) {
            0 | 1 => self.list(2),
            2 | 3 => self.list(usize::MAX),
            4 => self.step(),
            5 => self.count(),
            6 => self.first(),
            7 | 8 => self.unique(),
            9 => self.smallest(),
            10 => self.common(),
            11 => self.conflict(),
            12 | 13 => self.optimise(),
            _ => self.assume(),
        }
    }

    /// Asks under limits, and goes on after each. Now and then it gives up.
    fn resumed<T>(&mut self, mut ask: impl FnMut(&mut Search) -> Result<T, Limit>) -> Option<T> {
        let (search, random) = (&mut self.search, &mut self.sample.random);
        for _ in 0..*random.pick(&[0, 0, 3, 40]) {
            let (stats, cancelled) = (search.stats(), CancelToken::new());
            cancelled.cancel();
            match random.below(8) {
                0 => search.cancel_on(cancelled),
                1 => search.time_limit(Duration::from_micros(random.below(30))),
                2 => search.solution_limit(stats.solutions + 1),
                _ => search.node_limit(stats.nodes + 1 + random.below(6)),
            };
            let outcome = ask(search);
            search.cancel_on(None).time_limit(None).solution_limit(None).node_limit(None);
            if outcome.is_ok() || random.one_in(50) {
                return outcome.ok();
            }
        }
        Some(ask(search).expect("it has no limit"))
    }

    fn solutions(&self) -> Vec<Values> {
        self.sample.such_that(&self.assumed)
    }

    fn project(&self, values: &Values) -> Values {
        self.answer.iter().map(|var| values[var.index()]).collect()
    }

    /// The answer of `solution`, which must be one.
    fn checked(&self, solution: &Solution) -> Values {
        let values = solution.values(&self.sample.vars);
        assert!(self.sample.solutions.binary_search(&values).is_ok(), "{values:?} is no solution");
        assert!(accept(&self.assumed, &values), "{values:?} breaks an assumption");
        self.project(&values)
    }

    fn fresh(&self, part: u32) -> Search {
        let mut search = (self.setting)();
        search.part(part, self.part.1).assume(self.assumed.clone());
        search
    }

    /// Brute force cannot say which answers are in a part, but that the parts have each once.
    fn expected(&mut self) -> &BTreeSet<Values> {
        if self.expected.is_none() {
            let all: BTreeSet<_> = self.solutions().iter().map(|own| self.project(own)).collect();
            let list = |part| -> Vec<Values> {
                self.fresh(part).solutions().map(|found| self.checked(&found.unwrap())).collect()
            };
            let parts: Vec<_> = (1..=self.part.1).map(list).collect();
            let mut together = parts.concat();
            together.sort();
            assert!(together.windows(2).all(|two| two[0] != two[1]), "a solution is repeated");
            assert!(together.iter().eq(&all), "a solution is lost");
            self.expected = Some(parts[self.part.0 as usize - 1].iter().cloned().collect());
        }
        self.expected.as_ref().unwrap()
    }

    fn check_in_part(&mut self, solution: &Solution) -> Values {
        let answer = self.checked(solution);
        assert!(self.expected().contains(&answer), "{answer:?} is in another part");
        answer
    }

    fn note(&mut self, solution: &Solution) {
        let answer = self.check_in_part(solution);
        assert!(self.listed.insert(answer), "a solution is repeated");
    }

    fn check_count(&mut self, count: u64) {
        assert_eq!(count, self.expected().len() as u64, "the count is wrong");
    }

    fn list(&mut self, most: usize) {
        for _ in 0..most {
            match self.resumed(Search::next_solution) {
                Some(Some(solution)) => self.note(&solution),
                Some(None) => return self.check_count(self.search.stats().solutions),
                None => return,
            }
        }
    }

    fn step(&mut self) {
        for _ in 0..self.sample.number(1..=20) {
            match self.search.step().unwrap() {
                Step::Solved(solution) => self.note(&solution),
                Step::Finished => return self.check_count(self.search.stats().solutions),
                Step::Open | Step::Failed => {}
            }
        }
    }

    fn count(&mut self) {
        self.resumed(Search::count).into_iter().for_each(|count| self.check_count(count));
    }

    fn first(&mut self) {
        match self.resumed(Search::first) {
            Some(Some(solution)) => _ = self.check_in_part(&solution),
            Some(None) => self.check_count(0),
            None => {}
        }
    }

    fn unique(&mut self) {
        let verdict = self.resumed(|search| match search.unique() {
            Err(NotUnique::Stopped(limit)) => Err(limit),
            verdict => Ok(verdict),
        });
        match verdict {
            Some(Ok(only)) => {
                self.check_in_part(&only);
                self.check_count(1);
            }
            Some(Err(NotUnique::Several(a, b))) => {
                assert!(self.check_in_part(&a) != self.check_in_part(&b), "it is Several(x, x)");
            }
            Some(Err(_)) => self.check_count(0),
            None => {}
        }
    }

    fn smallest(&mut self) {
        if let Some(smallest) = self.resumed(Search::smallest) {
            let smallest = smallest.map(|found| found.values(&self.sample.vars));
            assert_eq!(smallest.as_ref(), self.solutions().first(), "the smallest is wrong");
        }
    }

    fn common(&mut self) {
        let solutions = self.solutions();
        let shared = solutions.first().map(|first| {
            let atoms = self.answer.iter().map(|&var| Atom::equal(var, first[var.index()]));
            atoms.filter(|&atom| solutions.iter().all(|values| accept(&[atom], values))).collect()
        });
        if let Some(common) = self.resumed(Search::common) {
            assert_eq!(common, shared, "the backbone is wrong");
        }
    }

    fn conflict(&mut self) {
        let lists_assumptions = self.sample.random.one_in(2);
        let found = match lists_assumptions {
            true => self.resumed(|search| {
                Ok(search.contradiction()?.map(|own| (own.rules, own.assumptions)))
            }),
            false => self
                .resumed(|search| Ok(search.conflicting_rules()?.map(|rules| (rules, Vec::new())))),
        };
        let Some(found) = found else { return };
        assert_eq!(found.is_some(), self.solutions().is_empty(), "the conflict is wrong");
        let Some((rules, assumptions)) = found else { return };
        let rules = rules.iter().map(|label| self.sample.rules[label.index()].clone());
        let culprits = Vec::from_iter(rules.chain(assumptions.into_iter().map(Rule::from)));
        let mut is_needed = vec![false; culprits.len()];
        for values in self
            .sample
            .assignments
            .iter()
            .filter(|own| lists_assumptions || accept(&self.assumed, own))
        {
            let mut broken = (0..culprits.len()).filter(|&at| !holds(&culprits[at], values));
            let first = broken.next().expect("the conflict has a solution");
            is_needed[first] = is_needed[first] || broken.next().is_none();
        }
        assert!(!is_needed.contains(&false), "the conflict has a spare rule");
    }

    fn optimise(&mut self) {
        let mut cost = self.sample.sum() + self.sample.sum();
        if self.sample.random.one_in(4) {
            cost += 6 / self.sample.sum();
        }
        let cost_of = |values: &Values| Some(cost.evaluate(&|var| values[var.index()])? as i64);
        let least = self.solutions().iter().filter_map(cost_of).min();
        let others = (1..=self.part.1).filter(|&part| part != self.part.0);
        let others = others.filter_map(|part| self.fresh(part).minimise(&cost).best().unwrap());
        let elsewhere = others.filter_map(|best| best.evaluate(&cost)).min();

        let (is_whole, known) = (self.part.1 == 1, self.sample.atom());
        let random = &mut self.sample.random;
        let sign = *random.pick(&[1, -1]);
        let mut optimisation = match sign {
            1 => self.search.minimise(&cost),
            _ => self.search.maximise(-&cost),
        };
        optimisation.starting_from(random.one_in(4).then_some(known));
        let (stride, gives_up) = (*random.pick(&[3, 20, 1 << 40]), random.one_in(8));
        let best = (1..).find_map(|round| {
            let best = optimisation.node_limit(stride * round).best().ok();
            let bound = sign * optimisation.bound();
            assert!(!is_whole || least.is_none_or(|least| bound <= least), "the bound is wrong");
            (best.is_some() || gives_up).then_some(best)
        });
        self.search.node_limit(None);
        if let Some(best) = best.unwrap() {
            best.iter().for_each(|best| _ = self.checked(best));
            let own = best.map(|best| best.evaluate(&cost).expect("it has a cost"));
            assert_eq!(own.into_iter().chain(elsewhere).min(), least, "the optimum is wrong");
        }
    }

    fn assume(&mut self) {
        if self.sample.random.one_in(2) {
            self.search.reset();
            self.assumed.clear();
        }
        let atom = self.sample.atom();
        self.search.assume([atom]);
        self.assumed.push(atom);
        (self.expected, self.listed) = Default::default();
    }
}
