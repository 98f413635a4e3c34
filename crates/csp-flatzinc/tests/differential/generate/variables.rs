//! The ways that a random program declares and bounds its variables.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{Generator, SMALL};
use crate::meaning::holds;
use crate::predicates::FUNCTIONS;
use crate::program::Term::{Array, Bool, Int, Set, Var};
use crate::program::{Term, Variable};

/// All that a function of small inputs can give.
const RESULTS: RangeInclusive<i64> = -27..=27;
const FAR: [i64; 6] = [-5_000_000_000, -64, 60, 63, 5000, 4_294_967_297];

impl Generator {
    fn declare(&mut self, declared: impl ToString, candidates: Vec<i64>) -> Term {
        let (index, declared) = (self.hidden.len(), declared.to_string());
        let value = if candidates.is_empty() {
            0
        } else {
            self.pick(&candidates)
        };
        self.hidden.push(value);
        if declared == "bool" {
            &mut self.bools
        } else {
            &mut self.ints
        }
        .push(index);
        let is_output = !self.one_in(3);
        self.program.variables.push(Variable {
            declared,
            candidates,
            alias: None,
            is_output,
        });
        Var(index)
    }

    pub fn boolean(&mut self) -> Term {
        self.declare("bool", vec![0, 1])
    }

    pub fn small_int(&mut self) -> Term {
        let first = self.number(-3..=1);
        let last = self.number(first + 1..=3);
        let values = (first..=last).collect_vec();
        let wide = self.pick(&["int", "int", "-100..100", "-9000000000..9000000000"]);
        let x = Var(self.hidden.len());
        match self.number(0..=7) {
            0 => self.post("set_in", vec![x, Set(values.clone())]),
            1 => {
                self.post("int_lt", vec![Int(first - 1), x.clone()]);
                self.post(
                    "int_lin_le",
                    vec![Array(vec![Int(2)]), Array(vec![x]), Int(2 * last + 1)],
                );
            }
            2 | 3 => {
                let sparse = self.subset(SMALL);
                return self.declare(Set(sparse.clone()), sparse);
            }
            _ => return self.declare(Set(values.clone()), values),
        }
        self.declare(wide, values)
    }

    /// A `var int` that only a function or a sum bounds. All the variables so far must be small.
    pub fn result(&mut self) {
        let index = self.hidden.len();
        if self.one_in(3) {
            let weights = [
                self.argument('c'),
                self.argument('c'),
                Int(self.pick(&[-2, -1, 1, 3])),
            ];
            let terms = [self.argument('i'), self.argument('i'), Var(index)];
            let arguments = vec![
                Array(weights.into()),
                Array(terms.into()),
                self.argument('c'),
            ];
            self.post("int_lin_eq", arguments);
        } else {
            let (name, letters) = self.pick(FUNCTIONS);
            let arguments = self.arguments(letters);
            self.post(name, arguments);
        }
        self.declare("int", RESULTS.collect());
        self.settle();
    }

    /// Mostly the shapes that the presolve looks for.
    pub fn extra_variable(&mut self) {
        let (x, b) = (self.argument('i'), self.argument('b'));
        let (c, new) = (self.number(SMALL), Var(self.hidden.len()));
        match self.number(0..=11) {
            0 => drop(self.small_int()),
            1 => {
                let near = self.subset(0..=2);
                let values = self
                    .subset(FAR)
                    .into_iter()
                    .chain(near)
                    .sorted()
                    .collect_vec();
                self.declare(Set(values.clone()), values);
            }
            2 => self.alias("bool", vec![0, 1], b),
            3 => self.alias("-2..3", (-2..=3).collect(), x),
            4 | 5 => {
                let (weight, offset) = (self.pick(&[-2, -1, 1]), self.pick(&[c, c, c, FAR[0]]));
                let weights = Array(vec![Int(weight), Int(-weight)]);
                let values = self
                    .values_of(&x)
                    .into_iter()
                    .map(|it| it + offset)
                    .collect();
                self.post(
                    "int_lin_eq",
                    vec![weights, Array(vec![new, x]), Int(weight * offset)],
                );
                self.declare("int", values);
            }
            6 => {
                self.post("bool2int", vec![b, new]);
                self.declare("0..1", vec![0, 1]);
            }
            7 | 8 => {
                let arguments = self.pick(&[vec![b.clone(), new.clone()], vec![new, b]]);
                self.post("bool_not", arguments);
                self.boolean();
            }
            _ => {
                let name = self.pick(&["int_eq_reif", "int_eq_reif", "int_ne_reif", "int_le_reif"]);
                self.post(name, vec![x, Int(c), new]);
                self.boolean();
            }
        }
        self.settle();
    }

    fn alias(&mut self, declared: &str, candidates: Vec<i64>, other: Term) {
        self.declare(declared, candidates);
        let value = match other {
            Var(index) => self.hidden[index],
            _ => self.values_of(&other)[0],
        };
        *self.hidden.last_mut().unwrap() = value;
        self.program.variables.last_mut().unwrap().alias = Some(other);
    }

    pub fn values_of(&self, term: &Term) -> Vec<i64> {
        match *term {
            Var(index) => self.program.variables[index].candidates.clone(),
            Int(number) => vec![number],
            Bool(truth) => vec![truth.into()],
            _ => unreachable!(),
        }
    }

    /// Makes the newest variable's hidden value suit the constraints so far, if one does.
    fn settle(&mut self) {
        let index = self.hidden.len() - 1;
        let mut values = vec![self.hidden[index]];
        values.extend(self.values_of(&Var(index)));
        values.into_iter().any(|value| {
            self.hidden[index] = value;
            self.program
                .calls
                .iter()
                .all(|call| holds(call, &self.hidden))
        });
    }
}
