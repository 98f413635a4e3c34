use crate::Decision;
use crate::base::Variables;
use crate::propagation::{Parts, Why};
use std::ops::Not;

use super::Reifiable;
use crate::base::bits;
use crate::definition::Literal;
use crate::{Consistency, Context, Definition, Domain, Domains, Event, Propagation, Setup, Var};

/// A [`Literal`] on a one-word variable. Testing it is an AND, and it needs no boolean of its own.
#[derive(Clone, Copy)]
pub(crate) struct WordLiteral {
    /// The variable, shifted so that its values are the positions of their bits.
    var: Var,
    mask: u64,
}

impl WordLiteral {
    /// The same as a literal, if the declared values of its variable fit a word.
    pub fn new(literal: &Literal, variables: &Variables) -> Option<WordLiteral> {
        let Literal { var, values } = literal;
        let (min, max) = variables.domains[var.index()]
            .bounds()
            .filter(|(min, max)| max - min < 64)?;
        let (min, max) = (min + var.offset, max + var.offset);
        let runs = values
            .ranges()
            .map(|run| (min.max(*run.start()), max.min(*run.end())));
        let mask_of =
            |(first, last): (i64, i64)| (u64::MAX >> (63 - (last - first))) << (first - min);
        Some(WordLiteral {
            var: *var - min,
            mask: runs
                .filter(|(first, last)| first <= last)
                .map(mask_of)
                .sum(),
        })
    }

    /// The literal that it stands for. Its values may go beyond the declared ones.
    pub fn literal(self) -> Literal {
        let (firsts, lasts) = (self.mask & !(self.mask << 1), self.mask & !(self.mask >> 1));
        let runs = bits::ones(firsts).zip(bits::ones(lasts));
        Literal::new(
            self.var,
            runs.map(|(first, last)| first as i64..=last as i64)
                .collect::<Domain>(),
        )
    }

    /// That a variable whose values are 0 and 1 is 1.
    pub fn is_one(var: Var) -> WordLiteral {
        WordLiteral {
            var,
            mask: bits::bit(1),
        }
    }

    pub fn var(self) -> Var {
        self.var
    }

    /// Itself, or its negation.
    #[inline]
    pub fn being(self, truth: bool) -> WordLiteral {
        WordLiteral {
            mask: if truth { self.mask } else { !self.mask },
            ..self
        }
    }

    pub fn accepts(self, value: i64) -> bool {
        self.mask & bits::bit(value) != 0
    }

    #[inline]
    pub fn is_possible(self, domains: &Domains) -> bool {
        domains.word(self.var) & self.mask != 0
    }

    /// Its truth, if the domain has settled that.
    #[inline]
    pub fn decided(self, domains: &Domains) -> Option<bool> {
        let can_hold = self.is_possible(domains);
        (can_hold != self.not().is_possible(domains)).then_some(can_hold)
    }

    /// Whether it was true at the time of an explanation.
    #[inline]
    pub fn was_true(self, why: &Why) -> bool {
        why.word(self.var) & !self.mask == 0
    }

    /// Blames its being true.
    #[inline]
    pub fn blame(self, why: &mut Why) {
        let declared = why.declared_word(self.var);
        if let Some(statement) = self.statement(declared) {
            return why.blame(statement);
        }
        let (least, greatest) = (
            (declared & self.mask).trailing_zeros(),
            bits::highest(declared & self.mask),
        );
        why.blame(self.var.at_least(least.into()));
        why.blame(self.var.at_most(greatest.into()));
        let holes = bits::ones(declared & !self.mask)
            .filter(|&bit| (least..greatest).contains(&(bit as u32)));
        holes.for_each(|bit| why.blame(self.var.other_than(bit as i64)));
    }

    pub fn statement_among(self, variables: &Variables) -> Option<Decision> {
        let values = variables.domains[self.var.index()].values();
        self.statement(values.map(|value| bits::bit(value + self.var.offset)).sum())
    }

    /// The one statement that says the same, if there is one.
    #[inline]
    fn statement(self, declared: u64) -> Option<Decision> {
        let (x, good, bad) = (self.var, declared & self.mask, declared & !self.mask);
        let (lowest, highest) = (
            |word: u64| i64::from(word.trailing_zeros()),
            |word| i64::from(bits::highest(word)),
        );
        Some(match () {
            _ if bad == 0 => x.at_least(0),
            _ if good == 0 => x.at_most(-1),
            _ if highest(bad) < lowest(good) => x.at_least(highest(bad) + 1),
            _ if highest(good) < lowest(bad) => x.at_most(highest(good)),
            _ if bits::at_most_one(good) => x.equal_to(lowest(good)),
            _ if bits::at_most_one(bad) => x.other_than(lowest(bad)),
            _ => return None,
        })
    }

    /// Requires one of the literals or the `escape`, unless some literal is no single statement.
    pub fn decompose_any(
        parts: &mut Parts,
        literals: impl IntoIterator<Item = WordLiteral>,
        escape: Option<Decision>,
    ) -> bool {
        let statements: Option<Vec<Decision>> = literals
            .into_iter()
            .map(|literal| literal.statement_among(&parts.variables))
            .collect();
        statements
            .map(|statements| parts.clause(statements.into_iter().chain(escape)))
            .is_some()
    }

    #[inline]
    pub fn make(self, ctx: &mut Context, truth: bool) -> Propagation {
        ctx.keep_bits(self.var.index(), self.being(truth).mask)
    }
}

impl Reifiable for WordLiteral {
    fn scope(&self) -> Vec<Var> {
        vec![self.var]
    }

    fn check(&self, values: &[i64]) -> bool {
        self.accepts(values[0])
    }

    fn definition(&self) -> Definition {
        Definition::Literal(self.literal())
    }

    /// Watches the rarest event that must happen for the literal to lose the truth `holds`.
    fn watch(&mut self, setup: &mut Setup, holds: bool) -> Consistency {
        let declared: u64 = setup.domain(self.var).values().map(bits::bit).sum();
        let (good, bad) = (
            declared & self.being(holds).mask,
            declared & self.being(!holds).mask,
        );
        let event = if bits::highest(bad) < good.trailing_zeros() {
            Event::Max
        } else if bits::highest(good) < bad.trailing_zeros() {
            Event::Min
        } else if bits::at_most_one(bad) {
            Event::Fixed
        } else {
            Event::Domain
        };
        // Of two values, the event already says which is lost.
        if declared.count_ones() > 2 && good != 0 {
            setup.watch_loss(self.var, event, good);
        } else {
            setup.watch([self.var], event);
        }
        Consistency::Domain
    }

    fn enforce(&self, ctx: &mut Context, holds: bool) -> Propagation {
        ctx.entail()?;
        self.make(ctx, holds)
    }

    #[inline]
    fn truth(&self, ctx: &mut Context) -> Option<bool> {
        self.decided(ctx)
    }

    #[inline]
    fn explain(&self, why: &mut Why, holds: bool) -> bool {
        let opposite = self.being(!holds);
        opposite
            .was_true(why)
            .then(|| opposite.blame(why))
            .is_some()
    }

    fn decompose(&self, parts: &mut Parts, holds: bool, escape: Option<Decision>) -> bool {
        WordLiteral::decompose_any(parts, [self.being(holds)], escape)
    }
}

impl Not for WordLiteral {
    type Output = WordLiteral;

    #[inline]
    fn not(self) -> WordLiteral {
        self.being(false)
    }
}
