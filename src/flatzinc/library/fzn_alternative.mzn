% Presolve finds these equations, and gives all the ways one start.
predicate fzn_alternative(var opt int: s0, var int: d0, array[int] of var opt int: s, array[int] of var int: d) =
  sum(i in index_set(s))(occurs(s[i])) = occurs(s0) /\
  forall(i in index_set(s))(occurs(s[i]) -> deopt(s[i]) = deopt(s0)) /\
  let { var 0..length(s): way = sum(k in 1..length(s))(k * occurs(array1d(s)[k])) } in
  forall(k in 1..length(s))(occurs(array1d(s)[k]) <-> way = k) /\ d0 = ([0] ++ array1d(d))[way + 1];
