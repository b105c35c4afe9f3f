//! Rules about a part of any graph, against their definitions and through the kit.

use backtrail::testing::{Case, Consistency, check_constraint};
use backtrail::{Direction, Graph, Learning, Model, Rule, Subgraph, all, all_different, sum};

type Ends = (usize, usize);

/// A few nodes, with parallel edges and an edge from a node to itself now and then.
fn random_graph(nodes: usize, edges: usize, mut below: impl FnMut(usize) -> usize) -> Graph {
    Graph::new(0..nodes, (0..edges).map(|_| (below(nodes), below(nodes))).collect::<Vec<_>>())
}

fn case_graph(case: &mut Case, nodes: i64, edges: i64) -> Graph {
    let mut random = fastrand::Rng::with_seed(case.number(0..=1 << 40) as u64);
    random_graph(random.i64(1..=nodes) as usize, random.i64(edges / 2..=edges) as usize, |n| {
        random.usize(..n)
    })
}

fn case_subgraph(case: &mut Case) -> Subgraph {
    let kind = case.number(0..=3);
    let graph = if kind == 0 { case_graph(case, 4, 5) } else { case_graph(case, 6, 8) };
    let (nodes, edges) = (graph.nodes().len(), graph.edges().len());
    match kind {
        0 => graph.subgraph(case.conditions(nodes..=nodes), case.conditions(edges..=edges)),
        1 => graph.with_edges(case.conditions(edges..=edges)),
        2 => graph.with_nodes(case.conditions(nodes..=nodes)),
        _ => graph.with_nodes(case.vars_in(nodes..=nodes, 0..=2).iter().map(|var| var.eq(1))),
    }
}

#[test]
fn each_rule_passes_the_kit() {
    let rules: [fn(&Subgraph, &mut Case) -> Rule; 6] = [
        |part, _| part.connected(),
        |part, case| part.region(case.var_in(-1..=6)),
        |part, _| part.acyclic(),
        |part, _| part.tree(),
        |part, _| part.path(0, part.graph().nodes().len() - 1),
        |part, _| part.single_loop(),
    ];
    for rule in rules {
        check_constraint(Consistency::Sound, |case| rule(&case_subgraph(case), case)).unwrap();
    }
    // Conditions can be about a size only if that is made first.
    check_constraint(Consistency::Sound, |case| {
        let size = case.var_in(0..=5);
        case_subgraph(case).region(size)
    })
    .unwrap();
    check_constraint(Consistency::Sound, |case| {
        rules[case.number(0..=5) as usize](&case_subgraph(case), case).iff(case.bool())
    })
    .unwrap();
}

#[test]
fn connection_leaves_only_supported_values() {
    check_constraint(Consistency::Domain, |case| {
        let graph = case_graph(case, 8, 10);
        graph.with_nodes(case.bools(graph.nodes().len()..=graph.nodes().len())).connected()
    })
    .unwrap();
}

#[test]
fn regions_pass_the_kit() {
    check_constraint(Consistency::Sound, |case| {
        let graph = case_graph(case, 4, 4);
        let (nodes, edges) = (graph.nodes().len(), graph.edges().len());
        graph.regions(case.bools(edges..=edges), case.vars_in(nodes..=nodes, 0..=4))
    })
    .unwrap();
    check_constraint(Consistency::Sound, |case| {
        let graph = case_graph(case, 6, 7);
        let sizes = case.vars_in(graph.nodes().len()..=graph.nodes().len(), 1..=4);
        graph.regions(graph.edges().map(|(a, b)| sizes[a].eq(sizes[b])), &sizes)
    })
    .unwrap();
}

/// For each node, the least that `edges` join it to.
fn pieces(nodes: usize, edges: &[Ends]) -> Vec<usize> {
    let mut least: Vec<usize> = (0..nodes).collect();
    for &(a, b) in edges.iter().cycle().take(nodes * edges.len()) {
        (least[a], least[b]) = (least[a].min(least[b]), least[a].min(least[b]));
    }
    least
}

#[test]
fn each_rule_has_the_solutions_of_its_definition() {
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let graph = random_graph(5, 7, |n| random.usize(..n));
        let (mut expected, last) = ([0; 6], random.usize(..5));
        for bits in 0..1 << 12 {
            let nodes: Vec<usize> = (0..5).filter(|node| bits >> node & 1 == 1).collect();
            let edges: Vec<Ends> = (5..)
                .zip(graph.edges())
                .filter(|(at, _)| bits >> at & 1 == 1)
                .map(|own| own.1)
                .collect();
            if edges.iter().all(|(a, b)| nodes.contains(a) && nodes.contains(b)) {
                let least = pieces(5, &edges);
                let count = nodes.iter().filter(|&&node| least[node] == node).count();
                let ends = || edges.iter().flat_map(|&(a, b)| [a, b]);
                let has_degrees = |extra: &[usize]| {
                    let degree = |node| {
                        ends().chain(extra.iter().copied()).filter(|&end| end == node).count()
                    };
                    (0..5).all(|node| degree(node) == 2 * usize::from(nodes.contains(&node)))
                };
                let (connected, acyclic) = (count <= 1, edges.len() + count == nodes.len());
                let (is_path, is_loop) =
                    (connected && has_degrees(&[0, last]), count == 1 && has_degrees(&[]));
                let truths = [
                    connected,
                    connected && nodes.len() == 3,
                    acyclic,
                    connected && acyclic,
                    is_path,
                    is_loop,
                ];
                (0..6).for_each(|rule| expected[rule] += u64::from(truths[rule]));
            }
        }
        let mut model = Model::new();
        let part = graph.subgraph(model.bools("node", 5), model.bools("edge", 7));
        let rules = [
            part.connected(),
            part.region(3),
            part.acyclic(),
            part.tree(),
            part.path(0, last),
            part.single_loop(),
        ];
        let counts = rules.map(|rule| {
            let mut model = model.clone();
            model.require(rule);
            model.search().count().unwrap()
        });
        assert_eq!(counts, expected, "seed {seed}");
    }
}

fn assert_count(model: &Model, count: u64) {
    for learning in [Learning::Auto, Learning::On, Learning::Off] {
        assert_eq!(model.search().learning(learning).count(), Ok(count), "{learning}");
    }
}

#[test]
fn known_counts_on_grids_are_met_with_and_without_learning() {
    let on_links = |size, rule: fn(&backtrail::Links) -> Rule, count| {
        let mut model = Model::new();
        let line = model.links(size, size);
        model.require(rule(&line));
        assert_count(&model, count);
    };
    fn is_spanning(line: &backtrail::Links) -> Rule {
        all(line.graph().nodes().iter().map(|&cell| line.has(cell)))
    }
    // OEIS A007764, A003763 and A007341.
    on_links(5, |line| line.path((0, 0), (4, 4)), 8512);
    on_links(6, |line| line.single_loop() & is_spanning(line), 1072);
    on_links(3, |line| line.tree() & is_spanning(line), 192);

    // OEIS A172477: 117 ways to cut a 4×4 square into tetrominoes, here each with four labels in any order.
    let mut model = Model::new();
    let label = model.grid(4, 4, 0..4);
    for value in 0..4 {
        model.require(
            label.graph().with_nodes(label.cells().iter().map(|cell| cell.eq(value))).region(4),
        );
    }
    assert_count(&model, 117 * 24);
}

#[test]
fn fillominos_are_those_of_brute_force() {
    let mut model = Model::new();
    let size = model.grid(3, 3, 1..=4);
    let cells = size.graph();
    model.require(cells.regions(cells.edges().map(|(a, b)| size[a].eq(size[b])), &size));
    let pairs: Vec<Ends> = cells.edges().map(|(a, b)| (3 * a.0 + a.1, 3 * b.0 + b.1)).collect();
    let is_solution = |&code: &usize| {
        let value = |cell: usize| 1 + (code >> (2 * cell) & 3);
        let joined: Vec<Ends> =
            pairs.iter().copied().filter(|&(a, b)| value(a) == value(b)).collect();
        let least = pieces(9, &joined);
        (0..9)
            .all(|cell| least.iter().filter(|&&other| other == least[cell]).count() == value(cell))
    };
    assert_count(&model, (0..1 << 18).filter(is_solution).count() as u64);
}

#[test]
fn a_region_keeps_within_reach_of_its_size() {
    let mut model = Model::new();
    let land = model.bool_grid(1, 6);
    model.require(land[(0, 1)] & land.graph().with_nodes(&land).region(3));
    assert_eq!(crate::root::left_at_root(&model), ["{0, 1}", "{1}", "{1}", "{0, 1}", "{0}", "{0}"]);
}

#[test]
fn a_line_runs_only_within_its_grid() {
    let mut model = Model::new();
    let line = model.links(1, 3);
    model.require(sum(Direction::ALL.map(|way| line.runs((0, 0), way, 2))).eq(1));
    assert_eq!(model.search().unique().unwrap().values(line.vars()), [true, true]);
}

#[test]
fn a_list_that_does_not_fit_the_graph_is_refused() {
    let mut model = Model::new();
    let part = Graph::grid(2, 2).with_edges(model.bools("edge", 3));
    for rule in [
        part.connected(),
        part.acyclic(),
        part.single_loop(),
        part.has((0, 0)),
        all_different([part.degree((0, 0))]),
    ] {
        let error = model.try_rule("odd", rule).unwrap_err().to_string();
        assert_eq!(
            error,
            "rule \"odd\" cannot be used: its graph has 4 edges, but it has a list of 3 for them"
        );
    }
}
