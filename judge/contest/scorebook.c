#include "judge/contest/scorebook.h"

#include "judge/base/list.h"
#include "judge/base/text.h"
#include "judge/contest/judgement_types.h"
#include "judge/contest/times.h"

enum { DEFAULT_PRECISION = 2, MAX_PRECISION = 6 };

struct Judgement {
    BookEntry *entry; /* NULL unless it is finished and valid */
    Judgement *earlier;
    const JudgementType *type;
    int64_t end_ms;
    double score;
    double *subtasks;
    unsigned subtask_count;
    bool has_score;
    char id[];
};

/* Finds a record, or makes a blank one. Each ends with its id, which is also its key. */
static void *record_of(GHashTable *table, const char *id, size_t size, size_t id_offset)
{
    char *record = g_hash_table_lookup(table, id);
    if (!record) {
        size_t id_size = strlen(id) + 1;
        record = g_malloc0(MAX(size, id_offset + id_size));
        g_hash_table_insert(table, memcpy(record + id_offset, id, id_size), record);
    }
    return record;
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): `Type` is a type.
#define RECORD_OF(Type, table, key)                                                                \
    ((Type *)record_of(table, key, sizeof(Type), offsetof(Type, id)))

static Team *team_of(Scorebook *book, const char *id)
{
    Team *team = RECORD_OF(Team, book->teams_by_id, id);
    if (!team->submissions) {
        team->submissions = g_ptr_array_new();
        g_ptr_array_add(book->teams, team);
    }
    return team;
}

static void touch_team(Scorebook *book, Team *team, bool frozen_too)
{
    for (int frozen = 0; frozen <= frozen_too; frozen++)
        team->changes[frozen] = ++book->changes[frozen];
}

static void touch_setup(Scorebook *book)
{
    book->setup_changes++;
    book->changes[false]++;
    book->changes[true]++;
}

/* False if `*document` already says the same. */
static bool replace(json_t **document, const json_t *data)
{
    if (*document == data || json_equal(*document, data))
        return false;
    json_decref(*document);
    *document = json_deep_copy(data);
    return true;
}

static bool is_valid(const json_t *data)
{
    const json_t *valid = json_object_get(data, "valid");
    return data && !json_is_false(valid);
}

static void apply_type(Scorebook *book, const char *id, const json_t *data)
{
    JudgementType *type = RECORD_OF(JudgementType, book->types_by_id, id);
    type->exists = data != NULL;
    type->penalty = document_flag_at(data, "penalty");
    type->solved = document_flag_at(data, "solved");
    touch_setup(book);
}

static int compare_problems(const void *left, const void *right)
{
    const ContestProblem *a = *(ContestProblem *const *)left;
    const ContestProblem *b = *(ContestProblem *const *)right;
    int order = COMPARE(document_integer_at(a->document, "ordinal"),
                        document_integer_at(b->document, "ordinal"));
    return order ? order : strcmp(a->id, b->id);
}

static void apply_problem(Scorebook *book, const char *id, const json_t *data)
{
    ContestProblem *problem = RECORD_OF(ContestProblem, book->problems_by_id, id);
    if (!replace(&problem->document, data))
        return;
    const json_t *precision = json_object_get(data, "score_precision");
    problem->precision =
        precision ? (int)CLAMP(json_integer_value(precision), 0, MAX_PRECISION) : DEFAULT_PRECISION;
    problem->max_score = score_without_noise(document_number_at(data, "max_score"));
    g_ptr_array_remove(book->problems, problem);
    if (data)
        g_ptr_array_add(book->problems, problem);
    g_ptr_array_sort(book->problems, compare_problems);
    FOR_EACH (ContestProblem *, each, book->problems)
        each->column = each_index;
    touch_setup(book);
}

static void set_member(json_t *object, const char *id, const json_t *data)
{
    if (data)
        json_object_set_new(object, id, json_deep_copy(data));
    else
        json_object_del(object, id);
}

static void apply_group(Scorebook *book, const char *id, const json_t *data)
{
    set_member(book->groups, id, data);
}

static void apply_organization(Scorebook *book, const char *id, const json_t *data)
{
    set_member(book->organizations, id, data);
    touch_setup(book);
}

/* Letter case and accents do not count. The locale's collation would differ between machines. */
static char *sort_key_of(const char *name)
{
    g_autofree char *folded = g_utf8_casefold(name, -1);
    g_autofree char *parts = g_utf8_normalize(folded, -1, G_NORMALIZE_ALL);
    GString *key = g_string_new(NULL);
    for (const char *at = parts; at && *at; at = g_utf8_next_char(at))
        if (!g_unichar_ismark(g_utf8_get_char(at)))
            g_string_append_unichar(key, g_utf8_get_char(at));
    return g_string_free(key, false);
}

static void apply_team(Scorebook *book, const char *id, const json_t *data)
{
    Team *team = team_of(book, id);
    if (!replace(&team->document, data))
        return;
    team->shown =
        data && !document_flag_at(data, "hidden") && !document_flag_at(data, "disqualified");
    team->extra_ms = duration_at(data, "extra_time");
    team->penalty_minutes = document_integer_at(data, "penalty_minutes");
    g_free(team->sort_key);
    team->sort_key = sort_key_of(team_shown_name(team));
    touch_team(book, team, true);
}

bool entry_came_after(const BookEntry *entry, const BookEntry *other)
{
    return entry->at_ms != other->at_ms ? entry->at_ms > other->at_ms
                                        : entry->number > other->number;
}

static void apply_submission(Scorebook *book, const char *id, const json_t *data)
{
    BookEntry *entry = RECORD_OF(BookEntry, book->entries_by_id, id);
    entry->number = !data ? 0 : entry->number ? entry->number : ++book->last_number;
    Team *team = is_valid(data) ? team_of(book, document_string_at(data, "team_id")) : NULL;
    const ContestProblem *problem =
        RECORD_OF(ContestProblem, book->problems_by_id, document_string_at(data, "problem_id"));
    int64_t at_ms = duration_at(data, "contest_time");
    if (team == entry->team && problem == entry->problem && at_ms == entry->at_ms)
        return;
    if (entry->team) {
        g_ptr_array_remove(entry->team->submissions, entry);
        touch_team(book, entry->team, true);
    }
    entry->team = team;
    entry->problem = problem;
    entry->at_ms = at_ms;
    if (!team)
        return;
    guint place = team->submissions->len;
    while (place && entry_came_after(team->submissions->pdata[place - 1], entry))
        place--;
    g_ptr_array_insert(team->submissions, (int)place, entry);
    touch_team(book, team, true);
}

/* Even the time that it takes to show the frozen board must not tell of a frozen verdict. */
static void touch_verdict(Scorebook *book, const BookEntry *entry)
{
    if (entry->team)
        touch_team(book, entry->team, !contest_freezes(book->contest, entry->at_ms));
}

static void withdraw(Scorebook *book, Judgement *judgement)
{
    Judgement **link = &judgement->entry->judgements;
    while (*link != judgement)
        link = &(*link)->earlier;
    *link = judgement->earlier;
    touch_verdict(book, judgement->entry);
    judgement->entry = NULL;
    g_clear_pointer(&judgement->subtasks, g_free);
}

static bool ended_after(const Judgement *judgement, const Judgement *other)
{
    return judgement->end_ms != other->end_ms
               ? judgement->end_ms > other->end_ms
               : text_compare_naturally(judgement->id, other->id) > 0;
}

static void read_scores(Judgement *judgement, const json_t *data)
{
    const json_t *subtasks = json_object_get(data, "subtasks");
    judgement->subtask_count = (unsigned)json_array_size(subtasks);
    judgement->subtasks = g_new(double, judgement->subtask_count);
    double sum = 0;
    FOR_EACH_ITEM (subtask, subtasks)
        sum += judgement->subtasks[subtask_index] = json_number_value(subtask);
    const json_t *score = json_object_get(data, "score");
    judgement->score = score ? json_number_value(score) : sum;
    judgement->has_score = score || judgement->subtask_count;
}

static void apply_judgement(Scorebook *book, const char *id, const json_t *data)
{
    Judgement *judgement = RECORD_OF(Judgement, book->judgements_by_id, id);
    if (judgement->entry)
        withdraw(book, judgement);
    const char *type = document_string_at(data, "judgement_type_id");
    if (!is_valid(data) || !*type)
        return;
    judgement->type = RECORD_OF(JudgementType, book->types_by_id, type);
    judgement->end_ms =
        duration_at(data, json_object_get(data, "end_contest_time") ? "end_contest_time"
                                                                    : "start_contest_time");
    if (book->contest->rule->scored)
        read_scores(judgement, data);
    judgement->entry =
        RECORD_OF(BookEntry, book->entries_by_id, document_string_at(data, "submission_id"));
    Judgement **link = &judgement->entry->judgements;
    while (*link && ended_after(*link, judgement))
        link = &(*link)->earlier;
    judgement->earlier = *link;
    *link = judgement;
    touch_verdict(book, judgement->entry);
}

void scorebook_apply(Scorebook *book, const char *type, const char *id, const json_t *data)
{
    static const struct {
        const char *type;
        void (*apply)(Scorebook *book, const char *id, const json_t *data);
    } appliers[] = {
        { "judgements", apply_judgement },
        { "submissions", apply_submission },
        { "teams", apply_team },
        { "problems", apply_problem },
        { "judgement-types", apply_type },
        { "groups", apply_group },
        { "organizations", apply_organization },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(appliers); i++)
        if (g_str_equal(type, appliers[i].type))
            appliers[i].apply(book, id, json_is_null(data) ? NULL : data);
}

Try scorebook_try(const Scorebook *book, const BookEntry *entry, bool withheld)
{
    Try try = { .id = entry->number, .at_ms = entry->at_ms };
    const Judgement *judgement = withheld ? NULL : entry->judgements;
    const JudgementType *type = judgement ? judgement->type : NULL;
    try.pending = !type || !type->exists || g_str_equal(type->id, "JE");
    if (try.pending)
        return try;
    const ContestRule *rule = book->contest->rule;
    try.solved = type->solved;
    try.penalty = type->penalty || type->solved;
    if (!rule->scored || g_str_equal(type->id, "CE"))
        return try;
    /* Where no time is charged, a package need not say which verdicts have a penalty. */
    try.penalty |= !rule->timed;
    double max_score = entry->problem->max_score;
    try.score = judgement->has_score || !type->solved ? judgement->score : max_score;
    try.solved &= score_without_noise(try.score) >= max_score;
    try.subtasks = judgement->subtasks;
    try.subtask_count = judgement->subtask_count;
    return try;
}

static const char *either(const json_t *object, const char *key, const char *otherwise)
{
    const char *text = document_string_at(object, key);
    return *text ? text : document_string_at(object, otherwise);
}

const char *team_shown_name(const Team *team)
{
    return either(team->document, "display_name", "name");
}

const char *team_organization(const Team *team, const Scorebook *book)
{
    const json_t *organization =
        json_object_get(book->organizations, document_string_at(team->document, "organization_id"));
    return organization ? either(organization, "formal_name", "name") : NULL;
}

bool team_is_in_group(const Team *team, const char *group_id)
{
    const json_t *ids = json_object_get(team->document, "group_ids");
    FOR_EACH_ITEM (id, ids)
        if (g_strcmp0(json_string_value(id), group_id) == 0)
            return true;
    return false;
}

static void free_problem(void *problem)
{
    json_decref(((ContestProblem *)problem)->document);
    g_free(problem);
}

static void free_team(void *data)
{
    g_autofree Team *team = data;
    json_decref(team->document);
    g_ptr_array_unref(team->submissions);
    g_free(team->sort_key);
}

static void free_judgement(void *judgement)
{
    g_free(((Judgement *)judgement)->subtasks);
    g_free(judgement);
}

static GHashTable *table_new(GDestroyNotify free_record)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_record);
}

Scorebook *scorebook_new(const Contest *contest)
{
    Scorebook *book = g_new(Scorebook, 1);
    *book = (Scorebook){ .contest = contest_copy(contest),
                         .problems = g_ptr_array_new(),
                         .teams = g_ptr_array_new(),
                         .groups = json_object(),
                         .organizations = json_object(),
                         .types_by_id = table_new(g_free),
                         .problems_by_id = table_new(free_problem),
                         .teams_by_id = table_new(free_team),
                         .entries_by_id = table_new(g_free),
                         .judgements_by_id = table_new(free_judgement) };
    g_autoptr(json_t) types = judgement_types_built_in();
    FOR_EACH_ITEM (type, types)
        apply_type(book, document_string_at(type, "id"), type);
    return book;
}

Scorebook *scorebook_new_like(const Scorebook *book)
{
    Scorebook *like = scorebook_new(book->contest);
    FOR_EACH (const ContestProblem *, problem, book->problems)
        apply_problem(like, problem->id, problem->document);
    g_autoptr(GList) types = g_hash_table_get_values(book->types_by_id);
    for (const GList *item = types; item; item = item->next) {
        const JudgementType *type = item->data;
        *RECORD_OF(JudgementType, like->types_by_id, type->id) = *type;
    }
    return like;
}

void scorebook_free(Scorebook *book)
{
    contest_free(book->contest);
    g_ptr_array_unref(book->problems);
    g_ptr_array_unref(book->teams);
    json_decref(book->groups);
    json_decref(book->organizations);
    g_hash_table_unref(book->types_by_id);
    g_hash_table_unref(book->problems_by_id);
    g_hash_table_unref(book->teams_by_id);
    g_hash_table_unref(book->entries_by_id);
    g_hash_table_unref(book->judgements_by_id);
    g_free(book);
}
