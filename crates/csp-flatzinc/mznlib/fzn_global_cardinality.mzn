% The standard library states the closed form through this one.
predicate fzn_global_cardinality(array[int] of var int: x, array[int] of int: values,
                                 array[int] of var int: totals);
