/* Languages, which are data; docs/languages.md describes the keys. Read-only once loaded. */
#pragma once

#include "judge/base/document.h"
#include "judge/base/resource.h"
#include "sandbox/sandbox.h"

/* Which of the judge's adapters understands the language's sources. */
typedef enum { DIALECT_NONE, DIALECT_CPP, DIALECT_JAVA, DIALECT_PYTHON } Dialect;

typedef struct {
    int64_t time_ms, memory_mib, files_mib;
} CompileLimits;

/* Strings may be NULL; lists are empty instead. */
typedef struct {
    char *name;
    char *title;
    GStrv extensions;
    char *install;           /* what to tell someone who lacks the toolchain */
    GStrv tool;              /* names or paths, the first found wins */
    GStrv runtime;           /* the same for a second tool, which links or runs what is built */
    GStrv locate;            /* arguments that make a shim print where the real tool is */
    GStrv version;           /* arguments that make the tool print its version */
    GStrv paths;             /* patterns of further paths that the toolchain reads */
    char *source;            /* the name that a lone source file gets */
    GStrv source_extensions; /* to try in turn in place of that name's, until one compiles */
    GStrv retry_signs;       /* what the compiler prints when the extension was the wrong one */
    GStrv flags, debug_flags;
    GStrv optional_flags; /* "FLAG PATTERN": used where a file matches the pattern */
    GStrv compile;        /* empty: nothing to compile */
    CompileLimits compile_limits;
    GStrv artifacts;
    char *precompiled_header;  /* such as "bits/stdc++.h" */
    char *precompiled_folder;  /* of the compiler's working folder */
    char *precompiled_archive; /* a file; a language has at most one of these three */
    GStrv archive_compile_flags, archive_run_flags; /* follow a command's first word */
    GStrv precompile; /* makes {source}.gch or the archive, or fills the folder */
    GStrv run;
    bool compile_only_checks; /* it makes nothing, and a run would find the same faults */
    char *driver;     /* the name of the built-in program that calls functions and runs test code */
    char *warm_start; /* the name of a file of start-up code that is built into the program */
    GStrv warm_environment; /* makes the interpreter run that code first */
    GStrv warm_modules;     /* groups of names; that code loads those up to the last one imported */
    double time_factor;     /* by which a solution's time limit is multiplied */
    int64_t extra_memory_mib; /* added to every memory limit, for a runtime that is large itself */
    GStrv environment, compile_environment;
    SandboxPolicy policy;
    uint32_t optional_calls; /* as in RunSpec */
    Dialect dialect;
    bool precompile_first;  /* before the first compile, not in the background after it */
    bool secondary;         /* gives way to the others, and to a workspace's own of its name */
    char *imports;          /* a regular expression that captures the name of a local file */
    char *import_suffix;    /* what the name lacks */
    char *standard_imports; /* names, between spaces, of the modules that come with it */
    GStrv out_of_memory;    /* what the runtime prints when it dies for lack of memory */
    GStrv crash_signs;      /* what it prints for an uncaught exception */
    char *self_test;        /* a program that prints the sum of two numbers */
} Language;

/* The built-in languages, changed and extended by languages/NAME.json in the workspace. */
GPtrArray *languages_load(const char *workspace_root, GError **error);

/* The paths of those files. */
GPtrArray *languages_own_files(const char *workspace_root, GError **error);

const Language *language_named(const GPtrArray *languages, const char *name, GError **error);
const Language *language_of_file(const GPtrArray *languages, const char *path, GError **error);

/* What a solution in this language gets of a problem's time limit. */
int64_t language_time_limit(const Language *language, int64_t time_ms);

/* Fails unless it is one of `taken`, a problem's list of names. NULL takes all. */
bool language_check_taken(const Language *language, char *const *taken, const char *slug,
                          GError **error);

/* Those of a folder's `files` that may be its entry. A secondary language counts only if it is
 * alone, since a build.sh or a main.d may lie beside sources in C. The strings are borrowed. */
GPtrArray *languages_pick_sources(const GPtrArray *languages, const GPtrArray *files);

bool language_has_extension(const Language *language, const char *path);

/* Another language that the file's extension may mean, but for its capitals; or NULL. */
const Language *language_rival(const GPtrArray *languages, const Language *chosen,
                               const char *path);

/* Its driver, or NULL. */
const Resource *language_driver(const Language *language);

/* Its start-up code for warm starts, or NULL. */
const Resource *language_warm_start(const Language *language);

/* Whether a local file of this name would hide a module that comes with the language. */
bool language_provides(const Language *language, const char *file);

/* For a setter's folder that has a `build` or a `run` script. It may start processes, so it is in
 * no list of languages, and nobody can choose it by name. */
const Language *language_of_scripts(void);

/* The language of validators in a .ctd file, in which nobody can submit. */
const Language *language_of_checktestdata(void);
