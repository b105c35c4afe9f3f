include "backtrail.mzn";

predicate fzn_global_cardinality(
  array[int] of var int: xs, array[int] of int: cover, array[int] of var int: count
) = backtrail_global_cardinality(xs, cover, count) /\ sum(count) <= length(xs);
