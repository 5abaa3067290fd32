#include "judge/packages/draft/markup.h"

#include <expat.h>

typedef struct {
    XML_Parser parser;
    json_t *open[PACKAGE_MAX_NESTING + 1]; /* the first stands for the document */
    int depth;
    GString *text;
    const char *refusal;
    size_t blank; /* lines before the declaration, which are an editor's doing */
} Reading;

static void refuse(Reading *reading, const char *why)
{
    reading->refusal = why;
    XML_StopParser(reading->parser, false);
}

static void on_start(void *data, const char *name, const char **attributes)
{
    Reading *reading = data;
    if (reading->depth == PACKAGE_MAX_NESTING) {
        refuse(reading, "elements are nested deeper than the limit of 64");
        return;
    }
    json_t *values = json_object();
    for (; *attributes; attributes += 2)
        json_object_set_new(values, attributes[0], document_text(attributes[1]));
    json_t *element = json_pack("{so sI so s[]}", "name", document_text(name), "line",
                                (json_int_t)XML_GetCurrentLineNumber(reading->parser) +
                                    (json_int_t)reading->blank,
                                "attributes", values, "children");
    json_array_append_new(json_object_get(reading->open[reading->depth], "children"), element);
    reading->open[++reading->depth] = element;
    g_string_truncate(reading->text, 0);
}

static void on_end(void *data, G_GNUC_UNUSED const char *name)
{
    Reading *reading = data;
    if (reading->refusal)
        return;
    json_object_set_new(reading->open[reading->depth--], "text",
                        document_text(g_strstrip(reading->text->str)));
    g_string_truncate(reading->text, 0);
}

static void on_text(void *data, const char *text, int length)
{
    g_string_append_len(((Reading *)data)->text, text, length);
}

/* Only a document type can declare entities, or defaults that every element would copy. */
static void on_doctype(void *data, G_GNUC_UNUSED const char *name, const char *system_id,
                       G_GNUC_UNUSED const char *public_id, int has_declarations)
{
    if (has_declarations || system_id)
        refuse(data, "entities and other declarations are refused; remove the DOCTYPE");
}

json_t *xml_to_json(const char *text, const char *name, GError **error)
{
    g_autoptr(json_t) document = json_pack("{s[]}", "children");
    g_autoptr(GString) characters = g_string_new(NULL);
    size_t blank = strspn(text, "\n");
    Reading reading = { XML_ParserCreate("UTF-8"), { document }, 0, characters, NULL, blank };
    if (!reading.parser)
        return fail_null(error, ERROR_JUDGE, "%s: cannot make an XML parser", name);
    XML_SetUserData(reading.parser, &reading);
    XML_SetElementHandler(reading.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reading.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reading.parser, on_doctype);
    bool parsed =
        XML_Parse(reading.parser, text + blank, (int)strlen(text + blank), true) == XML_STATUS_OK;
    if (!parsed)
        error_set(error, ERROR_INPUT, 0, "%s:%lu: %s", name,
                  XML_GetCurrentLineNumber(reading.parser) + blank,
                  reading.refusal ? reading.refusal
                                  : XML_ErrorString(XML_GetErrorCode(reading.parser)));
    XML_ParserFree(reading.parser);
    return parsed ? json_incref(json_array_get(json_object_get(document, "children"), 0)) : NULL;
}
