% Set variables become Booleans.
include "nosets.mzn";

% No `_imp` form is declared. Given one, MiniZinc 2.6 also half-reifies some conditions that it goes on
% to count, and the model gains solutions.
