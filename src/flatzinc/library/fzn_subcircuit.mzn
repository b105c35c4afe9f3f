include "backtrail.mzn";

predicate fzn_subcircuit(array[int] of var int: xs) =
  backtrail_subcircuit(xs, backtrail_first(index_set(xs)));
