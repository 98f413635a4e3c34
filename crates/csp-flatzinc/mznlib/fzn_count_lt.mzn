include "count_fn.mzn";

predicate fzn_count_lt(array[int] of var int: x, var int: value, var int: limit) =
  limit < count(x, value);
