% Precedences under the tasks' presence, which the standard minimum and maximum of optional values would hide.
predicate fzn_span(
  var opt int: span_start, var int: span_duration, array[int] of var opt int: start, array[int] of var int: duration
) =
  let { var int: first = deopt(span_start); set of int: Tasks = index_set(start) } in
  (occurs(span_start) <-> exists(s in start)(occurs(s))) /\
  forall(k in Tasks)(
    occurs(start[k]) -> first <= deopt(start[k]) /\ deopt(start[k]) + duration[k] <= first + span_duration
  ) /\
  (absent(span_start) -> span_duration = 0) /\
  (occurs(span_start) ->
    exists(k in Tasks)(occurs(start[k]) /\ deopt(start[k]) <= first) /\
    exists(k in Tasks)(occurs(start[k]) /\ first + span_duration <= deopt(start[k]) + duration[k]));
