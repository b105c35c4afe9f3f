include "backtrail.mzn";

predicate fzn_disjunctive(array[int] of var int: start, array[int] of var int: duration) = backtrail_disjunctive(start, duration);
