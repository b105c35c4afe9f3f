"""The peer of the `pencil` benchmark: CP-SAT on one worker, with the usual encoding of each puzzle.

    python3 cpsat.py KIND FILE SECONDS

It finds an answer, forbids it, and proves that there is no other. It prints the seconds that the two searches took,
or `-` at the limit. Starting Python and building the model are not counted.
"""

import sys
import time
from collections.abc import Callable
from itertools import product

from ortools.sat.python.cp_model import FEASIBLE, INFEASIBLE, OPTIMAL, CpModel, CpSolver, IntVar

Cell = tuple[int, int]
Clues = dict[Cell, str]
STEPS: list[Cell] = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def neighbours(clues: Clues, cell: Cell) -> list[Cell]:
    return [other for down, across in STEPS if (other := (cell[0] + down, cell[1] + across)) in clues]


def links(model: CpModel, clues: Clues) -> dict[tuple[Cell, Cell], IntVar]:
    """A Boolean for each two neighbours, under both orders of the two."""
    once = {(a, b): model.new_bool_var("") for a in clues for b in neighbours(clues, a) if a < b}
    return once | {(b, a): var for (a, b), var in once.items()}


def masyu(model: CpModel, clues: Clues, _: list[int]) -> list[IntVar]:
    """A circuit over arcs, with a self-loop for each cell that may be left out."""
    link, number = links(model, clues), {cell: place for place, cell in enumerate(clues)}
    arc = {pair: model.new_bool_var("") for pair in link}
    skips = [(number[cell], number[cell], model.new_bool_var("")) for cell in clues if clues[cell] == "-"]
    model.add_circuit([(number[a], number[b], var) for (a, b), var in arc.items()] + skips)
    for (a, b), var in link.items():
        if a < b:
            model.add(var == arc[a, b] + arc[b, a])
    never = model.new_constant(0)

    def ahead(cell: Cell, step: Cell, distance: int) -> IntVar:
        a, b = ((cell[0] + n * step[0], cell[1] + n * step[1]) for n in (distance, distance + 1))
        return link.get((a, b), never)

    for (cell, pearl), axis in product(clues.items(), (STEPS[:2], STEPS[2:])):
        near, far = ([ahead(cell, step, distance) for step in axis] for distance in (0, 1))
        if pearl == "w":
            model.add(near[0] == near[1])
            model.add_bool_or([~near[0], ~far[0], ~far[1]])
        elif pearl == "b":
            model.add_exactly_one(near)
            for first, second in zip(near, far):
                model.add_implication(first, second)
    return [var for (a, b), var in link.items() if a < b]


def numberlink(model: CpModel, clues: Clues, _: list[int]) -> list[IntVar]:
    """Numbers that agree along arcs, and one circuit that joins the lines end to start."""
    place, numbers = {cell: at for at, cell in enumerate(clues)}, sorted({int(c) for c in clues.values() if c != "-"})
    ends = [[cell for cell in clues if clues[cell] == str(number)] for number in numbers]
    label = {cell: model.new_int_var(0, len(numbers) - 1, "") for cell in clues}
    link = links(model, clues)
    arc = {pair: model.new_bool_var("") for pair in link}
    joins = [(place[ends[at - 1][1]], place[ends[at][0]], True) for at in range(len(ends))]
    model.add_circuit([(place[a], place[b], var) for (a, b), var in arc.items()] + joins)
    for at, pair in enumerate(ends):
        for cell in pair:
            model.add(label[cell] == at)
    for (a, b), var in link.items():
        if a < b:
            model.add(var == arc[a, b] + arc[b, a])
            model.add(label[a] == label[b]).only_enforce_if(var)
    return [var for (a, b), var in link.items() if a < b]


def fillomino(model: CpModel, clues: Clues, _: list[int]) -> list[IntVar]:
    """A spanning tree of each region, whose root is its first cell and whose subtrees count their cells."""
    most, place = len(clues), {cell: at for at, cell in enumerate(clues)}
    size = {cell: model.new_int_var(*((1, most) if c == "-" else (int(c), int(c))), "") for cell, c in clues.items()}
    root = {cell: model.new_int_var(0, place[cell], "") for cell in clues}
    below = {cell: model.new_int_var(1, most, "") for cell in clues}
    same = links(model, clues)
    parent = {pair: model.new_bool_var("") for pair in same}
    flow = {pair: model.new_int_var(0, most, "") for pair in same}
    for (a, b), var in same.items():
        model.add_implication(parent[a, b], var)
        model.add(flow[a, b] == below[a]).only_enforce_if(parent[a, b])
        model.add(flow[a, b] == 0).only_enforce_if(~parent[a, b])
        if a < b:
            model.add(size[a] == size[b]).only_enforce_if(var)
            model.add(size[a] != size[b]).only_enforce_if(~var)
            model.add(root[a] == root[b]).only_enforce_if(var)
    for cell in clues:
        is_root, around = model.new_bool_var(""), neighbours(clues, cell)
        model.add_exactly_one([is_root] + [parent[cell, other] for other in around])
        model.add(below[cell] == 1 + sum(flow[other, cell] for other in around))
        model.add(below[cell] <= size[cell])
        model.add(below[cell] == size[cell]).only_enforce_if(is_root)
        model.add(root[cell] == place[cell]).only_enforce_if(is_root)
    return [var for (a, b), var in same.items() if a < b]


def star_battle(model: CpModel, clues: Clues, header: list[int]) -> list[IntVar]:
    """Sums, and at most one star in each block of four."""
    star = {cell: model.new_bool_var("") for cell in clues}
    keys: list[Callable[[Cell], object]] = [lambda cell: cell[0], lambda cell: cell[1], clues.get]
    for key in keys:
        for group in dict.fromkeys(map(key, clues)):
            model.add(sum(var for cell, var in star.items() if key(cell) == group) == header[2])
    for row, col in product(range(header[0] - 1), range(header[1] - 1)):
        model.add_at_most_one(star[row + down, col + across] for down, across in product((0, 1), repeat=2))
    return list(star.values())


def main(kind: str, path: str, limit: float) -> str:
    with open(path, encoding="utf-8") as file:
        header, *rows = (line.split() for line in file if line.strip())
    clues = {(row, col): clue for row, words in enumerate(rows) for col, clue in enumerate(words)}
    model, solver = CpModel(), CpSolver()
    build = {"masyu": masyu, "numberlink": numberlink, "fillomino": fillomino, "star_battle": star_battle}[kind]
    answer = build(model, clues, [int(number) for number in header])
    solver.parameters.num_workers = 1
    seconds = 0.0
    for expected in ({OPTIMAL, FEASIBLE}, {INFEASIBLE}):
        solver.parameters.max_time_in_seconds = max(limit - seconds, 0.001)
        start = time.perf_counter()
        status = solver.solve(model)
        seconds += time.perf_counter() - start
        if status not in {OPTIMAL, FEASIBLE, INFEASIBLE}:
            return "-"
        if status not in expected:
            sys.exit(f"{path} does not have exactly one answer")
        if status != INFEASIBLE:
            model.add_bool_or(~var if solver.value(var) else var for var in answer)
    return f"{seconds:.4f}"


if __name__ == "__main__":
    print(main(sys.argv[1], sys.argv[2], float(sys.argv[3])))
