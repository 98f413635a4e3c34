predicate fzn_regular(array[int] of var int: x, int: states, int: symbols,
                      array[int, int] of int: next, int: start, set of int: accepting);
