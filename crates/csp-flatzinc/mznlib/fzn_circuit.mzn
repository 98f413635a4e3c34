% FlatZinc numbers every array from 1, so the first index is passed along.
predicate csp_circuit(array[int] of var int: next, int: first);

% One node would be its own successor, which the standard library forbids.
predicate fzn_circuit(array[int] of var int: next) =
  if length(next) <= 1 then length(next) = 0
  else csp_circuit(next, min(index_set(next)))
  endif;
