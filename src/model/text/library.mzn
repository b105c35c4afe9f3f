% x to the power y. For a negative y that is 1 / x^-y, truncated.
function var int: power(var int: x, var int: y) = let { constraint x != 0 \/ y >= 0 } in
  bool2int(y >= 0) * [pow(x, k) | k in 0..max(ub(y), 0)][max(y, 0) + 1]
  + bool2int(y < 0 /\ abs(x) = 1) * (1 - 2 * bool2int(x < 0 /\ y mod 2 != 0));

% For each node, the first one that the chosen edges join it to.
function array [int] of var int: pieces(int: n, array [int] of int: a, array [int] of int: b, array [int] of var bool: chosen) :: promise_total =
  let { array [1..n, 1..n] of var 1..n: first;
        constraint forall(v in 1..n)(first[1, v] = v);
        constraint forall(k in 2..n, v in 1..n)(first[k, v] = min([first[k - 1, v]]
          ++ [if chosen[e] then first[k - 1, a[e] + b[e] - v] else n endif | e in index_set(a) where a[e] = v \/ b[e] = v]));
  } in [first[n, v] | v in 1..n];

% The chosen edges between chosen nodes join all those nodes.
predicate is_connected(array [int] of int: a, array [int] of int: b, array [int] of var bool: nodes, array [int] of var bool: edges) =
  let { array [int] of var int: piece = pieces(length(nodes), a, b, [edges[e] /\ nodes[a[e]] /\ nodes[b[e]] | e in index_set(a)]) } in
  sum(v in index_set(nodes))(nodes[v] /\ piece[v] = v) <= 1;

% The same where it must hold. MiniZinc's own needs a node, so the first stands in if there is none.
predicate connected_or_empty(array [int] of int: a, array [int] of int: b, array [int] of var bool: nodes, array [int] of var bool: edges) =
  connected(a, b, [nodes[v] \/ (v = 1 /\ not exists(nodes)) | v in index_set(nodes)], [edges[e] /\ nodes[a[e]] /\ nodes[b[e]] | e in index_set(a)]);

predicate is_acyclic(int: n, array [int] of int: a, array [int] of int: b, array [int] of var bool: edges) =
  let { array [int] of var int: piece = pieces(n, a, b, edges) } in sum(edges) + sum(v in 1..n)(piece[v] = v) = n;

predicate are_regions(array [int] of int: a, array [int] of int: b, array [int] of var bool: edges, array [int] of var int: sizes) =
  let { array [int] of var int: piece = pieces(length(sizes), a, b, edges) } in
  forall(v in index_set(sizes))(sizes[v] = count(piece, piece[v]));

% The nodes that do not follow themselves make one tour, if there are any.
predicate is_subcircuit(array [int] of var int: next) =
  let { set of int: N = index_set(next) } in
  all_different(next) /\ forall(v in N)(next[v] in N)
  /\ is_connected([v | v, w in N], [w | v, w in N], [next[v] != v | v in N], [next[v] = w | v, w in N]);

predicate is_disjunctive(array [int] of var int: s, array [int] of var int: d) =
  forall(i, j in index_set(s) where i < j)(d[i] = 0 \/ d[j] = 0 \/ s[i] + d[i] <= s[j] \/ s[j] + d[j] <= s[i]);

predicate is_cumulative(array [int] of var int: s, array [int] of var int: d, array [int] of var int: r, var int: capacity) =
  forall(i in index_set(s))(sum(j in index_set(s))(r[j] * bool2int(s[j] <= s[i] /\ s[i] < s[j] + d[j])) <= capacity);

predicate is_diffn(array [int] of var int: x, array [int] of var int: y, array [int] of var int: w, array [int] of var int: h) =
  forall(i, j in index_set(x) where i < j)(x[i] + w[i] <= x[j] \/ x[j] + w[j] <= x[i] \/ y[i] + h[i] <= y[j] \/ y[j] + h[j] <= y[i]);

predicate is_regular(array [int] of var int: x, int: Q, int: S, array [int, int] of int: step, int: start, set of int: accepted) =
  forall(i in index_set(x))(x[i] in 1..S) /\ last_state([max(1, min(S, x[i])) | i in index_set(x)], Q, S, step, start) in accepted;

function var int: last_state(array [int] of var int: x, int: Q, int: S, array [int, int] of int: step, int: start) :: promise_total =
  let { array [0..length(x)] of var 0..Q: state;
        array [0..Q, 1..S] of int: total = array2d(0..Q, 1..S, [0 | s in 1..S] ++ array1d(step));
        constraint state[0] = start /\ forall(i in index_set(x))(state[i] = total[state[i - 1], x[i]]);
  } in state[length(x)];

