//! Sets of values, atoms that speak about them, and the trail that undoes their changes.

mod atom;
mod changes;
mod holes;
mod literal;
mod past;
mod reversible;
mod set;
mod store;
mod trail;
mod value;
mod var;

pub use atom::{Atom, Relation};
pub use changes::Changes;
pub use past::Past;
pub use reversible::{Reversible, Storable};
pub use set::Domain;
pub use store::{Conflict, Domains};
pub use value::Value;
pub use var::Var;

pub(crate) use literal::Literal;
pub(crate) use set::ones;
pub(crate) use store::{Claim, word_origin};
pub(crate) use trail::{Edit, Entry, Events, Extent, Failure, Mark, Source};
