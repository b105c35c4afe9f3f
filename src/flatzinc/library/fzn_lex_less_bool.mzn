include "backtrail.mzn";

predicate fzn_lex_less_bool(array[int] of var bool: xs, array[int] of var bool: ys) = backtrail_lex_less(xs, ys);
