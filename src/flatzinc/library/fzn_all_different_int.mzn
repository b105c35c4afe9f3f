include "backtrail.mzn";

predicate fzn_all_different_int(array[int] of var int: xs) = backtrail_all_different(xs);
