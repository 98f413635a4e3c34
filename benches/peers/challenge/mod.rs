//! `fzn-csp` against any FlatZinc solvers, in free search with the same time for each.

mod cp_sat;
mod instances;
mod score;
mod solver;

use std::iter::once;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use rayon::prelude::*;

use crate::flatzinc::minizinc;
use crate::measure::Program;
use crate::tool::{Tool, Toolbox, scratch_folder};
use instances::Goal;
pub use instances::Instance;
use score::Claim;
use solver::{Attempt, Budget, Solver};

#[derive(clap::Args)]
pub struct Arguments {
    /// A checkout of MiniZinc/mzn-challenge; for `everyday`, a folder with the checkouts that its list names
    pub folder: PathBuf,

    /// A peer's MiniZinc solver configuration; repeat it for each peer
    #[arg(long = "peer", value_name = "FILE.msc")]
    peers: Vec<PathBuf>,

    /// Also run CP-SAT, with this build of challenge/cp_sat/convert.cpp
    #[arg(long, value_name = "FILE")]
    cp_sat: Option<PathBuf>,

    /// The Python to use; for CP-SAT it needs the ortools package
    #[arg(long, default_value = "python3", value_name = "FILE")]
    pub python: PathBuf,

    /// Score this solver, instead of building fzn-csp
    #[arg(long, value_name = "FILE.msc")]
    ours: Option<PathBuf>,

    /// The time for each solver on each instance, by the wall clock
    #[arg(long, default_value = "10")]
    seconds: NonZeroU32,

    /// The threads for each solver
    #[arg(long, default_value = "1")]
    threads: NonZeroUsize,

    /// How many instances run at a time
    #[arg(long, default_value = "1")]
    jobs: NonZeroUsize,
}

/// The result of one instance.
#[derive(Default)]
struct Contest {
    /// Ours and then each peer's, or none if the instance could not be run.
    claims: Vec<Claim>,
    /// Whether each is within 1% of the best known.
    are_near: Vec<bool>,
    faults: Vec<String>,
}

pub fn print(arguments: &Arguments, only: Option<&str>) -> Result<()> {
    compare(&instances::selected(&arguments.folder, only)?, arguments)
}

pub fn compare(instances: &[Instance], arguments: &Arguments) -> Result<()> {
    minizinc::check_installed()?;
    let budget = Budget {
        time: Duration::from_secs(arguments.seconds.get().into()),
        threads: arguments.threads,
    };
    let peers = arguments.peers.iter().map(|it| Solver::read(it, budget));
    let peers: Vec<Solver> = peers.try_collect()?;
    let ours = arguments.ours.clone().map_or_else(build_ours, Ok)?;
    let solvers = once(Solver::read(&ours, budget)?)
        .chain(peers)
        .collect_vec();

    let workers = cp_sat::WORKERS
        .into_iter()
        .filter(|_| arguments.cp_sat.is_some());
    let titles = solvers
        .iter()
        .map(Solver::title)
        .chain(workers.map(|count| format!("CP-SAT, {count} at a time")))
        .collect_vec();
    let headings = titles[1..]
        .iter()
        .map(|title| format!(" {title} | Our points |"));
    println!(
        "| Problem | Goal | Best known | Ours |{}",
        headings.format("")
    );
    println!("|---|---|{}", "--:|".repeat(2 * titles.len()));
    let contest = |instance: &Instance| {
        let mut contest = Contest::run(instance, &solvers, budget, arguments, &titles)
            .unwrap_or_else(|error| Contest {
                faults: vec![format!("{error:#}")],
                ..Contest::default()
            });
        println!("{}", contest.line(instance));
        for fault in &mut contest.faults {
            *fault = format!("{}: {fault}", instance.name);
        }
        contest
    };
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(arguments.jobs.get())
        .build()?;
    let contests: Vec<_> = pool.install(|| instances.iter().par_bridge().map(contest).collect());

    print_summary(&titles, &contests);
    let faults = contests.iter().flat_map(|it| &it.faults).join("\n");
    ensure!(faults.is_empty(), "there are faults:\n{faults}");
    Ok(())
}

/// Builds `fzn-csp`, and returns its solver configuration.
fn build_ours() -> Result<PathBuf> {
    let (tool, folder) = (Tool::Ours("fzn-csp"), scratch_folder("solvers")?);
    let register = Program::new(tool, "--register").reading(&folder);
    register.run(&Toolbox::build([tool])?)?;
    Ok(folder.join("csp.msc"))
}

impl Contest {
    /// Runs the solvers in turn. The first is ours.
    fn run(
        instance: &Instance,
        solvers: &[Solver],
        budget: Budget,
        arguments: &Arguments,
        titles: &[String],
    ) -> Result<Contest> {
        let attempts = solvers.iter().map(|solver| {
            let attempt = solver.attempt(instance, budget);
            attempt.with_context(|| format!("with {}", solver.title()))
        });
        let attempts: Vec<Attempt> = attempts.try_collect()?;
        let mut claims = attempts.iter().map(|it| it.claim).collect_vec();
        if let Some(converter) = &arguments.cp_sat {
            claims.extend(cp_sat::attempts(
                instance,
                converter,
                &arguments.python,
                arguments.seconds.get(),
            )?);
        }
        for crash in attempts[1..].iter().filter_map(|it| it.crash.as_ref()) {
            eprintln!("note: {}: {crash}", instance.name);
        }

        let ours = &attempts[0];
        let mut faults = Vec::from_iter(ours.crash.clone());
        if let Some(solution) = &ours.solution {
            match ours.compiled.check_solution(&instance.inputs, solution) {
                Ok(true) => {}
                Ok(false) => eprintln!(
                    "note: {}: Gecode could not check our solution",
                    instance.name
                ),
                Err(error) => faults.push(format!("{error:#}")),
            }
        }
        let named = titles.iter().cloned().zip(claims.clone());
        let named = named.chain([("the best known value".into(), instance.known)]);
        for ((one, claim), (other, rival)) in named.collect_vec().iter().tuple_combinations() {
            if claim.contradicts(*rival) {
                faults.push(format!("{one} contradicts {other}"));
            }
        }
        let is_near =
            |(ours, known): (i64, i64)| (ours - known) as f64 <= 0.01 * known.abs() as f64;
        let are_near = claims
            .iter()
            .map(|claim| claim.cost.zip(instance.known.cost).is_some_and(is_near))
            .collect();
        Ok(Contest {
            claims,
            are_near,
            faults,
        })
    }

    fn points_against(&self, peer: usize) -> Option<f64> {
        self.claims.first()?.points_against(self.claims[peer])
    }

    fn line(&self, instance: &Instance) -> String {
        let goal = match instance.goal {
            Goal::Satisfy => "satisfy",
            Goal::Minimize => "min",
            Goal::Maximize => "max",
        };
        let answer = |claim: Claim| match (claim.cost, instance.goal) {
            (None, _) if claim.is_proved => "unsatisfiable".into(),
            (None, _) => "–".into(),
            (Some(_), Goal::Satisfy) => "solved".into(),
            (Some(cost), goal) => (cost * goal.sign()).to_string(),
        };
        let mut cells = vec![instance.name.into(), goal.into(), answer(instance.known)];
        if !self.faults.is_empty() {
            cells[0] += " (FAULT)";
        }
        for (solver, &claim) in self.claims.iter().enumerate() {
            cells.push(match claim.is_proved {
                true => format!("**{}**, {:.2} s", answer(claim), claim.seconds),
                false => answer(claim),
            });
            if solver > 0 {
                let points = self.points_against(solver);
                cells.push(points.map_or("–".into(), |it| format!("{it:.2}")));
            }
        }
        format!("| {} |", cells.join(" | "))
    }
}

fn print_summary(titles: &[String], contests: &[Contest]) {
    println!(
        "\n| Solver | Proved | No solution | Within 1% | Our share against it | Our proofs, where both have one |\n|---|--:|--:|--:|--:|--:|"
    );
    for (position, title) in titles.iter().enumerate() {
        let near = contests
            .iter()
            .filter(|it| it.are_near.get(position) == Some(&true))
            .count();
        let claims = contests.iter().filter_map(|it| it.claims.get(position));
        let proved = claims.clone().filter(|it| it.is_proved).count();
        let unanswered = claims.filter(|it| it.is_empty()).count();
        let points = contests.iter().filter_map(|it| it.points_against(position));
        let (ours, all) = (points.clone().sum::<f64>(), points.count());
        let share = match (position, all) {
            (0, _) | (_, 0) => "–".into(),
            _ => format!("{:.1}% of {all}", 100.0 * ours / all as f64),
        };
        let speedups = contests
            .iter()
            .filter_map(|it| it.claims.first()?.speedup_over(it.claims[position]));
        let (logarithms, both) = (speedups.clone().map(f64::ln).sum::<f64>(), speedups.count());
        let speedup = match (position, both) {
            (0, _) | (_, 0) => "–".into(),
            _ => format!(
                "{:.2}× as fast, the geometric mean of {both}",
                (logarithms / both as f64).exp()
            ),
        };
        println!("| {title} | {proved} | {unanswered} | {near} | {share} | {speedup} |");
    }
}
