//! Small models, one for each way of drawing a board.

use backtrail::sudoku::{Board, Shape, Variant};
use backtrail::{
    Atom, Direction, Graph, Mark, Model, Search, Strategy, Sudoku, Var, View, all_different, any,
    circuit, disjunctive, sum, values,
};
use fastrand::Rng;

/// Would end the script, open a comment, break a line and colour a terminal, if it were not text.
const HOSTILE: &str = "</script><!--<img src=x onerror=alert(1)>\"'&amp;\n\u{1b}[31m\u{ffff}";

/// The example of Wikipedia's article.
pub const EASY: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// Arto Inkala, 2012.
pub const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

pub fn sudoku(line: &str, strategy: Strategy) -> Search {
    let sudoku: Sudoku = line.parse().unwrap();
    let mut search = sudoku.model().search();
    sudoku.load(search.strategy(strategy));
    search
}

pub fn queens(count: usize) -> Search {
    let mut model = Model::new();
    let queens = model.ints("queen", count, 0..count as i64);
    for (name, slope) in [("the rows", 0), ("the rising lines", 1), ("the falling lines", -1)] {
        model.rule(name, all_different(queens.iter().zip(0..).map(|(row, col)| row + slope * col)));
    }
    model.search()
}

/// Boolean cells, with one more variable beside the grid.
pub fn shading() -> Search {
    let mut model = Model::new();
    let grid = model.bool_grid(3, 3);
    let last = model.int("last", 1..=2);
    for (line, count) in grid.lines().zip([3, 1, 1, 1, 2, 2]) {
        model.rule(format!("{} shades {count}", line.name()), sum(&line).eq(count));
    }
    model.rule("the last row", sum(grid.rows().last().unwrap()).eq(last));
    model.search()
}

/// The same search as version 1 would have it: with a layout, and no picture.
pub fn as_version_1(trace: &[u8]) -> Vec<u8> {
    let (header, rest) = trace.split_at(trace.iter().position(|&byte| byte == b'\n').unwrap());
    let mut header: serde_json::Value = serde_json::from_slice(header).unwrap();
    header["version"] = 1.into();
    header.as_object_mut().unwrap().remove("picture").unwrap();
    [header.to_string().as_bytes(), rest].concat()
}

pub fn cages() -> Search {
    let mut model = Model::new();
    let grid = model.grid(4, 4, 1..=4);
    for house in grid.lines().chain(grid.boxes(2, 2)) {
        model.rule(house.name(), all_different(&house));
    }
    for (total, cells) in [(4, &[(0, 0), (1, 0)][..]), (9, &[(0, 1), (0, 2), (1, 2)])] {
        model.rule(format!("sum {total}"), sum(grid.region(cells)).eq(total));
        model.mark(Mark::cage(cells).text(total));
    }
    model.search()
}

pub fn chessboard() -> Search {
    let mut model = queens(4).model().clone();
    let rows: Vec<Var> = model.vars().collect();
    model.title("Four queens");
    model.show(View::columns(&rows, "♛"));
    model.search()
}

/// The loop round the edge of a 3×3 board, through its cells or along their sides. It shows nothing itself.
pub fn ring(through_cells: bool) -> Search {
    let mut model = Model::new();
    if through_cells {
        let line = model.links(3, 3);
        model.rule("the loop", line.single_loop() & !line.has((1, 1)));
    } else {
        let edges = model.edges(3, 3);
        model.rule("the loop", backtrail::single_loop(&edges));
        for cell in [(0, 0), (0, 2), (2, 0), (2, 2), (1, 1)] {
            let count = if cell == (1, 1) { 0 } else { 2 };
            model.rule("a clue", sum(edges.around(cell)).eq(count));
            model.mark(Mark::clue([cell], count));
        }
    }
    model.search()
}

/// A graph, a tour, a coloured shape and a piece.
pub fn medley() -> Search {
    let mut model = Model::new();
    let next = model.grid(2, 2, 0..4);
    model.rule("the tour", circuit(&next));
    let roads = Graph::new(["a", "b", "c"], [("a", "b"), ("b", "c"), ("a", "c")]);
    let (colours, is_used) = (model.ints("colour", 3, 1..=3), model.bools("used", 3));
    model.rule("the colours", all_different(&colours));
    model.rule("the way", roads.with_edges(&is_used).path("a", "c") & is_used[0]);
    model.show(View::successors(&next));
    model.show(View::nodes(&roads, &colours));
    model.show(View::edges(&roads, &is_used));
    model.show(View::colours([((2, 0), colours[0]), ((2, 1), colours[0])]));
    model.show(View::pieces([
        ("I", [(3, 0), (3, 1)], is_used[0]),
        ("J", [(3, 0), (3, 1)], is_used[2]),
    ]));
    model.search()
}

/// Four jobs on three machines, and the time when all are done.
pub fn shop() -> (Model, Var) {
    let jobs = [
        [(0, 3), (1, 2), (2, 2)],
        [(0, 2), (2, 1), (1, 4)],
        [(1, 4), (2, 3), (0, 1)],
        [(2, 2), (0, 2), (1, 3)],
    ];
    let mut model = Model::new();
    let (start, end) = (model.grid(4, 3, 0..=30), model.int("end", 0..=30));
    for (job, step) in start.positions() {
        let next = start.step((job, step), (0, 1)).map_or(end, |next| start[next]);
        model.rule(format!("job {job}"), (start[(job, step)] + jobs[job][step].1).le(next));
    }
    for machine in 0..3 {
        let steps = start.positions().filter(|&(job, step)| jobs[job][step].0 == machine);
        let tasks: Vec<_> =
            steps.map(|at @ (job, step)| (job, start[at], jobs[job][step].1)).collect();
        model.rule(
            format!("machine {machine}"),
            disjunctive(tasks.iter().map(|task| (task.1, task.2))),
        );
        model.show(View::machine(format!("machine {machine}"), tasks));
    }
    (model, end)
}

/// A Golomb ruler and its length, of which the root proves only that it is at least `marks - 1`.
pub fn golomb(marks: usize) -> (Model, Var) {
    let mut model = Model::new();
    let at = model.ints("mark", marks, 0..=64);
    model.require(at[0].eq(0));
    at.windows(2).for_each(|pair| model.require(pair[0].lt(pair[1])));
    let pairs = (0..marks).flat_map(|right| (0..right).map(move |left| (left, right)));
    model.require(all_different(pairs.map(|(left, right)| at[right] - at[left])));
    (model, at[marks - 1])
}

/// Every view and mark that takes text.
pub fn hostile_marks() -> Search {
    let mut model = Model::new();
    let (grid, piece) = (model.grid(2, 2, 1..=2), model.bool("piece"));
    let (cells, graph) = ([(0, 0), (0, 1)], Graph::new([HOSTILE], []));
    model.title(HOSTILE);
    model.rule(HOSTILE, piece);
    for mark in
        [Mark::cage(cells), Mark::white_dot(cells), Mark::clue(cells, ""), Mark::outside(cells, "")]
    {
        model.mark(mark.text(HOSTILE));
    }
    model.mark(Mark::wall((1, 0), (1, 1)));
    model.mark(Mark::white_dot([(1, 1)]).facing(backtrail::Direction::Up));
    let first = grid[(0, 0)];
    model.show(View::symbols(&grid, [(1, HOSTILE)]));
    model.show(View::rows([first], HOSTILE));
    model.show(View::pieces([(HOSTILE, cells, piece)]));
    model.show(View::nodes(&graph, [first]));
    model.show(View::tasks(HOSTILE, [(HOSTILE, first, 1)]));
    model.search()
}

/// A Sudoku with boxes of this side, and half of its cells given.
pub fn giant(side: usize) -> Search {
    let size = side * side;
    let mut model = Model::new();
    let grid = model.grid(size, size, 1..=size as i64);
    for house in grid.lines().chain(grid.boxes(side, side)) {
        model.rule(house.name(), all_different(&house));
    }
    let (mut search, mut rng) = (model.search(), Rng::with_seed(1));
    for (at, &cell) in grid.cells().iter().enumerate().filter(|_| rng.bool()) {
        let (row, column) = (at / size, at % size);
        search.assume([Atom::equal(cell, ((row * side + row / side + column) % size + 1) as i64)]);
    }
    search
}

/// As a compiler would write it: many variables, in rules that join those far apart.
pub fn sprawling(variables: usize) -> Search {
    let (mut model, mut rng) = (Model::new(), Rng::with_seed(1));
    let x = model.ints("x", variables, 1..=30);
    for &one in &x[1..] {
        model.rule("apart", one.ne(x[rng.usize(..one.index())]));
    }
    model.rule("the budget", sum(&x).le(20 * variables as i64));
    model.search()
}

values! {
    enum Pet { Dog, Fox, Zebra }
}

/// Named values, and helper variables for the two sides of the `|`.
pub fn pets() -> Search {
    let mut model = Model::new();
    let pets = model.array::<Pet>("pet", 2);
    let ages = model.ints("age", 2, 1..=3);
    model.rule("no dog first", pets[0].ne(Pet::Dog));
    model.rule("young, or alike", (ages[0] + ages[1]).le(2) | pets[0].eq(pets[1]));
    model.rule("grown up", ages[0].ge(2));
    model.search()
}

pub fn huge() -> Search {
    let mut model = Model::new();
    let x = model.int("x", 0..=1 << 60);
    model.rule("not the top", x.lt(1_i64 << 60));
    model.rule("not just past 2^53", x.ne((1_i64 << 53) + 1));
    model.search()
}

pub fn hostile() -> Search {
    let mut model = Model::new();
    let pair = model.ints(HOSTILE, 2, 1..=2);
    model.rule(HOSTILE, all_different(&pair));
    model.search()
}

/// No rule prunes, so each variable takes a decision.
pub fn free(variables: usize) -> Search {
    let mut model = Model::new();
    model.bools("b", variables);
    model.search()
}

/// A jigsaw with one cage, which a thermometer crosses.
pub fn jigsaw() -> Search {
    let variants = [
        Variant::jigsaw("AAABCABBCCDBCDDD".chars()),
        Variant::Cage { cells: vec![(0, 0), (1, 0)], sum: Some(4) },
        Variant::Thermometer(vec![(0, 0), (0, 1)]),
    ];
    let blank = Sudoku::new(Board::empty(Shape::of_size(4).unwrap()));
    blank.with_variants(variants).unwrap().search()
}

/// One of each mark that a Sudoku has.
pub fn variants() -> Search {
    let variants = [
        Variant::FallingDiagonal,
        Variant::Thermometer(vec![(0, 0), (0, 1), (0, 2)]),
        Variant::Arrow { circle: (2, 0), shaft: vec![(3, 0), (3, 1)] },
        Variant::WhiteDot((4, 0), (4, 1)),
        Variant::BlackDot((5, 4), (5, 5)),
        Variant::RowSandwich { row: 1, sum: 5 },
    ];
    let blank = Sudoku::new(Board::empty(Shape::of_size(6).unwrap()));
    blank.with_variants(variants).unwrap().search()
}

/// Yajilin's board: a loop through the cells that are not shaded, and a pearl of each colour.
pub fn loop_and_cells() -> Search {
    let mut model = Model::new();
    let (line, shaded) = (model.links(3, 3), model.named("shaded").bool_grid(3, 3));
    model.rule("the loop", line.single_loop() & shaded[(1, 1)]);
    for cell in shaded.positions() {
        model.rule("shaded or on the loop", shaded[cell] ^ line.has(cell));
    }
    model.show(&line);
    model.show(&shaded);
    model.show(Mark::black_dot([(0, 0)]));
    model.show(Mark::white_dot([(0, 1)]));
    model.search()
}

/// Hashi's board: two islands in a corner of a 5×5 sea, and a bridge that is given.
pub fn bridges() -> Search {
    let mut model = Model::new();
    let (across, down) = (model.int("across", 0..=2), model.int("down", 0..=2));
    model.rule("a bridge that is printed", down.eq(1));
    model.rule("the 2", sum([across]).eq(2));
    model.mark(Mark::white_dot([(0, 2)]).text(2));
    model.show(Mark::region((0..25).map(|cell| (cell / 5, cell % 5))));
    model.show(View::lines([(((0, 0), (0, 2)), across), (((0, 0), (3, 0)), down)]));
    model.search()
}

/// Kakuro's board: a column of white cells with a black one in it, and one more white cell beside the first.
pub fn crossword() -> Search {
    let mut model = Model::new();
    let cells = [(0, 1), (0, 2), (2, 1)];
    let digits = model.ints("digit", 3, 1..=9);
    model.rule("17 across", sum(&digits[..2]).eq(17));
    model.mark(Mark::outside(&cells[..2], 17));
    model.show(Mark::block([(0, 0), (1, 0), (1, 1), (1, 2), (2, 0), (2, 2)]));
    model.show(View::cells(cells.into_iter().zip(&digits)));
    model.search()
}

/// Nurikabe's board: shading, which follows from working variables in a layer.
pub fn islands() -> Search {
    let mut model = Model::new();
    let sea = model.named("sea").bool_grid(2, 2);
    let island = model.named("island").grid(2, 2, 0..=2);
    for cell in sea.positions() {
        model.rule("the sea is no island", sea[cell].iff(island[cell].eq(0)));
    }
    model.rule("the coast", (island[(0, 1)] + island[(1, 1)]).eq(0));
    model.show(&sea);
    model.show_layer("Islands", &island);
    model.show_layer("Islands", Mark::cage([(0, 0)]));
    model.search()
}

/// More tasks than a chart draws, and one whose start it cannot draw.
pub fn busy() -> Search {
    let mut model = Model::new();
    let start = model.int("start", 0..=9);
    model.show(View::tasks("many", (0..610).map(|task| (task, start + task, 1))));
    model.show(View::tasks("odd", [("doubled", 2 * start, 1)]));
    model.search()
}

/// As [`queens`], with a rule of its own name for each pair and direction.
pub fn queens_in_pairs(count: usize) -> Search {
    let mut model = Model::new();
    let queens = model.ints("the queen with a very long name", count, 0..count as i64);
    for (a, b) in (0..count).flat_map(|b| (0..b).map(move |a| (a, b))) {
        for slope in [-1, 0, 1] {
            let is_safe = queens[a].ne(queens[b] + slope * (b - a) as i64);
            model.rule(format!("{a} and {b} at slope {slope}"), is_safe);
        }
    }
    model.search()
}

/// A loop that goes straight through two cells, and so needs auxiliary variables.
pub fn pearls() -> Search {
    let mut model = Model::new();
    let line = model.links(4, 4);
    model.rule("one loop", line.single_loop());
    for cell in [(0, 1), (2, 1)] {
        let straight = |(a, b)| line.runs(cell, a, 1) & line.runs(cell, b, 1);
        let ways = [(Direction::Left, Direction::Right), (Direction::Up, Direction::Down)];
        model.rule("the pearl", any(ways.map(straight)));
    }
    model.search()
}

/// Two tasks, each on either of two machines; and two routes through three stops.
pub fn choices() -> Search {
    let mut model = Model::new();
    let (starts, is_here) = (model.ints("start", 2, 0..=3), model.bools("here", 4));
    model.require((is_here[0] ^ is_here[2]) & (is_here[1] ^ is_here[3]));
    for (machine, flags) in is_here.chunks(2).enumerate() {
        model.require(disjunctive(
            [0, 1].map(|at| backtrail::Task::new(starts[at], 3).only_if(flags[at])),
        ));
        let bars = [0, 1].map(|at| (at, starts[at], 3));
        model
            .show(View::machine(format!("machine {machine}"), bars).only_if(flags.iter().copied()));
    }
    let routes = model.routes(3, 2);
    model.require(routes.count().eq(2));
    routes.show_at(&mut model, &[(2, 2), (0, 0), (0, 4), (4, 1)]);
    model.search()
}
