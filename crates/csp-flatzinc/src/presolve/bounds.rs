//! Gives bounds to the variables that were declared without.

use std::collections::{HashMap, VecDeque};

use csp_core::MAX_VALUE;

use super::{Classes, Resolved};
use crate::program::{Call, Guard, Logic, Operand, Statement, Test};

/// How far a variable reaches on a side where nothing bounds it.
pub(crate) const UNBOUNDED: i64 = 1_000_000_000_000_000;

/// The least and greatest value, each if there is one that the engine can hold.
type Bounds = [Option<i128>; 2];

/// Infers what bounds it can, and makes up the rest. Returns the roots that needed made-up ones.
pub(super) fn close(classes: &mut Classes, statements: &[Statement]) -> Vec<u32> {
    let mut open = classes.roots();
    open.retain(|&root| is_open(classes, root));
    if !open.is_empty() {
        infer(classes, statements);
    }
    open.retain(|&root| is_open(classes, root));
    let holdable = (-MAX_VALUE..=MAX_VALUE).into();
    for &root in &open {
        let [min, max] = bounds_of(classes, root).map(|bound| bound.map(|value| value as i64));
        let first = min.unwrap_or((max.unwrap_or(0).min(0) - UNBOUNDED).max(-MAX_VALUE));
        let last = max.unwrap_or((min.unwrap_or(0).max(0) + UNBOUNDED).min(MAX_VALUE));
        // With no value that the engine can hold, it must be refused, not found unsatisfiable.
        if !classes.domain(root).intersection(&holdable).is_empty() {
            classes.narrow(root, &(first..=last).into());
        }
    }
    open
}

/// A statement is looked at again only when one of its variables gains a bound, which each does
/// at most twice.
fn infer(classes: &mut Classes, statements: &[Statement]) {
    let (mut readers, mut queue) = (HashMap::<u32, Vec<usize>>::new(), VecDeque::new());
    let mut is_queued = vec![false; statements.len()];
    for (position, statement) in statements.iter().enumerate() {
        for operand in operands(statement) {
            if let Resolved::View(root, _) = classes.resolve(operand)
                && is_open(classes, root)
            {
                readers.entry(root).or_default().push(position);
                queue.extend(
                    (!std::mem::replace(&mut is_queued[position], true)).then_some(position),
                );
            }
        }
    }
    while let Some(position) = queue.pop_front() {
        is_queued[position] = false;
        let implied = match &statements[position] {
            Statement::Logic(logic) => from_linear(classes, logic),
            Statement::Call(call) => from_function(classes, call).map(|bounds| vec![bounds]),
        };
        for (root, [min, max]) in implied.into_iter().flatten() {
            let before = bounds_of(classes, root).map(|bound| bound.is_some());
            let clamp = |bound: i128| bound.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
            if before != [true, true] {
                classes.narrow(
                    root,
                    &(min.map_or(i64::MIN, clamp)..=max.map_or(i64::MAX, clamp)).into(),
                );
            }
            if before != bounds_of(classes, root).map(|bound| bound.is_some()) {
                let readers = readers.get(&root).into_iter().flatten();
                queue.extend(
                    readers.filter(|&&reader| !std::mem::replace(&mut is_queued[reader], true)),
                );
            }
        }
    }
}

fn operands(statement: &Statement) -> Vec<Operand> {
    match statement {
        Statement::Logic(Logic {
            test: Test::Linear { terms, .. },
            guard: Guard::Always,
            ..
        }) => terms.iter().map(|term| term.1).collect(),
        Statement::Logic(_) => Vec::new(),
        Statement::Call(call) => {
            let flatten = |position| {
                call.get(position)
                    .map(|one| vec![one])
                    .or_else(|_| call.get(position))
            };
            (0..call.arguments.len())
                .flat_map(flatten)
                .flatten()
                .collect()
        }
    }
}

/// A term is at most the constant less the least of the other terms; in an equation, at least too.
fn from_linear(classes: &mut Classes, logic: &Logic) -> Option<Vec<(u32, Bounds)>> {
    let Test::Linear {
        terms,
        is_equation,
        constant,
    } = &logic.test
    else {
        return None;
    };
    let (terms, constant) = classes.gather(terms, *constant)?;
    let directions = match (is_equation, logic.holds) {
        (true, true) => vec![(1, constant), (-1, -constant)],
        (false, true) => vec![(1, constant)],
        (false, false) => vec![(-1, -constant - 1)],
        (true, false) => return None,
    };
    let mut implied = Vec::new();
    for (sign, limit) in directions {
        let least = |&(weight, root): &(i128, u32)| {
            bounds_of(classes, root)[usize::from(sign * weight < 0)]?.checked_mul(sign * weight)
        };
        let unknown = terms.iter().filter(|term| least(term).is_none()).count();
        let slack = terms
            .iter()
            .filter_map(least)
            .try_fold(limit, i128::checked_sub)?;
        for term in terms
            .iter()
            .filter(|term| unknown == usize::from(least(term).is_none()))
        {
            let (weight, root) = (sign * term.0, term.1);
            let most = slack
                .checked_add(least(term).unwrap_or(0))?
                .div_euclid(weight.abs());
            implied.push((
                root,
                if weight > 0 {
                    [None, Some(most)]
                } else {
                    [most.checked_neg(), None]
                },
            ));
        }
    }
    Some(implied)
}

/// The bounds of a function's result, from those of its arguments.
fn from_function(classes: &mut Classes, call: &Call) -> Option<(u32, Bounds)> {
    let pair = || Some(vec![call.get(0).ok()?, call.get(1).ok()?]);
    let (inputs, result): (Vec<Operand>, usize) = match call.name {
        "int_abs" | "int_div" => (vec![call.get(0).ok()?], call.arguments.len() - 1),
        "int_mod" => (vec![call.get(1).ok()?], 2),
        "int_times" | "int_min" | "int_max" | "int_pow" | "int_pow_fixed" => (pair()?, 2),
        "array_int_minimum" | "array_int_maximum" => (call.get(1).ok()?, 0),
        "array_int_element" | "array_var_int_element" => (call.get(1).ok()?, 2),
        _ => return None,
    };
    let Resolved::View(root, offset) = classes.resolve(call.get(result).ok()?) else {
        return None;
    };
    let ranges = inputs
        .into_iter()
        .map(|input| match classes.resolve(input) {
            Resolved::Int(number) => Some([number.into(); 2]),
            Resolved::View(root, offset) => {
                let [min, max] = bounds_of(classes, root);
                Some([min? + i128::from(offset), max? + i128::from(offset)])
            }
        });
    let ranges: Vec<[i128; 2]> = ranges.collect::<Option<_>>()?;
    let size = |[min, max]: [i128; 2]| min.abs().max(max.abs());
    let extremes = match (call.name, &ranges[..]) {
        ("int_abs", &[x]) => vec![0, size(x)],
        ("int_div" | "int_mod", &[x]) => vec![-size(x), size(x)],
        ("int_times", &[[a, b], [c, d]]) => vec![a * c, a * d, b * c, b * d],
        ("int_pow" | "int_pow_fixed", &[base, [_, exponent]]) => {
            let power = size(base)
                .max(1)
                .checked_pow(exponent.max(0).try_into().ok()?)?;
            vec![-power, power]
        }
        _ => ranges.concat(),
    };
    let unshift = |bound: Option<&i128>| bound.map(|bound| bound.saturating_sub(offset.into()));
    Some((
        root,
        [
            unshift(extremes.iter().min()),
            unshift(extremes.iter().max()),
        ],
    ))
}

fn bounds_of(classes: &Classes, root: u32) -> Bounds {
    let (min, max) = classes.domain(root).bounds().unwrap_or_default();
    let (least, most) = (i128::from(-MAX_VALUE), i128::from(MAX_VALUE));
    [
        Some(min.into()).filter(|&min| min >= least),
        Some(max.into()).filter(|&max| max <= most),
    ]
    .map(|bound| bound.map(|value: i128| value.clamp(least, most)))
}

fn is_open(classes: &Classes, root: u32) -> bool {
    bounds_of(classes, root).contains(&None)
}
