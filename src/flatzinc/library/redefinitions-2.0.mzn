predicate bool_clause_reif(array[int] of var bool: pos, array[int] of var bool: neg, var bool: r);
predicate array_int_maximum(var int: m, array[int] of var int: x);
predicate array_int_minimum(var int: m, array[int] of var int: x);

% Declared so that a model with floats reaches the solver's own refusal.
predicate array_float_maximum(var float: m, array[int] of var float: x);
predicate array_float_minimum(var float: m, array[int] of var float: x);
