include "backtrail.mzn";

predicate fzn_tree(
  array[int] of $$N: from, array[int] of $$N: to, var $$N: root,
  array[$$N] of var bool: ns, array[int] of var bool: es
) =
  backtrail_tree(from, to, root, ns, es);
