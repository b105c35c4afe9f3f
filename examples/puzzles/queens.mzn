% n queens, of which none attacks another: q[c] is the row of the queen in column c.
include "alldifferent.mzn";

int: n;
array [1..n] of var 1..n: q;

constraint :: "one queen a row" alldifferent(q);
constraint :: "rising diagonals" alldifferent([q[c] + c | c in 1..n]);
constraint :: "falling diagonals" alldifferent([q[c] - c | c in 1..n]);

solve :: int_search(q, first_fail, indomain_min) satisfy;
