//! What each predicate means, and brute force. It shares no code with the solver.

use std::iter::zip;

use itertools::{Itertools, izip};

use crate::program::{Call, Program, Term};

/// Every solution, as the values of all the variables.
pub fn solutions(program: &Program) -> Vec<Vec<i64>> {
    let mut partial = vec![vec![]];
    for (index, variable) in program.variables.iter().enumerate() {
        let last = |call: &Call| call.arguments.iter().filter_map(Term::last_variable).max();
        let due = program
            .calls
            .iter()
            .filter(|call| last(call).unwrap_or(0) == index);
        let due = due.collect_vec();
        partial = partial
            .iter()
            .cartesian_product(&variable.candidates)
            .map(|(before, &value)| [before, &[value][..]].concat())
            .filter(|values| {
                let is_equal = |alias| numbers(alias, values) == [values[index]];
                variable.alias.iter().all(is_equal) && due.iter().all(|call| holds(call, values))
            })
            .collect();
    }
    partial
}

pub fn holds(call: &Call, values: &[i64]) -> bool {
    let arguments = call.arguments.iter().map(|term| numbers(term, values));
    let arguments = arguments.collect_vec();
    let (last, others) = arguments.split_last().unwrap();
    if let Some(name) = call.name.strip_suffix("_reif") {
        relation(name, others) == (last[0] == 1)
    } else if let Some(name) = call.name.strip_suffix("_imp") {
        relation(name, others) || last[0] == 0
    } else {
        relation(&call.name, &arguments)
    }
}

/// A single value is a list of one.
fn numbers(term: &Term, values: &[i64]) -> Vec<i64> {
    match term {
        Term::Int(number) => vec![*number],
        Term::Bool(truth) => vec![i64::from(*truth)],
        Term::Var(index) => vec![values[*index]],
        Term::Set(members) => members.clone(),
        Term::Array(items) => items.iter().map(|item| numbers(item, values)[0]).collect(),
    }
}

fn relation(name: &str, a: &[Vec<i64>]) -> bool {
    let x = |position: usize| a[position][0];
    let dot = || zip(&a[0], &a[1]).map(|(w, v)| w * v).sum::<i64>();
    let count = |value: i64| a[0].iter().filter(|&&it| it == value).count() as i64;
    // A connective of this many arguments may have its truth as one more.
    let is = |arity: usize, truth: bool| truth == a.get(arity).is_none_or(|last| last[0] == 1);
    match name {
        "int_eq" | "bool_eq" | "bool2int" => x(0) == x(1),
        "int_ne" | "bool_ne" | "bool_not" => x(0) != x(1),
        "int_le" | "bool_le" => x(0) <= x(1),
        "int_lt" | "bool_lt" => x(0) < x(1),
        "int_ge" | "bool_ge" => x(0) >= x(1),
        "int_gt" | "bool_gt" => x(0) > x(1),
        "int_lin_eq" | "bool_lin_eq" => dot() == x(2),
        "int_lin_ne" | "bool_lin_ne" => dot() != x(2),
        "int_lin_le" | "bool_lin_le" => dot() <= x(2),
        "set_in" => a[1].contains(&x(0)),
        "bool_clause" => a[0].contains(&1) || a[1].contains(&0),
        "bool_and" => is(2, x(0) + x(1) == 2),
        "bool_or" => is(2, x(0) + x(1) > 0),
        "bool_xor" => is(2, x(0) != x(1)),
        "array_bool_and" => is(1, count(0) == 0),
        "array_bool_or" => is(1, count(1) > 0),
        "array_bool_xor" => count(1) % 2 == 1,
        "int_abs" => x(0).abs() == x(1),
        "int_plus" => x(0) + x(1) == x(2),
        "int_times" => x(0).checked_mul(x(1)) == Some(x(2)),
        "int_div" => x(0).checked_div(x(1)) == Some(x(2)),
        "int_mod" => x(0).checked_rem(x(1)) == Some(x(2)),
        "int_min" => x(0).min(x(1)) == x(2),
        "int_max" => x(0).max(x(1)) == x(2),
        "int_pow" | "int_pow_fixed" => power(x(0), x(1)) == Some(x(2)),
        "array_int_minimum" => a[1].iter().min() == Some(&x(0)),
        "array_int_maximum" => a[1].iter().max() == Some(&x(0)),
        _ if name.ends_with("_element") => item(&a[1], 1, x(0)) == Some(x(2)),
        "fzn_all_different_int" => a[0].iter().all_unique(),
        "fzn_table_int" | "fzn_table_bool" => a[1].chunks(a[0].len()).any(|row| row == a[0]),
        "fzn_regular" | "csp_regular" => {
            let step = |state: i64, &symbol: &i64| {
                let is_known = state > 0 && (1..=x(2)).contains(&symbol);
                item(&a[3], 1, (state - 1) * x(2) + symbol).filter(|_| is_known)
            };
            let end = a[0].iter().try_fold(x(4), step);
            end.is_some_and(|state| a[5].contains(&state))
        }
        "csp_circuit" => {
            let walk = std::iter::successors(Some(x(1)), |&node| item(&a[0], x(1), node));
            let walk = walk.skip(1).take(a[0].len()).collect_vec();
            // MiniZinc lets no node follow itself, even a lone one.
            a[0].len() > 1 && walk.iter().all_unique() && walk.get(a[0].len() - 1) == Some(&x(1))
        }
        "csp_inverse" => [(0, 2), (2, 0)].into_iter().all(|(f, g)| {
            zip(x(f + 1).., &a[f]).all(|(from, &to)| item(&a[g], x(g + 1), to) == Some(from))
        }),
        "fzn_cumulative" => fits(&a[0], &a[1], &a[2], x(3)),
        "fzn_disjunctive" => fits(&a[0], &a[1], &vec![1; a[0].len()], 1),
        "fzn_count_eq" => count(x(1)) == x(2),
        "fzn_global_cardinality" => zip(&a[1], &a[2]).all(|(&value, &n)| count(value) == n),
        "fzn_lex_less_int" | "fzn_lex_less_bool" => a[0] < a[1],
        "fzn_lex_lesseq_int" | "fzn_lex_lesseq_bool" => a[0] <= a[1],
        _ => panic!("`{name}` has no meaning here"),
    }
}

fn item(array: &[i64], first: i64, index: i64) -> Option<i64> {
    array.get(usize::try_from(index - first).ok()?).copied()
}

/// With a negative exponent, `1 div base^-exponent`.
fn power(base: i64, exponent: i64) -> Option<i64> {
    match base {
        1 | -1 => Some(if exponent % 2 == 0 { 1 } else { base }),
        0 => (exponent >= 0).then_some(i64::from(exponent == 0)),
        _ if exponent < 0 => Some(0),
        _ => base.checked_pow(exponent.try_into().ok()?),
    }
}

/// The load is greatest when some task starts.
fn fits(starts: &[i64], durations: &[i64], demands: &[i64], capacity: i64) -> bool {
    starts.iter().all(|time| {
        let running = izip!(starts, durations, demands)
            .filter(|&(&start, duration, _)| (start..start + duration).contains(time));
        running.map(|task| task.2).sum::<i64>() <= capacity
    })
}
