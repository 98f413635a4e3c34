//! Carries out the variable and value orders.

use std::hint::select_unpredictable;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::neighbours::Graph;
use super::phase::Phase;
use super::ranking::{Best, Ranking};
use super::settings::Settings;
use crate::base::Clock;
use crate::base::bits;
use crate::compile::{Compiled, Network};
use crate::filter::Filter;
use crate::{Context, Decision, Domains, Model, Node, Order, Relation, Values, Var};

/// Up to this size a random value is drawn evenly; beyond it, a random point of the range.
const MAX_EVENLY_DRAWN: u64 = 4096;

/// A place in the phases. No variable before it is open.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    pub phase: u32,
    position: u32,
}

pub(crate) struct Brancher<'m> {
    phases: Vec<Phase<'m>>,
    model: &'m Model,
    network: &'m Network,
    /// Empty unless an order may read them.
    weights: Vec<f64>,
    random: Xoshiro256PlusPlus,
    shuffles_ties: bool,
    ranking: Option<Ranking>,
    variables: usize,
}

impl<'m> Brancher<'m> {
    pub fn new(
        model: &'m Model,
        compiled: &'m Compiled,
        settings: &Settings,
        phases: Vec<Phase<'m>>,
    ) -> Brancher<'m> {
        let network = &compiled.network;
        let weighed = if phases.iter().any(Phase::reads_weights) {
            model.variables.len()
        } else {
            0
        };
        let weights = (0..weighed)
            .map(|index| network.constraints_on.get(index).len() as f64)
            .collect();
        let random = Xoshiro256PlusPlus::seed_from_u64(settings.seed);
        let mut brancher = Brancher {
            phases,
            model,
            network,
            weights,
            random,
            shuffles_ties: settings.shuffles_ties,
            ranking: None,
            variables: model.variables.len(),
        };
        brancher.reshuffle();
        brancher
    }

    /// The next variable to branch on, if any is open. Moves the cursor up to the first open one.
    #[inline(always)]
    pub fn variable<F: Filter>(
        &mut self,
        domains: &Domains,
        filter: &F,
        cursor: &mut Cursor,
        clock: &mut Clock,
    ) -> Option<Var> {
        let is_open = |&x: &Var| filter.is_open(domains, x);
        loop {
            let phase = self.phases.get(cursor.phase as usize)?;
            let vars = &phase.vars[cursor.position as usize..];
            let Some(skipped) = vars.iter().position(is_open) else {
                *cursor = Cursor {
                    phase: cursor.phase + 1,
                    position: 0,
                };
                continue;
            };
            cursor.position += skipped as u32;
            let vars = &vars[skipped..];
            if matches!(phase.order, Order::Input) {
                return Some(vars[0]);
            }
            if self.ranking.is_some() && phase.is_ranked() {
                let first = vars[0];
                return self
                    .winner(domains, cursor.phase as usize, &is_open, clock)
                    .or(Some(first));
            }
            // A stop that the clock finds here ends the search at the next node.
            let _ = clock.spend(vars.len() as u64 / 8);
            let mut open = vars.iter().copied().filter(is_open);
            let node = Node {
                domains,
                network: self.network,
                weights: &self.weights,
            };
            return match &phase.order {
                Order::FirstFail if F::IS_BINARY => Some(smallest_unfixed(domains, vars)),
                Order::FirstFail => smallest(domains, open),
                Order::DomWdeg => least(vars, is_open, |x| size_for_weight(&node, x)),
                Order::Random => open.nth(self.random.random_range(0..open.clone().count())),
                Order::DynamicDegree => self.most_connected(vars, &is_open, clock),
                order => least(vars, is_open, |x| score(order, &node, x, clock)),
            };
        }
    }

    fn graph(&self) -> Graph<'m> {
        Graph {
            model: self.model,
            network: self.network,
        }
    }

    #[inline(never)]
    fn most_connected(
        &self,
        vars: &[Var],
        is_open: &dyn Fn(&Var) -> bool,
        clock: &mut Clock,
    ) -> Option<Var> {
        least(vars, is_open, |x| {
            -(self.graph().dynamic_degree(x, is_open, clock).unwrap_or(0) as f64)
        })
    }

    /// What a scan of a ranked phase would choose.
    #[inline(never)]
    fn winner(
        &mut self,
        domains: &Domains,
        phase: usize,
        is_open: &impl Fn(&Var) -> bool,
        clock: &mut Clock,
    ) -> Option<Var> {
        let Phase { vars, order, .. } = &self.phases[phase];
        let tournament = self.ranking.as_mut()?.tournament(domains, phase)?;
        let node = Node {
            domains,
            network: self.network,
            weights: &self.weights,
        };
        let best = tournament.replay(1, &mut |chunk| {
            let open = chunk.filter(|&position| is_open(&vars[position]));
            let scores =
                open.map(|position| Best::of(position, score(order, &node, vars[position], clock)));
            scores.fold(Best::default(), Best::against)
        });
        if !matches!(order, Order::Random) {
            return Some(vars[best.position as usize]);
        }
        let (chunk, nth) = tournament.locate(self.random.random_range(0..best.open));
        vars[chunk].iter().copied().filter(is_open).nth(nth)
    }

    /// Notes that a variable has been decided, or weighed.
    #[inline]
    pub fn touch(&mut self, x: Var) {
        if let Some(ranking) = &mut self.ranking {
            ranking.touch(x.index());
        }
    }

    /// Notes that the decision on `x` is about to be undone.
    #[inline]
    pub fn before_undo(&mut self, domains: &Domains, x: Var) {
        if let Some(ranking) = &mut self.ranking {
            ranking.touch(x.index());
            ranking.before_undo(domains);
        }
    }

    pub fn forget_ranks(&mut self) {
        self.ranking.iter_mut().for_each(Ranking::touch_all);
    }

    /// The first branch on `x`. Only a binary search may split the range.
    #[inline(always)]
    pub fn decision(
        &mut self,
        ctx: &mut Context,
        x: Var,
        cursor: Cursor,
        may_split: bool,
    ) -> Decision {
        let domains = &ctx.domains;
        let half = || (domains.min(x) + domains.max(x)).div_euclid(2);
        let value = match &self.phases[cursor.phase as usize].values {
            Values::Split if may_split => return Decision::new(x, Relation::Le, half()),
            Values::ReverseSplit if may_split => return Decision::new(x, Relation::Ge, half() + 1),
            Values::Min | Values::Split => domains.min(x),
            Values::Max | Values::ReverseSplit => domains.max(x),
            Values::Middle => {
                let (min, max) = domains.variables.domains[x.index()]
                    .bounds()
                    .unwrap_or_default();
                nearest(
                    domains,
                    x,
                    i128::from(min + x.offset) + i128::from(max + x.offset),
                )
            }
            Values::Random => random_value(&mut self.random, domains, x),
            Values::LeastConstraining => {
                let best = self.graph().least_constraining(domains, x, &mut ctx.clock);
                best.unwrap_or_else(|_| domains.min(x))
            }
            Values::Custom(order) => {
                let node = Node {
                    domains,
                    network: self.network,
                    weights: &self.weights,
                };
                let mut draw = |bound: u64| self.random.random_range(0..bound.max(1));
                if may_split
                    && let Some((relation, value)) = order.branch(&node, x, &mut draw)
                    && divides(domains, x, relation, value)
                {
                    return Decision::new(x, relation, value);
                }
                nearest(domains, x, 2 * i128::from(order.prefer(&node, x)))
            }
        };
        Decision::new(x, Relation::Eq, value)
    }

    #[inline]
    pub fn keeps_weights(&self) -> bool {
        !self.weights.is_empty()
    }

    /// Weighs the variables of a constraint that has failed.
    pub fn weigh(&mut self, scope: &[Var]) {
        for x in scope {
            self.weights[x.index()] += 1.0;
            self.touch(*x);
        }
    }

    /// Draws a new order among ties, if that was asked for. Every cursor becomes invalid.
    pub fn reshuffle(&mut self) {
        for phase in &mut self.phases {
            if self.shuffles_ties && !matches!(phase.order, Order::Input) {
                phase.vars.to_mut().shuffle(&mut self.random);
            }
        }
        if self.shuffles_ties || self.ranking.is_none() {
            let phases = self
                .phases
                .iter()
                .map(|phase| phase.is_ranked().then_some(&phase.vars[..]));
            self.ranking = Ranking::new(self.variables, phases);
        }
    }
}

/// An order's score of a variable. Once the clock has stopped, any variable will do.
#[inline]
fn score(order: &Order, node: &Node, x: Var, clock: &mut Clock) -> f64 {
    match order {
        _ if clock.spend(1).is_err() => 0.0,
        Order::FirstFail => node.size(x) as f64,
        Order::DomWdeg => size_for_weight(node, x),
        Order::Custom(order) => order.score(node, x),
        Order::Input | Order::Random | Order::DynamicDegree => 0.0,
    }
}

#[inline(always)]
fn size_for_weight(node: &Node, x: Var) -> f64 {
    node.size(x) as i64 as f64 / node.weight(x)
}

/// The first variable with the fewest values.
#[inline]
fn smallest(domains: &Domains, open: impl Iterator<Item = Var>) -> Option<Var> {
    let (mut best, mut fewest) = (None, u64::MAX);
    for x in open {
        let size = domains.size(x);
        if size == 1 {
            return Some(x);
        }
        if size < fewest {
            (best, fewest) = (Some(x), size);
        }
    }
    best
}

/// As [`smallest`], of those with several values, given that `vars` starts with one. It branches on none but the last.
#[inline]
fn smallest_unfixed(domains: &Domains, vars: &[Var]) -> Var {
    let (mut best, mut fewest) = (0, u64::MAX);
    for (position, &x) in vars.iter().enumerate() {
        // One value wraps round to the most.
        let spare = domains.size(x).wrapping_sub(2);
        if spare == 0 {
            return x;
        }
        best = select_unpredictable(spare < fewest, position, best);
        fewest = fewest.min(spare);
    }
    vars[best]
}

/// The first open variable with the least score, given that `vars` starts with an open one.
/// Which are open and which is best are coin tosses
/// to the processor, so neither is a branch.
#[inline]
fn least(
    vars: &[Var],
    is_open: impl Fn(&Var) -> bool,
    mut score: impl FnMut(Var) -> f64,
) -> Option<Var> {
    let (mut best, mut least) = (0, f64::INFINITY);
    for (part, chunk) in vars.chunks(64).enumerate() {
        for position in bits::ones(bits::from_flags(chunk.iter().map(&is_open))) {
            let score = score(chunk[position]);
            best = select_unpredictable(score < least, 64 * part + position, best);
            least = if score < least { score } else { least };
        }
    }
    vars.get(best).copied()
}

/// Whether both this branch on an open variable and its opposite leave it a value.
fn divides(domains: &Domains, x: Var, relation: Relation, value: i64) -> bool {
    let (min, max) = domains.bounds(x);
    match relation {
        Relation::Eq | Relation::Ne => domains.contains(x, value),
        Relation::Le | Relation::Ge => relation.holds(min, value) != relation.holds(max, value),
    }
}

/// The value nearest to half of `doubled`, the lower on a tie.
fn nearest(domains: &Domains, x: Var, doubled: i128) -> i64 {
    let target = doubled.div_euclid(2) as i64;
    let candidates = [
        domains.previous_value(x, target),
        domains.next_value(x, target.saturating_add(1)),
    ];
    let nearest = candidates
        .into_iter()
        .flatten()
        .min_by_key(|&value| (2 * i128::from(value) - doubled).abs());
    nearest.unwrap_or_else(|| domains.min(x))
}

fn random_value(random: &mut Xoshiro256PlusPlus, domains: &Domains, x: Var) -> i64 {
    let ((min, max), size) = (domains.bounds(x), domains.size(x));
    let value = if size <= MAX_EVENLY_DRAWN {
        domains.values(x).nth(random.random_range(0..size) as usize)
    } else {
        domains.next_value(x, random.random_range(min..=max))
    };
    value.unwrap_or(min)
}
