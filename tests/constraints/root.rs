//! What propagation alone leaves of a model's domains.

use backtrail::{Model, Node, Observer, Outcome};

struct Left(Vec<String>);

impl Observer for Left {
    fn node(&mut self, node: &Node) {
        assert_ne!(node.outcome(), Outcome::Failed);
        self.0 = node.model().vars().map(|var| node.domains().domain(var).to_string()).collect();
    }
}

/// Each variable's domain, as text, before the first decision.
pub fn left_at_root(model: &Model) -> Vec<String> {
    let mut search = model.search();
    search.observe(Left(Vec::new())).step().unwrap();
    search.take_observer::<Left>().unwrap().0
}
