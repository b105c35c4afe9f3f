//! The tables of times, nodes and ratios.

use super::race::{Entrant, Score};
use crate::table::Table;

pub struct Report {
    pub entrants: Vec<Entrant>,
    /// Each set's name, with a score for each entrant.
    pub results: Vec<(String, Vec<Score>)>,
}

impl Report {
    pub fn print(&self) {
        println!("{}", self.times());
        println!("{}", self.nodes());
        let (kernels, peers): (Vec<_>, Vec<_>) =
            (0..self.entrants.len()).partition(|&index| self.entrants[index].is_kernel);
        if !kernels.is_empty() && !peers.is_empty() {
            println!("{}", self.ratios(&kernels, &peers));
        }
    }

    fn times(&self) -> Table {
        let mut table = self.table("µs a puzzle", &["geometric mean"]);
        for (index, entrant) in self.entrants.iter().enumerate() {
            let mut times: Vec<_> = self.scores(index).map(|score| score.microseconds).collect();
            times.push(geometric_mean(&times));
            table.row(&entrant.name, times.iter().map(|time| format!("{time:.2}")));
        }
        table
    }

    fn nodes(&self) -> Table {
        let mut table = self.table("nodes a puzzle", &[]);
        for (index, entrant) in self.entrants.iter().enumerate() {
            let nodes: Option<Vec<_>> = self.scores(index).map(|score| score.nodes).collect();
            if let Some(nodes) = nodes {
                table.row(&entrant.name, nodes.iter().map(|nodes| format!("{nodes:.2}")));
            }
        }
        table
    }

    fn ratios(&self, kernels: &[usize], peers: &[usize]) -> Table {
        let mut table = self.table("time ÷ peer's", &["geometric mean", "worst set"]);
        for &peer in peers {
            for &kernel in kernels {
                let pairs = self.scores(kernel).zip(self.scores(peer));
                let mut ratios: Vec<_> =
                    pairs.map(|(ours, theirs)| ours.microseconds / theirs.microseconds).collect();
                let worst = ratios.iter().copied().fold(0.0, f64::max);
                ratios.extend([geometric_mean(&ratios), worst]);
                let name = format!("{} ÷ {}", self.entrants[kernel].name, self.entrants[peer].name);
                table.row(&name, ratios.iter().map(|ratio| format!("{ratio:.3}")));
            }
        }
        table
    }

    /// A table with a column for each set, and then for each summary.
    fn table(&self, title: &str, summaries: &[&str]) -> Table {
        let sets = self.results.iter().map(|(name, _)| name.as_str());
        Table::new([title].into_iter().chain(sets).chain(summaries.iter().copied()))
    }

    fn scores(&self, entrant: usize) -> impl Iterator<Item = &Score> {
        self.results.iter().map(move |(_, scores)| &scores[entrant])
    }
}

fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}
