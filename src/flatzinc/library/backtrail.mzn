% The constraints that backtrail has propagators for. FlatZinc counts every array from 1, so where
% values are indices, `first` says what the first index was.

predicate backtrail_acyclic(
  array[int] of int: from, array[int] of int: to, int: first,
  array[int] of var bool: nodes, array[int] of var bool: edges);
predicate backtrail_all_different(array[int] of var int: x);
predicate backtrail_all_different_except_0(array[int] of var int: x);
predicate backtrail_bin_packing_load(
  array[int] of var int: load, array[int] of var int: bin, array[int] of int: weight, int: first);
predicate backtrail_circuit(array[int] of var int: x, int: first);
predicate backtrail_connected(
  array[int] of int: from, array[int] of int: to, int: first,
  array[int] of var bool: nodes, array[int] of var bool: edges);
predicate backtrail_count(array[int] of var int: x, var int: value, var int: count);
predicate backtrail_cumulative(
  array[int] of var int: start, array[int] of var int: duration, array[int] of var int: demand,
  var int: capacity);
predicate backtrail_cumulative_opt(
  array[int] of var int: start, array[int] of var int: duration, array[int] of var int: demand,
  array[int] of var bool: is_present, var int: capacity);
predicate backtrail_diffn(
  array[int] of var int: x, array[int] of var int: y,
  array[int] of var int: width, array[int] of var int: height);
predicate backtrail_disjunctive(array[int] of var int: start, array[int] of var int: duration);
predicate backtrail_disjunctive_opt(
  array[int] of var int: start, array[int] of var int: duration, array[int] of var bool: is_present);
predicate backtrail_global_cardinality(
  array[int] of var int: x, array[int] of int: value, array[int] of var int: count);
predicate backtrail_inverse(
  array[int] of var int: f, int: f_first, array[int] of var int: g, int: g_first);
predicate backtrail_lex_less(array[int] of var int: x, array[int] of var int: y);
predicate backtrail_lex_lesseq(array[int] of var int: x, array[int] of var int: y);
predicate backtrail_regular(
  array[int] of var int: x, int: states, int: symbols, array[int] of int: step, int: start,
  set of int: accepted);
predicate backtrail_subcircuit(array[int] of var int: x, int: first);
predicate backtrail_table(array[int] of var int: x, array[int] of int: rows);

function int: backtrail_first(set of int: indices) =
  if card(indices) = 0 then 1 else min(indices) endif;

predicate backtrail_reachable(
  array[int] of int: from, array[int] of int: to, var int: root,
  array[int] of var bool: ns, array[int] of var bool: es
) =
  ns[root] /\ backtrail_connected(from, to, backtrail_first(index_set(ns)), ns, es);

predicate backtrail_tree(
  array[int] of int: from, array[int] of int: to, var int: root,
  array[int] of var bool: ns, array[int] of var bool: es
) =
  backtrail_reachable(from, to, root, ns, es) /\
  backtrail_acyclic(from, to, backtrail_first(index_set(ns)), ns, es);

predicate backtrail_path(
  array[int] of int: from, array[int] of int: to, var int: s, var int: t,
  array[int] of var bool: ns, array[int] of var bool: es
) =
  backtrail_tree(from, to, s, ns, es) /\ ns[t] /\
  forall(n in index_set(ns))(
    sum(e in index_set(es) where from[e] = n \/ to[e] = n)(es[e]) + (s = n) + (t = n) = 2 * ns[n]);

predicate backtrail_automaton(
  array[int] of var int: xs, int: Q, set of int: S, array[int, int] of int: d, int: q0, set of int: F
) =
  forall(x in xs)(x in S) /\
  backtrail_regular([x - min(S) + 1 | x in xs], Q, card(S), array1d(d), q0, F);

% A missing step, or a value outside the alphabet, leads to the state 0, which is never left.
predicate backtrail_accepts(
  array[int] of var int: xs, int: Q, set of int: S, array[int, int] of int: d, int: q0, set of int: F,
  var bool: b
) =
  let {
    array[int] of var int: x = array1d(xs);
    array[0..length(x)] of var 0..Q: state;
    array[int, int] of int: step =
      array2d(0..Q, 0..card(S), [if q * s = 0 then 0 else d[q, s + min(S) - 1] endif | q in 0..Q, s in 0..card(S)]);
  } in
    state[0] = q0 /\ (b <-> state[length(x)] in F) /\
    forall(i in index_set(x))(
      let { var 0..card(S): symbol } in
      (x[i] in S <-> symbol > 0) /\ (symbol > 0 -> x[i] = symbol + min(S) - 1) /\
      state[i] = step[state[i - 1], symbol]);
