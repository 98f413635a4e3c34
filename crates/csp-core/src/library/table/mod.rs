//! A constraint that lists its solutions.

mod learning;

use crate::propagation::{Parts, Why};
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::listed::{Listed, domain_if_small};
use super::word_relation::WordRelation;
use crate::base::bits;
use crate::base::collect_vars;
use crate::{
    Consistency, Constraint, Context, Definition, Error, Event, Propagation, Reversible, Setup, Var,
};

/// In a column with more values than this, reading each row is faster than a set for each value.
const MAX_SUPPORTED: usize = 256;
/// The summary of a column before the first run.
const UNSEEN: u64 = u64::MAX;

/// The variables take the values of one of the rows.
///
/// Domain consistent, by compact-table (Demeulenaere et al., 2016). While a variable has more than
/// 10,000 values, it may have only its bounds moved. A run costs at most one step for each value
/// left and each 64 rows left, or for each row left in a column of more than 256 values.
///
/// Each cell takes at most 40 bytes. A row of the wrong length is refused.
///
/// ```
/// # use csp_core::{Model, constraints::table};
/// let mut model = Model::new();
/// let x = model.vars(2, 0..3)?;
/// model.add(table(&x, [[0, 1], [1, 2], [2, 7]]))?;
/// assert_eq!(model.search().count().value, 2);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn table(
    vars: impl IntoIterator<Item = impl Into<Var>>,
    rows: impl IntoIterator<Item = impl AsRef<[i64]>>,
) -> Table {
    let vars = collect_vars(vars);
    let (mut cells, mut row_count, mut misfit) = (Vec::<i64>::new(), 0, None);
    for row in rows {
        if row.as_ref().len() != vars.len() {
            misfit.get_or_insert((row_count, row.as_ref().len()));
        }
        cells.extend(row.as_ref());
        row_count += 1;
    }
    Table {
        vars,
        cells: cells.into(),
        row_count,
        misfit,
        ..Table::default()
    }
}

/// As [`table`], for rows that are end to end already. They are not copied.
pub(super) fn table_of_cells(vars: Vec<Var>, cells: Arc<[i64]>) -> Table {
    let row_count = cells.len().checked_div(vars.len()).unwrap_or(0);
    let left_over = cells.len() - row_count * vars.len();
    Table {
        vars,
        cells,
        row_count,
        misfit: (left_over > 0).then_some((row_count, left_over)),
        ..Table::default()
    }
}

#[derive(Default)]
pub struct Table {
    vars: Vec<Var>,
    /// The rows, end to end.
    cells: Arc<[i64]>,
    row_count: usize,
    /// How many of them the declared domains allow. The sets of rows are of those.
    possible_count: usize,
    /// The numbers of the rows, in their order. Only `check` needs that.
    ascending: OnceLock<Vec<usize>>,
    /// The position and length of the first row of the wrong length.
    misfit: Option<(usize, usize)>,
    only_checks_forwards: bool,
    columns: Vec<Column>,
    /// The set of rows that are still possible: its first `live_count` entries are the words that
    /// are not 0, each with its position in the set.
    live: Vec<(Reversible<usize>, Reversible<u64>)>,
    live_count: Reversible<usize>,
    in_words: Option<WordRelation>,
}

struct Column {
    var: Var,
    listed: Listed,
    window: Option<i64>,
    /// For each value, the set of rows that have it, in `words` words. Empty if the values are many.
    supports: Vec<u64>,
    /// In that case, the number of each row's value.
    ranks: Vec<u32>,
    words: usize,
    /// The number of values in the columns before this one.
    first_residue: usize,
    /// The [`summary`](Column::summary) that the live rows agree with.
    seen: Reversible<u64>,
}

#[derive(Default)]
struct Scratch {
    /// A working copy of [`Table::live`].
    live: Vec<(usize, u64)>,
    ranks: Vec<usize>,
    is_used: Vec<bool>,
    /// For each value of each column, the entry of `live` that last supported it.
    residues: Vec<usize>,
}

impl Column {
    /// A word that changes when the column loses a value: its mask if that fits, else its size.
    fn summary(&self, ctx: &Context) -> u64 {
        match self.window {
            Some(first) => ctx.mask(self.var, first),
            None => ctx.size(self.var),
        }
    }

    fn rows_with(&self, rank: usize, word: usize) -> u64 {
        self.supports[rank * self.words + word]
    }

    /// Drops the rows whose value has gone, going by the values lost or those left, whichever
    /// are fewer.
    fn drop_rows(&self, ctx: &Context, before: u64, now: u64, scratch: &mut Scratch) {
        let Scratch { live, ranks, .. } = scratch;
        if !self.ranks.is_empty() {
            let is_possible =
                |row: usize| ctx.contains(self.var, self.listed.values()[self.ranks[row] as usize]);
            return live.retain_mut(|(word, rows)| {
                *rows = bits::ones(*rows)
                    .map(|bit| u64::from(is_possible(64 * *word + bit)) << bit)
                    .sum();
                *rows != 0
            });
        }
        let lost = before & !now;
        ranks.clear();
        let invert = match self.window {
            Some(first) if lost.count_ones() < now.count_ones() => {
                ranks.extend(
                    self.listed
                        .ranks(bits::ones(lost).map(|bit| first + bit as i64)),
                );
                !0
            }
            _ => {
                self.listed.collect_ranks(ctx, self.var, ranks);
                0
            }
        };
        live.retain_mut(|(word, rows)| {
            *rows &= invert
                ^ ranks
                    .iter()
                    .fold(0, |union, &rank| union | self.rows_with(rank, *word));
            *rows != 0
        });
    }

    /// Removes the values that are in no live row.
    fn drop_values(&self, ctx: &mut Context, scratch: &mut Scratch) -> Propagation {
        let Scratch {
            live,
            residues,
            is_used,
            ..
        } = scratch;
        is_used.clear();
        if !self.ranks.is_empty() {
            is_used.resize(self.listed.values().len(), false);
            live.iter().for_each(|&(word, rows)| {
                bits::ones(rows)
                    .for_each(|bit| is_used[self.ranks[64 * word + bit] as usize] = true)
            });
            ctx.spend(16 * live.len() as u64)?;
        }
        self.listed.retain(ctx, self.var, |rank| {
            if let Some(&is_used) = is_used.get(rank) {
                return is_used;
            }
            let supports = |&(word, rows): &(usize, u64)| rows & self.rows_with(rank, word) != 0;
            let residue = &mut residues[self.first_residue + rank];
            live.get(*residue).is_some_and(supports)
                || live
                    .iter()
                    .position(supports)
                    .map(|found| *residue = found)
                    .is_some()
        })?;
        ctx.set(self.seen, self.summary(ctx));
        Ok(())
    }
}

impl Table {
    /// With [`Value`](Consistency::Value) it prunes only once a single variable is left, as a [`predicate`](super::predicate) does.
    /// On two variables that each span at most 64 values that is many times as fast, and pays where most pairs are allowed.
    #[must_use]
    pub fn consistency(self, consistency: Consistency) -> Table {
        Table {
            only_checks_forwards: matches!(
                consistency,
                Consistency::Assignment | Consistency::Value
            ),
            ..self
        }
    }

    fn row(&self, number: usize) -> &[i64] {
        &self.cells[number * self.vars.len()..][..self.vars.len()]
    }

    /// The numbers of the rows within the declared domains that give a repeated variable one value.
    fn possible_rows(&self, setup: &Setup) -> Vec<usize> {
        let mut rows = (0..self.row_count).collect_vec();
        let mut column_of = HashMap::new();
        for (i, x) in self.vars.iter().enumerate() {
            let domain = setup.domain(*x);
            rows.retain(|&row| domain.contains(self.row(row)[i]));
            if let Some(j) = column_of.insert(x.index(), i) {
                let shift = x.offset().wrapping_sub(self.vars[j].offset());
                rows.retain(|&row| self.row(row)[i] - self.row(row)[j] == shift);
            }
        }
        rows
    }

    fn filter(&self, ctx: &mut Context, scratch: &mut Scratch) -> Propagation {
        let live = &self.live[..ctx.get(self.live_count)];
        scratch.live.clear();
        scratch.live.extend(
            live.iter()
                .map(|&(word, rows)| (ctx.get(word), ctx.get(rows))),
        );

        // A column that alone has changed since a full filtering keeps a row for each value left.
        let (mut changes, mut still_supported) = (0, None);
        for (i, column) in self.columns.iter().enumerate() {
            let (before, now) = (ctx.get(column.seen), column.summary(ctx));
            if before != now {
                column.drop_rows(ctx, before, now, scratch);
                ctx.set(column.seen, now);
                changes += 1;
                let was_filtered = column.window.is_some() && before != UNSEEN;
                still_supported = (changes == 1 && was_filtered).then_some(i);
            }
        }
        if scratch.live.is_empty() {
            return ctx.fail();
        }
        ctx.set(self.live_count, scratch.live.len());
        for (cells, &(word, rows)) in self.live.iter().zip(&scratch.live) {
            if ctx.get(cells.0) != word {
                ctx.set(cells.0, word);
            }
            if ctx.get(cells.1) != rows {
                ctx.set(cells.1, rows);
            }
        }

        let (mut open, mut is_filtered) = (0, true);
        for (i, column) in self.columns.iter().enumerate() {
            if still_supported != Some(i) && !ctx.is_fixed(column.var) {
                let residues = column.first_residue + column.listed.values().len();
                scratch
                    .residues
                    .resize(residues.max(scratch.residues.len()), 0);
                column.drop_values(ctx, scratch)?;
                ctx.spend(scratch.live.len() as u64)?;
            }
            open += usize::from(!ctx.is_fixed(column.var));
            is_filtered &= column.window.is_some()
                || ctx.size(column.var) <= column.listed.values().len() as u64;
        }
        // Each value of a last open column now has a row, unless there were too many to try.
        if open <= 1 && is_filtered {
            ctx.entail()
        } else {
            Ok(())
        }
    }
}

impl Constraint for Table {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn check(&self, values: &[i64]) -> bool {
        let sort = || {
            (0..self.row_count)
                .sorted_unstable_by_key(|&number| self.row(number))
                .collect()
        };
        self.ascending
            .get_or_init(sort)
            .binary_search_by_key(&values, |&number| self.row(number))
            .is_ok()
    }

    fn definition(&self) -> Option<Definition> {
        Some(if self.vars.is_empty() {
            Definition::constant(self.row_count > 0)
        } else {
            Definition::Table {
                vars: self.vars.clone(),
                cells: Arc::clone(&self.cells),
                consistency: if self.only_checks_forwards {
                    Consistency::Value
                } else {
                    Consistency::Domain
                },
            }
        })
    }

    fn setup(&mut self, setup: &mut Setup) -> Result<(), Error> {
        if let Some((row, length)) = self.misfit {
            let arity = self.vars.len();
            return Err(setup.reject(format!(
                "row {row} has {length} values for {arity} variables"
            )));
        }
        if self.only_checks_forwards {
            setup.guarantee::<Self>(Consistency::Assignment);
            return Ok(());
        }
        let rows = self.possible_rows(setup);
        let words = rows.len().div_ceil(64);
        let (mut columns, mut value_count) = (Vec::new(), 0);
        for (i, &var) in self.vars.iter().enumerate() {
            let values = rows.iter().map(|&row| self.row(row)[i]);
            let listed = Listed::new(values.clone());
            let first_residue = value_count;
            value_count += listed.values().len();
            let (mut supports, mut ranks) = (Vec::new(), Vec::new());
            if listed.values().len() > MAX_SUPPORTED {
                ranks.extend(listed.ranks(values).map(|rank| rank as u32));
            } else {
                supports.resize(listed.values().len() * words, 0);
                for (row, rank) in listed.ranks(values).enumerate() {
                    supports[rank * words + row / 64] |= 1 << (row % 64);
                }
            }
            let (window, seen) = (listed.window(), setup.reversible(UNSEEN));
            columns.push(Column {
                var,
                listed,
                window,
                supports,
                ranks,
                words,
                first_residue,
                seen,
            });
        }
        self.live = bits::all_below(rows.len())
            .enumerate()
            .map(|(word, rows)| (setup.reversible(word), setup.reversible(rows)))
            .collect();
        self.live_count = setup.reversible(words);
        (self.columns, self.possible_count) = (columns, rows.len());
        if let [x, y] = self.vars[..] {
            let pairs = self.cells.as_chunks().0.iter().copied();
            self.in_words = WordRelation::new(setup, [x, y], pairs);
        }
        setup.watch(&self.vars, Event::Domain);
        setup.idempotent();
        setup.guarantee::<Self>(domain_if_small(setup, &self.vars));
        Ok(())
    }

    fn propagate(&self, ctx: &mut Context) -> Propagation {
        if self.only_checks_forwards {
            return ctx.forward_check();
        }
        match &self.in_words {
            Some(in_words) => in_words.propagate(ctx),
            None => ctx.with_scratch(|ctx, scratch| self.filter(ctx, scratch)),
        }
    }

    fn explain(&self, why: &mut Why) -> bool {
        !self.only_checks_forwards && self.blame_rows(why)
    }

    fn decompose(&self, parts: &mut Parts) -> bool {
        self.add_clauses(parts)
    }
}
