% Annotations that say how a trace's page draws a model. A cell is a row and a column, from 1.

annotation backtrail_view(
  string: kind, array[int] of var int: x, array[int] of int: numbers, array[int] of string: texts);
annotation backtrail_view(
  string: kind, array[int] of var bool: x, array[int] of int: numbers, array[int] of string: texts);
annotation backtrail_mark(string: kind, array[int] of int: cells, string: text);

% For the solve item.

annotation draw(array[int] of ann: parts);

function ann: draw_cells(array[int, int] of var int: x) =
  backtrail_view("cells", array1d(x), [card(index_set_2of2(x)), 0], []);
function ann: draw_cells(array[int, int] of var bool: x) =
  backtrail_view("cells", array1d(x), [card(index_set_2of2(x)), 0], []);
function ann: draw_symbols(array[int, int] of var int: x, array[int] of string: symbols) =
  backtrail_view("cells", array1d(x), [card(index_set_2of2(x)), min(index_set(symbols))], array1d(symbols));
function ann: draw_symbols(array[int, int] of var bool: x, string: symbol) =
  backtrail_view("cells", array1d(x), [card(index_set_2of2(x)), 1], [symbol]);
function ann: draw_colours(array[int, int] of var int: x) =
  backtrail_view("colours", array1d(x), [card(index_set_2of2(x))], []);

function ann: draw_columns(array[int] of var int: x, string: symbol) =
  backtrail_view("columns", array1d(x), [], [symbol]);
function ann: draw_rows(array[int] of var int: x, string: symbol) =
  backtrail_view("rows", array1d(x), [], [symbol]);

% Each row of `ends` has two cells, or two corners.
function ann: draw_lines(array[int, int] of int: ends, array[int] of var int: x) =
  backtrail_view("lines", array1d(x), array1d(ends), []);
function ann: draw_lines(array[int, int] of int: ends, array[int] of var bool: x) =
  backtrail_view("lines", array1d(x), array1d(ends), []);
function ann: draw_sides(array[int, int] of int: ends, array[int] of var bool: x) =
  backtrail_view("sides", array1d(x), array1d(ends), []);

% Nodes are numbered from 1.
function ann: draw_nodes(array[int] of int: from, array[int] of int: to, array[int] of var int: x) =
  backtrail_view("nodes", array1d(x), array1d(from) ++ array1d(to), []);
function ann: draw_nodes(array[int] of int: from, array[int] of int: to, array[int] of var bool: x) =
  backtrail_view("nodes", array1d(x), array1d(from) ++ array1d(to), []);
function ann: draw_edges(array[int] of int: from, array[int] of int: to, array[int] of var bool: x) =
  backtrail_view("edges", array1d(x), array1d(from) ++ array1d(to), []);

function ann: draw_tasks(string: name, array[int] of var int: start, array[int] of var int: duration) =
  backtrail_view("tasks", array1d(start) ++ array1d(duration), [], [name]);

% For a constraint, with which they light up, or for the solve item. Each row of `cells` is a cell.

function ann: mark_region(array[int, int] of int: cells) = backtrail_mark("region", array1d(cells), "");
function ann: mark_wall(array[int, int] of int: cells) = backtrail_mark("wall", array1d(cells), "");
function ann: mark_area(array[int, int] of int: cells) = backtrail_mark("area", array1d(cells), "");
function ann: mark_block(array[int, int] of int: cells) = backtrail_mark("block", array1d(cells), "");
function ann: mark_cage(array[int, int] of int: cells, string: text) =
  backtrail_mark("cage", array1d(cells), text);
function ann: mark_line(array[int, int] of int: cells) = backtrail_mark("line", array1d(cells), "");
function ann: mark_thermometer(array[int, int] of int: cells) =
  backtrail_mark("thermometer", array1d(cells), "");
function ann: mark_arrow(array[int, int] of int: cells) = backtrail_mark("arrow", array1d(cells), "");
function ann: mark_white_dot(array[int, int] of int: cells) = backtrail_mark("white_dot", array1d(cells), "");
function ann: mark_black_dot(array[int, int] of int: cells) = backtrail_mark("black_dot", array1d(cells), "");
function ann: mark_less(array[int, int] of int: cells) = backtrail_mark("less", array1d(cells), "");
function ann: mark_clue(array[int, int] of int: cells, string: text) =
  backtrail_mark("clue", array1d(cells), text);
function ann: mark_outside(array[int, int] of int: cells, string: text) =
  backtrail_mark("outside", array1d(cells), text);
