//! Posts the propagators of a simple definition.
//!
//! Every variable that this adds is a function of the user's own, so it adds no solutions.

use std::sync::Arc;

use itertools::Itertools;

use crate::definition::{Linear, Literal, Proviso};
use crate::expression::MAX_DEPTH;
use crate::library::reifiable::{
    ByCheck, Clause, Equal, Guard, Guarded, LessOrEqual, Member, Plus, Reifiable, Same, Sum,
    WeightedSum, WordLiteral,
};
use crate::library::{Conditional, build, not_equal};
use crate::propagation::LONG;
use crate::{Constraint, Definition, Error, Model, Relation, Setup, Var};

/// Adds the parts of one rule to a model, all under the rule's name.
pub(super) struct Poster<'a> {
    pub model: &'a mut Model,
    pub name: Option<Arc<str>>,
}

impl Poster<'_> {
    pub fn post(&mut self, definition: Definition, guard: Guard) -> Result<(), Error> {
        let (definition, holds) = match definition {
            Definition::Not(inner) => (*inner, false),
            other => (other, true),
        };
        match (definition, guard) {
            (Definition::Any(options), _) => self.post_any(options, holds, guard),
            (Definition::Linear(linear), _) => self.post_linear(linear, guard),
            (Definition::Literal(literal), _) => {
                match WordLiteral::new(&literal, &self.model.variables) {
                    Some(literal) => self.add_guarded(literal, holds, guard),
                    None => self.add_guarded(Member::new(literal), holds, guard),
                }
            }
            (Definition::Iff(literal, inner), Guard::Always) => {
                let literal = self.word_literal(Definition::Literal(literal))?;
                self.post(inner.being(holds), Guard::Iff(literal))
            }
            (Definition::Iff(literal, inner), _) => {
                let same = Same(
                    self.word_literal(Definition::Literal(literal))?,
                    self.word_literal(*inner)?,
                );
                self.add_guarded(same, holds, guard)
            }
            (Definition::Opaque(opaque), _) => {
                self.add_guarded(ByCheck::new(Arc::clone(opaque.constraint())), holds, guard)
            }
            (mut global, _) => {
                self.resolve_absences(&mut global)?;
                let (constraint, type_name) =
                    build(global).expect("`simplify` leaves no other kind");
                self.post_constraint(constraint, type_name, holds, guard)
            }
        }
    }

    /// For a constraint that has not been set up. Only where it must fail is it known by its `check` alone.
    pub(super) fn post_constraint(
        &mut self,
        mut constraint: Box<dyn Constraint>,
        type_name: &'static str,
        holds: bool,
        guard: Guard,
    ) -> Result<(), Error> {
        let (literal, is_equivalence) = match guard {
            Guard::Always if holds => {
                return self.model.post_as(constraint, self.name.clone(), type_name);
            }
            Guard::If(literal) if holds => (literal, false),
            Guard::Iff(literal) => (literal.being(holds), true),
            _ => {
                self.validate(&mut *constraint)?;
                return self.add_guarded(ByCheck::new(constraint.into()), holds, guard);
            }
        };
        let statement = match literal.statement_among(&self.model.variables) {
            Some(statement) => statement,
            None => self
                .truth_of(Definition::Literal(literal.literal()))?
                .at_least(1),
        };
        self.model.post_as(
            Box::new(Conditional::new(statement, is_equivalence, constraint)),
            self.name.clone(),
            type_name,
        )
    }

    /// Gives a presence of its own to each task that runs when a boolean is false.
    fn resolve_absences(&mut self, definition: &mut Definition) -> Result<(), Error> {
        if let Definition::NoOverlap { tasks, .. } | Definition::Cumulative { tasks, .. } =
            definition
        {
            for task in tasks
                .iter_mut()
                .filter(|task| task.proviso == Proviso::Negated)
            {
                let absence = task.presence.map(|x| self.accept(x)).transpose()?;
                task.presence = absence
                    .map(|x| self.truth_of(Definition::Literal(!Literal::new(x, [1]))))
                    .transpose()?;
                task.proviso = Proviso::None;
            }
        }
        Ok(())
    }

    fn post_any(
        &mut self,
        mut options: Vec<Definition>,
        holds: bool,
        guard: Guard,
    ) -> Result<(), Error> {
        if !holds && !matches!(guard, Guard::Iff(_)) {
            return options
                .into_iter()
                .try_for_each(|option| self.post(!option, guard));
        }
        if options.len() == 2 && matches!(guard, Guard::Always) {
            // `literal | rest` needs no variable for the truth of the rest.
            options.sort_by_key(|option| !self.is_word_literal(option));
            let escape = self.word_literal(options.remove(0))?;
            return self.post(options.remove(0), Guard::If(!escape));
        }
        if options.len() > LONG {
            // A sum reads only what has changed.
            let sum = self.sum_with_truths(
                Vec::new(),
                options.into_iter().map(|option| (-1, option)).collect(),
                Some(1),
            )?;
            return self.add_guarded(
                WeightedSum::<i64>::new(&self.model.variables, &sum, false),
                holds,
                guard,
            );
        }
        let literals = options
            .into_iter()
            .map(|option| self.word_literal(option))
            .try_collect()?;
        self.add_guarded(Clause(literals), holds, guard)
    }

    /// Two or three variables with weights of ±1 have propagators of their own.
    fn post_linear(&mut self, linear: Linear, guard: Guard) -> Result<(), Error> {
        let holds = matches!(linear.relation, Relation::Eq | Relation::Le);
        let Linear {
            terms,
            truths,
            relation,
            constant,
        } = if holds { linear } else { !linear };
        let (is_equation, is_always) = (relation == Relation::Eq, matches!(guard, Guard::Always));
        let sum = self.sum(terms, truths, Some(-constant))?;
        match (self.as_pair(&sum), self.as_plus(&sum)) {
            (Some((x, y)), _) if is_equation && !holds && is_always => self.add(not_equal(x, y)),
            (Some((x, y)), _) if is_equation => self.add_guarded(Equal::new(x, y), holds, guard),
            (Some((x, y)), _) => self.add_guarded(LessOrEqual(x, y), holds, guard),
            (_, Some(plus)) if is_equation && holds && is_always => self.add(plus),
            _ if sum.fits_a_word() => self.add_guarded(
                WeightedSum::<i64>::new(&self.model.variables, &sum, is_equation),
                holds,
                guard,
            ),
            _ => self.add_guarded(
                WeightedSum::<i128>::new(&self.model.variables, &sum, is_equation),
                holds,
                guard,
            ),
        }
    }

    /// A sum as `x − y`, if it has that shape.
    fn as_pair(&self, sum: &Sum) -> Option<(Var, Var)> {
        let (&[(1, x), (-1, y)] | &[(-1, y), (1, x)]) = sum.only_terms()? else {
            return None;
        };
        Some((self.accept(x + i64::try_from(sum.constant).ok()?).ok()?, y))
    }

    /// `sum = 0` as `x + y = z`, if it has that shape.
    fn as_plus(&self, sum: &Sum) -> Option<Plus> {
        let mut terms = <[_; 3]>::try_from(sum.only_terms()?).ok()?;
        let sign: i128 = terms.iter().map(|term| term.0).sum();
        terms.sort_by_key(|term| term.0 != sign);
        let z = terms[2].1 - i64::try_from(sign.checked_mul(sum.constant)?).ok()?;
        let has_shape = sign.abs() == 1 && terms.map(|term| term.0) == [sign, sign, -sign];
        (has_shape && self.accept(z).is_ok()).then_some(Plus([terms[0].1, terms[1].1, z]))
    }

    pub(super) fn is_word_literal(&self, definition: &Definition) -> bool {
        matches!(definition, Definition::Literal(literal) if WordLiteral::new(literal, &self.model.variables).is_some())
    }

    /// A literal that fits a word, and is true exactly when a simple definition holds.
    pub(super) fn literal(&mut self, definition: Definition) -> Result<Literal, Error> {
        match definition {
            Definition::Literal(literal)
                if WordLiteral::new(&literal, &self.model.variables).is_some() =>
            {
                Ok(literal)
            }
            other => Ok(Literal::new(self.truth_of(other)?, 1..=1)),
        }
    }

    /// A new boolean for the same.
    fn truth_of(&mut self, definition: Definition) -> Result<Var, Error> {
        let truth = Var::from(self.model.bool()?);
        self.model.hide(truth)?;
        self.post(definition, Guard::Iff(WordLiteral::is_one(truth)))?;
        Ok(truth)
    }

    pub(super) fn word_literal(&mut self, definition: Definition) -> Result<WordLiteral, Error> {
        let literal = self.literal(definition)?;
        Ok(WordLiteral::new(&literal, &self.model.variables).expect("it was made to fit"))
    }

    fn add_guarded<R: Reifiable>(
        &mut self,
        inner: R,
        holds: bool,
        guard: Guard,
    ) -> Result<(), Error> {
        self.model.post_as(
            Box::new(Guarded {
                inner,
                holds,
                guard,
            }),
            self.name.clone(),
            std::any::type_name::<R>(),
        )
    }

    pub(super) fn sum(
        &self,
        terms: Vec<(i128, Var)>,
        literals: Vec<(i128, Literal)>,
        constant: Option<i128>,
    ) -> Result<Sum, Error> {
        constant
            .and_then(|constant| Sum::new(&self.model.variables, terms, literals, constant))
            .ok_or_else(|| self.overflow("the terms of a sum, even as 128-bit numbers,"))
    }

    pub fn add(&mut self, constraint: impl Constraint) -> Result<(), Error> {
        self.model.post(constraint, self.name.clone())
    }

    /// Lets a constraint that is used only for its `check` refuse its arguments. Says whether it is one of the library's.
    pub(super) fn validate(&self, constraint: &mut dyn Constraint) -> Result<bool, Error> {
        constraint
            .scope()
            .into_iter()
            .try_for_each(|x| self.accept(x).map(drop))?;
        let (outermost, place) = ((*constraint).type_id(), || self.place());
        let mut setup = Setup::new(&self.model.variables, outermost, 0, &place);
        constraint.setup(&mut setup)?;
        Ok(setup.finish(|index| index, [].iter())?.0.is_built_in)
    }

    pub(super) fn accept(&self, x: Var) -> Result<Var, Error> {
        self.model.variables.accept(x, || self.place()).map(|()| x)
    }

    pub(super) fn overflow(&self, what: &str) -> Error {
        Error::Overflow {
            place: self.place(),
            what: what.into(),
        }
    }

    pub(super) fn too_deep(&self) -> Error {
        self.invalid(format!(
            "it nests more than {MAX_DEPTH} deep; give a part of it a variable with `define`"
        ))
    }

    pub(super) fn invalid(&self, reason: String) -> Error {
        Error::Invalid {
            place: self.place(),
            reason,
        }
    }

    fn place(&self) -> String {
        match &self.name {
            Some(name) => format!("constraint `{name}`"),
            None => format!(
                "the expression of constraint #{}",
                self.model.constraints.len()
            ),
        }
    }
}
