include "backtrail.mzn";

predicate fzn_bin_packing_load(
  array[int] of var int: load, array[int] of var int: bin, array[int] of int: weight
) = backtrail_bin_packing_load(load, bin, weight, backtrail_first(index_set(load)));
