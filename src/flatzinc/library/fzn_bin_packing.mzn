include "backtrail.mzn";

% The propagator has a load for each number from the first bin to the last, too many if they are sparse.
predicate fzn_bin_packing(int: capacity, array[int] of var int: bin, array[int] of int: weight) =
  if length(bin) = 0 then true
  elseif ub_array(bin) - lb_array(bin) >= 2 * card(dom_array(bin)) then
    forall(b in dom_array(bin))(sum(i in index_set(bin))(weight[i] * (bin[i] = b)) <= capacity)
  else
    let { array[lb_array(bin)..ub_array(bin)] of var 0..capacity: load } in
    backtrail_bin_packing_load(load, bin, weight, lb_array(bin))
  endif;
