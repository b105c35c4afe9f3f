//! The counts of work at which a search changes course. No answer depends on them.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Budgets {
    /// This many failures in a row say that a problem is hard: on a network, whose nodes are cheap, and on
    /// any other model.
    pub quick_network_failures: u64,
    pub quick_failures: u64,
    /// The work of the plain search after which a large network is left to learning.
    pub plain_work: u64,
    /// The failures of the shortest run between two restarts.
    pub restart_unit: u64,
    /// Under a given order: the failures before learning is first tried, and before that is first judged.
    pub first_rest: u64,
    pub first_trial: u64,
    /// The failures after a solution that say that no other is near, for each solution so far.
    pub patience: u64,
    /// The failures that one neighbourhood may take.
    pub neighbourhood_failures: u64,
    /// How many learnt clauses are kept before half are dropped, at most.
    pub clauses: usize,
    /// After this many nodes without a solution, threads race.
    pub nodes_before_a_race: u64,
    /// With this many jobs each, parts differ little even if their jobs differ much.
    pub jobs_in_a_part: u64,
    /// Propagation and conflict analysis return to look at the limits after about this many steps.
    pub slice: u64,
    /// The work, for each constraint, before the relaxation is made.
    pub relaxation_wait: u64,
    /// From 0 to 1, what the relaxation is taken to be worth however little it gains. Above 0 it also goes first.
    pub least_worth: f64,
}

impl Default for Budgets {
    fn default() -> Self {
        Self {
            quick_network_failures: 1000,
            quick_failures: 200,
            plain_work: 4_000_000,
            restart_unit: 100,
            first_rest: 400,
            first_trial: 25,
            patience: 50,
            neighbourhood_failures: 50,
            clauses: 60_000,
            nodes_before_a_race: 4096,
            jobs_in_a_part: 128,
            slice: 1 << 14,
            relaxation_wait: 100,
            least_worth: 0.0,
        }
    }
}
