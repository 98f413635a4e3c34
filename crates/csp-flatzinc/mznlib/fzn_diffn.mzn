include "fzn_cumulative.mzn";

% The rectangles that cross a line fit side by side along it.
predicate csp_side_by_side(array[int] of var int: x, array[int] of var int: dx,
                           array[int] of var int: y, array[int] of var int: dy) =
  if length(x) > 2 /\ forall(i in index_set(x))(
    has_bounds(y[i]) /\ has_bounds(dx[i]) /\ has_bounds(dy[i]) /\ lb(dx[i]) >= 0 /\ lb(dy[i]) >= 0
  )
  then fzn_cumulative(x, dx, dy, max(i in index_set(y))(ub(y[i]) + ub(dy[i])) - lb_array(y))
  else true
  endif;

% The pairs say it all, but see too late that an area is overfull.
predicate fzn_diffn(array[int] of var int: x, array[int] of var int: y,
                    array[int] of var int: dx, array[int] of var int: dy) =
  forall(i, j in index_set(x) where i < j)(
    x[i] + dx[i] <= x[j] \/ x[j] + dx[j] <= x[i] \/ y[i] + dy[i] <= y[j] \/ y[j] + dy[j] <= y[i]
  ) /\
  csp_side_by_side(x, dx, y, dy) /\ csp_side_by_side(y, dy, x, dx);
