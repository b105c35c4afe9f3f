include "backtrail.mzn";

predicate fzn_global_cardinality_low_up(
  array[int] of var int: xs, array[int] of int: cover, array[int] of int: lower_bound, array[int] of int: upper_bound
) =
  backtrail_global_cardinality(
    xs, cover, [let { var lower_bound[i]..upper_bound[i]: count } in count | i in index_set(cover)]);
