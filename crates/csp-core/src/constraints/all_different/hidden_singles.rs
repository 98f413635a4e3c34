//! With exactly as many values as variables each value is used, so one with a single place goes there.

use std::cmp::Ordering;

use crate::store::bits;
use crate::{Context, Propagation, Var};

/// For values that are all among the 64 from `first` on.
pub(super) fn in_word(ctx: &mut Context, vars: &[Var], first: i64) -> Propagation {
    let (mut once, mut twice, mut placed) = (0u64, 0, 0);
    for &x in vars {
        let values = ctx.mask(x, first);
        twice |= once & values;
        once |= values;
        placed |= if bits::at_most_one(values) { values } else { 0 };
    }
    let singles = once & !twice & !placed;
    match (once.count_ones() as usize).cmp(&vars.len()) {
        Ordering::Less => ctx.fail(),
        Ordering::Equal if singles != 0 => vars.iter().try_for_each(|&x| {
            // A variable that is the only place for two values fails on the second.
            bits::ones(ctx.mask(x, first) & singles)
                .try_for_each(|bit| ctx.fix(x, first + bit as i64))
        }),
        _ => Ok(()),
    }
}

/// For any values.
pub(super) fn in_general(ctx: &mut Context, vars: &[Var]) -> Propagation {
    // One such domain is enough values already, and it may be too large to list.
    if vars.iter().any(|&x| ctx.size(x) > vars.len() as u64) {
        return Ok(());
    }
    ctx.with_scratch(|ctx, places: &mut Vec<(i64, usize)>| {
        places.clear();
        for (position, &x) in vars.iter().enumerate() {
            ctx.checkpoint()?;
            places.extend(ctx.values(x).map(|value| (value, position)));
        }
        places.sort_unstable_by_key(|&(value, _)| value);
        let by_value = || places.chunk_by(|one, next| one.0 == next.0);
        match by_value().count().cmp(&vars.len()) {
            Ordering::Less => ctx.fail(),
            Ordering::Equal => by_value().try_for_each(|places| match *places {
                [(value, position)] => ctx.fix(vars[position], value),
                _ => Ok(()),
            }),
            Ordering::Greater => Ok(()),
        }
    })
}
