include "backtrail.mzn";

predicate fzn_alldifferent_except(array[int] of var int: xs, set of int: except) =
  if card(except) = 0 then backtrail_all_different(xs)
  elseif card(except) = 1 then backtrail_all_different_except_0([x - min(except) | x in xs])
  else
    let { int: free = min(except) } in
    backtrail_all_different_except_0([(x - free) * not (x in except) | x in xs])
  endif;
