// Says of each puzzle in a file how many solutions tdoku finds, up to two. Its own example solves each one twice.

#include <algorithm>
#include <cstddef>
#include <fstream>
#include <iostream>
#include <string>

#include "tdoku.h"

int main(int argc, char** argv) {
  std::ifstream file(argc == 2 ? argv[1] : "");
  if (!file) {
    std::cerr << "usage: tdoku FILE\n";
    return 2;
  }
  const char* const verdicts[] = {"none", "unique", "multiple"};
  for (std::string puzzle; std::getline(file, puzzle);) {
    // It takes only dots for blanks.
    std::replace(puzzle.begin(), puzzle.end(), '0', '.');
    char solution[81];
    std::size_t guesses = 0;
    std::cout << verdicts[SolveSudoku(puzzle.c_str(), 2, 0, solution, &guesses)] << '\n';
  }
}
