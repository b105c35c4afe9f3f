//! Every constraint that FlatZinc may hold, with its meaning stated afresh.

/// What an argument is. All arrays of a call have one length, unless the kind says otherwise.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Int,
    Bool,
    Ints,
    Bools,
    /// Arrays of a length of their own.
    OtherInts,
    OtherBools,
    Number,
    Numbers,
    Truths,
    Set,
    /// Whole rows for a table, and steps for an automaton of two states and two symbols.
    Rows,
    Steps,
    Exactly(i64),
}

/// The values of each argument; a single one is a list of one.
pub type Meaning = Box<dyn Fn(&[Vec<i128>]) -> bool>;

pub struct Entry {
    pub name: String,
    pub kinds: Vec<Kind>,
    pub holds: Meaning,
}

fn dot(a: &[i128], b: &[i128]) -> i128 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn power(base: i128, exponent: i128) -> Option<i128> {
    match (base, exponent) {
        (0, ..0) => None,
        (-1, _) => Some(if exponent % 2 == 0 { 1 } else { -1 }),
        (1, _) | (_, 0) => Some(1),
        (0, _) | (_, ..0) => Some(0),
        _ => base.checked_pow(exponent.try_into().ok()?),
    }
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|j| (0..j).map(move |i| (i, j)))
}

fn are_distinct(xs: &[i128]) -> bool {
    pairs(xs.len()).all(|(i, j)| xs[i] != xs[j])
}

fn occurrences(xs: &[i128], value: i128) -> i128 {
    xs.iter().filter(|&&x| x == value).count() as i128
}

fn entry_at(array: &[i128], index: i128) -> Option<i128> {
    array.get(usize::try_from(index).ok()?).copied()
}

/// The lengths of the cycles of a permutation of `first..`.
fn cycles(next: &[i128], first: i128) -> Option<Vec<usize>> {
    let next: Vec<i128> = next.iter().map(|node| node - first).collect();
    (are_distinct(&next) && next.iter().all(|&node| entry_at(&next, node).is_some())).then(|| {
        let tour = |start: usize| {
            std::iter::successors(Some(next[start] as usize), |&at| Some(next[at] as usize))
                .take_while(|&at| at != start)
                .collect::<Vec<_>>()
        };
        (0..next.len())
            .filter(|&start| tour(start).iter().all(|&at| at > start))
            .map(|start| tour(start).len() + 1)
            .collect()
    })
}

fn fits(starts: &[i128], durations: &[i128], demands: &[i128], capacity: i128) -> bool {
    let load = |time| {
        (0..starts.len())
            .filter(|&i| (starts[i]..starts[i] + durations[i]).contains(&time))
            .map(|i| demands[i])
            .sum::<i128>()
    };
    capacity >= 0
        && durations.iter().chain(demands).all(|&size| size >= 0)
        && starts.iter().all(|&time| load(time) <= capacity)
}

struct Catalogue(Vec<Entry>);

impl Catalogue {
    fn add(&mut self, name: &str, kinds: &[Kind], holds: impl Fn(&[Vec<i128>]) -> bool + 'static) {
        self.0.push(Entry { name: name.to_owned(), kinds: kinds.to_vec(), holds: Box::new(holds) });
    }

    fn function(&mut self, name: &str, kind: Kind, result: fn(i128, i128) -> Option<i128>) {
        self.add(name, &[kind; 3], move |a| result(a[0][0], a[1][0]) == Some(a[2][0]));
    }

    fn builtins(&mut self) {
        use Kind::*;
        type Compare = fn(&i128, &i128) -> bool;
        let relations: [(&str, Compare); 6] = [
            ("eq", i128::eq),
            ("ne", i128::ne),
            ("le", i128::le),
            ("lt", i128::lt),
            ("ge", i128::ge),
            ("gt", i128::gt),
        ];
        for (word, compare) in relations {
            self.add(&format!("int_{word}"), &[Int, Int], move |a| compare(&a[0][0], &a[1][0]));
            self.add(&format!("bool_{word}"), &[Bool, Bool], move |a| compare(&a[0][0], &a[1][0]));
            self.add(&format!("int_lin_{word}"), &[Numbers, Ints, Number], move |a| {
                compare(&dot(&a[0], &a[1]), &a[2][0])
            });
            self.add(&format!("bool_lin_{word}"), &[Numbers, Bools, Int], move |a| {
                compare(&dot(&a[0], &a[1]), &a[2][0])
            });
        }
        self.function("int_plus", Int, i128::checked_add);
        self.function("int_minus", Int, i128::checked_sub);
        self.function("int_times", Int, i128::checked_mul);
        self.function("int_div", Int, i128::checked_div);
        self.function("int_mod", Int, i128::checked_rem);
        self.function("int_pow", Int, power);
        self.function("int_min", Int, |a, b| Some(a.min(b)));
        self.function("int_max", Int, |a, b| Some(a.max(b)));
        self.function("bool_and", Bool, |a, b| Some(a & b));
        self.function("bool_or", Bool, |a, b| Some(a | b));
        self.function("bool_xor", Bool, |a, b| Some(a ^ b));
        self.add("int_pow_fixed", &[Int, Number, Int], |a| {
            power(a[0][0], a[1][0]) == Some(a[2][0])
        });
        self.add("int_abs", &[Int, Int], |a| a[0][0].abs() == a[1][0]);
        self.add("int_negate", &[Int, Int], |a| -a[0][0] == a[1][0]);
        self.add("bool2int", &[Bool, Int], |a| a[0] == a[1]);
        self.add("bool_not", &[Bool, Bool], |a| a[0] != a[1]);
        self.add("bool_xor", &[Bool, Bool], |a| a[0] != a[1]);
        self.add("bool_and", &[Bool, Bool], |a| a[0][0] & a[1][0] == 1);
        self.add("bool_or", &[Bool, Bool], |a| a[0][0] | a[1][0] == 1);
        self.add("set_in", &[Int, Set], |a| a[1].contains(&a[0][0]));
        self.add("bool_clause", &[Bools, OtherBools], |a| a[0].contains(&1) || a[1].contains(&0));
        self.add("array_bool_and", &[Bools], |a| !a[0].contains(&0));
        self.add("array_bool_or", &[Bools], |a| a[0].contains(&1));
        self.add("array_bool_and", &[Bools, Bool], |a| a[0].contains(&0) == (a[1][0] == 0));
        self.add("array_bool_or", &[Bools, Bool], |a| a[0].contains(&1) == (a[1][0] == 1));
        self.add("array_bool_xor", &[Bools], |a| occurrences(&a[0], 1) % 2 == 1);
        self.add("array_int_maximum", &[Int, Ints], |a| a[1].iter().max() == Some(&a[0][0]));
        self.add("array_int_minimum", &[Int, Ints], |a| a[1].iter().min() == Some(&a[0][0]));
        for (name, array, result) in [
            ("int", Numbers, Int),
            ("bool", Truths, Bool),
            ("var_int", Ints, Int),
            ("var_bool", Bools, Bool),
        ] {
            self.add(&format!("array_{name}_element"), &[Int, array, result], |a| {
                entry_at(&a[1], a[0][0] - 1) == Some(a[2][0])
            });
        }
    }

    fn globals(&mut self) {
        use Kind::*;
        self.add("backtrail_all_different", &[Ints], |a| are_distinct(&a[0]));
        self.add("backtrail_all_different_except_0", &[Ints], |a| {
            a[0].iter().all(|&x| x == 0 || occurrences(&a[0], x) == 1)
        });
        self.add("backtrail_count", &[Ints, Int, Int], |a| occurrences(&a[0], a[1][0]) == a[2][0]);
        self.add("backtrail_global_cardinality", &[OtherInts, Numbers, Ints], |a| {
            a[1].iter().zip(&a[2]).all(|(&value, &count)| occurrences(&a[0], value) == count)
        });
        self.add("backtrail_circuit", &[Ints, Number], |a| {
            cycles(&a[0], a[1][0]).is_some_and(|cycles| cycles.len() <= 1)
        });
        self.add("backtrail_subcircuit", &[Ints, Number], |a| {
            cycles(&a[0], a[1][0])
                .is_some_and(|cycles| cycles.iter().filter(|&&length| length > 1).count() <= 1)
        });
        self.add("backtrail_inverse", &[Ints, Number, Ints, Number], |a| {
            (a[1][0]..).zip(&a[0]).all(|(i, j)| entry_at(&a[2], j - a[3][0]) == Some(i))
        });
        self.add("backtrail_lex_less", &[Ints, OtherInts], |a| a[0] < a[1]);
        self.add("backtrail_lex_lesseq", &[Bools, OtherBools], |a| a[0] <= a[1]);
        self.add("backtrail_table", &[Ints, Rows], |a| {
            a[1].chunks(a[0].len()).any(|row| row == a[0])
        });
        self.add(
            "backtrail_regular",
            &[Ints, Exactly(2), Exactly(2), Steps, Exactly(1), Set],
            |a| {
                let step = |state: i128, &symbol: &i128| {
                    entry_at(&a[3], 2 * state + symbol - 3)
                        .filter(|&next| next > 0 && (1..=2).contains(&symbol))
                };
                a[0].iter().try_fold(1, step).is_some_and(|last| a[5].contains(&last))
            },
        );
        self.add("backtrail_bin_packing_load", &[OtherInts, Ints, Numbers, Number], |a| {
            let load = |bin| {
                a[1].iter()
                    .zip(&a[2])
                    .filter(|item| *item.0 == bin)
                    .map(|item| item.1)
                    .sum::<i128>()
            };
            a[1].iter().all(|bin| entry_at(&a[0], bin - a[3][0]).is_some())
                && (a[3][0]..).zip(&a[0]).all(|(bin, &total)| load(bin) == total)
        });
        self.add("backtrail_cumulative", &[Ints, Ints, Ints, Int], |a| {
            fits(&a[0], &a[1], &a[2], a[3][0])
        });
        self.add("backtrail_disjunctive", &[Ints, Ints], |a| {
            fits(&a[0], &a[1], &vec![1; a[0].len()], 1)
        });
        self.add("backtrail_diffn", &[Ints; 4], |a| {
            let before =
                |i: usize, j: usize| a[0][i] + a[2][i] <= a[0][j] || a[1][i] + a[3][i] <= a[1][j];
            a[2].iter().chain(&a[3]).all(|&size| size >= 0)
                && pairs(a[0].len()).all(|(i, j)| before(i, j) || before(j, i))
        });
    }
}

pub fn catalogue() -> Vec<Entry> {
    let mut catalogue = Catalogue(Vec::new());
    catalogue.builtins();
    catalogue.globals();
    catalogue.0
}
