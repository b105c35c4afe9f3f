include "backtrail.mzn";

predicate fzn_alldifferent_except_0(array[int] of var int: vs) = backtrail_all_different_except_0(vs);
