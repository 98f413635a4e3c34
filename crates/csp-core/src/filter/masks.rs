//! Applies the rows of [`Masks`]. These loops are where small puzzles spend their time, and they
//! are fast because nothing in them branches on a domain.

use crate::compile::{Masks, Network, allowed};
use crate::store::{Change, bits};
use crate::{Context, Decision, Propagation, Relation};

/// Applies the row of one fixed variable to its neighbours.
#[inline]
pub(super) fn apply(
    masks: &Masks,
    network: &Network,
    ctx: &mut Context,
    index: usize,
) -> Propagation {
    let neighbours = masks.neighbours.get(index);
    if neighbours.is_empty() {
        return Ok(());
    }
    if ctx.log.is_some() {
        explain(masks, network, ctx, index);
    }
    let row = masks.row(index, ctx.trail.get(index), neighbours.len());
    for (part, (neighbours, row)) in neighbours.chunks(64).zip(row.chunks(64)).enumerate() {
        let cells = ctx.trail.cells();
        let loses_values = neighbours
            .iter()
            .zip(row)
            .map(|(&other, keep)| cells[other as usize] & !keep != 0);
        for column in bits::ones(to_bits(loses_values)) {
            let other = neighbours[column] as usize;
            let change = ctx.domains.keep_bits(other, row[column]);
            if change == Change::WIPE_OUT {
                ctx.running = masks.first_constraints.get(index)[64 * part + column];
            }
            ctx.announce(other, change)?;
        }
    }
    Ok(())
}

/// The whole fixpoint of a small model that has only masks. Sets of variables are words here.
#[inline]
pub(super) fn apply_dense(masks: &Masks, network: &Network, ctx: &mut Context) -> Propagation {
    let mut pending = ctx
        .fixed
        .drain(..)
        .fold(0u64, |set, index| set | 1 << index);
    if pending == 0 {
        return Ok(());
    }
    let count = ctx.layout.forms.len();
    let mut fixed = to_bits(
        ctx.trail.cells()[..count]
            .iter()
            .map(|&word| bits::at_most_one(word)),
    );
    while pending != 0 {
        let index = pending.trailing_zeros() as usize;
        if ctx.log.is_some() {
            explain(masks, network, ctx, index);
        }
        let words = &mut ctx.domains.trail.block_mut()[..count];
        let row = masks.row(index, words[index], count);
        let mut wiped_out = false;
        let now_fixed = to_bits(words.iter_mut().zip(row).map(|(word, keep)| {
            *word &= keep;
            wiped_out |= *word == 0;
            bits::at_most_one(*word)
        }));
        if wiped_out {
            let empty = to_bits(words.iter().map(|&word| word == 0));
            ctx.running = masks.first_constraints.get(index)[empty.trailing_zeros() as usize];
            return ctx.fail();
        }
        pending = (pending & (pending - 1)) | (now_fixed & !fixed);
        fixed = now_fixed;
    }
    Ok(())
}

/// The word whose bit `i` is flag `i`.
#[inline]
fn to_bits(flags: impl DoubleEndedIterator<Item = bool>) -> u64 {
    flags.rfold(0, |word, flag| word << 1 | u64::from(flag))
}

/// Tells the observer what a variable's row is about to remove. Masks have forgotten which
/// constraint forbids what, so this asks the arcs.
#[cold]
fn explain(masks: &Masks, network: &Network, ctx: &mut Context, index: usize) {
    let (model, layout) = (ctx.domains.model, ctx.domains.layout);
    let bit = ctx.trail.get(index).trailing_zeros() as usize;
    for links in network
        .links(model, index)
        .chunk_by(|a, b| a.other == b.other)
    {
        let other = model.var_at(links[0].other as usize);
        let mut left = ctx.word(other);
        for link in links
            .iter()
            .filter(|link| masks.is_masked[link.constraint.index()])
        {
            ctx.running = Some(link.constraint);
            let keep = allowed(model, layout, index, bit, link);
            for removed in bits::ones(left & !keep) {
                ctx.note(Decision::new(
                    other,
                    Relation::Ne,
                    ctx.form(other).base + removed as i64,
                ));
            }
            left &= keep;
            if left == 0 {
                ctx.explained_by = Some(link.constraint);
                return;
            }
        }
    }
}
