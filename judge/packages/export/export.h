/* What the parts of the Kattis export share. Others use export_kattis() alone. */
#pragma once

#include "judge/base/content.h"
#include "judge/engine/model/revision.h"
#include "judge/packages/draft/draft.h"

typedef struct {
    const Revision *revision;
    const Problem *problem;
    const GPtrArray *languages;
    Transfer *transfer;
    GPtrArray *warnings;
    char *folder;
    bool wrapped; /* the output validator is our script around the jury's programs */
} Export;

#define export_warn(export, ...) list_add_text((export)->warnings, __VA_ARGS__)

/* Names are relative to the package. Content is tidied unless `binary`. */
bool export_content(const Export *export, const char *name, const Content *content, bool binary,
                    GError **error);
bool export_bytes(const Export *export, const char *name, GBytes *bytes, GError **error);
bool export_text(const Export *export, const char *folder, const char *name, const char *text,
                 GError **error);

void export_add_setting(GString *yaml, const char *key, const char *value);

/* The default output validator's flags, each after a space; unless tests differ in them. */
void export_append_flags(GString *flags, const Comparator *comparator);
bool export_has_own_checking(const Problem *problem);

/* With their pictures, and the attachments. */
bool export_statements(const Export *export, GError **error);

bool export_tests(const Export *export, GError **error);

/* Validators, included files and solutions. */
bool export_programs(const Export *export, GError **error);
