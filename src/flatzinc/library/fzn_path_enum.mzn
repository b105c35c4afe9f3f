include "backtrail.mzn";

predicate fzn_path(
  array[int] of $$N: from, array[int] of $$N: to, var $$N: source, var $$N: sink,
  array[$$N] of var bool: ns, array[int] of var bool: es
) =
  backtrail_path(from, to, source, sink, ns, es);
