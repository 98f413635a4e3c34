//! All boards in one picture, in lines like the words of a page.

use csp_core::Status;
use itertools::Itertools;
use nqueens::Board;

use super::{Layout, summary};

// Lengths in pixels.
const SQUARE: u64 = 24;
const GAP: u64 = 16;
const PAGE_WIDTH: u64 = 1000;
const MIN_WIDTH: u64 = 320;
const CAPTION_HEIGHT: u64 = 24;

/// Under a `--limit` up to this, the picture has room for that many boards from the start.
const MAX_RESERVED_BOARDS: u64 = 100;

/// A crown within the unit square.
const CROWN: &str = "M.22 .82h.56v-.1l.1-.44-.23.24L.5 .16 .35 .52 .12 .28l.1 .44z";

pub struct Svg {
    n: u64,
    /// The side of a board. Squares shrink on boards that are wider than the page.
    side: u64,
    boards_per_line: u64,
    reserved_boards: Option<u64>,
}

impl Svg {
    pub fn new(n: usize, limit: Option<u64>) -> Self {
        let n = n as u64;
        let side = (n * SQUARE).min(PAGE_WIDTH - GAP);
        Svg {
            n,
            side,
            boards_per_line: (PAGE_WIDTH / (side + GAP)).min(limit.unwrap_or(u64::MAX)),
            reserved_boards: limit.filter(|&limit| limit <= MAX_RESERVED_BOARDS),
        }
    }

    /// Where a board starts that has `boards` others above it, or to its left.
    fn offset(&self, boards: u64) -> u64 {
        GAP + boards * (self.side + GAP)
    }

    fn height(&self, boards: u64) -> u64 {
        self.offset(boards.div_ceil(self.boards_per_line)) + CAPTION_HEIGHT
    }
}

impl Layout for Svg {
    fn opening(&self) -> String {
        let n = self.n;
        let width = self.offset(self.boards_per_line).max(MIN_WIDTH);
        let height = self.reserved_boards.map_or_else(String::new, |boards| {
            let height = self.height(boards);
            format!(r#" height="{height}" viewBox="0 0 {width} {height}""#)
        });
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}"{height}>
<title>Solutions of the {n}-queens puzzle</title>
<defs>
<pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse">
<rect width="2" height="2" fill="#f0d9b5"/><path d="M1 0h1v1H0v1h1z" fill="#b58863"/>
</pattern>
<rect id="board" width="{n}" height="{n}" fill="url(#squares)"/>
<path id="queen" d="{CROWN}" fill="#1a1a1a"/>
</defs>
"##
        )
    }

    fn board(&self, board: &Board, index: u64, text: &mut String) {
        let x = self.offset(index % self.boards_per_line);
        let y = self.offset(index / self.boards_per_line);
        let scale = self.side as f64 / self.n as f64;
        let rows = board.columns().iter().enumerate();
        let queens = rows.format_with("", |(row, column), write| {
            write(&format_args!(
                r##"<use href="#queen" x="{column}" y="{row}"/>"##
            ))
        });
        text.push_str(&format!(
            "<g transform=\"translate({x} {y}) scale({scale})\"><use href=\"#board\"/>{queens}</g>\n"
        ));
    }

    fn closing(&self, boards: u64, status: Status) -> String {
        let height = self.height(boards);
        let baseline = height - CAPTION_HEIGHT / 2;
        let caption = summary(boards, status);
        // The opening tag went out before the number of boards was known; a style can come last.
        let style = match self.reserved_boards {
            Some(_) => String::new(),
            None => format!("<style>svg:root {{ height: {height}px }}</style>\n"),
        };
        format!(
            r##"<text x="{GAP}" y="{baseline}" font-family="sans-serif" font-size="14" fill="#777">{caption}</text>
{style}</svg>
"##
        )
    }
}
