//! A small FlatZinc program, and its text.

use std::fmt;

use itertools::Itertools;

#[derive(Clone)]
pub enum Term {
    Int(i64),
    Bool(bool),
    Var(usize),
    Set(Vec<i64>),
    Array(Vec<Term>),
}

pub struct Variable {
    /// As it stands after `var`.
    pub declared: String,
    /// What brute force tries: every value of the declared domain that a solution could have.
    pub candidates: Vec<i64>,
    /// The right side of `var int: y = x`.
    pub alias: Option<Term>,
    pub is_output: bool,
}

pub struct Call {
    pub name: String,
    pub arguments: Vec<Term>,
    pub annotation: &'static str,
}

#[derive(Default)]
pub struct Program {
    pub variables: Vec<Variable>,
    pub calls: Vec<Call>,
    pub search: String,
    /// The variable, and 1 to minimise it or -1 to maximise it.
    pub objective: Option<(usize, i64)>,
}

impl Term {
    pub fn last_variable(&self) -> Option<usize> {
        match self {
            Term::Var(index) => Some(*index),
            Term::Array(items) => items.iter().filter_map(Term::last_variable).max(),
            _ => None,
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Term::Int(number) => write!(f, "{number}"),
            Term::Bool(truth) => write!(f, "{truth}"),
            Term::Var(index) => write!(f, "v{index}"),
            Term::Set(values) => match values[..] {
                [first, .., last] if values.iter().copied().eq(first..=last) => {
                    write!(f, "{first}..{last}")
                }
                _ => write!(f, "{{{}}}", values.iter().join(",")),
            },
            Term::Array(items) => write!(f, "[{}]", items.iter().join(",")),
        }
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, variable) in self.variables.iter().enumerate() {
            write!(f, "var {}: v{index}", variable.declared)?;
            if variable.is_output {
                write!(f, " :: output_var")?;
            }
            if let Some(alias) = &variable.alias {
                write!(f, " = {alias}")?;
            }
            writeln!(f, ";")?;
        }
        for call in &self.calls {
            let arguments = call.arguments.iter().join(", ");
            writeln!(
                f,
                "constraint {}({arguments}){};",
                call.name, call.annotation
            )?;
        }
        match self.objective {
            None => writeln!(f, "solve{} satisfy;", self.search),
            Some((index, 1)) => writeln!(f, "solve{} minimize v{index};", self.search),
            Some((index, _)) => writeln!(f, "solve{} maximize v{index};", self.search),
        }
    }
}
