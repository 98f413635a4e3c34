% The standard library has no reified form.
predicate fzn_table_bool_reif(array[int] of var bool: x, array[int, int] of bool: rows,
                              var bool: holds) =
  holds <-> exists(row in index_set_1of2(rows))(forall(i in index_set(x))(x[i] = rows[row, i]));
