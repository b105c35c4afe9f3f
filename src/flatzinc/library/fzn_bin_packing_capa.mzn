include "backtrail.mzn";

predicate fzn_bin_packing_capa(array[int] of int: c, array[int] of var int: bin, array[int] of int: w) =
  backtrail_bin_packing_load(
    [let { var 0..most: load } in load | most in c], bin, w, backtrail_first(index_set(c)));
