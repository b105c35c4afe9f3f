include "backtrail.mzn";

% To MiniZinc, no nodes at all are not connected.
predicate fzn_connected(
  array[int] of $$N: from, array[int] of $$N: to, array[$$N] of var bool: ns, array[int] of var bool: es
) =
  exists(ns) /\ backtrail_connected(from, to, backtrail_first(index_set(ns)), ns, es);
