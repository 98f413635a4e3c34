//! Random programs. Most constraints are drawn to hold on one hidden assignment, since otherwise
//! nearly every program would have no solution.

mod variables;

use std::ops::RangeInclusive;

use itertools::Itertools;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::meaning::holds;
use crate::program::Term::{Array, Bool, Int, Set, Var};
use crate::program::{Call, Program, Term};

const SMALL: RangeInclusive<i64> = -3..=3;

const ORDERS: &str = "input_order first_fail anti_first_fail smallest largest occurrence \
                      most_constrained max_regret dom_w_deg";
const CHOICES: &str = "indomain_min indomain_max indomain indomain_middle indomain_median \
                       indomain_random indomain_split indomain_reverse_split indomain_interval";

struct Generator {
    random: Xoshiro256PlusPlus,
    program: Program,
    hidden: Vec<i64>,
    ints: Vec<usize>,
    bools: Vec<usize>,
}

/// A program that uses the predicate `focus`, among others.
pub fn program(seed: u64, focus: &(String, String), all: &[(String, String)]) -> Program {
    let mut it = Generator {
        random: Xoshiro256PlusPlus::seed_from_u64(seed),
        program: Program::default(),
        hidden: Vec::new(),
        ints: Vec::new(),
        bools: Vec::new(),
    };
    it.small_int();
    it.small_int();
    it.boolean();
    it.boolean();
    if it.one_in(3) {
        it.result();
    }
    for _ in 0..it.number(0..=4) {
        it.extra_variable();
    }
    it.constrain(&focus.0, &focus.1);
    for _ in 0..it.number(0..=2) {
        let (name, letters) = it.pick(all);
        it.constrain(&name, &letters);
    }
    it.solve_item();
    // The presolve depends on the order of the constraints.
    it.program
        .calls
        .sort_by_cached_key(|_| it.random.next_u64());
    it.program
}

impl Generator {
    fn number(&mut self, range: RangeInclusive<i64>) -> i64 {
        range.start() + (self.random.next_u64() % (range.end() - range.start() + 1) as u64) as i64
    }

    fn one_in(&mut self, odds: i64) -> bool {
        self.number(1..=odds) == 1
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.number(0..=options.len() as i64 - 1) as usize].clone()
    }

    fn subset(&mut self, values: impl IntoIterator<Item = i64>) -> Vec<i64> {
        values.into_iter().filter(|_| self.one_in(2)).collect()
    }

    fn post(&mut self, name: &str, arguments: Vec<Term>) {
        let annotation = self.pick(&["", "", " :: domain", " :: bounds"]);
        self.program.calls.push(Call {
            name: name.into(),
            arguments,
            annotation,
        });
    }

    fn constrain(&mut self, name: &str, letters: &str) {
        let tries = if self.one_in(8) { 1 } else { 200 };
        for tries_left in (0..tries).rev() {
            let arguments = self.arguments(letters);
            self.post(name, arguments);
            if tries_left == 0 || holds(self.program.calls.last().unwrap(), &self.hidden) {
                return;
            }
            self.program.calls.pop();
        }
    }

    fn arguments(&mut self, letters: &str) -> Vec<Term> {
        let (mut arguments, mut length) = (Vec::new(), self.length());
        for letter in letters.chars() {
            match letter {
                ' ' => length = self.length(),
                '+' => length = length.max(1),
                '*' => length *= self.number(0..=6),
                '@' => arguments.extend(self.automaton()),
                _ if letter.is_lowercase() => arguments.push(self.argument(letter)),
                _ => arguments.push(self.array(letter.to_ascii_lowercase(), length)),
            }
        }
        arguments
    }

    fn length(&mut self) -> i64 {
        self.pick(&[0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4])
    }

    fn array(&mut self, letter: char, length: i64) -> Term {
        Array((0..length).map(|_| self.argument(letter)).collect())
    }

    fn argument(&mut self, letter: char) -> Term {
        match letter {
            'i' if !self.one_in(5) => Var(self.pick(&self.ints.clone())),
            'b' if !self.one_in(6) => Var(self.pick(&self.bools.clone())),
            'i' | 'c' => Int(self.number(SMALL)),
            'b' | 't' => Bool(self.one_in(2)),
            'n' => match self.argument('i') {
                x if self
                    .values_of(&x)
                    .iter()
                    .all(|value| (0..100).contains(value)) =>
                {
                    x
                }
                _ => Int(self.number(0..=3)),
            },
            'o' => Int(self.number(0..=1)),
            's' => Set(self.subset(SMALL)),
            'r' => Var(self.hidden.len()),
            _ => panic!("no argument is written `{letter}`"),
        }
    }

    fn automaton(&mut self) -> [Term; 5] {
        let (states, symbols) = (self.number(1..=3), self.number(1..=3));
        let next = (0..states * symbols)
            .map(|_| Int(self.number(0..=states)))
            .collect();
        let (start, accepting) = (self.number(1..=states), self.subset(1..=states));
        [
            Int(states),
            Int(symbols),
            Array(next),
            Int(start),
            Set(accepting),
        ]
    }

    fn solve_item(&mut self) {
        self.program.search = match self.number(0..=3) {
            0 => format!(" :: {}", self.phase()),
            1 => format!(" :: seq_search([{}, {}])", self.phase(), self.phase()),
            _ => String::new(),
        };
        if self.one_in(8) {
            let restarts = self.pick(&[" :: restart_luby(1)", " :: restart_geometric(1.5, 2)"]);
            self.program.search += restarts;
        }
        if self.one_in(4) {
            let index = self.pick(&self.ints.clone());
            self.program.variables[index].is_output = true;
            self.program.objective = Some((index, self.pick(&[1, -1])));
        }
    }

    fn phase(&mut self) -> String {
        let ((name, letter), length) = (self.pick(&[("int", 'i'), ("bool", 'b')]), self.length());
        let [order, choice] = [ORDERS, CHOICES].map(|it| self.pick(&it.split(' ').collect_vec()));
        format!(
            "{name}_search({}, {order}, {choice}, complete)",
            self.array(letter, length)
        )
    }
}
