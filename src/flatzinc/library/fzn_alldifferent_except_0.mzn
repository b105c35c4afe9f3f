include "backtrail.mzn";

predicate fzn_alldifferent_except_0(array[int] of var int: x) = backtrail_all_different_except_0(x);
