include "backtrail.mzn";

% To MiniZinc, one node alone is no circuit.
predicate fzn_circuit(array[int] of var int: xs) =
  length(xs) != 1 /\ backtrail_circuit(xs, backtrail_first(index_set(xs)));
