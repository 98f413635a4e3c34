//! The sizes of grids and of their boxes.

use crate::Error;

/// The size of a grid and of its boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
}

impl Shape {
    /// Every shape, from the smallest.
    pub const ALL: &[Shape] = &[
        Shape::with_boxes(2, 2),
        Shape::with_boxes(2, 3),
        Shape::with_boxes(3, 3),
        Shape::with_boxes(3, 4),
        Shape::with_boxes(4, 4),
        Shape::with_boxes(5, 5),
    ];

    /// The shape of a grid with `size` rows.
    ///
    /// # Errors
    /// Unless the size is 4, 6, 9, 12, 16 or 25.
    pub fn new(size: usize) -> Result<Shape, Error> {
        let shape = Shape::ALL.iter().find(|shape| shape.size() == size);
        shape.copied().ok_or(Error::Size { size })
    }

    /// How many rows, columns, boxes and symbols the grid has.
    pub fn size(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// The height of a box.
    pub fn box_rows(self) -> usize {
        self.box_rows.into()
    }

    /// The width of a box.
    pub fn box_columns(self) -> usize {
        self.box_columns.into()
    }

    pub(crate) fn cells(self) -> usize {
        self.size() * self.size()
    }

    pub(crate) fn with_cells(cells: usize) -> Option<Shape> {
        let mut shapes = Shape::ALL.iter().copied();
        shapes.find(|shape| shape.cells() == cells)
    }

    /// The row and column of a cell of a box. Boxes, and their cells, go in reading order.
    pub(crate) fn in_box(self, number: usize, cell: usize) -> (usize, usize) {
        let (height, width) = (self.box_rows(), self.box_columns());
        let (top, left) = (number / height * height, number % height * width);
        (top + cell / width, left + cell % width)
    }

    const fn with_boxes(box_rows: u8, box_columns: u8) -> Shape {
        Shape {
            box_rows,
            box_columns,
        }
    }
}
