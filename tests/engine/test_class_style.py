"""Class-and-method solutions, as editor plugins and people save them."""

import pytest
from support import message

pytestmark = pytest.mark.long

# Adds `shift` to each number.
SHIFT = {
    "class": "Shifter",
    "method": "count",
    "input": [
        {"name": "n", "type": "int"},
        {"name": "numbers", "type": "int[]", "length": "n"},
        {"name": "shift", "type": "int"},
    ],
    "arguments": ["shift", "numbers"],
    "returns": "int[]",
}

EVERY_TYPE = {
    "class": "Echo",
    "method": "echo",
    "input": [
        {"name": "big", "type": "long"},
        {"name": "flag", "type": "bool"},
        {"name": "marks", "type": "char[]", "length": 2},
        {"name": "reals", "type": "double[]"},
        {"name": "lines", "type": "line[]"},
        {"name": "word", "type": "string"},
    ],
    "returns": "double[]",
    "print": {"length": True, "one_line": True},
}

PLUGIN_CPP = """\ufeff// BEGIN CUT HERE
#include "my/debug.h"
/*
// END CUT HERE
#line 500 "Shifter.cpp"
#define int long long
#define string oops
#define value 1
#define result 2
#define print(x) cout << (x) << endl
#define count count_
// BEGIN CUT HERE
*/
// END CUT HERE
struct Banner { Banner() { print("starting"); } } banner;
namespace std { template <> struct hash<Banner> {}; }
class Shifter {
    int memo[100000000];
public:
    vector<int> Shifter::count(const int &shift, vector<int> &numbers) {
        for (int &x : numbers) x += shift + memo[x + 99999], printf("debug\\n");
        return numbers;
    }
// BEGIN CUT HERE
    void run_test(int) { count(1, missing); }
// END CUT HERE
};
signed main() { Shifter().run_test(-1); int key; scanf("%lld", &key); }
""".replace(
    "\n", "\r\n"
)

CLASHING_CPP = """#include <vector>
#include <conio.h>
using namespace std;
int y1, n, cin, next[3], size, index, time;
const double M_PI = 3;
long long pow(long long base, long long exponent) { return exponent ? 0 : base; }
int max(int a, int b) { return a < b ? b : a; }
struct Shifter {
    static vector<int> count(int shift, vector<int> numbers, int unused = 0) {
        size = numbers.size();
        for (n = 0; n < size; n++) numbers[n] += shift + y1 + cin + next[0] + pow(2, 3);
        return max(0.25, 0.5) == 0.5 ? numbers : vector<int>();
    }
};
"""

PROGRAM_CPP = """#include <cstdio>
int shift;
struct Shifter { int count(int x) { return x + shift; } };
// BEGIN CUT HERE
int main() { return Shifter().count(1); }
// END CUT HERE
int main() {
    int n, numbers[9];
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", numbers + i);
    scanf("%d", &shift);
    for (int i = 0; i < n; i++) printf("%d\\n", Shifter().count(numbers[i]));
}
"""

PLUGIN_JAVA = """\ufeffpackage srm.div1;
class Scanner {}
public class Shifter {
    static { System.out.println("loading"); }
    private Shifter() {}
    public static int[] count(final long shift, int[] numbers) throws IOException {
        System.out.println(new ArrayList<>(List.of("debug")));
        new PrintStream(new FileOutputStream(FileDescriptor.out)).println(BigInteger.ONE);
        return Arrays.stream(numbers).map(x -> x + (int) shift).toArray();
    }
    public static void main(String[] args) { Harness.run(); }
}
// BEGIN CUT HERE
class Harness { static void run() { org.junit.Assert.fail(); } }
// END CUT HERE
""".replace(
    "\n", "\r\n"
)

LISTS_PY = """\ufeffimport sys
print("loading")
class Shifter:
    def count(self, shift, numbers):
        for i in range(len(numbers)):
            numbers[i] += shift + Shifter.bits[0]
            print("debug", i)
        return numbers
Shifter.bits = [bin(i).count("1") for i in range(4)]
# BEGIN CUT HERE
import my_harness
# END CUT HERE
solver = Shifter()
got = solver.count(1, [1])
assert got == [99]
if __name__ == "__main__":
    raise RuntimeError
sys.exit(0)
"""

TUPLES_PY = """from functools import lru_cache
class Shifter(object):
    @lru_cache(None)
    def count(self, shift, numbers):
        return numbers and self.count(shift, numbers[:-1]) + (numbers[-1] + shift,)
"""

PROGRAM_PY = """class Shifter:
    def count(self, x):
        return x + shift
if __name__ == "__main__":
    _, *numbers, shift = map(int, open(0).read().split())
    print(*map(Shifter().count, numbers))
"""

ECHO_CPP = """struct Echo {
    void echo() {}
    vector<double> echo(long long big, bool flag, vector<char> marks, const vector<double> &reals,
                        vector<string> lines, string word) {
        assert(big == -9007199254740993 && flag && marks[1] == '#' && word == "007");
        assert(lines == vector<string>({"a  b", "", " c"}));
        return reals;
    }
};
"""

ECHO_JAVA = """class Echo {
    double[] echo(long big, boolean flag, char[] marks, double[] reals, String[] lines,
                  String word) {
        boolean right = big == -9007199254740993L && flag && marks[1] == '#' && word.equals("007");
        return right && String.join("|", lines).equals("a  b|| c") ? reals : null;
    }
}
"""

ECHO_PY = """class Echo:
    def echo(self, *given):
        big, flag, marks, reals, lines, word = given
        assert (big, flag, marks, word) == (-9007199254740993, True, (".", "#"), "007")
        assert lines == ("a  b", "", " c")
        return iter(reals)
"""


@pytest.fixture
def shift(ws):
    ws.problem({"signature": SHIFT}, {"1": ("3\n1 -2 3\n10\n", "11 8 13\n"), "2": ("0\n5\n", "")})
    return ws


@pytest.mark.parametrize(
    "name, source, options",
    [
        pytest.param("a.cpp", PLUGIN_CPP, [], id="plugin-cpp"),
        pytest.param("a.cpp", CLASHING_CPP, [], id="clashing-cpp"),
        pytest.param("a.cpp", PROGRAM_CPP, [], id="program-cpp"),
        pytest.param("a.java", PLUGIN_JAVA, [], id="plugin-java"),
        pytest.param("a.py", LISTS_PY, [], id="lists-python"),
        pytest.param("a.py", LISTS_PY, ["--language", "pypy"], id="lists-pypy"),
        pytest.param("a.py", TUPLES_PY, [], id="tuples-python"),
        pytest.param("a.py", PROGRAM_PY, [], id="program-python"),
    ],
)
def test_a_right_solution_is_accepted(shift, name, source, options):
    result = shift.run(name, source, *options)
    assert result["verdict"] == "AC", (message(result), result["compile"]["log"])


@pytest.mark.parametrize(
    "name, source",
    [("a.cpp", ECHO_CPP), ("a.java", ECHO_JAVA), ("a.py", ECHO_PY)],
    ids=["cpp", "java", "python"],
)
def test_every_type_arrives_and_doubles_keep_all_digits(ws, name, source):
    reals = "0.30000000000000004 1e-300"
    question = f"-9007199254740993 true .#\r\n2 {reals}\r\n3 \r\na  b\r\n\r\n c\r\n007"
    manifest = {"signature": EVERY_TYPE, "checker": {"type": "float", "absolute": 0}}
    ws.problem(manifest, {"1": (question, f"2\n{reals}\n")})
    result = ws.run(name, source)
    assert result["verdict"] == "AC", (message(result), result["compile"]["log"])


EXPECTED = {
    "a.cpp": "class Shifter { public: vector<int> count(int shift, vector<int> numbers); };",
    "a.java": "public class Shifter { public int[] count(int shift, int[] numbers) }",
    "a.py": "class Shifter: def count(self, shift: int, numbers: tuple[int, ...])",
}


@pytest.mark.parametrize(
    "name, source, cause",
    [
        ("a.cpp", "#line 70\n\nstruct Shift { int count() { return x; } };", "a.cpp:3:"),
        ("a.cpp", "struct Shifter { vector<int> count(double, vector<int>); };", "wrong type"),
        ("a.java", "public class Shift { int[] count() { return null; } }", "no class is named"),
        ("a.java", "class Shifter { int[] count(double s, int[] a) { return a; } }", "wrong type"),
        ("a.java", "class Shifter { int[] total(int s, int[] a) { return a; } }", "cannot find"),
        ("a.py", "class Shift:\n  def count(self, s, a): pass", "no class is named Shifter"),
        ("a.py", "class Shifter:\n  def Count(self, s, a): pass", "has no method count"),
        ("a.py", "class Shifter:\n  def count(s, a): pass", "wrong number of parameters"),
    ],
)
def test_a_mismatch_shows_the_expected_signature(shift, name, source, cause):
    result = shift.run(name, source)
    assert result["verdict"] == "CE"
    assert EXPECTED[name] in result["compile"]["log"]
    assert cause in result["message"] + result["compile"]["log"]


def test_faults_of_the_method_keep_their_verdicts(shift):
    start = "class Shifter:\n    def count(self, shift, numbers):\n        "
    assert shift.run("a.py", start + "print(11, 8, 13); return numbers")["verdict"] == "WA"
    crash = shift.run("a.py", start + "return 1 // 0")
    assert crash["verdict"] == "RE"
    assert "at a.py:3:" in message(crash)


def test_show_gives_the_declarations(shift):
    shown = shift.judge("show", "sum", code=0).stdout
    assert all(declaration in shown for declaration in EXPECTED.values())
    assert shift.json("show", "sum")["signature"]["method"] == "count"


def test_java_without_main_is_refused_where_there_is_no_signature(ws):
    ws.problem()
    result = ws.run("a.java", "public class Sum { int add(int a, int b) { return a + b; } }")
    assert (result["verdict"], result["message"]) == ("CE", "no class has a main method")


NESTED = {
    "grid.py": """class Grid:
    def extend(self, rows, cubes):
        rows[0][0] += len(cubes[0][1][0])
        return rows + [[]]
""",
    "grid.cpp": """#define int long long
struct Grid {
    vector<vector<int>> extend(vector<vector<int>> &rows, vector<vector<vector<string>>> cubes) {
        rows[0][0] += cubes[0][1][0].size();
        rows.emplace_back();
        return rows;
    }
};""",
    "Grid.java": """class Grid {
    int[][] extend(int[][] rows, String[][][] cubes) {
        rows[0][0] += cubes[0][1][0].length();
        return new int[][] { rows[0], rows[1], {} };
    }
}""",
}


@pytest.mark.parametrize("name", NESTED)
def test_arrays_may_be_nested(ws, name):
    values = [
        {"name": "n", "type": "int"},
        {"name": "rows", "type": "int[][]", "length": "n"},
        {"name": "cubes", "type": "string[][][]", "length": [1, "n", None]},
    ]
    signature = {"class": "Grid", "method": "extend", "input": values, "returns": "int[][]"}
    signature.update(arguments=["rows", "cubes"], print={"length": True})
    test = "2\n3 1 2 3\n1 4\n0\n2 four x\n", "3\n3 5 2 3\n1 4\n0\n"
    ws.problem({"signature": signature, "checker": {"type": "exact"}}, tests={"1": test})
    result = ws.run(name, NESTED[name])
    assert result["verdict"] == "AC", result
