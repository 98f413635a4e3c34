% The solver has no set variables: this turns each into an array of booleans.
include "nosets.mzn";

% MiniZinc uses only the half-reified forms that are declared. The solver takes them all, but
% searches faster with the others fully reified: their booleans then need no branching.
predicate int_lin_le_imp(array[int] of int: weights, array[int] of var int: x, int: total,
                         var bool: holds);
