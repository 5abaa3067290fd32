/* A problem as its manifest describes it. Read-only once loaded, so threads may share it. */
#pragma once

#include "judge/base/document.h"
#include "judge/engine/model/signature.h"
#include "judge/engine/model/task_type.h"
#include "judge/engine/model/verdict.h"

enum {
    PROBLEM_MAX_TESTS = 100000,
    PROBLEM_MAX_GROUPS = 1000,
    PROBLEM_MAX_PASSES = 100,
    PROBLEM_MAX_COPIES = 32,
    LIMIT_MAX_TIME_MS = 600000,
    LIMIT_MAX_MIB = 65536,
};

typedef struct {
    int64_t time_ms;
    int64_t memory_mib;
    int64_t output_mib;
    int64_t jury_time_ms; /* for each run of a checker, interactor, validator or generator */
} Limits;

extern const Limits DEFAULT_LIMITS;

typedef enum { PROTOCOL_TESTLIB, PROTOCOL_KATTIS, PROTOCOL_CMS } Protocol;
#define PROTOCOL_NAMES "testlib", "kattis", "cms"

/* How other judges read the X of testlib's "points X". */
typedef enum { POINTS_PLAIN, POINTS_PERCENT_ABOVE_ONE, POINTS_HUNDREDTHS } PointsRule;

/* One of the setter's programs. */
typedef struct {
    char *name; /* as the manifest spells it */
    char *path; /* a file, or a folder of sources */
    Protocol protocol;
    GStrv args;        /* never NULL */
    double max_points; /* the points that it gives for a full score; 0: ignore them */
    PointsRule points_rule;
    GStrv paths;      /* "input", "output" and "answer" as a testlib program takes them; or NULL */
    char *from_file;  /* a generator may write this file instead of printing; or NULL */
    GStrv only_tests; /* patterns, for a validator of only some tests; otherwise NULL */
    guint group;      /* for a validator of one group, its index plus 1; otherwise 0 */
} ProgramSpec;

typedef enum { COMPARE_TOKENS, COMPARE_EXACT, COMPARE_FLOAT, COMPARE_LINES } CompareKind;
#define COMPARE_NAMES "tokens", "exact", "float", "lines"

typedef struct {
    CompareKind kind;
    double absolute, relative;
    bool binary;             /* line ends and byte order marks count */
    bool ignore_case;        /* of ASCII letters in tokens */
    bool exact_spaces;       /* around tokens */
    bool exact_integers;     /* the tolerance does not apply between whole numbers */
    bool ignore_indent;      /* white space at the start of a line, and of the text */
    bool numbers_by_value;   /* in a line that holds only numbers */
    bool same_lines;         /* each token must be on the answer's line */
    bool ignore_blank_lines; /* in counting those */
} Comparator;

/* Names the last five options for a digest. It is empty without them, so older digests hold. */
const char *comparator_later_options(const Comparator *comparator);

/* One named test; a manifest entry with `count` has become several. */
typedef struct {
    char *name;
    bool sample;
    ProgramSpec *generator;    /* NULL for a stored file; its args still hold {seed} and {size} */
    int64_t size;              /* 0 when not given */
    double weight;             /* of its share in a group that sums */
    Comparator *comparator;    /* in place of the problem's; or NULL */
    GStrv checker_args;        /* follow those of the checker and the interactor; or NULL */
    double max_points;         /* in place of theirs; negative when not given */
    GPtrArray *validator_args; /* GStrv or NULL for each validator; or NULL */
    char *output_name;         /* its file in a submission of outputs; NULL for the usual names */
} TestSpec;

typedef enum { SCORING_ALL, SCORING_SUM, SCORING_MIN, SCORING_ADD } Scoring;

typedef struct {
    char *name;
    double points;
    Scoring scoring;
    GStrv patterns;       /* of test names */
    GArray *dependencies; /* guint: indexes of earlier groups */
    bool needs_full;      /* a partial score in one of those fails it too */
    bool round_down; /* its points, or in a sum each test's weight, are earned in whole numbers */
    double penalty;  /* taken off the total if those have full marks and it has not */
} Group;

/* Whether tests after a failed one can still earn points. */
bool group_sums(const Group *group);

typedef struct {
    char *name; /* as the manifest spells it */
    char *path;
    char *language; /* NULL: by extension */
    bool reference;
    bool is_outputs; /* and no program */
    VerdictSet expect;
    VerdictSet allow;
    bool has_score;
    double min_score, max_score;
    char *origin; /* the real path of the package's file that this is a copy of; or NULL */
} SolutionSpec;

/* See included.h. */
typedef struct {
    char *language, *name;
    GBytes *bytes;
} IncludedFile;

/* A data set's conventions for Python, such as implicit imports. The driver knows each by name. */
typedef enum { PRESET_NONE, PRESET_LIVECODEBENCH, PRESET_APPS } Preset;
extern const char *const PRESET_NAMES[];

typedef enum { RANKING_TIME, RANKING_BYTES } Ranking;

/* What a multi-pass task gives the next pass: the jury's nextpass.in, or the interactor's output.
 */
typedef enum { HANDOVER_FILE, HANDOVER_OUTPUT } Handover;

/* The copies of the solution that talk to a manager. */
typedef struct {
    int64_t count;
    bool by_fifo;     /* each gets two paths, instead of its stdin and stdout */
    bool numbered;    /* each gets its index as the last argument */
    bool timed_apart; /* the time limit is for each, not for their sum */
} Copies;

/* Where a problem's parts lie. */
typedef struct {
    char *slug;
    char *folder; /* holds the manifest, if there is one */
    char *testcases;
    char *solutions;
    char *root;    /* its programs may include files from anywhere below this real path */
    char *headers; /* the workspace's folder of shared headers; NULL if that lies in `root` */
    bool read_only;
    bool temporary; /* `root` holds a converted package, and is removed with the problem */
} ProblemPlace;

typedef struct Problem {
    ProblemPlace place;
    const TaskType *type;
    char *title;
    Limits limits;
    Ranking ranking; /* of its leaderboard, unless the reader asks for the other */
    GStrv languages; /* the only ones that it takes; NULL for all */
    GStrv defines;   /* macros that solutions in C, C++ and Pascal are compiled with; or NULL */
    bool binary;
    char *input_file, *output_file; /* NULL: a solution uses stdin, or stdout */
    Comparator comparator;          /* used when there is no checker */
    ProgramSpec *checker;
    ProgramSpec *interactor; /* or the manager, if there are copies */
    Copies copies;           /* a count of 0 unless there is a manager */
    int64_t passes;          /* the most that a test may take; 0 unless it is multi-pass */
    Handover handover;
    Signature *signature; /* NULL unless a solution may be a class */
    char *function;       /* what the tests of a task of calls call; NULL if they are code */
    Preset preset;
    int64_t wall_ms;   /* a solution's limit on the wall clock; 0: it follows from the time limit */
    GStrv arguments;   /* of a solution's command line; or NULL */
    bool shows_output; /* a test's result carries the output, even if there is an answer */
    size_t shown_bytes;    /* where that output is cut; 0: nowhere */
    GPtrArray *validators; /* ProgramSpec */
    GPtrArray *included;   /* IncludedFile */
    GPtrArray *tests;      /* TestSpec */
    GPtrArray *groups;     /* Group */
    GPtrArray *solutions;  /* SolutionSpec */
    GPtrArray *warnings;   /* strings: doubtful settings, and what a conversion left out */
} Problem;

/* An empty problem for manifest_read(), which takes over the strings of `place`. */
Problem *problem_new(ProblemPlace place);
void problem_free(Problem *problem);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Problem, problem_free)

ProgramSpec *program_spec_new(const char *name, const char *folder);
void program_spec_free(ProgramSpec *spec);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProgramSpec, program_spec_free)

/* Whether some validator is for every test, and not only for some. */
bool problem_has_common_validator(const Problem *problem);

/* The first program marked as a reference, or NULL. */
const SolutionSpec *problem_reference(const Problem *problem);

/* The listed solution at that path, or NULL. */
const SolutionSpec *problem_find_solution(const Problem *problem, const char *path);

double problem_max_score(const Problem *problem);

/* NULL if a solution may print an answer of this size; otherwise, what is wrong. */
char *problem_check_answer_size(const Problem *problem, int64_t bytes);

json_t *limits_to_json(const Limits *limits);
