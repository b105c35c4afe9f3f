include "backtrail.mzn";

predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
  backtrail_inverse(f, backtrail_first(index_set(f)), invf, backtrail_first(index_set(invf)));
