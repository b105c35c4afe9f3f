% Set variables become Booleans.
include "nosets.mzn";

% The half-reified forms: the constraint holds if `r` is true.
predicate int_eq_imp(var int: x, var int: y, var bool: r);
predicate int_ne_imp(var int: x, var int: y, var bool: r);
predicate int_le_imp(var int: x, var int: y, var bool: r);
predicate int_lt_imp(var int: x, var int: y, var bool: r);
predicate int_lin_eq_imp(array[int] of int: a, array[int] of var int: x, int: c, var bool: r);
predicate int_lin_ne_imp(array[int] of int: a, array[int] of var int: x, int: c, var bool: r);
predicate int_lin_le_imp(array[int] of int: a, array[int] of var int: x, int: c, var bool: r);
predicate array_bool_and_imp(array[int] of var bool: x, var bool: r);
predicate array_bool_or_imp(array[int] of var bool: x, var bool: r);
predicate bool_clause_imp(array[int] of var bool: pos, array[int] of var bool: neg, var bool: r);
