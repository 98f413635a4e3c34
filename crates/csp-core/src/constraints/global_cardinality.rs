use super::Amount;
use super::listed::{Listed, domain_if_small};
use super::placement::{Bin, Placement};
use crate::model::collect_vars;
use crate::{Consistency, Constraint, Context, Error, Event, Priority, Propagation, Setup, Var};

/// For each `(value, total)`, exactly `total` of the variables take `value`. Other values are free.
///
/// The variables are domain consistent with the bounds of the totals, by a flow (Régin, 1996); one
/// with more than 10,000 values may keep values that are not listed. Each total is bounded by the
/// variables that must or can take its value, and by what the other totals leave. A run costs a
/// step for each value left to each variable, and at most as much again for each variable that the
/// flow must move.
///
/// ```
/// # use csp_core::{Model, constraints::global_cardinality};
/// let mut model = Model::new();
/// let shifts = model.vars(4, 0..3)?;
/// model.add(global_cardinality(&shifts, [(0, 1), (1, 2)]))?;
/// assert_eq!(model.search().count().value, 12);
/// # Ok::<(), csp_core::Error>(())
/// ```
pub fn global_cardinality(
    vars: impl IntoIterator<Item = impl Into<Var>>,
    totals: impl IntoIterator<Item = (i64, impl Into<Amount>)>,
) -> impl Constraint {
    let totals = totals
        .into_iter()
        .map(|(value, total)| (value, total.into()));
    let (values, totals): (Vec<i64>, Vec<Amount>) = totals.unzip();
    let listed = Listed::new(values.iter().copied());
    let totals = listed.ranks(values).zip(totals).collect();
    GlobalCardinality {
        vars: collect_vars(vars),
        listed,
        totals,
    }
}

/// Each listed value is a bin, and one more bin takes all other values.
struct GlobalCardinality {
    vars: Vec<Var>,
    listed: Listed,
    /// Each total, with the bin that it counts.
    totals: Vec<(usize, Amount)>,
}

impl GlobalCardinality {
    fn other_bin(&self) -> usize {
        self.listed.values().len()
    }

    fn variable_totals(&self) -> impl Iterator<Item = Var> {
        self.totals.iter().filter_map(|(_, total)| total.var())
    }

    /// Lists each variable's bins, and limits each bin by the variables that must and can go in it.
    fn read_vars(&self, ctx: &Context, placement: &mut Placement) {
        let Placement { options, bins, .. } = placement;
        options.resize_with(self.vars.len(), Vec::new);
        bins.clear();
        bins.resize(self.other_bin() + 1, Bin::default());
        for (&x, options) in self.vars.iter().zip(options) {
            options.clear();
            self.listed.collect_ranks(ctx, x, options);
            if ctx.size(x) > options.len() as u64 {
                options.push(self.other_bin());
            }
            options.iter().for_each(|&bin| bins[bin].most += 1);
            if let [only] = options[..] {
                bins[only].least += 1;
            }
        }
    }

    /// Narrows the totals and the limits of the bins by each other. The loads sum to `n`.
    fn bound_totals(&self, ctx: &mut Context, bins: &mut [Bin]) -> Propagation {
        for &(bin, total) in &self.totals {
            total.set_min(ctx, bins[bin].least)?;
            total.set_max(ctx, bins[bin].most)?;
            (bins[bin].least, bins[bin].most) = (total.min(ctx), total.max(ctx));
        }
        let n = self.vars.len() as i64;
        let unclaimed = n - bins.iter().map(|bin| bin.least).sum::<i64>();
        let spare = bins.iter().map(|bin| bin.most).sum::<i64>() - n;
        for &(bin, total) in &self.totals {
            total.set_max(ctx, bins[bin].least + unclaimed)?;
            total.set_min(ctx, bins[bin].most - spare)?;
        }
        Ok(())
    }

    fn filter(&self, ctx: &mut Context, placement: &mut Placement) -> Propagation {
        self.read_vars(ctx, placement);
        self.bound_totals(ctx, &mut placement.bins)?;
        if !placement.solve() {
            return ctx.fail();
        }
        for (item, &x) in self.vars.iter().enumerate() {
            for &bin in placement.options[item]
                .iter()
                .filter(|&&bin| !placement.allows(item, bin))
            {
                match self.listed.values().get(bin) {
                    Some(&value) => ctx.remove(x, value)?,
                    None => self.listed.retain(ctx, x, |_| true)?,
                }
            }
        }
        Ok(())
    }
}

impl Constraint for GlobalCardinality {
    fn scope(&self) -> Vec<Var> {
        self.vars
            .iter()
            .copied()
            .chain(self.variable_totals())
            .collect()
    }

    fn check(&self, values: &[i64]) -> bool {
        let (values, totals) = values.split_at(self.vars.len());
        let mut loads = vec![0; self.other_bin()];
        self.listed
            .ranks(values.iter().copied())
            .for_each(|bin| loads[bin] += 1);
        let mut totals = totals.iter().copied();
        self.totals
            .iter()
            .all(|&(bin, total)| total.read(&mut totals) == Some(loads[bin]))
    }

    fn setup(&mut self, setup: &mut Setup) -> Result<(), Error> {
        setup.watch(&self.vars, Event::Domain);
        setup.watch(self.variable_totals(), Event::Bounds);
        setup.priority(Priority::Expensive);
        let is_fixed = |total| setup.domain(total).size() == 1;
        setup.consistency(if self.variable_totals().all(is_fixed) {
            domain_if_small(setup, &self.vars)
        } else {
            Consistency::Assignment
        });
        Ok(())
    }

    fn propagate(&self, ctx: &mut Context) -> Propagation {
        ctx.with_scratch(|ctx, placement| self.filter(ctx, placement))
    }
}
