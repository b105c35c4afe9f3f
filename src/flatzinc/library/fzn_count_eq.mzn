include "backtrail.mzn";

predicate fzn_count_eq(array[int] of var int: x, var int: y, var int: c) =
  c in 0..length(x) /\ backtrail_count(x, y, c);
