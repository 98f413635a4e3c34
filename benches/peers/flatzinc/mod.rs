//! `fzn-csp` against `fzn-gecode`, each on the FlatZinc that MiniZinc compiles for it.
//!
//! It has a table of its own: the two sides' failures are shown rather than required to agree.

pub mod answer;
mod cases;
pub mod minizinc;

use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::measure::{Cost, Program, Run};
use crate::row::select;
use crate::tool::{Tool, Toolbox, scratch_folder};
use answer::Answer;
use cases::{Case, Group};
use minizinc::Compiled;

const OURS: Tool = Tool::Ours("fzn-csp");
const PEER: Tool = Tool::Installed("fzn-gecode");

const HEADER: &str = "\
| Work | Answer | Ours, s | Gecode, s | Ratio | Our failures | Gecode's failures |
|---|---|--:|--:|--:|--:|--:|";

pub fn print(checkout: &Path, rounds: NonZeroUsize, only: Option<&str>) -> Result<()> {
    let cases = select(cases::all(checkout)?, |case| &case.name, only)?;
    minizinc::check_installed()?;
    let toolbox = Toolbox::build([OURS, PEER])?;
    let solvers = scratch_folder("solvers")?;
    Program::new(OURS, "--register")
        .reading(&solvers)
        .run(&toolbox)?;

    println!("{HEADER}");
    let mut ratios = Vec::new();
    for case in &cases {
        let (ours, peer) = compare(case, &toolbox, &solvers, rounds)
            .with_context(|| format!("in the row {:?}", case.name))?;
        let ratio = peer.seconds / ours.seconds;
        println!(
            "| {} | {} | {:.3} | {:.3} | {ratio:.2}× | {} | {} |",
            case.name, case.answer, ours.seconds, peer.seconds, ours.failures, peer.failures
        );
        ratios.push((case, ratio));
    }
    print_summary(&ratios);
    Ok(())
}

/// How one solver did.
struct Figures {
    seconds: f64,
    failures: u64,
}

impl Figures {
    fn new(costs: &[Cost], last: &Run) -> Result<Figures> {
        let mut lines = last.output.lines().rev();
        let failures = lines.find_map(|line| line.strip_prefix("%%%mzn-stat: failures="));
        Ok(Figures {
            seconds: Cost::summarise(costs).cpu_time.as_secs_f64(),
            failures: failures.context("no statistic of failures")?.parse()?,
        })
    }
}

/// Our figures, then Gecode's.
fn compare(
    case: &Case,
    toolbox: &Toolbox,
    solvers: &Path,
    rounds: NonZeroUsize,
) -> Result<(Figures, Figures)> {
    let (our_file, peer_file) = (
        Compiled::for_us(case, solvers)?,
        Compiled::for_gecode(case)?,
    );
    if let Group::Models { gecode_consistency } = case.group {
        annotate_all_different(&peer_file.flatzinc, gecode_consistency)?;
    }
    let lists_all = matches!(case.answer, Answer::Solutions(_));
    let run = |tool, file: &Compiled| -> Result<Run> {
        let run = Program::new(tool, &case.answer.flags())
            .reading(&file.flatzinc)
            .run(toolbox)?;
        case.answer.check(&run.output, |best| file.as_data(best))?;
        Ok(run)
    };

    let (mut our_costs, mut peer_costs) = (Vec::new(), Vec::new());
    loop {
        let peer = run(PEER, &peer_file).context("from fzn-gecode")?;
        let ours = run(OURS, &our_file).context("from fzn-csp")?;
        ensure!(
            !lists_all || answer::solution_set(&ours.output) == answer::solution_set(&peer.output),
            "the two sides list different solutions"
        );
        peer_costs.push(peer.cost);
        our_costs.push(ours.cost);
        if our_costs.len() == rounds.get() {
            if let Some(solution) = answer::solutions(&ours.output).last() {
                let is_confirmed =
                    our_file.check_solution(&case.inputs, &our_file.as_data(solution)?)?;
                ensure!(
                    is_confirmed,
                    "MiniZinc ran out of time to check our solution"
                );
            }
            return Ok((
                Figures::new(&our_costs, &ours)?,
                Figures::new(&peer_costs, &peer)?,
            ));
        }
    }
}

/// MiniZinc has no name for Gecode's `val`, so the annotation goes into the FlatZinc.
fn annotate_all_different(flatzinc: &Path, consistency: &str) -> Result<()> {
    let text = fs::read_to_string(flatzinc)?;
    let lines = text.lines().map(|line| match line.split_once(')') {
        Some((call, _)) if call.starts_with("constraint gecode_all_different_int(") => {
            format!("{call}) :: {consistency};\n")
        }
        _ => format!("{line}\n"),
    });
    Ok(fs::write(flatzinc, lines.collect::<String>())?)
}

/// Medians, since a single instance on which one solver prunes far more would dominate a mean.
fn print_summary(ratios: &[(&Case, f64)]) {
    println!("\n| Work | Median ratio | Least | Greatest |\n|---|--:|--:|--:|");
    for (work, is_public) in [("public instances", true), ("of our models", false)] {
        let group = ratios
            .iter()
            .filter(|(case, _)| matches!(case.group, Group::Public) == is_public);
        let sorted = group
            .map(|&(_, ratio)| ratio)
            .sorted_by(f64::total_cmp)
            .collect_vec();
        if let (Some(least), Some(greatest)) = (sorted.first(), sorted.last()) {
            let count = sorted.len();
            let median = sorted[(count - 1) / 2].midpoint(sorted[count / 2]);
            println!("| {count} {work} | {median:.2}× | {least:.2}× | {greatest:.2}× |");
        }
    }
}
