% The standard library's form takes at most five columns, and is wrong unless they count from 1.
predicate fzn_table_int_reif(array[int] of var int: x, array[int, int] of int: rows,
                             var bool: holds) =
  holds <-> exists(row in index_set_1of2(rows))(forall(i in index_set(x))(x[i] = rows[row, i]));
