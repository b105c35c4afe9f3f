//! No set of nodes may keep all its arcs to itself while a node outside it is visited.

use crate::relaxation::program::{Column, Row, Sum, Tour};

const LEAST_EXCESS: f64 = 1e-3;

/// The cuts among the sets that Stoer and Wagner's search for a minimum cut comes by, and the work that it took.
pub(super) fn cuts(tour: &Tour, columns: &[Column], values: &[f64]) -> (Vec<Row>, usize) {
    let count = tour.arcs.len();
    let mut flows = vec![vec![0.0; count]; count];
    for (from, arcs) in tour.arcs.iter().enumerate() {
        for &(to, column) in arcs {
            flows[from][to] += values[column as usize];
            flows[to][from] += values[column as usize];
        }
    }
    let visits = Vec::from_iter((0..count).map(|node| 1.0 - flows[node][node] / 2.0));
    let mut sets = Vec::from_iter((0..count).map(|node| vec![node]));
    let mut open = Vec::from_iter((0..count).filter(|&node| visits[node] > LEAST_EXCESS));
    let (mut cuts, mut work) = (Vec::new(), 2 * count * count);
    while open.len() > 1 {
        // Two that a whole arc joins need not be parted.
        let mut pairs = open.iter().flat_map(|&a| open.iter().map(move |&b| (a, b)));
        let joined = pairs.find(|&(a, b)| {
            a != b && sets[b].len() == 1 && flows[a][b] > 1.0 - LEAST_EXCESS && open.len() > 2
        });
        let (kept, last) = joined.unwrap_or_else(|| last_two(&open, &flows));
        work += open.len() * if joined.is_some() { 4 } else { open.len() };
        let leaving: f64 = open
            .iter()
            .filter(|&&other| other != last)
            .map(|&other| flows[last][other] / 2.0)
            .sum();
        if leaving < 1.0 - LEAST_EXCESS {
            cuts.extend(cut(tour, &sets[last], leaving, &visits, columns));
        }
        open.retain(|&node| node != last);
        for &other in &open {
            flows[kept][other] += flows[last][other];
            flows[other][kept] = flows[kept][other];
        }
        let moved = std::mem::take(&mut sets[last]);
        sets[kept].extend(moved);
    }
    (cuts, work)
}

/// The last two, when each node in turn is the one most tightly joined to those before it.
fn last_two(open: &[usize], flows: &[Vec<f64>]) -> (usize, usize) {
    let (mut waiting, mut last) = (Vec::from_iter(open.iter().map(|&node| (node, 0.0))), (0, 0));
    while let Some(place) =
        (0..waiting.len()).reduce(|a, b| if waiting[b].1 > waiting[a].1 { b } else { a })
    {
        last = (last.1, waiting.swap_remove(place).0);
        waiting.iter_mut().for_each(|own| own.1 += flows[last.1][own.0]);
    }
    last
}

fn cut(
    tour: &Tour,
    set: &[usize],
    leaving: f64,
    visits: &[f64],
    columns: &[Column],
) -> Option<Row> {
    let mut is_inside = vec![2 * set.len() > visits.len(); visits.len()];
    set.iter().for_each(|&node| is_inside[node] ^= true);
    let side = |wanted: bool| {
        (0..visits.len()).filter(|&node| is_inside[node] == wanted).collect::<Vec<_>>()
    };
    let busiest = |nodes: &[usize]| {
        nodes.iter().copied().reduce(|a, b| if visits[b] > visits[a] { b } else { a })
    };
    let inside = side(true);
    let ends = [busiest(&inside)?, busiest(&side(false))?];
    (leaving < visits[ends[0]] + visits[ends[1]] - 1.0 - LEAST_EXCESS).then_some(())?;

    let mut sum = Sum { rules: tour.rules.clone(), ..Sum::number(1 - inside.len() as i64) };
    let within = inside.iter().flat_map(|&from| &tour.arcs[from]).filter(|arc| is_inside[arc.0]);
    let loops =
        ends.into_iter().flat_map(|end| tour.arcs[end].iter().filter(move |arc| arc.0 == end));
    sum.terms.extend(within.map(|arc| (arc.1, 1)).chain(loops.map(|arc| (arc.1, -1))));
    Row::new(sum, false, columns)
}
