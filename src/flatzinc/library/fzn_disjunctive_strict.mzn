include "backtrail.mzn";

% The propagator lets a task of no length fall within another, which the strict form does not.
predicate fzn_disjunctive_strict(array[int] of var int: start, array[int] of var int: duration) =
  backtrail_disjunctive(start, duration) /\
  forall(i, j in index_set(duration) where i < j /\ (lb(duration[i]) <= 0 \/ lb(duration[j]) <= 0))(
    start[i] + duration[i] <= start[j] \/ start[j] + duration[j] <= start[i]);
