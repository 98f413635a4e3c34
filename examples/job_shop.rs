//! Schedules four jobs on three machines, so that the last one ends as early as it can.

use csp_core::constraints::{Task, no_overlap};
use csp_core::{Error, Model, Order};

const MACHINES: [&str; 3] = ["saw", "lathe", "drill"];

/// The steps of each job in order, as (machine, hours).
const JOBS: [(&str, [(usize, i64); 3]); 4] = [
    ("A", [(0, 3), (1, 4), (2, 2)]),
    ("B", [(0, 2), (2, 5), (1, 3)]),
    ("C", [(1, 4), (0, 3), (2, 3)]),
    ("D", [(2, 2), (1, 3), (0, 5)]),
];

/// For each machine, the job that it works on in each hour.
fn schedule() -> Result<[Vec<&'static str>; 3], Error> {
    let horizon: i64 = JOBS.iter().flat_map(|job| job.1).map(|step| step.1).sum();
    let mut model = Model::new();
    let end = model.var(0..=horizon)?;
    let mut bookings = MACHINES.map(|_| Vec::new());
    for (job, steps) in JOBS {
        let mut ready = model.constant(0)?;
        for (machine, hours) in steps {
            let start = model.var(0..=horizon)?;
            model.add(start.ge(ready))?;
            bookings[machine].push((job, start, hours));
            ready = start + hours;
        }
        model.add(end.ge(ready))?;
    }
    for machine in &bookings {
        let tasks = machine
            .iter()
            .map(|&(_, start, hours)| Task::new(start, hours));
        model.add(no_overlap(tasks))?;
    }

    let best = model.search().order(Order::DomWdeg).minimize(end)?.best();
    assert!(best.is_optimal(), "no limit was set");
    let best = best.value.expect("the jobs fit one after another");
    Ok(bookings.map(|machine| {
        let mut timeline = vec!["·"; best.value(end) as usize];
        for (job, start, hours) in machine {
            timeline[best.value(start) as usize..][..hours as usize].fill(job);
        }
        timeline
    }))
}

fn main() -> Result<(), Error> {
    let timelines = schedule()?;
    for (machine, timeline) in MACHINES.iter().zip(&timelines) {
        println!("{machine:7}{}", timeline.join(" "));
    }
    println!(
        "\nNo schedule takes less than {} hours.",
        timelines[0].len()
    );
    Ok(())
}

#[test]
fn does_every_step_in_order_in_the_least_time() -> Result<(), Error> {
    let timelines = schedule()?;
    assert_eq!(timelines[0].len(), 14);
    for (job, steps) in JOBS {
        let mut ready = 0;
        for (machine, hours) in steps {
            let start = timelines[machine]
                .iter()
                .position(|&busy| busy == job)
                .unwrap();
            assert!(start >= ready);
            ready = start + hours as usize;
            assert_eq!(timelines[machine][start..ready], vec![job; hours as usize]);
        }
    }
    Ok(())
}
