include "backtrail.mzn";

% To MiniZinc, one node alone is no circuit.
predicate fzn_circuit(array[int] of var int: x) =
  length(x) != 1 /\ backtrail_circuit(x, backtrail_first(index_set(x)));
