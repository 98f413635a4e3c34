//! Shares the tasks out among threads, and adds up their results in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

use super::Tally;
use super::halves::Tables;
use super::lanes::Processor;
use super::quadrant::{Quadrant, RowSets};
use super::stage::{Stage, Worker, ranks};
use super::watch::{Halted, Watch};

/// A thread takes this many tasks at a time. Those of small boards last only microseconds.
const BATCH: u64 = 8;

/// The tally, and the results of batches that finished before an earlier one.
pub struct Ledger(Mutex<Entries>);

struct Entries {
    tally: Tally,
    /// By first task: the task after the last, and the sum.
    early: BTreeMap<u64, (u64, u64)>,
}

impl Ledger {
    pub fn new(tally: Tally) -> Ledger {
        Ledger(Mutex::new(Entries {
            tally,
            early: BTreeMap::new(),
        }))
    }

    pub fn tally(&self) -> Tally {
        self.entries().tally.clone()
    }

    fn enter(&self, first: u64, end: u64, thirds: u64) {
        let Entries { tally, early } = &mut *self.entries();
        early.insert(first, (end, thirds));
        while let Some((end, thirds)) = early.remove(&tally.tasks_done) {
            tally.tasks_done = end;
            tally.thirds += thirds;
        }
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Does the tasks that the ledger lacks, a stage at a time.
pub fn count(
    cpu: impl Processor,
    threads: usize,
    ledger: &Ledger,
    watch: &Watch,
) -> Result<(), Halted> {
    let start = ledger.tally();
    let row_sets = RowSets::new(start.geometry());
    for (stage, positions) in start
        .stages()
        .filter(|(_, positions)| positions.end > start.tasks_done.max(positions.start))
    {
        let tables = build(cpu, threads, stage, &start, &row_sets, watch)?;
        let (ranks, tasks) = (ranks(&tables), stage.tasks(start.geometry()));
        let next = AtomicU64::new(positions.start.max(start.tasks_done));
        on_threads(
            threads.min((positions.end - positions.start).div_ceil(BATCH) as usize),
            || {
                let mut worker = Worker::default();
                loop {
                    let first = next.fetch_add(BATCH, Ordering::Relaxed);
                    let batch = first..positions.end.min(first + BATCH);
                    if batch.is_empty() {
                        return;
                    }
                    let thirds = batch.clone().map(|position| {
                        watch.go_on()?;
                        worker.thirds(
                            cpu,
                            stage,
                            &tables,
                            &ranks,
                            tasks[start.place_in_stage(position)],
                            watch,
                        )
                    });
                    match thirds.sum() {
                        Ok(thirds) => ledger.enter(first, batch.end, thirds),
                        Err(Halted) => return,
                    }
                }
            },
        );
        watch.go_on()?;
    }
    Ok(())
}

/// Builds a stage's two tables, side by side if there are threads for that.
fn build<'a>(
    cpu: impl Processor,
    threads: usize,
    stage: Stage,
    tally: &Tally,
    row_sets: &'a RowSets,
    watch: &Watch,
) -> Result<Tables<'a>, Halted> {
    let geometry = tally.geometry();
    let squares = stage.squares(geometry);
    let (next, quadrants) = (AtomicU64::new(0), [OnceLock::new(), OnceLock::new()]);
    on_threads(threads.min(2), || {
        while let side @ 0..2 = next.fetch_add(1, Ordering::Relaxed) as usize {
            quadrants[side].get_or_init(|| {
                cpu.run(
                    #[inline(always)]
                    || Quadrant::new(cpu, geometry, row_sets, &squares[side], watch),
                )
            });
        }
    });
    let [west, east] = quadrants.map(|quadrant| quadrant.into_inner().unwrap_or(Err(Halted)));
    Ok(Tables {
        geometry,
        row_sets,
        west: west?,
        east: east?,
    })
}

/// Runs `work` here, and on as many more of `threads` as the system will start.
fn on_threads(threads: usize, work: impl Fn() + Sync) {
    thread::scope(|scope| {
        let _ = (1..threads)
            .try_for_each(|_| thread::Builder::new().spawn_scoped(scope, &work).map(drop));
        work();
    });
}
