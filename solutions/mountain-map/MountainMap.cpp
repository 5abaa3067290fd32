// Inclusion-exclusion over extra pits. Each term places 1, 2, 3, ... in turn: the next number goes
// on an empty pit, or on a cell that no empty pit touches. Sets of cells are bit masks.
#include <cstdlib>
#include <string>
#include <vector>
using namespace std;

class MountainMap {
    static const int MODULUS = 12345678;
    int cells;
    vector<unsigned> block; // each cell with its neighbours
    vector<int> pits;

    long long withAtLeastThesePits()
    {
        int sets = 1 << pits.size();
        vector<long long> ways(sets);
        vector<int> usable(sets, cells); // by the set of filled pits
        for (int filled = 0; filled < sets; filled++) {
            unsigned blocked = 0;
            for (size_t pit = 0; pit < pits.size(); pit++)
                blocked |= filled >> pit & 1 ? 0 : block[pits[pit]];
            usable[filled] -= __builtin_popcount(blocked);
        }
        ways[0] = 1;
        for (int placed = 0; placed < cells; placed++) {
            for (int filled = sets - 1; filled >= 0; filled--) {
                long long total = ways[filled] * max(0, usable[filled] - placed);
                for (int rest = filled; rest; rest &= rest - 1)
                    total += ways[filled ^ (rest & -rest)];
                ways[filled] = total % MODULUS;
            }
        }
        return ways[sets - 1];
    }

    long long withNoPitAmong(unsigned candidates)
    {
        if (candidates == 0)
            return withAtLeastThesePits();
        int cell = __builtin_ctz(candidates);
        long long eitherWay = withNoPitAmong(candidates ^ 1u << cell);
        pits.push_back(cell);
        long long asPit = withNoPitAmong(candidates & ~block[cell]);
        pits.pop_back();
        return (eitherWay - asPit + MODULUS) % MODULUS;
    }

public:
    int count(vector<string> data)
    {
        int cols = data[0].size();
        cells = data.size() * cols;
        block.assign(cells, 0);
        unsigned candidates = (1u << cells) - 1;
        for (int a = 0; a < cells; a++) {
            for (int b = 0; b < cells; b++)
                if (abs(a / cols - b / cols) <= 1 && abs(a % cols - b % cols) <= 1)
                    block[a] |= 1u << b;
            if (data[a / cols][a % cols] != 'X')
                continue;
            if (!(candidates >> a & 1))
                return 0;
            pits.push_back(a);
            candidates &= ~block[a];
        }
        return withNoPitAmong(candidates);
    }
};
