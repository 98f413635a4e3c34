//! The queens counter against the classic bitmask backtracker and Kluev's counter, and how it shares out its work.

use std::fs;
use std::str::FromStr;

use anyhow::{Context, Result};

use crate::measure::Program;
use crate::row::{Evidence, Ratio, Row};
use crate::tool::{Tool, Toolbox, scratch_folder};

const NQUEENS: Tool = Tool::Ours("nqueens");

/// A build of EvgenyKluev/N-Queens-Count-Sol, which counts one size of board.
#[derive(Clone)]
pub struct Kluev {
    size: u8,
    tool: Tool,
}

impl FromStr for Kluev {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Kluev> {
        let (size, path) = text.split_once('=').context("expected N=FILE")?;
        Ok(Kluev {
            size: size.parse()?,
            tool: Tool::at(path),
        })
    }
}

pub fn rows(builds: &[Kluev]) -> Vec<Row> {
    let row = |name: &str, ours: &str, peer, ratio| Row {
        name: name.into(),
        ours: Program::new(NQUEENS, ours),
        peer,
        agree_on: &[Evidence::Output],
        ratio,
    };
    let baseline = || Program::new(Tool::Example("queens_bitmask"), "17");
    let mut rows = vec![
        row(
            "count 17, against the baseline",
            "17 --count --threads 1",
            baseline(),
            Ratio::Faster,
        ),
        row(
            "count 17, portable path",
            "17 --count --threads 1 --portable",
            baseline(),
            Ratio::Faster,
        ),
        row(
            "count 19, two threads against one",
            "19 --count --threads 2",
            Program::new(NQUEENS, "19 --count --threads 1"),
            Ratio::Sooner,
        ),
    ];
    rows.extend(builds.iter().map(|Kluev { size, tool }| Row {
        name: format!("count {size}, against Kluev"),
        ours: Program::new(NQUEENS, &format!("{size} --count --threads 1")),
        // Its argument is the number of threads.
        peer: Program::new(*tool, "1"),
        agree_on: &[Evidence::LastWords],
        ratio: Ratio::Faster,
    }));
    rows
}

/// The figures that have no peer: the balance of shards, and the peak memory.
pub fn print_shares() -> Result<()> {
    const SHARDS: u32 = 16;
    let toolbox = Toolbox::build([NQUEENS])?;
    let checkpoint = scratch_folder("shards")?.join("shard.json");
    let mut seconds = Vec::new();
    for shard in 0..SHARDS {
        // A finished checkpoint would be resumed in no time.
        fs::remove_file(&checkpoint).ok();
        let program = Program::new(
            NQUEENS,
            &format!("19 --count --threads 1 --shard {shard}/{SHARDS} --checkpoint"),
        );
        seconds.push(
            program
                .reading(&checkpoint)
                .run(&toolbox)?
                .cost
                .cpu_time
                .as_secs_f64(),
        );
    }
    let (slowest, mean) = (
        seconds.iter().copied().fold(0.0, f64::max),
        seconds.iter().sum::<f64>() / f64::from(SHARDS),
    );
    println!(
        "The slowest of {SHARDS} shards of 19 takes {:.2}× their mean of {mean:.2} s.",
        slowest / mean
    );

    let run = Program::new(NQUEENS, "20 --count --threads 2").run(&toolbox)?;
    let (count, megabytes, seconds) = (
        run.output.trim(),
        run.cost.megabytes(),
        run.cost.cpu_time.as_secs_f64(),
    );
    println!(
        "20 on two threads gives {count} in {seconds:.0} s of CPU time and {megabytes:.0} MB."
    );
    Ok(())
}
