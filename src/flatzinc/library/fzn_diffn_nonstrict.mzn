include "fzn_diffn.mzn";

% Only a rectangle that may have no area differs from one of the strict form.
predicate fzn_diffn_nonstrict(
  array[int] of var int: x, array[int] of var int: y, array[int] of var int: dx, array[int] of var int: dy
) =
  let { set of int: solid = {i | i in index_set(x) where has_bounds(dx[i]) /\ has_bounds(dy[i]) /\ lb(dx[i]) > 0 /\ lb(dy[i]) > 0} } in
  fzn_diffn([x[i] | i in solid], [y[i] | i in solid], [dx[i] | i in solid], [dy[i] | i in solid]) /\
  forall(i, j in index_set(x) where i < j /\ not ({i, j} subset solid))(
    dx[i] = 0 \/ dx[j] = 0 \/ dy[i] = 0 \/ dy[j] = 0 \/
    x[i] + dx[i] <= x[j] \/ x[j] + dx[j] <= x[i] \/ y[i] + dy[i] <= y[j] \/ y[j] + dy[j] <= y[i]);
