//! Each answer is checked by its own certificate, through random changes of bounds and rows.

use super::{Simplex, Status};
use crate::random::Random;

type Row = (Vec<(u32, f64)>, (f64, f64));

/// The least that `costs` can come to, by these multiples of the rows.
fn bound(costs: &[f64], duals: &[f64], rows: &[Row], bounds: &[(f64, f64)]) -> f64 {
    let (mut reduced, mut total) = (costs.to_vec(), 0.0);
    for (&dual, (entries, (lower, upper))) in
        duals.iter().zip(rows).filter(|own| own.0.abs() > 1e-7)
    {
        entries.iter().for_each(|&(column, value)| reduced[column as usize] -= dual * value);
        total += dual * if dual > 0.0 { lower } else { upper };
    }
    reduced
        .iter()
        .zip(bounds)
        .fold(total, |total, (cost, own)| total + (cost * own.0).min(cost * own.1))
}

#[test]
fn an_optimum_meets_its_dual_bound_and_a_ray_proves_its_conflict() {
    let mut counts = [0; 2];
    for seed in 0..200 {
        let random = &mut Random::new(seed);
        let columns = 3 + random.index(30);
        let costs = Vec::from_iter((0..columns).map(|_| random.within(-3..=3) as f64 / 3.0));
        let (mut simplex, mut rows) = (Simplex::new(costs.clone()), Vec::<Row>::new());
        for _ in 0..30 {
            let mut entry = |column| {
                Some((column, random.within(-8..=8) as f64 / 2.0))
                    .filter(|own| own.1.abs() <= 1.0 && own.1 != 0.0)
            };
            let (entries, side) = (
                Vec::from_iter((0..columns as u32).filter_map(&mut entry)),
                random.within(-1..=1) as f64,
            );
            let sides = *random.pick(&[
                (side, side),
                (side, f64::INFINITY),
                (-f64::INFINITY, side),
                (-2.0, 2.0),
            ]);
            simplex.add_row(entries.clone().into(), sides);
            rows.push((entries, sides));
            let bounds = Vec::from_iter(
                (0..columns).map(|_| (random.within(-3..=0) as f64, random.within(0..=3) as f64)),
            );
            bounds.iter().enumerate().for_each(|(column, &own)| simplex.set_bounds(column, own));

            let status = simplex.solve(f64::INFINITY, usize::MAX);
            counts[usize::from(status == Status::Optimal)] += 1;
            if status == Status::Infeasible {
                assert!(
                    bound(&vec![0.0; columns], simplex.ray(), &rows, &bounds) > 1e-7,
                    "seed {seed}"
                );
                continue;
            }
            let (values, is_within) = (simplex.values(), |value: f64, own: (f64, f64)| {
                (own.0 - 1e-5..own.1 + 1e-5).contains(&value)
            });
            let sum = |entries: &[(u32, f64)]| {
                entries.iter().map(|own| own.1 * values[own.0 as usize]).sum()
            };
            assert!(rows.iter().all(|row| is_within(sum(&row.0), row.1)), "seed {seed}");
            assert!(
                values.iter().zip(&bounds).all(|(&value, &own)| is_within(value, own)),
                "seed {seed}"
            );
            let cost: f64 = costs.iter().zip(values).map(|(cost, value)| cost * value).sum();
            assert!(
                (cost - simplex.objective()).abs()
                    + (cost - bound(&costs, simplex.duals(), &rows, &bounds)).abs()
                    < 1e-5,
                "seed {seed}"
            );

            let kept = Vec::from_iter(
                (0..rows.len()).map(|row| !simplex.is_slack(row) || !random.one_in(4)),
            );
            simplex.keep_rows(&kept);
            rows = rows.into_iter().zip(kept).filter(|own| own.1).map(|own| own.0).collect();
        }
    }
    assert!(counts.iter().all(|&count| count > 500), "{counts:?}");
}
