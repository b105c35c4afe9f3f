//! The packed form for every size and processor.
//!
//! There is one *plane* for each value, with a *lane* for each rule and a bit, a *slot*, for each
//! position in that rule's scope. A variable has a slot in each of its rules. Placing a value is then
//! a few and-nots with precomputed planes, and one sweep over the planes finds the naked and hidden
//! singles of every rule at once.

mod choose;
mod lanes;
mod layout;
mod plane;
mod propagate;
mod state;

pub(super) use lanes::Lanes;

use self::lanes::Size;
use self::state::State;
use super::vector::Cpu;
use super::{Network, Packed};

pub(super) fn pack<C: Cpu>(cpu: C, network: &Network) -> Box<dyn Packed> {
    macro_rules! state {
        ($vector:ty, $size:expr) => {
            Box::new(State::<$vector, { $size.values() }, { $size.bytes() }>::new(cpu, network))
        };
    }
    match network.lanes.size {
        Size::Small => state!(C::Narrow, Size::Small),
        Size::Medium => state!(C::Narrow, Size::Medium),
        Size::Large => state!(C::Wide, Size::Large),
        Size::Largest => state!(C::Wide, Size::Largest),
    }
}
