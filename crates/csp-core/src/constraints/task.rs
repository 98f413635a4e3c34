//! The tasks that the scheduling constraints are about.

use crate::{Context, Domains, Error, Event, MAX_VALUE, Propagation, Setup, Var};

/// Work that runs from `start` up to, but not including, `start + duration`.
///
/// It is what [`cumulative`](super::cumulative) and [`no_overlap`](super::no_overlap) schedule.
///
/// ```
/// # use csp_core::{Model, constraints::Task};
/// let mut model = Model::new();
/// let (start, hours) = (model.var(0..24)?, model.var(2..=4)?);
/// let sweep = Task::new(start, 1);
/// let paint = Task::new(start + 1, hours).demand(3);
/// # Ok::<(), csp_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Task {
    pub(super) start: Var,
    pub(super) duration: Amount,
    pub(super) demand: Amount,
}

impl Task {
    /// A task with a demand of 1. The duration is an `i64` or a [`Var`].
    pub fn new(start: Var, duration: impl Into<Amount>) -> Task {
        Task {
            start,
            duration: duration.into(),
            demand: 1.into(),
        }
    }

    /// Sets how much of a [`cumulative`](super::cumulative) resource it holds while it runs, as
    /// an `i64` or a [`Var`].
    pub fn demand(self, amount: impl Into<Amount>) -> Task {
        Task {
            demand: amount.into(),
            ..self
        }
    }

    #[inline]
    pub(super) fn window(&self, domains: &Domains) -> Window {
        let (earliest_start, latest_start) = domains.bounds(self.start);
        Window {
            earliest_start,
            latest_start,
            duration: self.duration.min(domains),
        }
    }
}

impl From<&Task> for Task {
    fn from(task: &Task) -> Task {
        *task
    }
}

/// Where a task can still be, if it takes its least duration.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub earliest_start: i64,
    pub latest_start: i64,
    pub duration: i64,
}

impl Window {
    #[inline]
    pub fn earliest_end(self) -> i64 {
        self.earliest_start + self.duration
    }

    #[inline]
    pub fn latest_end(self) -> i64 {
        self.latest_start + self.duration
    }

    #[inline]
    pub fn is_fixed(self) -> bool {
        self.earliest_start == self.latest_start
    }

    /// Whether it is too late for this task to end before the other starts.
    #[inline]
    pub fn cannot_precede(self, other: Window) -> bool {
        self.earliest_end() > other.latest_start
    }

    /// The same window with time running backwards, which turns a rule for starts into one for ends.
    #[inline]
    pub fn mirrored(self) -> Window {
        Window {
            earliest_start: -self.latest_end(),
            latest_start: -self.earliest_end(),
            duration: self.duration,
        }
    }
}

/// A duration, a demand or a capacity. Pass an `i64` or a [`Var`] wherever one is asked for.
#[derive(Clone, Copy, Debug)]
pub struct Amount(Kind);

#[derive(Clone, Copy, Debug)]
enum Kind {
    Constant(i64),
    Variable(Var),
}

impl From<i64> for Amount {
    fn from(constant: i64) -> Amount {
        Amount(Kind::Constant(constant))
    }
}

impl From<Var> for Amount {
    fn from(var: Var) -> Amount {
        Amount(Kind::Variable(var))
    }
}

impl From<&Var> for Amount {
    fn from(var: &Var) -> Amount {
        Amount::from(*var)
    }
}

impl Amount {
    #[inline]
    pub(super) fn var(self) -> Option<Var> {
        match self.0 {
            Kind::Constant(_) => None,
            Kind::Variable(x) => Some(x),
        }
    }

    /// Its value in a tuple: the next one, unless it is a constant.
    pub(super) fn read(self, values: &mut impl Iterator<Item = i64>) -> Option<i64> {
        match self.0 {
            Kind::Constant(constant) => Some(constant),
            Kind::Variable(_) => values.next(),
        }
    }

    /// Watches a variable, and refuses a constant that no variable could hold.
    pub(super) fn declare(self, setup: &mut Setup, what: &str, event: Event) -> Result<(), Error> {
        setup.watch(self.var(), event);
        match self.0 {
            Kind::Constant(constant) if constant > MAX_VALUE => Err(setup.reject(format!(
                "the {what} {constant} is above the greatest value, {MAX_VALUE}"
            ))),
            _ => Ok(()),
        }
    }

    #[inline]
    pub(super) fn min(self, domains: &Domains) -> i64 {
        match self.0 {
            Kind::Constant(constant) => constant,
            Kind::Variable(x) => domains.min(x),
        }
    }

    #[inline]
    pub(super) fn max(self, domains: &Domains) -> i64 {
        match self.0 {
            Kind::Constant(constant) => constant,
            Kind::Variable(x) => domains.max(x),
        }
    }

    #[inline]
    pub(super) fn is_fixed(self, domains: &Domains) -> bool {
        self.var().is_none_or(|x| domains.is_fixed(x))
    }

    #[inline]
    pub(super) fn set_min(self, ctx: &mut Context, min: i64) -> Propagation {
        match self.0 {
            Kind::Constant(constant) if constant < min => ctx.fail(),
            Kind::Constant(_) => Ok(()),
            Kind::Variable(x) => ctx.set_min(x, min),
        }
    }

    #[inline]
    pub(super) fn set_max(self, ctx: &mut Context, max: i64) -> Propagation {
        match self.0 {
            Kind::Constant(constant) if constant > max => ctx.fail(),
            Kind::Constant(_) => Ok(()),
            Kind::Variable(x) => ctx.set_max(x, max),
        }
    }
}
