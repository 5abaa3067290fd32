/* The tab-separated files of the Contest Control System Requirements 2020-03. */
#include "judge/packages/contest/gathering.h"

enum { MAX_COLUMNS = 8 };

typedef struct {
    Gathering *gathering;
    const char *file;
    size_t line;
    const char *cells[MAX_COLUMNS]; /* NULL if empty */
    json_t *known;                  /* what a reader keeps between rows */
} Row;

static void add(const Row *row, const char *type, json_t *object)
{
    gathering_note(row->gathering, object, row->file, row->line);
    json_array_append_new(gathering_list(row->gathering, type), object);
}

static void read_group(const Row *row)
{
    add(row, "groups",
        json_pack("{ss* ss* ss*}", "id", row->cells[0], "icpc_id", row->cells[0], "name",
                  row->cells[1]));
}

/* Without an id in the last column, the rows that give one name share an organization. */
static char *read_institution(const Row *row)
{
    const char *name = row->cells[4] ? row->cells[4] : row->cells[5];
    const char *given = row->cells[7];
    for (const char *const *prefix = NAMES("INST-U-", "INST-"); given && *prefix; prefix++)
        given += g_str_has_prefix(given, *prefix) ? strlen(*prefix) : 0;
    if (!given && !name)
        return NULL;
    g_autofree char *key = g_strconcat("name: ", name, NULL);
    if (!given && !json_object_get(row->known, key))
        json_object_set_new(row->known, key, json_sprintf("of-%.33s", row->cells[0]));
    char *id = g_strdup(given ? given : document_string_at(row->known, key));
    if (!json_object_get(row->known, id))
        add(row, "organizations",
            json_pack("{ss ss* ss* ss* ss*}", "id", id, "icpc_id", given, "name", row->cells[5],
                      "formal_name", name, "country", row->cells[6]));
    json_object_set_new(row->known, id, json_true());
    return id;
}

static void read_team(const Row *row)
{
    g_autofree char *organization = row->cells[0] ? read_institution(row) : NULL;
    add(row, "teams",
        json_pack("{ss* ss* ss* ss* ss*}", "id", row->cells[0], "icpc_id", row->cells[1],
                  "group_ids", row->cells[2], "name", row->cells[3], "organization_id",
                  organization));
}

/* The last digits of a team's username are its number: team007 plays for the team 7. */
static char *team_of(const Row *row, const char *username)
{
    size_t end = strlen(username);
    while (end && !g_ascii_isdigit(username[end - 1]))
        end--;
    size_t start = end;
    while (start && g_ascii_isdigit(username[start - 1]))
        start--;
    g_autofree char *digits = g_strndup(username + start, end - start);
    const char *number = digits;
    while (number[0] == '0' && number[1] && !json_object_get(row->known, number))
        number++;
    return g_strdup(json_object_get(row->known, username) ? username : number);
}

static void read_account(const Row *row)
{
    bool is_team = row->cells[0] && row->cells[2] && g_ascii_strcasecmp(row->cells[0], "team") == 0;
    g_autofree char *team = is_team ? team_of(row, row->cells[2]) : NULL;
    add(row, "accounts",
        json_pack("{ss ss* ss* ss* ss*}", "type", row->cells[0] ? row->cells[0] : "", "name",
                  row->cells[1], "username", row->cells[2], "password", row->cells[3], "team_id",
                  team));
}

typedef struct {
    const char *type;
    const char *const *files;
    const char *knows; /* the list whose ids `known` starts with */
    guint min_columns;
    const char *columns;
    void (*read)(const Row *row);
} Table;

static const Table TABLES[] = {
    { "groups", NAMES("groups.tsv"), "groups", 2, "id and name", read_group },
    { "teams", NAMES("teams2.tsv", "teams.tsv"), "organizations", 4,
      "number, ICPC id, group and name", read_team },
    { "accounts", NAMES("accounts.tsv"), "teams", 3, "type, full name, username and password",
      read_account },
};

/* A spreadsheet may put a cell in quotes, and double those within it. */
static void unquote(char *cell)
{
    size_t length = strlen(cell);
    if (length < 2 || cell[0] != '"' || cell[length - 1] != '"')
        return;
    g_autoptr(GString) inner = g_string_new(NULL);
    for (size_t i = 1; i + 1 < length; i++) {
        if (cell[i] == '"' && (++i + 1 == length || cell[i] != '"'))
            return;
        g_string_append_c(inner, cell[i]);
    }
    g_strlcpy(cell, inner->str, length);
}

static bool is_heading(const Table *table, const Row *row)
{
    const char *word = row->cells[0];
    return word && !row->cells[2] &&
           (g_ascii_strcasecmp(word, "File_Version") == 0 ||
            g_ascii_strncasecmp(word, table->type, strlen(table->type)) == 0) &&
           (!row->cells[1] || !row->cells[1][strspn(row->cells[1], "0123456789.")]);
}

static bool read_row(const Table *table, Row *row, const char *line, GError **error)
{
    /* A spreadsheet quotes such a cell, and the later cells would move by one. */
    if (g_regex_match_simple("(^|\t)\"[^\"\t]*\t[^\"\t]*\"(\t|$)", line, 0, 0))
        return fail(error, ERROR_INPUT, "%s:%zu: a cell in quotes holds a tab; remove it",
                    row->file, row->line);
    g_auto(GStrv) cells = g_strsplit(line, "\t", MAX_COLUMNS + 1);
    guint count = g_strv_length(cells);
    bool is_empty = true;
    for (guint i = 0; i < MAX_COLUMNS; i++) {
        if (i < count)
            unquote(g_strstrip(cells[i]));
        /* The ICPC's own exports write "null" for a missing id. */
        bool is_null = i < count && i != 3 && table->read == read_team && !strcmp(cells[i], "null");
        row->cells[i] = i < count && *cells[i] && !is_null ? cells[i] : NULL;
        is_empty &= !row->cells[i];
    }
    if (is_empty || is_heading(table, row))
        return true;
    if (count < table->min_columns)
        return fail(error, ERROR_INPUT, "%s:%zu: expected %s, with a tab between each two",
                    row->file, row->line, table->columns);
    table->read(row);
    return true;
}

static bool read_table(Gathering *gathering, const Table *table, GError **error)
{
    g_autofree char *file = gathering_find(gathering, table->files);
    if (!file)
        return true;
    if (json_object_get(gathering->raw, table->type)) {
        gathering_warn(gathering, "%s is not read, because another file lists the %s", file,
                       table->type);
        return true;
    }
    g_autofree char *text = gathering_read(gathering, file, error);
    g_autoptr(json_t) known = gathering_ids(gathering, table->knows);
    Row row = { gathering, file, .known = known };
    for (char *rest = text; rest;) {
        row.line++;
        if (!read_row(table, &row, strsep(&rest, "\n"), error))
            return false;
    }
    return text != NULL;
}

bool gather_tsv(Gathering *gathering, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(TABLES); i++)
        if (!read_table(gathering, &TABLES[i], error))
            return false;
    return true;
}
