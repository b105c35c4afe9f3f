//! Which tactic goes next. It sees only counts of work and of gain.
//!
//! Each has a weight, and the one that has had the least work for its weight goes next. A weight rises
//! with the tactic's recent gains, but stays within a fixed range, so none starves.

/// What the tactic with the best recent gains adds to its weight, and the others in proportion. It
/// fades while nothing is gained. One that is about to close the gap from below adds as much.
const BONUS: f64 = 8.0;

/// Gains and work are recent for about this share of all the work so far.
const MEMORY: f64 = 0.15;

/// The current tactic goes on until it is ahead by this share of all the work. Its caches are warm.
const STICKINESS: f64 = 0.002;

struct Arm<T> {
    tactic: T,
    base_weight: f64,
    /// The work that it has had, each part divided by its weight at the time.
    lag: f64,
    /// That before its latest phase, the work of that phase, and what its gains then added to its weight.
    began: f64,
    latest: f64,
    bonus: f64,
    recent_gain: f64,
    /// The share of the gap that it has closed from below.
    recent_rise: f64,
    recent_work: f64,
}

pub(super) struct Rota<T> {
    arms: Vec<Arm<T>>,
    current: usize,
    /// The lag of the arm that began last.
    now: f64,
    /// All the work so far, and that up to the latest gain.
    pub work: f64,
    work_at_gain: f64,
}

impl<T: Copy + PartialEq> Rota<T> {
    /// Of tactics, each with its weight and a head start. It begins with `first`.
    pub fn new(tactics: impl Iterator<Item = (T, f64, f64)>, first: T) -> Self {
        let arms = Vec::from_iter(tactics.map(|(tactic, base_weight, head_start)| Arm {
            tactic,
            base_weight,
            lag: -head_start,
            began: 0.0,
            latest: 0.0,
            bonus: 0.0,
            recent_gain: 0.0,
            recent_rise: 0.0,
            recent_work: 0.0,
        }));
        let current = arms.iter().position(|arm| arm.tactic == first).expect("it is among them");
        Self { arms, current, now: 0.0, work: 0.0, work_at_gain: 0.0 }
    }

    pub fn current(&self) -> T {
        self.arms[self.current].tactic
    }

    pub fn work_since_a_gain(&self) -> f64 {
        self.work - self.work_at_gain
    }

    /// Hears what the current tactic has done: its `gain` in cost, and the share of the gap by which the bound has risen.
    /// For now, each weight is multiplied by its `boost`.
    pub fn hear(&mut self, work: f64, (gain, rise): (f64, f64), boost: impl Fn(T) -> f64) {
        self.work += work;
        let fade = 1.0 / (1.0 + work / (MEMORY * self.work));
        for arm in &mut self.arms {
            (arm.recent_gain, arm.recent_work) = (arm.recent_gain * fade, arm.recent_work * fade);
            arm.recent_rise *= fade;
        }
        let arm = &mut self.arms[self.current];
        (arm.recent_gain, arm.recent_work) = (arm.recent_gain + gain, arm.recent_work + work);
        arm.recent_rise += rise;
        if gain > 0.0 {
            self.work_at_gain = self.work;
        }

        // A lucky turn that took next to no work must not dwarf the others.
        let least_work = self.arms.iter().map(|arm| arm.recent_work).sum::<f64>() / 50.0;
        let rate = |arm: &Arm<T>| arm.recent_gain / (arm.recent_work + least_work);
        let best_rate = self.arms.iter().map(rate).fold(f64::MIN_POSITIVE, f64::max);
        let bonus = BONUS * self.work_at_gain / self.work;
        let arm = &mut self.arms[self.current];
        // How much of the gap it would close at its recent pace, with as much work again as all have had.
        let promise = (self.work * arm.recent_rise / (arm.recent_work + least_work)).min(1.0);
        (arm.latest, arm.bonus) = (work, bonus * rate(arm) / best_rate + BONUS * promise * promise);
        for arm in self.arms.iter_mut().filter(|arm| arm.latest > 0.0) {
            arm.lag = arm.began + arm.latest / (arm.base_weight * boost(arm.tactic) + arm.bonus);
        }
    }

    /// Gives the current tactic another phase, out of turn.
    pub fn go_on(&mut self) {
        self.arms[self.current].began = self.arms[self.current].lag;
    }

    /// The tactic whose turn it is, among those that `can_run`.
    pub fn next(&self, can_run: impl Fn(T) -> bool) -> T {
        let ready = self.arms.iter().filter(|arm| can_run(arm.tactic));
        let lag = |arm: &Arm<T>| {
            arm.lag - if arm.tactic == self.current() { STICKINESS * self.work } else { 0.0 }
        };
        ready
            .min_by(|a, b| lag(a).total_cmp(&lag(b)))
            .expect("a complete search can always run")
            .tactic
    }

    pub fn begin(&mut self, tactic: T) {
        self.current =
            self.arms.iter().position(|arm| arm.tactic == tactic).expect("it is among them");
        // One that could not run has no claim to catch up.
        self.now = self.now.max(self.arms[self.current].lag);
        self.arms[self.current].began = self.now;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Tactic::{self, Activity, Guided};

    /// The share of 1,000 equal phases that `Guided` gets beside `Activity`, which has thrice its weight.
    fn share(rota: &mut Rota<Tactic>, gain: f64, can_run: bool) -> f64 {
        let turns = (0..1000).filter(|_| {
            let tactic = rota.next(|tactic| can_run || tactic != Guided);
            rota.begin(tactic);
            rota.hear(100.0, (if tactic == Guided { gain } else { 0.0 }, 0.0), |_| 1.0);
            tactic == Guided
        });
        turns.count() as f64 / 1000.0
    }

    fn rota() -> Rota<Tactic> {
        Rota::new([(Activity, 3.0, 0.0), (Guided, 1.0, 0.0)].into_iter(), Activity)
    }

    #[test]
    fn work_goes_by_weight_and_gains_but_none_starves() {
        assert!((share(&mut rota(), 0.0, true) - 0.25).abs() < 0.04);
        assert!((share(&mut rota(), 1e9, true) - 0.75).abs() < 0.04);
    }

    #[test]
    fn a_tactic_that_had_to_wait_does_not_catch_up() {
        let mut rota = rota();
        assert_eq!(share(&mut rota, 0.0, false), 0.0);
        assert!((share(&mut rota, 0.0, true) - 0.25).abs() < 0.04);
    }
}
