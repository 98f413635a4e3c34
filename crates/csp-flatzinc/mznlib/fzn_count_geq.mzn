include "count_fn.mzn";

predicate fzn_count_geq(array[int] of var int: x, var int: value, var int: limit) =
  limit >= count(x, value);
