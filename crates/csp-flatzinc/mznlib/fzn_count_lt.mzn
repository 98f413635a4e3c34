include "fzn_count_eq.mzn";

% Not `limit < count(x, value)`, which MiniZinc rewrites to this very predicate.
predicate fzn_count_lt(array[int] of var int: x, var int: value, var int: limit) =
  let { var 0..length(x): total } in fzn_count_eq(x, value, total) /\ limit < total;
