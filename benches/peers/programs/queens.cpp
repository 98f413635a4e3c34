// N-queens on Gecode: three `distinct` at value consistency, binary branching, one thread.
//
//   queens count N ORDER   the number of boards, trying the smallest value first
//   queens first N ORDER   the columns of one board, trying the middle value first
//
// ORDER is `input` or `first-fail`. Statistics go to standard error as key=value lines.

#include <gecode/int.hh>
#include <gecode/search.hh>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <string>

using namespace Gecode;

class Queens : public Space {
public:
  IntVarArray columns;

  Queens(int n, const IntVarBranch& order, const IntValBranch& values)
      : columns(*this, n, 0, n - 1) {
    distinct(*this, columns, IPL_VAL);
    distinct(*this, IntArgs::create(n, 0, 1), columns, IPL_VAL);
    distinct(*this, IntArgs::create(n, 0, -1), columns, IPL_VAL);
    branch(*this, columns, order, values);
  }

  Queens(Queens& other) : Space(other) { columns.update(*this, other.columns); }

  Space* copy() override { return new Queens(*this); }
};

// The value nearest the middle of 0..n-1, the lower on a tie. Gecode's own INT_VAL_MED is the
// median of what is left, which walks another tree.
static IntValBranch nearest_middle(int n) {
  return INT_VAL([n](const Space&, IntVar column, int) {
    // Doubled, since the middle of an even board lies between two squares.
    const auto distance = [n](int value) { return std::abs(2 * value - (n - 1)); };
    const int middle = (n - 1) / 2;
    int best = column.min();
    for (IntVarRanges range(column); range(); ++range) {
      const int candidate = std::clamp(middle, range.min(), range.max());
      if (distance(candidate) < distance(best)) best = candidate;
      if (candidate >= middle) break;
    }
    return best;
  });
}

static void print_columns(const Queens& board) {
  for (int row = 0; row < board.columns.size(); ++row) {
    std::cout << (row > 0 ? " " : "") << board.columns[row].val();
  }
  std::cout << '\n';
}

static int usage() {
  std::cerr << "usage: queens count|first N input|first-fail\n";
  return 2;
}

int main(int argc, char** argv) {
  if (argc != 4) return usage();
  const std::string job = argv[1];
  const int n = std::atoi(argv[2]);
  const std::string order = argv[3];
  if (job != "count" && job != "first") return usage();
  if (n < 1 || (order != "input" && order != "first-fail")) return usage();
  const bool counting = job == "count";

  Queens root(n, order == "input" ? INT_VAR_NONE() : INT_VAR_SIZE_MIN(),
              counting ? INT_VAL_MIN() : nearest_middle(n));

  // Gecode at its best: small spaces are cheaper to copy at every node, large ones to recompute.
  Search::Options options;
  options.c_d = n <= 64 ? 1 : 64;
  DFS<Queens> search(&root, options);

  unsigned long long solutions = 0;
  while (const std::unique_ptr<Queens> board{search.next()}) {
    ++solutions;
    if (!counting) {
      print_columns(*board);
      break;
    }
  }
  if (counting) std::cout << solutions << '\n';
  std::cerr << "solutions=" << solutions << "\nfailures=" << search.statistics().fail << '\n';
}
