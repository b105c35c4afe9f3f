include "backtrail.mzn";

% MiniZinc 2.6 has none, and that of 2.10 loses the values outside the alphabet.
predicate fzn_regular_reif(
  array[int] of var int: xs, int: Q, int: S, array[int, int] of int: d, int: q0, set of int: F, var bool: b
) = backtrail_accepts(xs, Q, 1..S, d, q0, F, b);
