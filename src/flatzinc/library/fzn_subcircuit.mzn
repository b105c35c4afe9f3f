include "backtrail.mzn";

predicate fzn_subcircuit(array[int] of var int: x) =
  backtrail_subcircuit(x, backtrail_first(index_set(x)));
