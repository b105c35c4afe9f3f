% Set variables become Booleans.
include "nosets.mzn";

% The form of MiniZinc 2.10 leaves `b` free if `s` is empty.
predicate set_le_reif(set of int: s, var set of int: t, var bool: b) =
  let { var bool: is_greater } in set_lt_reif(t, s, is_greater) /\ b != is_greater;

% No `_imp` form is declared. Given one, MiniZinc 2.6 also half-reifies some conditions that it goes on
% to count, and the model gains solutions.
