//! The constraint model: a variable for each cell, and all-different on each row, column and box.

use csp_core::constraints::all_different;
use csp_core::{Consistency, Decision, Model, Order, Relation, Restarts, Search, Solution, Var};

use crate::{Error, Given, Puzzle, Shape};

/// From this size, stronger pruning and restarts repay their cost.
const LARGE: usize = 16;

/// Which groups of cells must hold every symbol.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Rows, columns and boxes.
    #[default]
    Classic,
    /// The two long diagonals as well.
    Diagonal,
}

/// The model of one shape of grid. It is compiled once, and then serves any number of puzzles,
/// from any number of threads.
///
/// Its variables have names such as `r0c4`, and its constraints such as `row 0` and `box 8`.
///
/// ```
/// use sudoku::{Puzzle, Rules, Sudoku};
///
/// let empty: Puzzle = ".... .... .... ....".parse()?;
/// let sudoku = Sudoku::new(empty.shape(), Rules::Classic)?;
/// assert_eq!(sudoku.search(&empty)?.count().value, 288);
/// assert_eq!(sudoku.model().variable_name(sudoku.cells()[6]), "r1c2");
/// # Ok::<(), sudoku::Error>(())
/// ```
#[derive(Debug)]
pub struct Sudoku {
    pub(crate) shape: Shape,
    model: Model,
    cells: Vec<Var>,
}

impl Sudoku {
    /// The model of an empty grid.
    ///
    /// # Errors
    /// If the solver refuses the model, which no present shape makes it do.
    pub fn new(shape: Shape, rules: Rules) -> Result<Sudoku, Error> {
        Sudoku::build(shape, rules, true)
    }

    /// A model of one puzzle, whose givens are constraints with names such as `r0c4 = 7`. Its
    /// rules have no names, so a search for a conflict blames only givens.
    ///
    /// # Errors
    /// As [`new`](Sudoku::new).
    pub fn with_named_givens(puzzle: &Puzzle, rules: Rules) -> Result<Sudoku, Error> {
        let mut sudoku = Sudoku::build(puzzle.shape, rules, false)?;
        for given in puzzle.givens() {
            let (cell, symbol) = (sudoku.cell(given), puzzle.alphabet.symbol(given.value));
            let name = format!("{} = {symbol}", sudoku.model.variable_name(cell));
            sudoku
                .model
                .add_named(name, cell.eq(i64::from(given.value)))?;
        }
        Ok(sudoku)
    }

    /// The variables and constraints.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The model, for adding rules of your own.
    pub fn model_mut(&mut self) -> &mut Model {
        &mut self.model
    }

    /// The variable of each cell, row by row.
    pub fn cells(&self) -> &[Var] {
        &self.cells
    }

    /// A search for the solutions of a puzzle, with settings that suit Sudoku. The givens are
    /// assumptions of the search, and leave the model as it is.
    ///
    /// # Errors
    /// If the puzzle has another shape.
    pub fn search(&self, puzzle: &Puzzle) -> Result<Search<'_>, Error> {
        self.check_shape(puzzle)?;
        let mut search = self.model.search().order(Order::DomWdeg);
        if self.shape.size() >= LARGE {
            search = search.restarts(Restarts::geometric(100, 1.5));
        }
        let givens = puzzle
            .givens()
            .map(|given| Decision::new(self.cell(given), Relation::Eq, given.value.into()));
        Ok(search.assume(givens)?)
    }

    /// A solution as a full grid, in the symbols of `puzzle`.
    ///
    /// # Errors
    /// If the puzzle has another shape, or the solution is another model's.
    pub fn fill(&self, puzzle: &Puzzle, solution: &Solution) -> Result<Puzzle, Error> {
        self.check_shape(puzzle)?;
        let mut full = puzzle.clone();
        for (value, &cell) in full.values.iter_mut().zip(&self.cells) {
            *value = solution.try_value(cell)? as u8;
        }
        Ok(full)
    }

    fn build(shape: Shape, rules: Rules, names_rules: bool) -> Result<Sudoku, Error> {
        let size = shape.size();
        let mut model = Model::new();
        let cells = model.vars(shape.cells(), 1..=size as i64)?;
        for (index, &cell) in cells.iter().enumerate() {
            model.name(cell, format!("r{}c{}", index / size, index % size))?;
        }
        let mut add = |name: String, place: &dyn Fn(usize) -> (usize, usize)| {
            let group = (0..size).map(place).map(|(r, c)| cells[r * size + c]);
            let mut rule = all_different(group).hidden_singles();
            if size >= LARGE {
                rule = rule.consistency(Consistency::Domain);
            }
            if names_rules {
                model.add_named(name, rule)
            } else {
                model.add(rule)
            }
        };
        for k in 0..size {
            add(format!("row {k}"), &|i| (k, i))?;
            add(format!("column {k}"), &|i| (i, k))?;
            add(format!("box {k}"), &|i| shape.in_box(k, i))?;
        }
        if rules == Rules::Diagonal {
            add("falling diagonal".into(), &|i| (i, i))?;
            add("rising diagonal".into(), &|i| (i, size - 1 - i))?;
        }
        Ok(Sudoku {
            shape,
            model,
            cells,
        })
    }

    fn cell(&self, given: Given) -> Var {
        self.cells[given.row * self.shape.size() + given.column]
    }

    fn check_shape(&self, puzzle: &Puzzle) -> Result<(), Error> {
        let (puzzle, model) = (puzzle.shape.size(), self.shape.size());
        if puzzle == model {
            Ok(())
        } else {
            Err(Error::SizeMismatch { puzzle, model })
        }
    }
}
