include "backtrail.mzn";

predicate fzn_lex_less_int(array[int] of var int: xs, array[int] of var int: ys) = backtrail_lex_less(xs, ys);
