//! What a solver should find, and reading what it printed.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

pub const OBJECTIVE: &str = "_objective = ";
pub const END_OF_SOLUTION: &str = "----------\n";

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Satisfiable,
    Unsatisfiable,
    /// Found and proved.
    Optimum(i64),
    /// All of them are listed.
    Solutions(usize),
    /// The objective of the last of so many improving solutions, in a search too long to finish.
    Reaches {
        objective: i64,
        solutions: usize,
    },
}

impl Answer {
    /// The options that ask a solver for it, with statistics.
    pub fn flags(self) -> String {
        match self {
            Answer::Solutions(_) => "-s -a".into(),
            Answer::Reaches { solutions, .. } => format!("-s -n {solutions}"),
            _ => "-s".into(),
        }
    }
    /// Checks a solver's output. `as_data` puts a solution in the model's own terms.
    pub fn check(self, output: &str, as_data: impl Fn(&str) -> Result<String>) -> Result<()> {
        let says = |verdict| output.lines().any(|line| line == verdict);
        let (solutions, is_complete) = (solutions(output), says("=========="));
        let found = match (self, solutions.last()) {
            (_, None) if says("=====UNSATISFIABLE=====") => Answer::Unsatisfiable,
            (Answer::Solutions(_), _) if is_complete => Answer::Solutions(solutions.len()),
            (Answer::Optimum(_), Some(best)) if is_complete => {
                Answer::Optimum(objective(&as_data(best)?).context("no objective")?)
            }
            (Answer::Reaches { .. }, Some(last)) => Answer::Reaches {
                objective: objective(&as_data(last)?).context("no objective")?,
                solutions: solutions.len(),
            },
            (_, Some(_)) => Answer::Satisfiable,
            (_, None) => bail!("no answer in:\n{output:.200}"),
        };
        ensure!(
            found == self,
            "the answer is \"{found}\", and should be \"{self}\""
        );
        Ok(())
    }
}

/// Whether the solver says that it has searched everything.
pub fn is_exhausted(output: &str) -> bool {
    let is_verdict = |line| ["==========", "=====UNSATISFIABLE====="].contains(&line);
    output.lines().any(is_verdict)
}

pub fn objective(data: &str) -> Option<i64> {
    let value = data.lines().find_map(|line| line.strip_prefix(OBJECTIVE))?;
    value.trim_end_matches(';').parse().ok()
}

pub fn solutions(output: &str) -> Vec<&str> {
    let mut blocks: Vec<_> = output.split(END_OF_SOLUTION).collect();
    blocks.pop();
    blocks
}

/// The solutions, whatever their order, their spacing and the comments between them.
pub fn solution_set(output: &str) -> BTreeSet<BTreeSet<String>> {
    let assignments = |solution: &str| {
        let lines = solution.lines().filter(|line| line.ends_with(';'));
        lines.map(|line| line.replace(' ', "")).collect()
    };
    solutions(output).into_iter().map(assignments).collect()
}

impl FromStr for Answer {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Answer> {
        Ok(match text.split(' ').collect_vec()[..] {
            ["satisfiable"] => Answer::Satisfiable,
            ["unsatisfiable"] => Answer::Unsatisfiable,
            ["optimum", value] => Answer::Optimum(value.parse()?),
            [objective, "as", "solution", solutions] => Answer::Reaches {
                objective: objective.parse()?,
                solutions: solutions.parse()?,
            },
            _ => bail!(
                "{text:?} is not `satisfiable`, `unsatisfiable`, `optimum N` or `N as solution K`"
            ),
        })
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Answer::Satisfiable => write!(f, "satisfiable"),
            Answer::Unsatisfiable => write!(f, "unsatisfiable"),
            Answer::Optimum(value) => write!(f, "optimum {value}"),
            Answer::Solutions(count) => write!(f, "{count} solutions"),
            Answer::Reaches {
                objective,
                solutions,
            } => write!(f, "{objective} as solution {solutions}"),
        }
    }
}
