//! Models with many constraints on each variable. Only these have watches listed by value, and enough
//! conflicts for clauses to be shrunk.

use std::iter::repeat_with;

use csp_core::constraints::{element, lookup, table};
use csp_core::{Condition, Model, Search, Strategy, Var};
use itertools::Itertools;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

const VARIABLES: i64 = 18;
const VALUES: i64 = 5;

fn dense(seed: u64) -> (Model, Vec<Var>) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut below = |bound: i64| (random.next_u64() % bound as u64) as i64;
    let mut model = Model::new();
    let vars = model.vars(VARIABLES as usize, 0..VALUES).unwrap();
    for number in 0..1800 {
        let picks = repeat_with(|| vars[below(VARIABLES) as usize]);
        let [a, b, c, d, e] = picks.unique().next_array().unwrap();
        let [i, j, k] = [(); 3].map(|()| below(VALUES));
        let rows = (0..30).map(|_| [below(VALUES), below(VALUES)]);
        match number {
            0 | 1 => model.add(element(a, [b, c, d + 1, b - 1, c + 2], e)),
            2 => model.add(lookup(a, [i, j, k, 1, 2], b)),
            3 | 4 => model.add(table([a, b], rows)),
            5..8 => model.add((a + 2 * b - c + d).le(e + 5 + i)),
            8..30 => model.add(Condition::any([a.eq(i), b.le(j), c.ge(k), d.lt(e)])),
            30..50 => model.add(Condition::any([a.ne(i), b.eq(j), c.is_in([k, 1, 4])])),
            _ => model.add(Condition::any([a.ne(i), b.ne(j), c.ne(k)])),
        }
        .unwrap();
    }
    (model, vars)
}

#[test]
fn no_solution_is_lost_or_added() {
    let mut long_searches = 0;
    for seed in 0..4 {
        let (model, vars) = dense(seed);
        // A missed wake lets a wrong solution through, and a wrong clause loses a right one.
        let sorted = |search: &mut Search| {
            let solutions = search.map(|solution| {
                let plan = model.plan_from(&solution).unwrap();
                assert!(plan.broken_rules().is_empty(), "seed {seed}");
                solution.values(&vars)
            });
            solutions.sorted().collect_vec()
        };
        let expected = sorted(&mut model.search());
        let mut learning = model.search().strategy(Strategy::Learn);
        assert!(sorted(&mut learning) == expected, "seed {seed}");
        let conflicts = learning.statistics().conflicts;
        long_searches += usize::from(conflicts > 2000 && !expected.is_empty());
    }
    assert!(long_searches >= 2, "{long_searches} test too little");
}
