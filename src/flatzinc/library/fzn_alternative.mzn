% Presolve finds these equations, and gives all the ways one start.
predicate fzn_alternative(
  var opt int: span_start, var int: span_duration, array[int] of var opt int: start, array[int] of var int: duration
) =
  sum(s in start)(occurs(s)) = occurs(span_start) /\
  forall(s in start)(occurs(s) -> deopt(s) = deopt(span_start)) /\
  let { var 0..length(start): way = sum(k in 1..length(start))(k * occurs(array1d(start)[k])) } in
  forall(k in 1..length(start))(occurs(array1d(start)[k]) <-> way = k) /\
  span_duration = ([0] ++ array1d(duration))[way + 1];
