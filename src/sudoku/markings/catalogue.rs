//! Each kind of marking in one entry: its meaning, its keys, its name, its rule and its marks on the page.

use super::definition::{Definition, Form::*, Numbers::*, kinds};
use super::sequences::{entropic, skyscraper, x_sum};
use crate::{Mark, Rule, Var, all, all_different, permutation_of, relation, sum};

kinds! {
    /// Neighbours on a whisper line differ by at least its number, or else by half the size, rounded up.
    Whisper => Definition::new("whispers", "whispers", "whisper line", Line)
        .numbers(Optional("difference"))
        .marks(|it| vec![Mark::line(&it.cells).hue(120)])
        .rule(|it| {
            let least = it.number().unwrap_or((it.size + 1) / 2);
            it.each_step(move |[a, b]| (a - b).abs() >= least)
        });

    /// A renban line has a set of consecutive digits in any order.
    Renban => Definition::new("renban", "renban", "renban line", Line)
        .marks(|it| vec![Mark::line(&it.cells).hue(300)])
        .distinct()
        .rule(|it| {
            let (cells, length) = (it.each_once(), it.each_once().len() as i64);
            all_different(&cells) & permutation_of(&cells, (length..=it.size).map(|last| last - length + 1..=last))
        });

    /// A palindrome reads the same from both ends.
    Palindrome => Definition::new("palindromes", "palindrome", "palindrome", Line)
        .marks(|it| vec![Mark::line(&it.cells)])
        .rule(|it| all(it.mirrored().map(|[a, b]| it.grid[a].eq(it.grid[b]))));

    /// The digits on a between line lie strictly between those in its two circles.
    BetweenLine => Definition::new("between-lines", "betweenline", "between line", Line)
        .marks(|it| {
            let circles = [it.cells[0], it.cells[it.cells.len() - 1]].map(|end| Mark::white_dot([end]));
            [Mark::line(&it.cells)].into_iter().chain(circles).collect()
        })
        .rule(|it| {
            let [first, ref inner @ .., last] = it.vars[..] else { unreachable!("a line has two ends") };
            let is_between = |[a, x, b]: [i64; 3]| a.min(b) < x && x < a.max(b);
            all(inner.iter().map(|&x| relation([first, x, last], is_between)))
        });

    /// A region sum line has the same sum each time that it passes through a box.
    RegionSumLine => Definition::new("region-sum-lines", "regionsumline", "region sum line", Line)
        .marks(|it| vec![Mark::line(&it.cells).hue(200)])
        .rule(|it| it.have_equal_sums(it.stretches_by_box()));

    /// Two digits at the same distance from the middle of a zipper line have the same sum, which is the middle digit if there is one.
    Zipper => Definition::new("zippers", "zipperline", "zipper line", Line)
        .marks(|it| vec![Mark::line(&it.cells).hue(260)])
        .rule(|it| {
            let middle = (it.cells.len() % 2 == 1).then(|| vec![it.cells[it.cells.len() / 2]]);
            it.have_equal_sums(it.mirrored().map(Vec::from).chain(middle).collect())
        });

    /// Any three cells in a row on an entropic line have a low, a middle and a high digit.
    EntropicLine => Definition::new("entropic-lines", "entropicline", "entropic line", Line)
        .marks(|it| vec![Mark::line(&it.cells).hue(25)])
        .rule(|it| entropic(&it.vars, it.is_loop(), it.size));

    /// The digits on a slow thermometer rise or stay the same from the bulb.
    SlowThermometer => Definition::new("slow-thermometers", "slowthermometer", "slow thermometer", Line)
        .marks(|it| vec![Mark::thermometer(&it.cells).hue(220)])
        .rule(|it| all(it.vars.windows(2).map(|pair| pair[0].le(pair[1]))));

    /// The digits on an arrow add up to the number that those in its pill spell.
    ///
    /// The pill's cells come first, and the number says how many they are.
    PillArrow => Definition::new("pill-arrows", "", "pill arrow", Group)
        .numbers(Required("pill"))
        .needs("a pill of 2 or 3 cells, a shaft, and a grid of at most 9×9", |it, size| {
            matches!(it.numbers[0], 2 | 3) && it.cells.len() > it.numbers[0] as usize && size <= 9
        })
        .marks(|it| {
            let pill = it.numbers[0] as usize;
            vec![Mark::area(&it.cells[..pill]), Mark::arrow(&it.cells[pill - 1..])]
        })
        .rule(|it| {
            let (pill, shaft) = it.vars.split_at(it.numbers[0] as usize);
            sum(shaft).eq(sum(pill.iter().rev().zip([1, 10, 100]).map(|(&digit, weight)| digit * weight)))
        });

    /// The digits of a sum cage add up to its number, and may repeat.
    Sum => Definition::new("sums", "", "sum cage", Group)
        .numbers(Required("sum"))
        .marks(|it| vec![Mark::cage(&it.cells).text(it.numbers[0])])
        .rule(|it| it.adds_up(&it.cells, i64::from(it.numbers[0]).into()));

    /// The digits of an extra region all differ.
    ExtraRegion => Definition::new("extra-regions", "extraregion", "extra region", Group)
        .marks(|it| vec![Mark::area(&it.cells)])
        .distinct()
        .rule(|it| all_different(&it.vars));

    /// Two clones have the same digits in the same places.
    ///
    /// The cells of one come first, and then those of the other in the same order.
    Clone => Definition::new("clones", "clone", "clone", TwoShapes)
        .marks(|it| it.cells.chunks(it.cells.len() / 2).map(|shape| Mark::area(shape).hue(50)).collect())
        .rule(|it| all(it.vars.iter().zip(&it.vars[it.vars.len() / 2..]).map(|(a, &b)| a.eq(b))));

    /// The digits in a quadruple's circle are all among the four cells around it.
    Quadruple => Definition::new("quadruples", "quadruple", "quadruple", Corner)
        .numbers(Digits("digits"))
        .marks(|it| {
            let digits: Vec<String> = it.numbers.iter().map(u32::to_string).collect();
            vec![Mark::white_dot(&it.cells).text(digits.join(" "))]
        })
        .rule(|it| {
            let listed: Vec<i64> = it.numbers.iter().map(|&digit| digit.into()).collect();
            let times = |list: &[i64], digit| list.iter().filter(|&&other| other == digit).count();
            relation([0, 1, 2, 3].map(|at| it.vars[at]), move |digits| {
                listed.iter().all(|&digit| times(&digits, digit) >= times(&listed, digit))
            })
        });

    /// Two digits with an X between them add up to 10, and two with a V to 5.
    Xv => Definition::new("xv", "xv", "XV sign", Pair)
        .numbers(Required("sum"))
        .needs("a sum of 5 or 10", |it, _| matches!(it.numbers[0], 5 | 10))
        .marks(|it| vec![Mark::clue(&it.cells, if it.numbers[0] == 5 { "V" } else { "X" })])
        .rule(|it| it.adds_up(&it.cells, i64::from(it.numbers[0]).into()));

    /// Two digits with a numbered white dot between them differ by that number.
    Difference => Definition::new("differences", "difference", "difference dot", Pair)
        .numbers(Required("difference"))
        .marks(|it| vec![Mark::white_dot(&it.cells).text(it.numbers[0])])
        .rule(|it| {
            let difference = i64::from(it.numbers[0]);
            it.each_step(move |[a, b]| (a - b).abs() == difference)
        });

    /// Of two digits with a numbered black dot between them, one is that many times the other.
    Ratio => Definition::new("ratios", "ratio", "ratio dot", Pair)
        .numbers(Required("ratio"))
        .marks(|it| vec![Mark::black_dot(&it.cells).text(it.numbers[0])])
        .rule(|it| {
            let ratio = i64::from(it.numbers[0]);
            it.each_step(move |[a, b]| a.max(b) == ratio * a.min(b))
        });

    /// A greater-than sign points at the smaller digit.
    ///
    /// The cell with the larger digit comes first.
    GreaterThan => Definition::new("greater-than", "", "greater-than sign", Pair)
        .marks(|it| vec![Mark::less(it.cells[1], it.cells[0])])
        .rule(|it| it.vars[0].gt(it.vars[1]));

    /// An odd cell has an odd digit.
    Odd => Definition::new("odd", "odd", "odd cell", Cells)
        .marks(|it| vec![Mark::area(&it.cells).hue(280).text("odd")])
        .each_cell(|it, cell| relation([it.grid[cell]], |[digit]| digit % 2 == 1));

    /// An even cell has an even digit.
    Even => Definition::new("even", "even", "even cell", Cells)
        .marks(|it| vec![Mark::area(&it.cells).text("even")])
        .each_cell(|it, cell| relation([it.grid[cell]], |[digit]| digit % 2 == 0));

    /// A minimum cell is smaller than each neighbour that is not a minimum cell too.
    Minimum => Definition::new("minimum", "minimum", "minimum cell", Cells)
        .marks(|it| vec![Mark::area(&it.cells).hue(200).text("min")])
        .each_cell(|it, cell| all(it.neighbours_outside(cell).map(|other| it.grid[cell].lt(other))));

    /// A maximum cell is larger than each neighbour that is not a maximum cell too.
    Maximum => Definition::new("maximum", "maximum", "maximum cell", Cells)
        .marks(|it| vec![Mark::area(&it.cells).hue(25).text("max")])
        .each_cell(|it, cell| all(it.neighbours_outside(cell).map(|other| it.grid[cell].gt(other))));

    /// A column indexer in column C says in which column its row has the digit C.
    ColumnIndexer => Definition::new("column-indexers", "columnindexer", "column indexer", Cells)
        .marks(|it| vec![Mark::area(&it.cells).hue(0)])
        .each_cell(|it, (row, col)| index(&it.grid.row(row), col));

    /// A row indexer in row R says in which row its column has the digit R.
    RowIndexer => Definition::new("row-indexers", "rowindexer", "row indexer", Cells)
        .marks(|it| vec![Mark::area(&it.cells).hue(120)])
        .each_cell(|it, (row, col)| index(&it.grid.col(col), row));

    /// The digits on a little killer's diagonal add up to its number, and may repeat.
    LittleKiller => Definition::new("little-killers", "littlekillersum", "little killer", Diagonal)
        .numbers(Required("sum"))
        .marks(|it| vec![Mark::outside(&it.cells, it.numbers[0])])
        .rule(|it| it.adds_up(&it.cells, i64::from(it.numbers[0]).into()));

    /// An X-sum is the sum of the first X digits from its side, where X is the first digit.
    XSum => Definition::new("x-sums", "xsum", "X-sum", FromEdge)
        .numbers(Required("sum"))
        .marks(|it| vec![Mark::outside(&it.cells, format!("X={}", it.numbers[0]))])
        .rule(|it| x_sum(&it.vars, it.numbers[0].into()));

    /// A skyscraper clue counts the digits that are larger than all before them, from its side.
    Skyscraper => Definition::new("skyscrapers", "skyscraper", "skyscraper clue", FromEdge)
        .numbers(Required("count"))
        .marks(|it| vec![Mark::outside(&it.cells, format!("▲{}", it.numbers[0]))])
        .rule(|it| skyscraper(&it.vars, it.numbers[0].into()));

    /// Cells at the same place in their boxes form disjoint groups, whose digits differ.
    DisjointGroups => Definition::new("disjoint-groups", "disjointgroups", "disjoint groups rule", Switch);

    /// Digits that share a side are non-consecutive.
    NonConsecutive => Definition::new("non-consecutive", "", "non-consecutive rule", Switch)
        .each_pair(|it, pair| Some(it.forbid(pair, |low, high| high - low == 1)));

    /// Neighbours without a dot between them are not consecutive.
    AllWhiteDotsGiven => Definition::new("all-white-dots-given", "nonconsecutive", "lack of a white dot", Switch)
        .each_pair(|it, pair| (!it.has_dot(pair)).then(|| it.forbid(pair, |low, high| high - low == 1)));

    /// Neighbours without a dot between them are in no ratio that a black dot shows, or if there is no such dot, not in the ratio 1:2.
    AllBlackDotsGiven => Definition::new("all-black-dots-given", "negative ratio", "lack of a black dot", Switch)
        .each_pair(|it, pair| {
            let ratios = it.ratios();
            let is_shown = move |low, high| ratios.iter().any(|ratio| high == ratio * low);
            (!it.has_dot(pair)).then(|| it.forbid(pair, is_shown))
        });

    /// Neighbours without an X or a V between them add up to neither 10 nor 5.
    AllXvGiven => Definition::new("all-xv-given", "negative xv", "lack of an X or V", Switch)
        .each_pair(|it, pair| {
            (!it.has(Kind::Xv, pair)).then(|| it.forbid(pair, |low, high| matches!(low + high, 5 | 10)))
        });
}

/// The digit at `place` says where the line has the number of that place.
fn index(line: &[Var], place: usize) -> Rule {
    let number = place as i64 + 1;
    all((1..)
        .zip(line)
        .map(|(digit, cell): (i64, &Var)| line[place].eq(digit).iff(cell.eq(number))))
}
