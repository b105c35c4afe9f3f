//! Bounds filtering for all-different: if `k` terms lie within an interval of `k` values, a *Hall
//! interval*, no other term can have a bound there. It works beside a cheaper propagator.
//!
//! The bounds cut the values into buckets. In order of their largest values, the terms each take a
//! value from the first bucket that has room; full buckets that end where a term ends are a Hall
//! interval. López-Ortiz and others, "A fast and simple algorithm for bounds consistency of the
//! alldifferent constraint", 2003.

use super::{AllDifferent, Term, means_its_rule};
use crate::domain::{Atom, Conflict, Domains, Relation};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup, Wake};
use crate::ranking::SortByRank;

/// Links from each bucket toward the first one from there on that is not skipped.
#[derive(Clone, Default)]
struct Skips(Vec<usize>);

impl Skips {
    fn reset(&mut self, buckets: usize) {
        self.0.clear();
        self.0.extend(0..=buckets);
    }

    #[inline]
    fn first_from(&mut self, mut bucket: usize) -> usize {
        while self.0[bucket] != bucket {
            self.0[bucket] = self.0[self.0[bucket]];
            bucket = self.0[bucket];
        }
        bucket
    }

    /// Skips `bucket`, and returns the next one that is not skipped.
    #[inline]
    fn skip(&mut self, bucket: usize) -> usize {
        self.0[bucket] = self.first_from(bucket + 1);
        self.0[bucket]
    }
}

#[derive(Clone, Default)]
struct Buckets {
    room: Vec<u64>,
    full: Skips,
    /// For a bucket that has room, the first of the full ones just before it.
    full_since: Vec<usize>,
    in_hall_interval: Skips,
}

impl Buckets {
    fn reset(&mut self, sizes: impl Iterator<Item = u64>) {
        self.room.clear();
        self.room.extend(sizes);
        self.full.reset(self.room.len());
        self.in_hall_interval.reset(self.room.len());
        self.full_since.clear();
        self.full_since.extend(0..=self.room.len());
    }

    /// Finds room for a term that spans the buckets `start..end`, where no earlier term ended later.
    /// Returns the first of them that is in no Hall interval of the earlier terms.
    #[inline]
    fn place(&mut self, start: usize, end: usize) -> Option<usize> {
        let mut bucket = Some(self.full.first_from(start)).filter(|&bucket| bucket < end)?;
        let first_usable = self.in_hall_interval.first_from(start);
        self.room[bucket] -= 1;
        if self.room[bucket] == 0 {
            let since = self.full_since[bucket];
            bucket = self.full.skip(bucket);
            self.full_since[bucket] = since;
        }
        if bucket == end {
            let mut inside = self.in_hall_interval.first_from(self.full_since[end]);
            while inside < end {
                inside = self.in_hall_interval.skip(inside);
            }
        }
        Some(first_usable)
    }
}

/// The hint of an inference is the position of the term that moved, or found no room.
#[derive(Clone)]
pub(super) struct HallIntervals {
    rule: AllDifferent,
    /// Each term's smallest sum, and the sum just past its largest, with its position. Both lists
    /// stay nearly sorted from one run to the next.
    starts: Vec<(i64, usize)>,
    ends: Vec<(i64, usize)>,
    /// Bucket `b` holds the sums `cuts[b]..cuts[b + 1]`.
    cuts: Vec<i64>,
    /// For each term, its first bucket and the one past its last.
    spans: Vec<[usize; 2]>,
    buckets: Buckets,
}

impl HallIntervals {
    pub fn new(rule: AllDifferent) -> Self {
        let order: Vec<_> = (0..rule.terms.len()).map(|position| (0, position)).collect();
        let (spans, buckets) = (vec![[0; 2]; order.len()], Buckets::default());
        Self { rule, starts: order.clone(), ends: order, cuts: Vec::new(), spans, buckets }
    }

    fn cut_into_buckets(&mut self, domains: &Domains) {
        let Self { rule: AllDifferent { terms, .. }, starts, ends, cuts, spans, .. } = self;
        for ((start, first), (end, second)) in starts.iter_mut().zip(&mut *ends) {
            *start = domains.min(terms[*first].var) + terms[*first].offset;
            *end = domains.max(terms[*second].var) + terms[*second].offset + 1;
        }
        starts.sort_unstable();
        ends.sort_unstable();
        cuts.clear();
        let mut cut_at = |sum: i64| {
            if cuts.last() != Some(&sum) {
                cuts.push(sum);
            }
            cuts.len() - 1
        };
        let mut starts = starts.iter().peekable();
        for &(end, position) in &*ends {
            while let Some(&(start, position)) = starts.next_if(|&&(start, _)| start < end) {
                spans[position][0] = cut_at(start);
            }
            spans[position][1] = cut_at(end);
        }
    }
}

impl Constraint for HallIntervals {
    means_its_rule!();

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup
            .wake(self.scope(), Wake::Bounds)
            .priority(Priority::Low)
            .checks_itself()
            .explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.cut_into_buckets(domains);
        let Self { rule, starts, ends, cuts, spans, buckets } = self;
        let sizes = cuts.windows(2).map(|pair| pair[1].abs_diff(pair[0]));
        buckets.reset(sizes.clone());
        for &(_, position) in &*ends {
            let (Term { var, offset }, [start, end]) = (rule.terms[position], spans[position]);
            domains.hint(position as u32);
            let Some(first) = buckets.place(start, end) else { return domains.fail() };
            domains.set_min(var, cuts[first] - offset)?;
        }
        // The same again, with the buckets counted from the top.
        buckets.reset(sizes.rev());
        let top = buckets.room.len();
        for &(_, position) in starts.iter().rev() {
            let (Term { var, offset }, [start, end]) = (rule.terms[position], spans[position]);
            let first =
                buckets.place(top - end, top - start).expect("every term found room before");
            domains.hint(position as u32).set_max(var, cuts[top - first] - 1 - offset)?;
        }
        Ok(())
    }

    /// Names the terms of the narrowest interval that is full, or overfull, and ends at the bound.
    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let (past, position) = (inference.past(), inference.hint() as usize);
        // A lowered maximum is a raised minimum with every sum negated.
        let negated = inference.atom().is_some_and(|atom| atom.relation() == Relation::AtMost);
        let oriented = |low: i64, high: i64| if negated { (-high, -low) } else { (low, high) };
        let span = |t: &Term| oriented(past.min(t.var) + t.offset, past.max(t.var) + t.offset);
        let subject = &self.rule.terms[position];
        let (own_low, own_high) = span(subject);
        // Against the inference, the subject is at most `high`, and so needs a value in the interval.
        let high = match inference.atom() {
            Some(atom) if negated => -(atom.value() + subject.offset) - 1,
            Some(atom) => atom.value() + subject.offset - 1,
            None => own_high,
        };
        let others = self.rule.terms.iter().enumerate().filter(|&(at, _)| at != position);
        let mut inside: Vec<&Term> = others.map(|p| p.1).filter(|t| span(t).1 <= high).collect();
        inside.sort_by_rank(|term| -span(term).0);
        let (count, low) = (1..)
            .zip(inside.iter().map(|term| span(term).0.min(own_low)))
            .find(|&(count, low)| count as u64 > high.abs_diff(low))
            .expect("other terms filled an interval");
        let (min, max) = oriented(low, high);
        let within = |&Term { var, offset }: &Term| {
            [Atom::at_least(var, min - offset), Atom::at_most(var, max - offset)]
        };
        let atoms = inside[..count].iter().copied().flat_map(within);
        let own = within(subject).into_iter().filter(|&atom| Some(!atom) != inference.atom());
        atoms.chain(own).collect()
    }
}
