//! Each kind of variant in one entry: its meaning, its keys, its words, its marks on the page and its rule.

use super::definition::{Definition, Link::*, Numbers::*, kinds};
use super::form::Form::*;
use super::sandwich::Sandwich;
use super::site::has_one_of;
use super::{Marking, sequences};
use crate::sudoku::houses;
use crate::{
    Mark, all, all_different, any, count, distinct_sum, element, permutation_of, relation, sum,
    table,
};

kinds! {
    /// Each region has each digit once.
    ///
    /// The regions take the place of the boxes, and together hold each cell once.
    Jigsaw => Definition::new("regions", "jigsaw regions", Regions)
        .relative()
        .called("jigsaw irregular", "shape")
        .houses(|it, _, _| houses::regions(it.groups()));

    /// A marked diagonal has each digit once.
    ///
    /// This one starts at the top left.
    FallingDiagonal => Definition::new("diagonals", "falling diagonal", Switch)
        .relative()
        .link(Key("diagonal-"))
        .called("diagonal", "main long falling line blue")
        .houses(|it, _, size| houses::diagonal(it, (0..size).map(|step| (step, step))));

    /// A marked diagonal has each digit once.
    ///
    /// This one starts at the top right.
    RisingDiagonal => Definition::new("diagonals", "rising diagonal", Switch)
        .relative()
        .link(Key("diagonal+"))
        .called("diagonal", "main long positive rising line blue")
        .houses(|it, _, size| houses::diagonal(it, (0..size).map(|step| (step, size - 1 - step))));

    /// Each shaded window has each digit once.
    ///
    /// The windows are squares the size of a box, one cell from the edge and from each other.
    Windoku => Definition::new("windoku", "windoku rule", Switch)
        .relative()
        .called("windoku hyper window", "")
        .needs("a size that is a square, such as 9 or 16", |_, size| size.isqrt().pow(2) == size)
        .houses(|_, _, size| houses::windows(size))
        .rules(|it| {
            let hidden = houses::hidden_windows(it.rules.shape).map(|cells| it.grid.region(cells));
            hidden.map(|cells| (format!("the hidden window at {}", cells.name()), all_different(&cells))).collect()
        });

    /// Digits a knight's move apart differ.
    AntiKnight => Definition::new("anti-knight", "anti-knight rule", Switch)
        .relative()
        .link(Key("antiknight"))
        .called("knight antiknight miracle", "anti chess")
        .moves(&[(1, -2), (1, 2), (2, -1), (2, 1)])
        .rules(|it| it.each_move("knight"));

    /// Digits a king's move apart differ.
    AntiKing => Definition::new("anti-king", "anti-king rule", Switch)
        .relative()
        .link(Key("antiking"))
        .called("king antiking", "anti chess touch diagonally")
        .moves(&[(1, -1), (1, 1)])
        .rules(|it| it.each_move("king"));

    /// Neighbours without a dot between them neither differ by 1 nor are in the ratio 1:2.
    ///
    /// A 1 and a 2 may have either dot.
    AllDotsGiven => Definition::new("kropki.all-given", "rule that all dots are given", Switch)
        .all_given(&[Kind::WhiteDot, Kind::BlackDot])
        .rules(|it| it.each_unmarked_pair("lack of a dot", |low, high| high == low + 1 || high == 2 * low));

    /// The digits in a cage differ, and add up to its number if it has one.
    ///
    /// Cages may overlap, and need not cover the grid.
    Cage => Definition::new("cages", "cage", Group)
        .relative()
        .numbers(Optional("sum"))
        .link(Key("killercage"))
        .called("cage killer", "top left upper corner area region exactly")
        .reminder("The digits of {rule} differ, and add up to {number}.")
        .distinct()
        .marks(|it| vec![it.numbers.iter().fold(Mark::cage(&it.cells), Mark::text)])
        .rule(|it| match it.numbers[..] {
            [total] => distinct_sum(&it.vars, i64::from(total)),
            _ => all_different(&it.vars),
        });

    /// The digits on a thermometer rise from the bulb.
    ///
    /// The bulb comes first.
    Thermometer => Definition::new("thermometers", "thermometer", Line)
        .relative()
        .link(Key("thermometer"))
        .called("thermometer bulb", "circle tip larger previous before away differ smallest")
        .reminder("The digits rise along {rule}.")
        .needs("each of its cells only once", |it, _| it.distinct_cells() == it.cells)
        .distinct()
        .marks(|it| vec![Mark::thermometer(&it.cells)])
        .rule(|it| all(it.vars.windows(2).map(|pair| pair[0].lt(pair[1]))));

    /// The digits on an arrow add up to the one in its circle.
    ///
    /// The circle comes first.
    Arrow => Definition::new("arrows", "arrow", Pointer)
        .link(Key("arrow"))
        .called("arrow", "line shaft bulb")
        .reminder("The digits on {rule} add up to the one in its circle.")
        .marks(|it| vec![Mark::arrow(&it.cells)])
        .rule(|it| sum(&it.vars[1..]).eq(it.vars[0]));

    /// Two digits with a white dot between them differ by 1.
    WhiteDot => Definition::new("kropki.white", "white dot", Pair)
        .relative()
        .link(Key("difference"))
        .called("white", "kropki consecutive circle exactly")
        .reminder("The digits at {rule} differ by 1.")
        .marks(|it| vec![Mark::white_dot(&it.cells)])
        .rule(|it| it.each_step(|[a, b]| (a - b).abs() == 1));

    /// Of two digits with a black dot between them, one is twice the other.
    BlackDot => Definition::new("kropki.black", "black dot", Pair)
        .link(Key("ratio"))
        .called("black", "kropki circle exactly 1 2")
        .reminder("One digit at {rule} is twice the other.")
        .marks(|it| vec![Mark::black_dot(&it.cells)])
        .rule(|it| it.each_step(|[a, b]| a.max(b) == 2 * a.min(b)));

    /// A sandwich clue is the sum of the digits between the 1 and the largest digit of its row or column.
    ///
    /// Its one cell is the first of its row.
    RowSandwich => sandwich(Definition::new("sandwich.rows", "sandwich", Row));

    /// A sandwich clue is the sum of the digits between the 1 and the largest digit of its row or column.
    ///
    /// Its one cell is the first of its column.
    ColumnSandwich => sandwich(Definition::new("sandwich.columns", "sandwich", Column));

    /// Neighbours on a whisper line differ by at least its number, or else by half the size, rounded up.
    Whisper => Definition::new("whispers", "whisper line", Line)
        .relative()
        .numbers(Usually("difference", |size| size.div_ceil(2)))
        .link(Plugin("Whispers"))
        .called("whisper german", "more minimum absolute between apart")
        .marks(|it| vec![Mark::line(&it.cells).hue(120)])
        .rule(|it| {
            let least = it.number();
            it.each_step(move |[a, b]| (a - b).abs() >= least)
        });

    /// A renban line has a set of consecutive digits in any order.
    Renban => Definition::new("renban", "renban line", Line)
        .relative()
        .link(Plugin("Renban"))
        .called("renban", "differ run")
        .distinct()
        .marks(|it| vec![Mark::line(&it.cells).hue(300)])
        .rule(|it| {
            let (cells, length) = (it.each_once(), it.each_once().len() as i64);
            all_different(&cells) & permutation_of(&cells, (length..=it.size).map(|last| last - length + 1..=last))
        });

    /// A palindrome reads the same from both ends.
    Palindrome => Definition::new("palindromes", "palindrome", Line)
        .relative()
        .link(Key("palindrome"))
        .called("palindrome palindromic", "forwards backwards direction")
        .marks(|it| vec![Mark::line(&it.cells)])
        .rule(|it| all(it.mirrored().map(|[a, b]| it.grid[a].eq(it.grid[b]))));

    /// The digits on a between line lie strictly between those in its two circles.
    BetweenLine => Definition::new("between-lines", "between line", Line)
        .relative()
        .link(Key("betweenline"))
        .called("betweenline", "larger smaller bulb exclusive")
        .marks(|it| [vec![Mark::line(&it.cells)], circled_ends(it)].concat())
        .rule(|it| it.each_inner(|low, digit, high| low < digit && digit < high));

    /// A region sum line has the same sum each time that it passes through a box.
    RegionSumLine => Definition::new("region-sum-lines", "region sum line", Line)
        .link(Plugin("Region Sum Line"))
        .called("regionsum", "segment border divide enter visit n")
        .marks(|it| vec![Mark::line(&it.cells).hue(200)])
        .rule(|it| it.have_equal_sums(it.stretches_by_box()));

    /// Two digits at the same distance from the middle of a zipper line have the same sum, which is the middle digit if there is one.
    Zipper => Definition::new("zippers", "zipper line", Line)
        .link(Plugin("Zipper Line"))
        .called("zipper", "equidistant")
        .marks(|it| vec![Mark::line(&it.cells).hue(260)])
        .rule(|it| {
            let middle = (it.cells.len() % 2 == 1).then(|| vec![it.cells[it.cells.len() / 2]]);
            it.have_equal_sums(it.mirrored().map(Vec::from).chain(middle).collect())
        });

    /// Any three cells in a row on an entropic line have a low, a middle and a high digit.
    EntropicLine => Definition::new("entropic-lines", "entropic line", Line)
        .relative()
        .link(Plugin("Entropic Line"))
        .called("entropic entropy", "adjacent run 1 2 3 4 5 6 7 8 size 123 456 789")
        .marks(|it| vec![Mark::line(&it.cells).hue(25)])
        .rule(|it| sequences::cycling(&it.vars, it.is_loop(), 3, it.third()));

    /// Any N cells in a row on a modular line differ modulo N, where N is its modulus.
    ModularLine => Definition::new("modular-lines", "modular line", Line)
        .relative()
        .numbers(Usually("modulus", |_| 3))
        .link(Plugin("Modular Line"))
        .called("modular", "adjacent run leave divided 1 2 4 5 6 7 8 size 147 258 369")
        .needs("a modulus from 2 to the size", |it, size| it.numbers.iter().all(|&own| (2..=size).contains(&(own as usize))))
        .marks(|it| vec![Mark::line(&it.cells).hue(170)])
        .rule(|it| {
            let modulus = it.number();
            sequences::cycling(&it.vars, it.is_loop(), modulus as usize, move |digit| digit % modulus)
        });

    /// No two digits on a nabner line are equal or consecutive.
    Nabner => Definition::new("nabner-lines", "nabner line", Line)
        .relative()
        .link(Plugin("Nabner"))
        .called("nabner", "regardless position")
        .distinct()
        .marks(|it| vec![Mark::line(&it.cells).hue(55)])
        .rule(|it| all_different(it.each_once()) & sequences::without_neighbours(&it.each_once()));

    /// The two ends of a double arrow add up to the same as the digits between them.
    DoubleArrow => Definition::new("double-arrows", "double arrow", Line)
        .link(Plugin("Double Arrow"))
        .called("doublearrow", "circle")
        .needs("at least 3 cells", |it, _| it.cells.len() >= 3)
        .marks(|it| [vec![Mark::line(&it.cells).hue(330)], circled_ends(it)].concat())
        .rule(|it| sum(&it.vars[1..it.vars.len() - 1]).eq(sum(it.grid.region(it.ends()))));

    /// The ends of a lockout line differ by at least its number, and its other digits lie outside their range.
    ///
    /// Without a number, the ends differ by at least half the size, rounded down.
    Lockout => Definition::new("lockout-lines", "lockout line", Line)
        .relative()
        .numbers(Usually("difference", |size| size / 2))
        .link(Plugin("Lockout"))
        .called("lockout diamond", "more exclusive not between")
        .marks(|it| {
            let diamonds = it.ends().map(|end| Mark::area([end]).hue(230).text("◇"));
            [Mark::line(&it.cells).hue(230)].into_iter().chain(diamonds).collect()
        })
        .rule(|it| {
            let least = it.number();
            relation(it.ends().map(|end| it.grid[end]), move |[a, b]| (a - b).abs() >= least)
                & it.each_inner(|low, digit, high| digit < low || high < digit)
        });

    /// A sum line can be cut into stretches that each add up to its number.
    SumLine => Definition::new("sum-lines", "sum line", Line)
        .numbers(Required("sum"))
        .needs("a sum from 1 to 127", |it, _| (1..128).contains(&it.numbers[0]))
        .marks(|it| vec![Mark::line(&it.cells).hue(80).text(it.numbers[0])])
        .rule(|it| sequences::in_stretches(&it.vars, it.is_loop(), it.number()));

    /// Each digit on a pair line and the next are one of its allowed pairs, in that order.
    PairLine => Definition::new("pair-lines", "pair line", Line)
        .numbers(List("allowed"))
        .needs("allowed pairs of digits", |it, size| {
            let are_digits = it.numbers.iter().all(|&digit| is_digit(digit, size));
            are_digits && !it.numbers.is_empty() && it.numbers.len().is_multiple_of(2)
        })
        .marks(|it| vec![Mark::line(&it.cells).hue(0)])
        .rule(|it| {
            let allowed = || it.numbers.chunks(2).map(|pair| [pair[0], pair[1]].map(i64::from));
            all(it.vars.windows(2).map(|pair| table(pair, allowed())))
        });

    /// The digits on a slow thermometer rise or stay the same from the bulb.
    SlowThermometer => Definition::new("slow-thermometers", "slow thermometer", Line)
        .relative()
        .link(Plugin("Slow Thermometer"))
        .called("slow thermometer bulb", "circle tip larger previous")
        .marks(|it| vec![Mark::thermometer(&it.cells).hue(220)])
        .rule(|it| all(it.vars.windows(2).map(|pair| pair[0].le(pair[1]))));

    /// The digits on an arrow add up to the number that those in its pill spell.
    ///
    /// The pill's cells come first, and the number says how many they are.
    PillArrow => Definition::new("pill-arrows", "pill arrow", Pointer)
        .numbers(Required("pill"))
        .called("pill arrow", "circle line shaft read left right top bottom")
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

    /// The first digit of a slingshot comes again as many cells past its second cell as the second digit says.
    Slingshot => Definition::new("slingshots", "slingshot", Pointer)
        .needs("at least 3 cells", |it, _| it.cells.len() >= 3)
        .marks(|it| vec![Mark::arrow(&it.cells), Mark::area([it.cells[1]]).hue(280)])
        .rule(|it| element(&it.vars[2..], it.vars[1] - 1).eq(it.vars[0]));

    /// The first digit of a distinct count says how many different digits its other cells have.
    DistinctCount => Definition::new("distinct-counts", "distinct count", Pointer)
        .marks(|it| vec![Mark::white_dot([it.cells[0]]), Mark::cage(&it.cells[1..]).text("#")])
        .rule(|it| {
            let occurs = |digit| any(it.vars[1..].iter().map(|cell| cell.eq(digit)));
            sum((1..=it.size).map(occurs)).eq(it.vars[0])
        });

    /// The digits of a sum cage add up to its number, and may repeat.
    Sum => Definition::new("sums", "sum cage", Group)
        .numbers(Required("sum"))
        .marks(|it| vec![Mark::cage(&it.cells).text(it.numbers[0])])
        .rule(|it| it.adds_up(&it.cells, it.number().into()));

    /// The digits of a lunchbox differ, and those between its smallest and its largest add up to its number.
    Lunchbox => Definition::new("lunchboxes", "lunchbox", Line)
        .numbers(Required("sum"))
        .needs("each of its cells only once", |it, _| it.distinct_cells() == it.cells)
        .distinct()
        .marks(|it| vec![Mark::cage(&it.cells).text(it.numbers[0]), Mark::line(&it.cells).hue(40)])
        .rule(|it| all_different(&it.vars) & sequences::lunchbox(&it.vars, it.number(), it.size));

    /// The digits of a Rellik cage differ, and no selection of them adds up to its number.
    RellikCage => Definition::new("rellik-cages", "Rellik cage", Group)
        .numbers(Required("sum"))
        .needs("a sum from 1 to 127", |it, _| (1..128).contains(&it.numbers[0]))
        .distinct()
        .marks(|it| vec![Mark::cage(&it.cells).text(format!("≠{}", it.numbers[0]))])
        .rule(|it| all_different(&it.vars) & sequences::without_subset(&it.vars, it.number(), it.size));

    /// The digits of an equality cage differ, and half of them are odd, half are low and half are high.
    ///
    /// In a grid of odd size, the middle digit is neither low nor high.
    EqualityCage => Definition::new("equality-cages", "equality cage", Group)
        .distinct()
        .marks(|it| vec![Mark::cage(&it.cells).text("=")])
        .rule(|it| {
            let half_are = |digits: Vec<i64>| {
                (sum(it.vars.iter().map(|cell| cell.is_in(digits.clone()))) * 2).eq(it.vars.len() as i64)
            };
            let (low, high) = (1..=it.size / 2, it.size - it.size / 2 + 1..=it.size);
            let odd = (1..=it.size).step_by(2).collect();
            all_different(&it.vars) & half_are(odd) & half_are(low.collect()) & half_are(high.collect())
        });

    /// The clue of a look-and-say cage is read in pairs, each of which says how often a digit is in the cage.
    ///
    /// The numbers 2, 3, 0, 5 mean exactly two 3s and no 5.
    LookAndSay => Definition::new("look-and-say-cages", "look-and-say cage", Group)
        .numbers(List("clue"))
        .needs("a clue of pairs, each a count and a digit", |it, size| {
            let is_pair = |pair: &[u32]| matches!(*pair, [_, digit] if is_digit(digit, size));
            !it.numbers.is_empty() && it.numbers.chunks(2).all(is_pair)
        })
        .marks(|it| vec![Mark::cage(&it.cells).text(format!("“{}”", listed(it, "")))])
        .rule(|it| all(it.numbers.chunks(2).map(|pair| count(&it.vars, i64::from(pair[1])).eq(i64::from(pair[0])))));

    /// A digit in a counting circle says how many circles of its set have that digit.
    CountingCircles => Definition::new("counting-circles", "set of counting circles", Group)
        .needs("at least 2 cells", |it, _| it.cells.len() >= 2)
        .marks(|it| it.cells.iter().map(|&cell| Mark::white_dot([cell])).collect())
        .rule(|it| it.count_themselves());

    /// The digits of an extra region all differ.
    ExtraRegion => Definition::new("extra-regions", "extra region", Group)
        .relative()
        .link(Key("extraregion"))
        .called("extra windoku window", "area")
        .distinct()
        .marks(|it| vec![Mark::area(&it.cells)])
        .rule(|it| all_different(&it.vars));

    /// Two clones have the same digits in the same places.
    ///
    /// The cells of one come first, and then those of the other in the same order.
    Clone => Definition::new("clones", "clone", TwoShapes)
        .relative()
        .link(Key("clone"))
        .called("clone", "position area region shape")
        .marks(|it| it.cells.chunks(it.cells.len() / 2).map(|shape| Mark::area(shape).hue(50)).collect())
        .rule(|it| all(it.vars.iter().zip(&it.vars[it.vars.len() / 2..]).map(|(a, &b)| a.eq(b))));

    /// Each group of a set of anagrams has the same digits, in any order.
    Anagrams => Definition::new("anagrams", "set of anagrams", Groups)
        .relative()
        .needs("groups of one length", |it, _| it.numbers.iter().all(|&length| length == it.numbers[0]))
        .marks(|it| it.groups().iter().map(|group| Mark::area(group).hue(170)).collect())
        .rule(|it| {
            let (first, others) = it.vars.split_at(it.numbers[0] as usize);
            let is_anagram = |other: &[_]| match (first, other) {
                ([a], &[b]) => a.eq(b),
                _ => all((1..=it.size).map(|digit| count(first, digit).eq(count(other, digit)))),
            };
            all(others.chunks(first.len()).map(is_anagram))
        });

    /// Each group of a set of equal sums adds up to the same.
    EqualSums => Definition::new("equal-sums", "set of equal sums", Groups)
        .marks(|it| it.groups().iter().map(|group| Mark::cage(group).text("Σ")).collect())
        .rule(|it| it.have_equal_sums(it.groups()));

    /// The digits in a quadruple's circle are all among the four cells around it.
    Quadruple => Definition::new("quadruples", "quadruple", Corner)
        .numbers(List("digits"))
        .link(Key("quadruple"))
        .called("quadruple quad", "touch adjacent intersection")
        .needs("at most 4 digits of the grid", |it, size| {
            it.numbers.len() <= 4 && it.numbers.iter().all(|&digit| is_digit(digit, size))
        })
        .marks(|it| vec![Mark::white_dot(&it.cells).text(listed(it, " "))])
        .rule(|it| {
            let listed: Vec<i64> = it.numbers.iter().map(|&digit| digit.into()).collect();
            let times = |list: &[i64], digit| list.iter().filter(|&&other| other == digit).count();
            all(listed.iter().map(|&digit| has_one_of(&it.vars, digit..=digit))) & relation([0, 1, 2, 3].map(|at| it.vars[at]), move |digits| {
                listed.iter().all(|&digit| times(&digits, digit) >= times(&listed, digit))
            })
        });

    /// Two digits with an X between them add up to 10, and two with a V to 5.
    Xv => Definition::new("xv", "XV sign", Pair)
        .numbers(Required("sum"))
        .link(Key("xv"))
        .called("xv x v", "")
        .needs("a sum of 5 or 10", |it, _| matches!(it.numbers[0], 5 | 10))
        .marks(|it| vec![Mark::clue(&it.cells, if it.numbers[0] == 5 { "V" } else { "X" })])
        .rule(|it| it.adds_up(&it.cells, it.number().into()));

    /// Two digits with a numbered white dot between them differ by that number.
    Difference => Definition::new("differences", "difference dot", Pair)
        .relative()
        .numbers(Required("difference"))
        .link(Key("difference"))
        .called("white", "kropki circle exactly")
        .marks(|it| vec![Mark::white_dot(&it.cells).text(it.numbers[0])])
        .rule(|it| {
            let difference = it.number();
            it.each_step(move |[a, b]| (a - b).abs() == difference)
        });

    /// Of two digits with a numbered black dot between them, one is that many times the other.
    Ratio => Definition::new("ratios", "ratio dot", Pair)
        .numbers(Required("ratio"))
        .link(Key("ratio"))
        .called("black", "kropki ratio circle exactly 1")
        .marks(|it| vec![Mark::black_dot(&it.cells).text(it.numbers[0])])
        .rule(|it| {
            let ratio = it.number();
            it.each_step(move |[a, b]| a.max(b) == ratio * a.min(b))
        });

    /// A greater-than sign points at the smaller digit.
    ///
    /// The cell with the larger digit comes first.
    GreaterThan => Definition::new("greater-than", "greater-than sign", Pair)
        .relative()
        .marks(|it| vec![Mark::less(it.cells[1], it.cells[0])])
        .rule(|it| it.vars[0].gt(it.vars[1]));

    /// An odd cell has an odd digit.
    Odd => Definition::new("odd", "odd cell", Cells)
        .link(Key("odd"))
        .called("odd", "circle")
        .marks(|it| vec![Mark::area(&it.cells).hue(280).text("odd")])
        .each_cell(|it, cell| relation([it.grid[cell]], |[digit]| digit % 2 == 1));

    /// An even cell has an even digit.
    Even => Definition::new("even", "even cell", Cells)
        .link(Key("even"))
        .called("even", "square")
        .marks(|it| vec![Mark::area(&it.cells).text("even")])
        .each_cell(|it, cell| relation([it.grid[cell]], |[digit]| digit % 2 == 0));

    /// A minimum cell is smaller than each neighbour that is not a minimum cell too.
    Minimum => Definition::new("minimum", "minimum cell", Cells)
        .relative()
        .link(Key("minimum"))
        .called("minimum min inward", "arrow point white")
        .marks(|it| vec![Mark::area(&it.cells).hue(200).text("min")])
        .each_cell(|it, cell| all(it.neighbours_outside(cell).map(|other| it.grid[cell].lt(other))));

    /// A maximum cell is larger than each neighbour that is not a maximum cell too.
    Maximum => Definition::new("maximum", "maximum cell", Cells)
        .relative()
        .link(Key("maximum"))
        .called("maximum max outward fortress", "arrow point white")
        .marks(|it| vec![Mark::area(&it.cells).hue(25).text("max")])
        .each_cell(|it, cell| all(it.neighbours_outside(cell).map(|other| it.grid[cell].gt(other))));

    /// A column indexer in column C says in which column its row has the digit C.
    ColumnIndexer => Definition::new("column-indexers", "column indexer", Cells)
        .link(Plugin("Column Indexer"))
        .called("indexer index 159", "position same 1 5 size")
        .marks(|it| vec![Mark::area(&it.cells).hue(0)])
        .each_cell(|it, (row, col)| sequences::indexing(&it.grid.row(row), col));

    /// A row indexer in row R says in which row its column has the digit R.
    RowIndexer => Definition::new("row-indexers", "row indexer", Cells)
        .link(Plugin("Row Indexer"))
        .called("indexer index", "position")
        .marks(|it| vec![Mark::area(&it.cells).hue(120)])
        .each_cell(|it, (row, col)| sequences::indexing(&it.grid.col(col), row));

    /// A box indexer at place P of its box, in reading order, says at which place the box has the digit P.
    BoxIndexer => Definition::new("box-indexers", "box indexer", Cells)
        .link(Plugin("Box Indexer"))
        .called("indexer index", "position")
        .marks(|it| vec![Mark::area(&it.cells).hue(240)])
        .each_cell(|it, cell| {
            let cells = houses::box_of(it.rules.houses(), cell).cells();
            sequences::indexing(&it.grid.region(cells), cells.partition_point(|&other| other < cell))
        });

    /// The digits on a little killer's diagonal add up to its number, and may repeat.
    LittleKiller => Definition::new("little-killers", "little killer", Diagonal)
        .numbers(Required("sum"))
        .link(Key("littlekillersum"))
        .called("little diagonal", "arrow point")
        .marks(|it| vec![Mark::outside(&it.cells, it.numbers[0])])
        .rule(|it| it.adds_up(&it.cells, it.number().into()));

    /// An X-sum is the sum of the first X digits from its side, where X is the first digit.
    XSum => Definition::new("x-sums", "X-sum", FromEdge)
        .numbers(Required("sum"))
        .link(Plugin("X Sum"))
        .called("x", "n closest nearest adjacent")
        .marks(|it| vec![Mark::outside(&it.cells, format!("X={}", it.numbers[0]))])
        .rule(|it| sequences::x_sum(&it.vars, it.number()));

    /// A skyscraper clue counts the digits that are larger than all before them, from its side.
    Skyscraper => Definition::new("skyscrapers", "skyscraper clue", FromEdge)
        .numbers(Required("count"))
        .link(Plugin("Skyscraper"))
        .called("skyscraper building", "height visible seen view hide obscure block smaller behind many")
        .marks(|it| vec![Mark::outside(&it.cells, format!("▲{}", it.numbers[0]))])
        .rule(|it| sequences::skyscraper(&it.vars, it.number()));

    /// A hidden skyscraper clue is the first digit from its side that is smaller than one before it.
    HiddenSkyscraper => Definition::new("hidden-skyscrapers", "hidden skyscraper clue", FromEdge)
        .numbers(Required("digit"))
        .marks(|it| vec![Mark::outside(&it.cells, format!("▽{}", it.numbers[0]))])
        .rule(|it| sequences::first_hidden(&it.vars, it.number()));

    /// A numbered room clue is the Nth digit from its side, where N is the first digit.
    NumberedRoom => Definition::new("numbered-rooms", "numbered room clue", FromEdge)
        .numbers(Required("digit"))
        .marks(|it| vec![Mark::outside(&it.cells, format!("N={}", it.numbers[0]))])
        .rule(|it| element(&it.vars, it.vars[0] - 1).eq(it.number()));

    /// A rank clue is the place of its line among all rows and columns, read as numbers from both sides, and has no tie.
    ///
    /// The smallest number has the rank 1.
    FullRank => rank(Definition::new("full-ranks", "rank clue", FromEdge))
        .rule(|it| {
            let sides = it.lines_from_other_sides();
            let rivals = sides.iter().flatten().map(|other| sequences::differ(&it.vars, other));
            sequences::ranked(&it.vars, it.number(), &sides) & all(rivals)
        });

    /// A shared rank clue is one more than the number of rows and columns, from both sides, that read as a smaller number.
    SharedRank => rank(Definition::new("shared-ranks", "shared rank clue", FromEdge))
        .rule(|it| sequences::ranked(&it.vars, it.number(), &it.lines_from_other_sides()));

    /// Cells at the same place in their boxes form disjoint groups, whose digits differ.
    DisjointGroups => Definition::new("disjoint-groups", "disjoint groups rule", Switch)
        .relative()
        .link(Key("disjointgroups"))
        .called("disjoint position", "multiple not")
        .houses(|_, known, size| houses::disjoint_groups(known, size));

    /// Digits that share a side are non-consecutive.
    NonConsecutive => Definition::new("non-consecutive", "non-consecutive rule", Switch)
        .relative()
        .called("nonconsecutive", "")
        .rules(|it| it.each_unmarked_pair("non-consecutive rule", |low, high| high == low + 1));

    /// Neighbours without a dot between them are not consecutive.
    AllWhiteDotsGiven => Definition::new("all-white-dots-given", "lack of a white dot", Switch)
        .relative()
        .link(Key("nonconsecutive"))
        .called("nonconsecutive", "share side touch")
        .all_given(&[Kind::WhiteDot, Kind::Difference])
        .rules(|it| it.each_unmarked_pair("lack of a white dot", |low, high| high == low + 1));

    /// Neighbours without a dot between them are in no ratio that a black dot shows, or if there is no such dot, not in the ratio 1:2.
    AllBlackDotsGiven => Definition::new("all-black-dots-given", "lack of a black dot", Switch)
        .link(Key("negative ratio"))
        .all_given(&[Kind::BlackDot, Kind::Ratio])
        .rules(|it| {
            let ratios = it.ratios();
            it.each_unmarked_pair("lack of a black dot", move |low, high| ratios.iter().any(|ratio| high == ratio * low))
        });

    /// Neighbours without an X or a V between them add up to neither 10 nor 5.
    AllXvGiven => Definition::new("all-xv-given", "lack of an X or V", Switch)
        .link(Key("negative xv"))
        .all_given(&[Kind::Xv])
        .rules(|it| it.each_unmarked_pair("lack of an X or V", |low, high| matches!(low + high, 5 | 10)));

    /// Each square of four cells has a low, a middle and a high digit.
    GlobalEntropy => Definition::new("global-entropy", "entropy rule", Switch)
        .relative()
        .rules(|it| it.each_square(it.third()));

    /// Each square of four cells has digits with all three remainders modulo 3.
    GlobalModular => Definition::new("global-modular", "modular rule", Switch)
        .relative()
        .rules(|it| it.each_square(|digit| digit % 3));

    /// No two rows or columns read the same, from either side.
    NoTies => Definition::new("no-ties", "rule against ties", Switch)
        .relative()
        .rules(|it| it.at_each_cell(|(row, col)| {
            let reversed = |line: &[_]| line.iter().rev().copied().collect::<Vec<_>>();
            let (own, column) = (it.grid.row(row), it.grid.col(col));
            let rivals = [column.to_vec(), reversed(&column), reversed(&it.grid.row(col))];
            let columns = sequences::differ(&column, &reversed(&it.grid.col(row)));
            all(rivals.iter().map(|other| sequences::differ(&own, other))) & columns
        }));

    /// No digit N is exactly N steps along rows and columns from another N.
    AntiTaxicab => Definition::new("anti-taxicab", "anti-taxicab rule", Switch)
        .called("taxicab", "")
        .needs("a grid of at most 25×25", |_, size| size <= 25)
        .rules(|it| it.at_each_cell(|cell| {
            let later = it.grid.positions().filter(|other| other.0 > cell.0 && other.1 != cell.1);
            let steps = later.map(|other| (other, (other.0 - cell.0 + other.1.abs_diff(cell.1)) as i64));
            let near = steps.filter(|&(_, steps)| steps <= it.size);
            all(near.map(|(other, steps)| it.grid[cell].ne(steps) | it.grid[other].ne(steps)))
        }));

    /// Each middle digit has a 1 directly above it or the largest digit directly below it.
    ///
    /// The middle digit is half the size, rounded up.
    DutchFlatmates => Definition::new("dutch-flatmates", "flatmates rule", Switch)
        .called("flatmate", "")
        .rules(|it| it.at_each_cell(|(row, col)| {
            let column = it.grid.col(col);
            let above = column[..row].last().map(|cell| cell.eq(1));
            let below = column.get(row + 1).map(|cell| cell.eq(it.size));
            column[row].eq((it.size + 1) / 2).implies(any(above.into_iter().chain(below)))
        }));
}

fn sandwich(definition: Definition) -> Definition {
    definition
        .numbers(Required("sum"))
        .link(Key("sandwichsum"))
        .called("sandwich", "smallest crust size")
        .reminder("For {rule}, the digits between {smallest} and {largest} add up to {number}.")
        .marks(|it| vec![Mark::outside(&it.cells, it.numbers[0])])
        .rule(|it| Sandwich::new(&it.vars, it.numbers[0]).into())
}

fn rank(definition: Definition) -> Definition {
    definition
        .numbers(Required("rank"))
        .needs("a rank from 1 to four times the size", |it, size| is_digit(it.numbers[0], 4 * size))
        .marks(|it| vec![Mark::outside(&it.cells, format!("#{}", it.numbers[0]))])
}

fn circled_ends(line: &Marking) -> Vec<Mark> {
    line.ends().map(|end| Mark::white_dot([end])).into()
}

fn listed(marking: &Marking, separator: &str) -> String {
    marking.numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(separator)
}

fn is_digit(number: u32, size: usize) -> bool {
    (1..=size).contains(&(number as usize))
}
