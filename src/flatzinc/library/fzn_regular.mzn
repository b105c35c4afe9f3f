include "backtrail.mzn";

predicate fzn_regular(
  array[int] of var int: xs, int: Q, int: S, array[int, int] of int: d, int: q0, set of int: F
) = backtrail_automaton(xs, Q, 1..S, d, q0, F);
