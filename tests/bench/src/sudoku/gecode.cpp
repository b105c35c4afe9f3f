// Gecode as a peer. README.md describes the protocol.

#include <gecode/int.hh>
#include <gecode/search.hh>

#include <ctime>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

using namespace Gecode;

class Sudoku : public Space {
    IntVarArray cells;

public:
    explicit Sudoku(const std::string& puzzle) : cells(*this, 81, 1, 9) {
        for (int cell = 0; cell < 81; cell++)
            if (puzzle[cell] != '.') rel(*this, cells[cell], IRT_EQ, puzzle[cell] - '0');
        for (int house = 0; house < 9; house++) {
            IntVarArgs row(9), column(9), box(9);
            for (int i = 0; i < 9; i++) {
                row[i] = cells[house * 9 + i];
                column[i] = cells[i * 9 + house];
                box[i] = cells[(house / 3 * 3 + i / 3) * 9 + house % 3 * 3 + i % 3];
            }
            distinct(*this, row, IPL_DOM);
            distinct(*this, column, IPL_DOM);
            distinct(*this, box, IPL_DOM);
        }
        branch(*this, cells, INT_VAR_AFC_SIZE_MAX(), INT_VAL_MIN());
    }

    Sudoku(Sudoku& other) : Space(other) { cells.update(*this, other.cells); }

    Space* copy() override { return new Sudoku(*this); }

    std::string digits() const {
        std::string text(81, '.');
        for (int cell = 0; cell < 81; cell++) text[cell] = '0' + cells[cell].val();
        return text;
    }
};

struct Reply {
    std::string solution;
    unsigned long nodes;
};

static Reply solve(const std::string& puzzle) {
    Search::Options options;
    options.clone = false;  // The engine takes the root over.
    options.c_d = 1;        // On so small a model, copying is cheaper than recomputing.
    DFS<Sudoku> search(new Sudoku(puzzle), options);
    std::unique_ptr<Sudoku> first(search.next());
    std::unique_ptr<Sudoku> second(first ? search.next() : nullptr);
    return {first && !second ? first->digits() : "-", search.statistics().node};
}

static long long cpu_nanoseconds() {
    timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

int main() {
    std::vector<std::string> puzzles;
    for (std::string line; std::getline(std::cin, line);) {
        if (!line.empty()) {
            puzzles.push_back(line);
            continue;
        }
        std::vector<Reply> replies;
        replies.reserve(puzzles.size());
        long long start = cpu_nanoseconds();
        for (const auto& puzzle : puzzles) replies.push_back(solve(puzzle));
        std::cout << cpu_nanoseconds() - start << '\n';
        for (const auto& reply : replies) std::cout << reply.solution << ' ' << reply.nodes << '\n';
        std::cout.flush();
        puzzles.clear();
    }
}
