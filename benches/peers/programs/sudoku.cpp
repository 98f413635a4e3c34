// 9×9 Sudoku on Gecode: 27 `distinct` at domain consistency, an order that learns, one thread.
//
//   sudoku FILE
//
// FILE has one puzzle a line, with `.` or `0` for a blank. Each is solved, then searched for a
// second solution. The output is that of `sudoku FILE --format line`.

#include <gecode/int.hh>
#include <gecode/minimodel.hh>
#include <gecode/search.hh>

#include <fstream>
#include <iostream>
#include <memory>
#include <string>

using namespace Gecode;

constexpr int BOX = 3, SIDE = 9, CELLS = 81;

class Sudoku : public Space {
public:
  IntVarArray cells;

  explicit Sudoku(const std::string& puzzle) : cells(*this, CELLS, 1, SIDE) {
    // The givens go first, so that each `distinct` starts on small domains.
    for (int cell = 0; cell < CELLS; ++cell) {
      if (puzzle[cell] >= '1') rel(*this, cells[cell], IRT_EQ, puzzle[cell] - '0');
    }
    const Matrix<IntVarArray> grid(cells, SIDE, SIDE);
    for (int i = 0; i < SIDE; ++i) {
      const int left = i % BOX * BOX, top = i / BOX * BOX;
      distinct(*this, grid.row(i), IPL_DOM);
      distinct(*this, grid.col(i), IPL_DOM);
      distinct(*this, grid.slice(left, left + BOX, top, top + BOX), IPL_DOM);
    }
    // The fastest order of those tried, which docs/performance.md lists.
    branch(*this, cells, INT_VAR_ACTION_SIZE_MAX(), INT_VAL_SPLIT_MIN());
  }

  Sudoku(Sudoku& other) : Space(other) { cells.update(*this, other.cells); }

  Space* copy() override { return new Sudoku(*this); }
};

static std::string solve(const std::string& puzzle) {
  Search::Options options;
  options.c_d = 1;
  options.clone = false;  // The engine takes the root, rather than a copy of it.
  DFS<Sudoku> search(new Sudoku(puzzle), options);

  const std::unique_ptr<Sudoku> first{search.next()};
  if (!first) return "-\tnone";
  std::string digits;
  for (const IntVar& cell : first->cells) digits += static_cast<char>('0' + cell.val());
  const std::unique_ptr<Sudoku> second{search.next()};
  return digits + (second ? "\tmultiple" : "\tunique");
}

static int refuse(const std::string& message) {
  std::cerr << message << '\n';
  return 2;
}

int main(int argc, char** argv) {
  if (argc != 2) return refuse("usage: sudoku FILE");
  const std::string path = argv[1];
  std::ifstream file(path);
  if (!file) return refuse("cannot open " + path);

  std::ios::sync_with_stdio(false);
  std::string puzzle;
  for (long line = 1; std::getline(file, puzzle); ++line) {
    if (puzzle.size() != CELLS || puzzle.find_first_not_of(".0123456789") != std::string::npos) {
      return refuse(path + ", line " + std::to_string(line) + ": not 81 digits and dots");
    }
    std::cout << solve(puzzle) << '\n';
  }
}
