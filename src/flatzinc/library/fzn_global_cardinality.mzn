include "backtrail.mzn";

predicate fzn_global_cardinality(
  array[int] of var int: x, array[int] of int: cover, array[int] of var int: counts
) = backtrail_global_cardinality(x, cover, counts) /\ sum(counts) <= length(x);
