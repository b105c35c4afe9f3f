//! The chosen nodes are joined by the chosen edges between them.
//!
//! One [survey](Survey) finds the nodes that no member can reach, and the nodes and edges that alone join two
//! members. A reason is a member on either side, and a smallest wall between them.

use super::Selection;
use super::selection::Moment;
use super::survey::Survey;
use crate::domain::{Conflict, Domains, Past, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup};

/// A hint is this many times an item or an end of an edge, and one of the kinds.
pub(super) const KINDS: u32 = 8;
/// The node cannot reach a member.
const CUT_OFF: u32 = 0;
/// Without the item, the members would be parted.
pub(super) const NEEDED: u32 = 1;
/// This end of the edge lies beyond the other, which a loop could not pass twice.
const BEYOND: u32 = 2;
/// Members lie on both sides of the node.
const PINCHED: u32 = 3;

pub(super) fn hint(kind: u32, subject: usize) -> u32 {
    subject as u32 * KINDS + kind
}

#[derive(Clone)]
pub(crate) struct Connected {
    pub(super) chosen: Selection,
    /// They stay joined without any one node, as those of a loop do.
    is_doubly: bool,
    pub(super) survey: Survey,
}

impl Connected {
    pub fn new(chosen: Selection, is_doubly: bool) -> Self {
        Self { chosen, is_doubly, survey: Survey::default() }
    }

    /// Leaves its survey as it was before any change.
    pub(super) fn narrow(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { chosen, survey, is_doubly } = self;
        survey.take(chosen, domains);
        // A conflict is best found before the changes that it would undo.
        let stranded = survey.cut_off(domains).find(|&node| survey.visit(node).members > 0);
        for node in stranded.into_iter().chain(survey.cut_off(domains)) {
            domains.hint(hint(CUT_OFF, node)).impose(!chosen.atom(node))?;
        }
        for &node in &survey.hanging {
            let visit = survey.visit(node);
            let (parent, edge) = (visit.parent as usize, visit.edge as usize);
            let has_others =
                survey.members > visit.members + u32::from(chosen.is_in(parent, domains));
            match (visit.members > 0, *is_doubly && has_others) {
                (true, true) => return domains.hint(hint(PINCHED, parent)).fail(),
                (false, true) => {
                    let end = 2 * edge + usize::from(chosen.topology.ends(edge)[1] == node);
                    domains.hint(hint(BEYOND, end)).impose(!chosen.atom(node))?;
                }
                (true, false) => {
                    let bridge = chosen.item_of(edge).filter(|_| survey.hangs_on_an_edge(node));
                    for item in [parent].into_iter().chain(bridge) {
                        domains.hint(hint(NEEDED, item)).impose(chosen.atom(item))?;
                    }
                }
                (false, false) => {}
            }
        }
        Ok(())
    }

    /// Why `node` cannot be joined to some member at that `moment`, if it cannot.
    fn stranded(moment: Moment<'_>, node: usize, past: Past<'_>) -> Option<(usize, Vec<usize>)> {
        let inside = moment.reach(node);
        let member = moment.oldest(past, |member| !inside.has(member))?;
        Some((member, moment.cut(&inside, member)))
    }

    /// Why the members would be parted without `item`, if they would.
    pub(super) fn parted(&self, item: usize, past: Past<'_>) -> Option<Reason> {
        let moment = self.chosen.at(past).without(item);
        let first = moment.oldest(past, |_| true)?;
        let side = moment.reach(first);
        let second = moment.oldest(past, |member| !side.has(member))?;
        // The wall is drawn round the smaller side, where the trouble is more likely to be.
        let other = moment.reach(second);
        let cut = match other.nodes.len() < side.nodes.len() {
            true => moment.cut(&other, first),
            false => moment.cut(&side, second),
        };
        Some(self.chosen.reason([first, second], cut, Some(item)))
    }
}

impl Constraint for Connected {
    fn scope(&self) -> Vec<Var> {
        self.chosen.scope()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let moment = self.chosen.given(values);
        moment.is_connected() && !(self.is_doubly && moment.has_cut_node())
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        self.chosen.setup(setup);
        self.survey = Survey::new(self.chosen.topology.node_count(), setup);
        setup.priority(Priority::Low).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.narrow(domains)?;
        if !self.is_doubly {
            domains.at_fixpoint();
        }
        Ok(())
    }

    fn argument(&self, inference: &Inference<'_>) -> Option<&'static str> {
        Some(match (inference.hint() % KINDS, self.is_doubly) {
            (CUT_OFF, false) => "it would be cut off from the rest",
            (CUT_OFF, true) => "the line would be cut off",
            (BEYOND | PINCHED, _) => "the line would have to pass one place twice",
            _ => "it is the only way to join two parts",
        })
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (past, subject) = (inference.past(), (inference.hint() / KINDS) as usize);
        let (node, gate) = match inference.hint() % KINDS {
            CUT_OFF => (subject, None),
            BEYOND => {
                let ends = self.chosen.topology.ends(subject / 2);
                (ends[subject % 2], Some(ends[1 - subject % 2]))
            }
            _ => return self.parted(subject, past).expect("it parts two members"),
        };
        let moment = gate.into_iter().fold(self.chosen.at(past), Moment::without);
        let (member, cut) = Self::stranded(moment, node, past).expect("a member is out of reach");
        self.chosen.reason([member], cut, gate)
    }
}
