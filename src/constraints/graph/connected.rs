//! The cells of a grid that have a given value, its members, are connected.
//!
//! One depth-first search from a member, through the cells that may be members, finds those that it
//! cannot reach and those that alone join two members. That leaves every value with a support.

use std::sync::Arc;

use super::Lattice;
use super::blocks::Blocks;
use crate::domain::{Atom, Conflict, Domains, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup};

#[derive(Clone)]
pub(crate) struct Connected {
    lattice: Arc<Lattice>,
    cells: Arc<[Var]>,
    /// The value of a member: 0 or 1.
    member: i64,
    blocks: Blocks,
    /// Whether each cell's subtree holds a member.
    leads_to_member: Vec<bool>,
}

impl Connected {
    pub fn new(lattice: Arc<Lattice>, cells: &[Var], value: bool) -> Self {
        let (blocks, leads_to_member) = Default::default();
        Self { lattice, cells: cells.into(), member: value.into(), blocks, leads_to_member }
    }

    /// Given each cell's value if it has one: two members with no way between them, and all that
    /// the first can reach.
    fn split(&self, value: impl Fn(usize) -> Option<i64>) -> Option<([usize; 2], Blocks)> {
        let mut members = (0..self.cells.len()).filter(|&cell| value(cell) == Some(self.member));
        let root = members.next()?;
        let mut blocks = Blocks::default();
        blocks.clear(&self.lattice);
        blocks.explore(&self.lattice, root, |link| value(link.node) != Some(1 - self.member));
        Some(([root, members.find(|&cell| !blocks.is_reached(cell))?], blocks))
    }
}

impl Constraint for Connected {
    fn scope(&self) -> Vec<Var> {
        self.cells.to_vec()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.split(|cell| Some(values[cell])).is_none()
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.priority(Priority::Low).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { lattice, cells, member, blocks, leads_to_member } = self;
        leads_to_member.clear();
        leads_to_member.extend(cells.iter().map(|&var| domains.value(var) == Some(*member)));
        let Some(root) = leads_to_member.iter().position(|&is_member| is_member) else {
            return Ok(());
        };
        blocks.clear(lattice);
        blocks.explore(lattice, root, |link| domains.contains(cells[link.node], *member));
        for cell in (0..cells.len()).filter(|&cell| !blocks.is_reached(cell)) {
            domains.hint(cell as u32).fix(cells[cell], 1 - *member)?;
        }
        for &cell in blocks.discovered().iter().rev() {
            if leads_to_member[cell] {
                let parent = blocks.parent(cell);
                leads_to_member[parent] = true;
                if blocks.hangs_on_parent(cell) {
                    domains.hint(parent as u32).fix(cells[parent], *member)?;
                }
            }
        }
        domains.at_fixpoint();
        Ok(())
    }

    /// With its other value, the hinted cell would leave two members with a wall between them.
    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let subject = inference.hint() as usize;
        let supposed = 1 - inference.atom().expect("it fails only by fixing").value();
        let known = |cell: usize| inference.past().value(self.cells[cell]);
        let value = |cell| if cell == subject { Some(supposed) } else { known(cell) };
        let (members, blocks) = self.split(value).expect("the other value splits the members");
        let links = blocks.discovered().iter().flat_map(|&cell| self.lattice.links(cell));
        let wall = links.map(|link| link.node).filter(|&cell| !blocks.is_reached(cell));
        let named = members.into_iter().chain(wall).filter(|&cell| cell != subject);
        named.filter_map(|cell| Some(Atom::equal(self.cells[cell], known(cell)?))).collect()
    }
}
