include "fzn_global_cardinality.mzn";

% The standard library states the closed form through this one.
predicate fzn_global_cardinality_low_up(array[int] of var int: x, array[int] of int: values,
                                        array[int] of int: least, array[int] of int: most) =
  let {
    array[index_set(values)] of var 0..length(x): totals;
  } in
  forall(i in index_set(values))(totals[i] in least[i]..most[i]) /\
  fzn_global_cardinality(x, values, totals);
