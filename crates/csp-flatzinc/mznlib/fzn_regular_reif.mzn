% The standard library has no reified form. Symbol 0 stands for all that are outside the alphabet,
% so that every word has a run.
predicate fzn_regular_reif(array[int] of var int: x, int: states, int: symbols,
                           array[int, int] of int: next, int: start, set of int: accepting,
                           var bool: holds) =
  let {
    array[int] of var int: word = [symbol * (symbol in 1..symbols) | symbol in x];
    array[int, int] of int: step = array2d(0..states, 0..symbols, [
      if from = 0 \/ symbol = 0 then 0 else next[from, symbol] endif
      | from in 0..states, symbol in 0..symbols
    ]);
    array[0..length(x)] of var 0..states: state;
  } in
  state[0] = start /\
  forall(i in 1..length(x))(state[i] = step[state[i - 1], word[i]]) /\
  (holds <-> state[length(x)] in accepting);
