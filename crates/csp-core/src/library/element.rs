use super::listed::{blame_positions, domain_if_small, item_at, keep_positions};
use super::word_element::WordElement;
use crate::base::{collect_vars, identify_alike};
use crate::definition::Function;
use crate::propagation::Why;
use crate::propagation::{LongList, MAX_FILTERED_SIZE};
use crate::{
    Conflict, Constraint, Context, Definition, Domains, Error, Event, Propagation, Reversible,
    Setup, Var,
};

/// `array[index] = result`, with positions from 0. For an array of numbers, use
/// [`lookup`](super::lookup).
///
/// Domain consistent on `index`, and on each other variable while it has at most 10,000 values;
/// beyond that it moves the bounds. When `result` spans at most 64 values, a run costs one step for
/// each position left. Otherwise it costs at most that for each value of `result`.
///
/// ```
/// # use csp_core::{Model, constraints::element};
/// let mut model = Model::new();
/// let array = model.vars(2, 0..3)?;
/// let (index, result) = (model.var(0..9)?, model.var(2..9)?);
/// model.add(element(index, &array, result))?;
/// assert_eq!(model.search().count().value, 6);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn element(
    index: impl Into<Var>,
    array: impl IntoIterator<Item = impl Into<Var>>,
    result: impl Into<Var>,
) -> Element {
    let mut array = collect_vars(array);
    array.push(result.into());
    identify_alike(&mut array);
    let result = array.remove(array.len() - 1);
    Element {
        index: index.into(),
        array,
        result,
        list: LongList::default(),
        seen_size: Reversible::default(),
        in_words: None,
    }
}

pub struct Element {
    index: Var,
    array: Vec<Var>,
    result: Var,
    list: LongList,
    /// For a long array: the size of `result` when every position was last tested.
    seen_size: Reversible<u64>,
    in_words: Option<WordElement>,
}

/// For the values of `result`, modulo the length: the position that last offered one.
struct Offers([i64; 256]);

impl Default for Offers {
    fn default() -> Offers {
        Offers([0; 256])
    }
}

impl Element {
    /// Filters `index` by the items that have changed, and says whether that is all there is to do.
    fn filter_changed(&self, ctx: &mut Context) -> Result<bool, Conflict> {
        self.list.visit_changed(ctx, |ctx, stretch| {
            for i in stretch {
                if shared_bounds(ctx, self.array[i], self.result).is_none() {
                    ctx.remove(self.index, i as i64)?;
                }
            }
            Ok(())
        })?;
        let ((min, max), size) = (ctx.bounds(self.result), ctx.size(self.result));
        if size != ctx.get(self.seen_size) {
            return Ok(false);
        }
        Ok(ctx.with_scratch(|ctx, offers: &mut Offers| {
            if size > MAX_FILTERED_SIZE {
                return [min, max]
                    .into_iter()
                    .all(|value| self.offering(ctx, value, offers).is_some());
            }
            let mut next = Some(min);
            while let Some(value) = next {
                let Some(item) = self.offering(ctx, value, offers) else {
                    return false;
                };
                next = ctx.next_value(self.result, offered_up_to(ctx, item, value) + 1);
            }
            true
        }))
    }

    /// An item that `index` may choose and that has this value. The search goes round from the last.
    fn offering(&self, domains: &Domains, value: i64, offers: &mut Offers) -> Option<Var> {
        let last = &mut offers.0[value as usize % 256];
        let after = |&i: &i64| domains.next_value(self.index, i + 1);
        let onwards = std::iter::successors(domains.next_value(self.index, *last), after);
        let mut positions = onwards.chain(domains.values(self.index));
        *last = positions.find(|&i| domains.contains(self.array[i as usize], value))?;
        Some(self.array[*last as usize])
    }

    /// Filters `index` and a `result` whose values all fit a mask from `first`.
    fn filter_narrow(&self, ctx: &mut Context, first: i64) -> Propagation {
        let (wanted, mut offered) = (ctx.mask(self.result, first), 0);
        ctx.retain(self.index, |domains, i| {
            let shared = domains.mask(self.array[i as usize], first) & wanted;
            offered |= shared;
            shared != 0
        })?;
        ctx.retain_mask(self.result, first, offered)
    }

    fn filter_wide(&self, ctx: &mut Context) -> Propagation {
        let (mut min, mut max) = (i64::MAX, i64::MIN);
        ctx.retain(self.index, |domains, i| {
            let shared = shared_bounds(domains, self.array[i as usize], self.result);
            shared
                .map(|(low, high)| (min, max) = (min.min(low), max.max(high)))
                .is_some()
        })?;
        ctx.set_min(self.result, min)?;
        ctx.set_max(self.result, max)?;
        keep_offered(ctx, self.result, |domains, value| {
            let mut items = domains.values(self.index).map(|i| self.array[i as usize]);
            items.find(|&item| domains.contains(item, value))
        })
    }

    /// Narrows the item that `index` has chosen to the values of `result`.
    fn filter_chosen(&self, ctx: &mut Context, item: Var) -> Propagation {
        let (min, max) = ctx.bounds(self.result);
        if max - min < 64 {
            ctx.retain_mask(item, min, ctx.mask(self.result, min))?;
            return if min == max { ctx.entail() } else { Ok(()) };
        }
        ctx.set_min(item, min)?;
        ctx.set_max(item, max)?;
        keep_offered(ctx, item, |domains, value| {
            domains.contains(self.result, value).then_some(self.result)
        })
    }
}

/// Makes two variables equal, given their bounds and that they have no holes.
#[inline]
fn equate_ranges(ctx: &mut Context, sides: [(Var, (i64, i64)); 2]) -> Propagation {
    let [(_, a), (_, b)] = sides;
    let shared @ (min, max) = (a.0.max(b.0), a.1.min(b.1));
    for (var, bounds) in sides {
        if bounds != shared {
            ctx.set_bounds(var, min, max)?;
        }
    }
    if min == max { ctx.entail() } else { Ok(()) }
}

/// The least and the greatest value at which `x = y` can hold. Each step leaps a hole.
#[inline(always)]
fn shared_bounds(domains: &Domains, x: Var, y: Var) -> Option<(i64, i64)> {
    // The bounds of x = x + 1 would otherwise close in one value a run.
    if x.index() == y.index() && x != y {
        return None;
    }
    let ((x_min, x_max), (y_min, y_max)) = (domains.bounds(x), domains.bounds(y));
    let (mut low, mut high) = (x_min.max(y_min), x_max.min(y_max));
    if low > high {
        return None;
    }
    let is_shared = |value| domains.contains(x, value) && domains.contains(y, value);
    while !is_shared(low) {
        low = domains.next_value(x, domains.next_value(y, low)?)?;
    }
    while !is_shared(high) {
        high = domains.previous_value(x, domains.previous_value(y, high)?)?;
    }
    Some((low, high))
}

/// Keeps the values of `x` for which `owner` finds a variable that has them, unless `x` is huge.
fn keep_offered(
    ctx: &mut Context,
    x: Var,
    owner: impl Fn(&Domains, i64) -> Option<Var>,
) -> Propagation {
    // Each hole in a wide domain would lengthen the reason of every bound that passes it.
    let mut next = (ctx.size(x) <= MAX_FILTERED_SIZE && !ctx.is_learning()).then(|| ctx.min(x));
    while let Some(mut value) = next {
        match owner(ctx, value) {
            Some(y) => value = offered_up_to(ctx, y, value),
            None => ctx.remove(x, value)?,
        }
        ctx.checkpoint()?;
        next = ctx.next_value(x, value + 1);
    }
    Ok(())
}

/// The end of a run of values that `x` has, from `value` on: its greatest, if it has no holes.
fn offered_up_to(domains: &Domains, x: Var, value: i64) -> i64 {
    domains.as_range(x).map_or(value, |(_, max)| max)
}

impl Constraint for Element {
    fn scope(&self) -> Vec<Var> {
        [&[self.index, self.result], &self.array[..]].concat()
    }

    fn check(&self, values: &[i64]) -> bool {
        item_at(&values[2..], values[0]) == Some(values[1])
    }

    fn definition(&self) -> Option<Definition> {
        let (index, array) = (self.index, self.array.clone());
        Some(Definition::Function(
            Function::Element { index, array },
            self.result,
        ))
    }

    fn setup(&mut self, setup: &mut Setup) -> Result<(), Error> {
        let scope = self.scope();
        setup.compares(&scope[1..])?;
        self.list = LongList::new(setup, self.array.iter().map(|&x| [x]));
        if self.list.is_long() {
            self.seen_size = setup.reversible(0);
        }
        setup.idempotent();
        setup.guarantee::<Self>(domain_if_small(setup, &scope[1..]));
        setup.watch([self.index, self.result], Event::Domain);
        setup.watch_items(&self.array, self.index);
        self.in_words = WordElement::new(setup, self.index, &self.array, self.result);
        Ok(())
    }

    fn propagate(&self, ctx: &mut Context) -> Propagation {
        if let Some(in_words) = &self.in_words {
            return in_words.propagate(ctx);
        }
        let chosen = ctx
            .value(self.index)
            .and_then(|i| self.array.get(usize::try_from(i).ok()?));
        if let Some(&item) = chosen
            && item.index() != self.result.index()
            && let (Some(of_item), Some(of_result)) =
                (ctx.as_range(item), ctx.as_range(self.result))
        {
            return equate_ranges(ctx, [(self.result, of_result), (item, of_item)]);
        }
        keep_positions(ctx, self.index, self.array.len())?;
        let is_filtered = self.list.is_long() && self.filter_changed(ctx)?;
        let size = ctx.size(self.result);
        match ctx.bounds(self.result) {
            _ if is_filtered => {}
            (min, max) if max - min < 64 => self.filter_narrow(ctx, min)?,
            _ => self.filter_wide(ctx)?,
        }
        if self.list.is_long() {
            ctx.set(self.seen_size, size);
        }
        match ctx.value(self.index) {
            Some(i) => self.filter_chosen(ctx, self.array[i as usize]),
            None => Ok(()),
        }
    }

    /// Every position is gone, or its item shares no value with the result.
    fn explain(&self, why: &mut Why) -> bool {
        let (first, last) = blame_positions(why, self.index, self.array.len());
        let (min, max) = if why.is_supposed(self.result) {
            why.bounds(self.result)
        } else {
            (i64::MIN, i64::MAX)
        };
        (first..=last).all(|i| {
            let item = self.array[i as usize];
            let (least, most) = why.root_bounds(item);
            let was_never_possible = least > max || most < min;
            (!was_never_possible && why.blame_any_loss([(self.index, i)]))
                || why.blame_disjoint(item, self.result)
        })
    }
}
