predicate bool_clause_reif(array[int] of var bool: positive, array[int] of var bool: negative,
                           var bool: holds);
predicate array_int_maximum(var int: result, array[int] of var int: x);
predicate array_int_minimum(var int: result, array[int] of var int: x);

% A predicate without a body needs a reified form of its own.
predicate array_int_maximum_reif(var int: result, array[int] of var int: x, var bool: holds) =
  holds <-> result = max(x);
predicate array_int_minimum_reif(var int: result, array[int] of var int: x, var bool: holds) =
  holds <-> result = min(x);

% MiniZinc needs these two declared. The solver refuses them, as it does all floats.
predicate array_float_maximum(var float: result, array[int] of var float: x);
predicate array_float_minimum(var float: result, array[int] of var float: x);
