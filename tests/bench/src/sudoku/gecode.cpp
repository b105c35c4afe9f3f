// Gecode as a peer. README.md describes the protocol.

#include <gecode/int.hh>
#include <gecode/search.hh>

#include <cmath>
#include <ctime>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

using namespace Gecode;

// What the command line asks for: [BOX_HEIGHT prove|first MILLISECONDS]
// A digit d past 9 is the character '0' + d, and a search that runs out of time replies with "!".
struct Task {
    int box_height = 3;
    bool proves = true;
    unsigned long milliseconds = 0;
};

class Sudoku : public Space {
    IntVarArray cells;

public:
    Sudoku(const std::string& puzzle, int size, int height) : cells(*this, size * size, 1, size) {
        int width = size / height;
        for (int cell = 0; cell < size * size; cell++)
            if (puzzle[cell] != '.') rel(*this, cells[cell], IRT_EQ, puzzle[cell] - '0');
        for (int house = 0; house < size; house++) {
            IntVarArgs row(size), column(size), box(size);
            int corner = house / height * height * size + house % height * width;
            for (int i = 0; i < size; i++) {
                row[i] = cells[house * size + i];
                column[i] = cells[i * size + house];
                box[i] = cells[corner + i / width * size + i % width];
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
        std::string text(cells.size(), '.');
        for (int cell = 0; cell < cells.size(); cell++) text[cell] = '0' + cells[cell].val();
        return text;
    }
};

struct Reply {
    std::string solution;
    unsigned long nodes;
};

static Reply solve(const std::string& puzzle, const Task& task) {
    Search::Options options;
    options.clone = false;  // The engine takes the root over.
    options.c_d = 1;        // On so small a model, copying is cheaper than recomputing.
    Search::TimeStop limit(task.milliseconds);
    if (task.milliseconds > 0) options.stop = &limit;
    DFS<Sudoku> search(new Sudoku(puzzle, std::lround(std::sqrt(puzzle.size())), task.box_height), options);
    std::unique_ptr<Sudoku> first(search.next());
    std::unique_ptr<Sudoku> second(first && task.proves ? search.next() : nullptr);
    return {search.stopped() ? "!" : first && !second ? first->digits() : "-", search.statistics().node};
}

static long long cpu_nanoseconds() {
    timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

int main(int count, char** arguments) {
    Task task;
    if (count == 4)
        task = {std::stoi(arguments[1]), std::string(arguments[2]) == "prove", std::stoul(arguments[3])};
    std::vector<std::string> puzzles;
    for (std::string line; std::getline(std::cin, line);) {
        if (!line.empty()) {
            puzzles.push_back(line);
            continue;
        }
        std::vector<Reply> replies;
        replies.reserve(puzzles.size());
        long long start = cpu_nanoseconds();
        for (const auto& puzzle : puzzles) replies.push_back(solve(puzzle, task));
        std::cout << cpu_nanoseconds() - start << '\n';
        for (const auto& reply : replies) std::cout << reply.solution << ' ' << reply.nodes << '\n';
        std::cout.flush();
        puzzles.clear();
    }
}
