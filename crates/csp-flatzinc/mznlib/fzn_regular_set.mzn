include "fzn_regular.mzn";

% The solver numbers symbols from 1.
predicate fzn_regular_set(array[int] of var int: x, int: states, set of int: symbols,
                          array[int, int] of int: next, int: start, set of int: accepting) =
  fzn_regular([symbol - min(symbols) + 1 | symbol in x], states, card(symbols),
              array2d(1..states, 1..card(symbols), next), start, accepting);

predicate fzn_regular(array[int] of var int: x, int: states, set of int: symbols,
                      array[int, int] of int: next, int: start, set of int: accepting) =
  fzn_regular_set(x, states, symbols, next, start, accepting);
