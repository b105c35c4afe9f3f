include "backtrail.mzn";

predicate fzn_bin_packing_capa(array[int] of int: capacity, array[int] of var int: bin, array[int] of int: weight) =
  backtrail_bin_packing_load(
    [let { var 0..most: load } in load | most in capacity], bin, weight, backtrail_first(index_set(capacity)));
