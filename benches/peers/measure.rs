//! Running one program once, and what the operating system says it cost.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::tool::{Tool, Toolbox, scratch_folder};

/// A tool with its arguments.
pub struct Program {
    pub tool: Tool,
    arguments: Vec<OsString>,
    keeps_output: bool,
}

/// What one run printed and cost.
pub struct Run {
    pub output: String,
    /// Standard error, which holds the statistics as `key=value` lines.
    log: String,
    pub cost: Cost,
}

#[derive(Clone, Copy)]
pub struct Cost {
    /// User and system time together.
    pub cpu_time: Duration,
    pub wall_time: Duration,
    pub peak_bytes: u64,
}

impl Program {
    /// `arguments` is split at white space.
    pub fn new(tool: Tool, arguments: &str) -> Self {
        let arguments = arguments.split_whitespace().map(OsString::from).collect();
        Self {
            tool,
            arguments,
            keeps_output: true,
        }
    }

    /// Adds a file as the last argument.
    pub fn reading(mut self, path: &Path) -> Self {
        self.arguments.push(path.into());
        self
    }

    /// Sends standard output to the null device.
    pub fn discarding_output(self) -> Self {
        Self {
            keeps_output: false,
            ..self
        }
    }

    pub fn run(&self, toolbox: &Toolbox) -> Result<Run> {
        // Files rather than pipes: the child never waits for us to read.
        let folder = scratch_folder("captured")?;
        let (output_path, log_path) = (folder.join("stdout"), folder.join("stderr"));
        let output_file = File::create(&output_path)?;

        let mut command = toolbox.command(self.tool);
        command
            .args(&self.arguments)
            .stdin(Stdio::null())
            .stdout(if self.keeps_output {
                output_file.into()
            } else {
                Stdio::null()
            })
            .stderr(File::create(&log_path)?);
        let started = Instant::now();
        let ended = command
            .spawn()
            .and_then(|mut child| child.wait4())
            .with_context(|| format!("cannot run {command:?}"))?;
        let wall_time = started.elapsed();

        let log = fs::read_to_string(log_path)?;
        ensure!(
            ended.status.success(),
            "{command:?} ended with {}:\n{log}",
            ended.status
        );
        let cost = Cost {
            cpu_time: ended.rusage.utime + ended.rusage.stime,
            wall_time,
            peak_bytes: ended.rusage.maxrss,
        };
        Ok(Run {
            output: fs::read_to_string(output_path)?,
            log,
            cost,
        })
    }
}

impl Run {
    pub fn statistic(&self, key: &str) -> Result<&str> {
        self.log
            .lines()
            .find_map(|line| line.strip_prefix(key)?.strip_prefix('='))
            .with_context(|| format!("no `{key}=` line on standard error:\n{}", self.log))
    }
}

impl Cost {
    /// The median times and the highest peak of one or more runs.
    pub fn summarise(costs: &[Cost]) -> Cost {
        Cost {
            cpu_time: median(costs.iter().map(|cost| cost.cpu_time).collect()),
            wall_time: median(costs.iter().map(|cost| cost.wall_time).collect()),
            peak_bytes: costs.iter().map(|cost| cost.peak_bytes).fold(0, u64::max),
        }
    }

    pub fn megabytes(self) -> f64 {
        self.peak_bytes as f64 / 1e6
    }
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2
}
