include "backtrail.mzn";

predicate fzn_count_eq(array[int] of var int: xs, var int: value, var int: n) =
  n in 0..length(xs) /\ backtrail_count(xs, value, n);
