//! The portfolio.

use std::io;
use std::sync::{Arc, Mutex};

use csp_core::{Decision, Objective, Order, Values, Var};
use pyo3::prelude::*;

use crate::arguments::{Items, Seconds, expected};

use crate::constraints::Terms;
use crate::errors::OrRaise;
use crate::lowering::Lowering;
use crate::orders::{Phase, Restarts};
use crate::plan::Given;
use crate::report::Report;
use crate::running::{Watch, call_back, idle};
use crate::search::Assumptions;
use crate::tree::Term;

type Engine = csp_core::Solve<'static>;

/// A problem to solve by a presolve and a portfolio of searches, from `Model.minimize`, `maximize`, `optimize` or `solve`. See `run`.
#[pyclass(module = "csp_core", frozen)]
pub struct Solve {
    state: Mutex<State>,
    watch: Arc<Watch>,
}

struct State {
    model: csp_core::Model,
    optimizes: bool,
    request: Request,
    assumptions: Assumptions,
    limits: RunLimits,
    /// What the next run goes on from.
    engine: Option<Engine>,
}

/// The settings that the searches are built on.
#[derive(Clone, Default)]
struct Request {
    later: Vec<Objective>,
    threads: Option<usize>,
    seed: u64,
    hinted: Vec<csp_core::Solution>,
    hints: Vec<(Var, i64)>,
    phases: Vec<(Vec<Var>, Order, Values)>,
    follow_order: Option<Restarts>,
    relaxed: Vec<Vec<Var>>,
}

#[derive(Default)]
struct RunLimits {
    time: Option<Seconds>,
    work: Option<u64>,
    gap: Option<f64>,
    reports_bounds: bool,
    log: Option<Arc<Py<PyAny>>>,
}

/// A Python text file. The log writes a line in pieces.
struct TextFile(Arc<Py<PyAny>>);

impl io::Write for TextFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        call_back(|py| {
            self.0
                .call_method1(py, "write", (String::from_utf8_lossy(bytes),))
                .map(drop)
        });
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl State {
    fn take_engine(&mut self, watch: &Arc<Watch>) -> Engine {
        let engine = self.engine.take().unwrap_or_else(|| {
            self.request
                .clone()
                .build(self, self.assumptions.decisions())
                .limits(watch.limits())
        });
        let RunLimits {
            time,
            work,
            gap,
            reports_bounds,
            log,
        } = &self.limits;
        let engine = time
            .iter()
            .fold(engine, |engine, time| engine.time_limit(time.0));
        let engine = work.iter().copied().fold(engine, Engine::work_limit);
        let engine = gap.iter().copied().fold(engine, Engine::gap_limit);
        let engine = log.iter().fold(engine, |engine, file| {
            engine.log(io::LineWriter::new(TextFile(Arc::clone(file))))
        });
        if *reports_bounds {
            engine.report_bounds()
        } else {
            engine
        }
    }
}

impl Request {
    fn build(self, state: &State, assumptions: Vec<Decision>) -> Engine {
        let mut model = state.model.clone();
        if !state.optimizes {
            model.clear_objective();
        }
        let mut engine = model
            .into_solve()
            .seed(self.seed)
            .threads(self.threads.unwrap_or(1))
            .assume(assumptions);
        for objective in self.later {
            engine = match objective {
                Objective::Minimize(expr) => engine.then_minimize(expr),
                Objective::Maximize(expr) => engine.then_maximize(expr),
            };
        }
        engine = self
            .hinted
            .iter()
            .fold(engine, Engine::hint)
            .hint_values(self.hints);
        engine = self
            .phases
            .into_iter()
            .fold(engine, |engine, (vars, order, values)| {
                engine.branch_on(vars, order, values)
            });
        engine = self
            .follow_order
            .into_iter()
            .fold(engine, |engine, restarts| engine.follow_order(restarts.0));
        self.relaxed.into_iter().fold(engine, Engine::relax)
    }

    fn add_hint(&mut self, hint: &Bound<PyAny>) -> PyResult<()> {
        let given = Given::read(hint)?;
        self.hinted.extend(given.solution);
        self.hints.extend(given.values);
        Ok(())
    }
}

impl Solve {
    pub fn new(model: csp_core::Model, optimizes: bool) -> Solve {
        let (request, assumptions, limits, engine) = Default::default();
        Solve {
            state: Mutex::new(State {
                model,
                optimizes,
                request,
                assumptions,
                limits,
                engine,
            }),
            watch: Arc::default(),
        }
    }

    fn then<'py>(
        this: Bound<'py, Self>,
        direction: fn(csp_core::Expr) -> Objective,
        objective: &Term,
    ) -> PyResult<Bound<'py, Self>> {
        let mut state = idle(&this.get().state)?;
        let expr = Lowering(Some(&mut state.model)).expr(objective)?;
        state.request.later.push(direction(expr));
        state.engine = None;
        drop(state);
        Ok(this)
    }

    fn drive<T: Send>(
        &self,
        py: Python,
        state: &mut State,
        work: impl FnOnce(&mut Engine) -> Result<T, csp_core::Error> + Send,
    ) -> PyResult<T> {
        let mut engine = state.take_engine(&self.watch);
        let result = self.watch.run(py, || work(&mut engine));
        self.watch.resume();
        state.engine = result.is_ok().then_some(engine);
        result?.or_raise()
    }
}

#[pymethods]
impl Solve {
    /// Adds an objective of lower priority, which decides only among solutions that are equally good for the earlier ones.
    fn then_minimize(this: Bound<Self>, objective: Term) -> PyResult<Bound<Self>> {
        Solve::then(this, Objective::Minimize, &objective)
    }

    /// As `then_minimize`, for the greatest.
    fn then_maximize(this: Bound<Self>, objective: Term) -> PyResult<Bound<Self>> {
        Solve::then(this, Objective::Maximize, &objective)
    }

    /// Solves, until there is proof or a limit is reached, and returns a `Report`.
    ///
    /// It can be called again, and keeps its settings. It then goes on with what it has found, unless one of the second group is given.
    ///
    /// - `time_limit` in seconds. `gap_limit`, as 0.01 for 1%. `work_limit` gives the same result every time, on one thread.
    /// - `log`: a text file, such as `sys.stderr`, for a line at each improvement.
    /// - `on_improvement`: a function that gets a report for each better solution, and with `report_bounds` for each better bound.
    /// - `stop_on_ctrl_c`: Ctrl-C returns the report. Otherwise it raises `Interrupted`, whose `result` is the report.
    ///
    /// What the searches are built on:
    ///
    /// - `threads`: 1 unless given, and 0 for every core. `seed`.
    /// - `hint`: a solution, or `{variable: value}`. It may be partial or wrong.
    /// - `assume`: conditions that must hold. See `Report.failed_assumptions`.
    /// - `branch_on`: a list of `(variables, order, values)`, as for a `Search`. With `Restarts` as `follow_order`, it keeps to that.
    /// - `relax`: the real decisions, for the search that improves parts of a solution.
    #[pyo3(signature = (
        *, time_limit = None, gap_limit = None, work_limit = None, log = None, on_improvement = None, report_bounds = false,
        stop_on_ctrl_c = false, threads = None, seed = None, hint = None, assume = None, branch_on = None, follow_order = None, relax = None
    ))]
    fn run(
        &self,
        py: Python,
        time_limit: Option<Seconds>,
        gap_limit: Option<f64>,
        work_limit: Option<u64>,
        log: Option<Bound<PyAny>>,
        on_improvement: Option<Py<PyAny>>,
        report_bounds: bool,
        stop_on_ctrl_c: bool,
        threads: Option<usize>,
        seed: Option<u64>,
        hint: Option<Bound<PyAny>>,
        assume: Option<Items<Bound<PyAny>>>,
        branch_on: Option<Items<Phase>>,
        follow_order: Option<Restarts>,
        relax: Option<Terms>,
    ) -> PyResult<Report> {
        if let Some(log) = log
            .as_ref()
            .filter(|log| !log.hasattr("write").unwrap_or(false))
        {
            return Err(expected("a text file as the log, such as sys.stderr", log));
        }
        let state = &mut *idle(&self.state)?;
        let State {
            model,
            request,
            assumptions,
            limits,
            engine,
            ..
        } = state;
        let given = [
            threads.is_some(),
            seed.is_some(),
            hint.is_some(),
            assume.is_some(),
            branch_on.is_some(),
            follow_order.is_some(),
            relax.is_some(),
        ];
        engine.take_if(|_| given.contains(&true));
        let to = &mut Lowering(Some(model));
        (request.threads, request.seed) =
            (threads.or(request.threads), seed.unwrap_or(request.seed));
        request.follow_order = follow_order.or(request.follow_order.take());
        hint.map_or(Ok(()), |hint| request.add_hint(&hint))?;
        assumptions.add(&assume.unwrap_or_default(), to)?;
        for (vars, order, values) in branch_on.unwrap_or_default().0 {
            request.phases.push((to.vars(&vars)?, order.0, values.0));
        }
        request
            .relaxed
            .extend(relax.map(|vars| to.vars(&vars)).transpose()?);
        *limits = RunLimits {
            time: time_limit.or(limits.time),
            work: work_limit.or(limits.work),
            gap: gap_limit.or(limits.gap),
            reports_bounds: report_bounds || limits.reports_bounds,
            log: log.map(|log| Arc::new(log.unbind())).or(limits.log.take()),
        };

        let report = self.drive(py, state, |engine| {
            engine.run_with(|news| {
                on_improvement.iter().for_each(|function| {
                    call_back(|py| {
                        function
                            .call1(py, (Report::new(news.clone(), Vec::new()),))
                            .map(drop)
                    })
                })
            })
        })?;
        if stop_on_ctrl_c {
            self.watch.forget_ctrl_c(py);
        }
        let failed = state.assumptions.among(py, report.failed_assumptions());
        self.watch
            .unless_interrupted(py, Report::new(report, failed))
    }

    /// Up to `count` good solutions as reports. Each differs from every earlier one in at least `distance` of these variables.
    ///
    /// They share the `time_limit`.
    #[pyo3(signature = (count, variables, distance, *, time_limit = None, threads = None, seed = None))]
    fn run_diverse(
        &self,
        py: Python,
        count: usize,
        variables: Terms,
        distance: usize,
        time_limit: Option<Seconds>,
        threads: Option<usize>,
        seed: Option<u64>,
    ) -> PyResult<Vec<Report>> {
        let state = &mut *idle(&self.state)?;
        let vars = Lowering(Some(&mut state.model)).vars(&variables)?;
        (state.request.threads, state.request.seed) = (
            threads.or(state.request.threads),
            seed.unwrap_or(state.request.seed),
        );
        (state.limits.time, state.engine) = (time_limit.or(state.limits.time), None);
        let reports = self.drive(py, state, |engine| {
            engine.run_diverse(count, vars, distance)
        })?;
        self.watch.unless_interrupted(
            py,
            reports
                .into_iter()
                .map(|report| Report::new(report, Vec::new()))
                .collect(),
        )
    }

    /// Ends the run soon, from a callback or another thread. It returns the best solution so far.
    fn stop(&self) {
        self.watch.stop();
    }
}
