"""CMS's italy_yaml and TPS."""

import json

import pytest
from olympiad_support import (
    CMS_CHECKER,
    MANAGER,
    RIGHT,
    as_on_windows,
    numbered,
    off_by,
    result,
    scores,
    solution,
)
from package_support import outcomes, package, refusal, verify

TASK = 'name: twice\ntime_limit: 1.5\nmemory_limit: 96\ninfile: ""\noutfile: ""\n'
STORED = {"task.yaml": TASK, **numbered("input/input{}.txt", "output/output{}.txt", range(4))}
ECHO = "import sys\nprint(sys.argv[1])\n"


def test_subtasks_and_limits_of_a_task_saved_on_windows(ws):
    gen = "# ST: 30\n0\n1 # small\n\n#ST: 70\n#COPY: gone.txt\n3\n"
    folder = package(ws, as_on_windows({**STORED, "gen/GEN": gen}))
    first = result(ws, folder, off_by(5, 1))
    assert (first["verdict"], first["score"], first["max_score"]) == ("WA", 70, 100)
    assert (first["limits"]["time_ms"], first["limits"]["memory_mib"]) == (1500, 96)


def test_without_a_checker_lines_count_but_spaces_do_not(ws):
    files = {"task.yaml": TASK, "input/input0.txt": "0\n", "output/output0.txt": "1 2\n3\n"}
    texts = [" 1\t 2 \n3\n\n", "1 2 3", "1 2\n\n3", "\n1 2\n3"]
    assert scores(ws, files, *(solution(repr(text)) for text in texts)) == [100, 0, 0, 0]


def test_a_checker_gives_parts_of_a_sum(ws):
    files = {**STORED, "cor/correttore.py": CMS_CHECKER, "cor/correttore": b"\x7fELF\0"}
    assert scores(ws, files, off_by(1, 0), off_by(5, 0, 1)) == [87.5, 50]


@pytest.mark.parametrize(
    "kind, parameters, score",
    [
        ("Sum", "5", 15),
        ("GroupMin", "[[40, 1], [60, 3]]", 40),
        ("GroupMul", '[[25, "00[01]"], [75, "00[023]"]]', 75),
    ],
)
def test_a_stated_score_type(ws, kind, parameters, score):
    task = f"{TASK}n_input: 4\nscore_type: {kind}\nscore_type_parameters: {parameters}\n"
    assert scores(ws, {**STORED, "task.yaml": task}, off_by(5, 1)) == [score]


def test_a_task_is_built_from_its_sources(ws):
    grader = """import double
print(double.f(int(open("input.txt").read())), file=open("output.txt", "w"))
"""
    files = {
        "task.yaml": "nome_breve: double\ntimeout: 1\nmemlimit: 64\n",
        "gen/GEN": "#ST: 20\n#STNAME: low\n#COPY: testo/a.txt\n#ST: 80\n#STDEP: low\n50\n",
        "testo/a.txt": "1\n",
        "gen/generatore.py": ECHO,
        "gen/valida.py": "from sys import argv\nassert len(open(argv[1]).read()) <= 1+int(argv[2])",
        "sol/grader.py": grader,
        "sol/soluzione.py": "def f(n): return 2 * n\n",
    }
    folder = package(ws, files)
    assert outcomes(verify(ws, folder)) == {"soluzione.py": ("AC", 100)}
    assert result(ws, folder, "def f(n): return 100\n")["score"] == 0
    assert result(ws, folder, "def f(n): return 2\n")["score"] == 20
    assert "python" in ws.judge("run", folder, ws.write("a.c", "int main;"), code=2).stderr
    package(ws, {"testo/a.txt": "10\n"})
    assert "valida.py" in json.dumps(verify(ws, folder, code=1))


def test_solutions_and_graders_are_compiled_with_eval(ws):
    grader = """#include <stdio.h>
int f(int);
int main(void) { int n; scanf("%d", &n); printf("%d", f(n) * EVAL); }
"""
    folder = package(ws, {**STORED, "sol/grader.c": grader})
    source = "int f(int n) { return (EVAL + __LINE__) * n; }\n"
    assert result(ws, folder, source, "mine.c")["score"] == 100


def test_cases_gen(ws):
    script = """: GEN default gen/echo.py
: GEN ten gen/ten.py
: SET big 7
: SUBTASK 40 first
1
: GEN ten
2
: SUBTASK 60
$big
: RUN ten 3
"""
    files = {"task.yaml.orig": TASK, "gen/cases.gen": script, "sol/solution.py": RIGHT}
    files |= {"gen/echo.py": ECHO, "gen/ten.py": "import sys\nprint(sys.argv[1] + '0')\n"}
    assert scores(ws, files, off_by(5, 20), off_by(5, 7), off_by(5, 2, 3, 70)) == [60, 40, 100]


def test_communication_and_output_only(ws):
    files = {**STORED, "task.yaml": TASK + "num_processes: 2\n", "check/manager.py": MANAGER}
    assert scores(ws, files, off_by(5, 3)) == [75]
    folder = package(ws, {**STORED, "task.yaml": "output_only: True\n"}, "outputs")
    ws.write("mine/output_002.txt", "4\n")
    assert ws.json("run", folder, ws.root / "mine")["score"] == 25


def test_the_setters_programs_get_time_to_search(ws):
    folder = package(ws, {**STORED, "task.yaml": TASK})
    ws.judge("import", folder, "--slug", "twice", code=0)
    manifest = json.loads((ws.root / "problems/twice/problem.json").read_text())
    assert manifest["limits"]["jury_time_ms"] == 600_000


def tps(**problem):
    subtasks = {
        "large": {"index": 2, "score": 70},
        "samples": {"index": 0, "score": 0},
        "small": {"index": 1, "score": 30, "validators": ["below.py 10"]},
    }
    solutions = {
        "model.py": {"verdict": "model_solution"},
        "small.py": {"verdict": "incorrect", "except": {"small": "correct"}},
        "near.py": {"verdict": "partially_correct"},
    }
    common = {"name": "twice", "type": "Batch", "time_limit": 1.5, "memory_limit": 96}
    return {
        "problem.json": json.dumps(common | {"has_grader": False} | problem),
        "subtasks.json": json.dumps({"subtasks": subtasks}),
        "solutions.json": json.dumps(solutions),
        "gen/data": "@subtask samples\nmanual one\n\n@testset few\n@include samples\necho 2\n"
        "@subtask small\n@include few\n# none of its own\n@subtask large\necho '50'\n",
        "gen/manual/one": "1\n",
        "gen/echo.py": ECHO,
        "validator/below.py": "import sys\nassert int(input()) < int(sys.argv[1])\n",
        "checker/checker.py": CMS_CHECKER,
        "solution/model.py": RIGHT,
        "solution/small.py": off_by(5, 50),
        "solution/near.py": off_by(1, 1),
    }


def test_a_tps_task_is_generated_verified_and_imported(ws):
    folder = package(ws, as_on_windows(tps()))
    expected = {"model.py": ("AC", 100), "small.py": ("WA", 30), "near.py": ("AC", 85)}
    assert outcomes(verify(ws, folder)) == expected
    ws.judge("import", folder, "--slug", "twice", code=0)
    inputs = {
        path.stem: path.read_text("utf-8-sig") for path in ws.root.glob("testcases/twice/*.in")
    }
    assert inputs == {"0-01": "1\n", "few-01": "2\n", "2-01": "50\n"}
    package(ws, {"solution/small.py": off_by(5, 2, 50)})
    assert outcomes(verify(ws, folder, code=1))["small.py"] == ("WA", 0)


def test_each_program_whose_toolchain_is_missing_is_named_once(ws):
    ws.without_secondary_languages()
    subtask = {"index": 0, "score": 50, "validators": ["any.rb"]}
    files = tps() | {"validator/any.rb": "", "solution/other.rb": "", "gen/data": ""}
    files |= numbered("tests/{}.in", "tests/{}.out", (3, 4)) | {"tests/mapping": "a 3\nb 4\n"}
    files["subtasks.json"] = json.dumps({"subtasks": {"a": subtask, "b": subtask | {"index": 1}}})
    files["solutions.json"] = json.dumps({"other.rb": {"verdict": "correct"}})
    warnings = " ".join(verify(ws, package(ws, files))["warnings"])
    assert (warnings.count("any.rb"), warnings.count("other.rb")) == (1, 1), warnings


def test_stored_tps_tests_and_a_stub_that_shows_its_channel(ws):
    files = tps(type="Communication", has_grader=True, grader_name="stub", has_checker=False)
    files |= numbered("tests/{}.in", "tests/{}.out", (3, 4))
    files |= {"tests/mapping": "samples 3\nsmall 3\nlarge 4\n", "grader/manager.py": MANAGER}
    files[
        "grader/cpp/stub.cpp"
    ] = """#include <stdio.h>
    int f(int); int main(int count, char **argv) { if (count != 3) return 1;
    int n; fscanf(fopen(argv[1], "r"), "%d", &n);
    fprintf(fopen(argv[2], "w"), "%d\\n", f(n)); }"""
    assert result(ws, package(ws, files), "int f(int) { return 6; }", "a.cpp")["score"] == 30


def test_an_older_tps_manager_reports_to_the_checker(ws):
    manager = MANAGER.replace("print(int(right))", "print(7 + right)")
    files = tps(type="Communication") | {"grader/manager.py": manager}
    files["scripts/internal/problem_data.sh"] = "HAS_MANAGER=true\n"
    assert scores(ws, files, RIGHT, off_by(5, 50)) == [100, 30]


def test_a_tps_export(ws):
    problem = {"code": "x", "task_type": "Batch", "time_limit": 1, "memory_limit": 96 << 20}
    files = {
        "problem.json": json.dumps(problem | {"task_type_params": "{}"}),
        "subtasks/00-a.json": '{"score": 45, "testcases": ["1"]}',
        "subtasks/01-b.json": '{"score": 55, "testcases": ["1", "2"]}',
        **numbered("tests/{}.in", "tests/{}.out", (1, 2)),
    }
    graded = result(ws, package(ws, files), off_by(5, 2))
    assert (graded["score"], graded["limits"]["memory_mib"]) == (45, 96)


THRESHOLD = "n_input: 4\nscore_type: GroupThreshold\nscore_type_parameters: [[100, 4, 1]]\n"


@pytest.mark.parametrize(
    "files, words",
    [
        ({**STORED, "task.yaml": TASK + THRESHOLD}, "GroupThreshold"),
        ({**STORED, "task.yaml": TASK + "output_only_testcases: 1\n"}, "output_only_testcases"),
        ({**STORED, "task.yaml": "time_limit: 1,5\n"}, "task.yaml: time_limit: expected a number"),
        ({**STORED, "check/checker": b"\x7fELF\0"}, "add check/checker.cpp"),
        ({**STORED, "gen/GEN": "1\n#ST: 100\n2\n"}, "gen/GEN:2: there are tests before"),
        ({**STORED, "gen/GEN": "1\n" * 5}, "input/input4.txt is missing"),
        ({"task.yaml": TASK, "gen/GEN": "#COPY: ../../etc/passwd\n"}, "outside the package"),
        (tps(type="TwoSteps"), "TwoSteps"),
        (tps(has_grader=True), "grader.cpp is missing"),
        (tps() | {"gen/data": "@subtask small\necho 1 | rev\n"}, "gen/data:2: |"),
        (tps() | {"gen/data": "@subtask small\necho 1\n"}, "the subtask samples has no tests"),
    ],
)
def test_refusals(ws, files, words):
    assert words in refusal(ws, package(ws, files))
