//! Gecode counts an exported model as brute force counts the original.

use std::collections::HashSet;
use std::process::Command;

use super::models::{Sample, holds};
use crate::random::Random;
use crate::*;

fn count_with_gecode(model: &Model) -> usize {
    let (folder, text) = (tempfile::tempdir().unwrap(), model.to_minizinc().unwrap());
    let file = folder.path().join("model.mzn");
    std::fs::write(&file, &text).unwrap();
    // Gecode's own library differs from MiniZinc's at the edges of some globals.
    let ran = Command::new("minizinc")
        .args(["--solver", "gecode", "-G", "std", "-a"])
        .arg(file)
        .output()
        .unwrap();
    let out = String::from_utf8(ran.stdout).unwrap();
    let is_complete = out.ends_with("==========\n") || out.ends_with("=====UNSATISFIABLE=====\n");
    assert!(is_complete, "{text}\n{}", String::from_utf8_lossy(&ran.stderr));
    HashSet::<&str>::from_iter(
        out.split_inclusive("----------\n").filter(|own| own.ends_with("-\n")),
    )
    .len()
}

#[test]
#[ignore = "needs MiniZinc with Gecode"]
fn gecode_counts_random_models_as_we_do() {
    for seed in super::seeds(150) {
        let (mut model, mut random) = (Model::new(), Random::new(seed));
        let domains = [Domain::from(0..=3), Domain::from(0..=3), Domain::from([-1, 0, 1, 3])];
        let mut vars = Vec::from_iter(
            ["x", "solve", "x", "a \"b\"\\"].map(|name| model.int(name, random.pick(&domains))),
        );
        vars.push(model.bool("flag").as_int());
        let mut left =
            Vec::from_iter(model.search().solutions().map(|own| own.unwrap().values(&vars)));
        let mut sample = Sample::over(vars, random);
        for _ in 0..8 {
            let rule = sample.rule();
            let rule = if sample.random.one_in(6) {
                (&rule & sample.atom()) | (!&rule & sample.atom())
            } else {
                rule
            };
            if left.iter().filter(|values| holds(&rule, values)).count() > 2 {
                left.retain(|values| holds(&rule, values));
                model.require(rule);
            }
        }
        assert_eq!(count_with_gecode(&model), left.len(), "seed {seed}\n{model}");
    }
}

#[test]
#[ignore = "needs MiniZinc with Gecode"]
fn answers_definitions_soft_rules_and_shared_parts_are_exported() {
    let mut model = Model::new();
    let (x, bits) = (model.ints("x", 3, -1..=2), model.bools("bit", 24));
    let total = model.define("total", sum(&x));
    model.soft("near", 2, (x[0] - x[1]).abs().le(1));
    model.soft("either", 3, x[2].eq(0) | (x[0] + x[1]).ge(2));
    model.require(model.penalty().le(3) & total.ne(1));
    let (mut is_odd, mut quotient) = (Rule::from(bits[0]), 8 / x[0]);
    for &bit in &bits[1..] {
        is_odd = (&is_odd & !bit) | (!is_odd & bit);
        model.require(bit.iff(x[1].ge(1)));
    }
    (0..3).for_each(|_| quotient = max([quotient.abs(), &quotient - 1]));
    model.require(is_odd | quotient.ge(5));
    model.answer([x[0], total]);
    assert_eq!(count_with_gecode(&model) as u64, model.search().count().unwrap());
}
