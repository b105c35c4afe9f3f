//! The chosen nodes are [connected](Connected), and there are as many as a variable says.
//!
//! A node is out if the way to it has more nodes than the region can still take. It is in if there would be
//! too little room without it.

use std::collections::VecDeque;

use super::connected::{KINDS, NEEDED, hint};
use super::topology::{Link, Topology};
use super::{Connected, Selection};
use crate::domain::{Atom, Conflict, Domains, Past, Var};
use crate::propagation::{Constraint, Inference, Reason, Setup, Wake};

/// The kinds of hint, after those of [`Connected`].
const AT_LEAST: u32 = 4;
const AT_MOST: u32 = 5;
const TOO_FAR: u32 = 6;

/// The fewest nodes that are not yet members on a path from some node to each other, ends included.
#[derive(Clone)]
struct Distances {
    to: Vec<u32>,
    reached: Vec<usize>,
    queue: VecDeque<usize>,
}

impl Distances {
    fn new(topology: &Topology) -> Self {
        Self {
            to: vec![u32::MAX; topology.node_count()],
            reached: Vec::new(),
            queue: VecDeque::new(),
        }
    }

    /// Measures from `start`, as far as `limit`.
    fn measure(
        &mut self,
        topology: &Topology,
        (start, limit): (usize, u32),
        cost: impl Fn(usize) -> u32,
        usable: impl Fn(Link) -> bool,
    ) {
        self.reached.drain(..).for_each(|node| self.to[node] = u32::MAX);
        self.to[start] = cost(start);
        self.reached.push(start);
        self.queue.push_back(start);
        while let Some(node) = self.queue.pop_front() {
            for &link in topology.links(node) {
                let next = link.node();
                if self.to[next] == u32::MAX && usable(link) && self.to[node] + cost(next) <= limit
                {
                    self.to[next] = self.to[node] + cost(next);
                    self.reached.push(next);
                    if cost(next) == 0 {
                        self.queue.push_front(next)
                    } else {
                        self.queue.push_back(next)
                    }
                }
            }
        }
    }
}

#[derive(Clone)]
pub(crate) struct SizedRegion {
    connected: Connected,
    size: Var,
    distances: Distances,
    /// Scratch: for each node, how many others hang on it.
    burdens: Vec<u32>,
}

impl SizedRegion {
    pub fn new(chosen: Selection, size: Var) -> Self {
        let (distances, burdens) =
            (Distances::new(&chosen.topology), vec![0; chosen.topology.node_count()]);
        Self { connected: Connected::new(chosen, false), size, distances, burdens }
    }

    fn keep_connected(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.connected.narrow(domains)
    }

    fn count(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let (members, room) = (self.connected.survey.members, self.connected.survey.live(domains));
        domains.hint(AT_LEAST).set_min(self.size, members.into())?;
        domains.hint(AT_MOST).set_max(self.size, room as i64)
    }

    fn keep_near(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Connected { chosen, survey, .. } = &self.connected;
        let spare =
            (domains.max(self.size) - i64::from(survey.members)).min(u32::MAX.into()) as u32;
        if spare as usize + survey.members as usize >= survey.reached.len() {
            return Ok(());
        }
        let cost = |node| u32::from(!chosen.is_in(node, domains));
        let usable = |link: Link| {
            !chosen.is_out(link.node(), domains) && chosen.may_have_edge(link, domains)
        };
        self.distances.measure(&chosen.topology, (survey.reached[0], spare), cost, usable);
        for &node in survey.reached.iter().filter(|&&node| self.distances.to[node] == u32::MAX) {
            domains.hint(hint(TOO_FAR, node)).impose(!chosen.atom(node))?;
        }
        Ok(())
    }

    fn keep_room(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Connected { chosen, survey, .. } = &self.connected;
        survey.reached.iter().for_each(|&node| self.burdens[node] = 0);
        for visit in survey.hanging.iter().map(|&node| survey.visit(node)) {
            self.burdens[visit.parent as usize] += visit.nodes;
        }
        let spare = survey.reached.len() as i64 - domains.min(self.size);
        for &node in survey.reached.iter().filter(|&&node| i64::from(self.burdens[node]) >= spare) {
            domains.hint(hint(NEEDED, node)).impose(chosen.atom(node))?;
        }
        Ok(())
    }

    /// How many nodes there was room for, without one that is `supposed` out, and why.
    fn room(&self, supposed: Option<usize>, past: Past<'_>) -> (usize, Reason) {
        let chosen = &self.connected.chosen;
        let moment =
            supposed.into_iter().fold(chosen.at(past), |moment, node| moment.without(node));
        let Some(member) = moment.oldest(past, |_| true) else {
            let nodes = 0..chosen.topology.node_count();
            let out: Vec<usize> = nodes.clone().filter(|&node| moment.is_out[node]).collect();
            return (nodes.len() - out.len(), chosen.reason([], out, supposed));
        };
        let inside = moment.reach(member);
        (inside.nodes.len(), chosen.reason([member], moment.wall(&inside), supposed))
    }

    /// Why `node` is too far from a member, if only the `known` members count as such. A wall matters only
    /// if it stands in a path that is short enough.
    fn too_far(&self, node: usize, known: &[usize], past: Past<'_>) -> Option<Reason> {
        let (chosen, most) = (&self.connected.chosen, past.max(self.size));
        let (topology, mut costs) = (&*chosen.topology, vec![1; chosen.topology.node_count()]);
        known.iter().for_each(|&member| costs[member] = 0);
        let spare = (most - known.len() as i64).clamp(0, costs.len() as i64) as u32;
        let obstacle = |link: Link| {
            let mut items = chosen.item_of(link.edge()).into_iter().chain([link.node()]);
            items.find(|&item| past.is_false(chosen.atom(item)))
        };
        let [mut near, mut onward] = [(); 2].map(|()| Distances::new(topology));
        near.measure(topology, (node, spare), |node| costs[node], |link| obstacle(link).is_none());
        let &member = known.iter().find(|&&member| near.to[member] > spare)?;
        onward.measure(topology, (member, spare), |node| costs[node], |_| true);
        let wall = near.reached.iter().flat_map(|&from| {
            let (so_far, onward) = (near.to[from], &onward);
            let is_short =
                move |link: &&Link| so_far.saturating_add(onward.to[link.node()]) <= spare;
            topology.links(from).iter().filter(is_short).filter_map(|&link| obstacle(link))
        });
        let mut reason = chosen.reason(known.iter().copied(), wall, None);
        reason.push(Atom::at_most(self.size, most));
        Some(reason)
    }
}

impl Constraint for SizedRegion {
    fn scope(&self) -> Vec<Var> {
        [self.connected.scope(), vec![self.size]].concat()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let moment = self.connected.chosen.given(values);
        moment.is_connected() && values.last() == Some(&(moment.members.len() as i64))
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        self.connected.setup(setup);
        setup.wake([self.size], Wake::Bounds);
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        // Each step needs a survey that is up to date, so a change starts them all again.
        loop {
            let changes = domains.trail().len();
            for step in [Self::keep_connected, Self::count, Self::keep_near, Self::keep_room] {
                if domains.trail().len() == changes {
                    step(self, domains)?;
                }
            }
            if domains.trail().len() == changes {
                domains.at_fixpoint();
                return Ok(());
            }
        }
    }

    fn argument(&self, inference: &Inference<'_>) -> Option<&'static str> {
        let subject = (inference.hint() / KINDS) as usize;
        Some(match inference.hint() % KINDS {
            AT_LEAST => "it is this large already",
            AT_MOST => "there is room for no more",
            TOO_FAR => "it is too far away to reach",
            NEEDED if self.connected.parted(subject, inference.past()).is_none() => {
                "there would be too little room without it"
            }
            _ => return self.connected.argument(inference),
        })
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (past, chosen) = (inference.past(), &self.connected.chosen);
        let subject = (inference.hint() / KINDS) as usize;
        match inference.hint() % KINDS {
            AT_LEAST => chosen.reason(chosen.at(past).members, [], None),
            AT_MOST => self.room(None, past).1,
            TOO_FAR => {
                let (moment, most) = (chosen.at(past), past.max(self.size));
                // A variable behind two arguments may have overfilled the region since it was measured.
                if moment.members.len() as i64 > most {
                    let mut reason = chosen.reason(moment.members, [], None);
                    reason.push(Atom::at_most(self.size, most));
                    return reason;
                }
                let oldest = moment.oldest(past, |member| member != subject);
                let alone = oldest.and_then(|member| self.too_far(subject, &[member], past));
                alone
                    .or_else(|| self.too_far(subject, &moment.members, past))
                    .expect("it is too far")
            }
            NEEDED => self.connected.parted(subject, past).unwrap_or_else(|| {
                let (room, mut reason) = self.room(Some(subject), past);
                reason.push(Atom::at_least(self.size, room as i64 + 1));
                reason
            }),
            _ => self.connected.explain(inference),
        }
    }
}
