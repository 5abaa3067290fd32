/* A problem loaded from a snapshot, ready for grade(). Read-only and counted, so a job keeps its
 * edition whatever happens to the workspace meanwhile. */
#pragma once

#include "judge/model/revision.h"
#include "judge/run/engine.h"

typedef struct {
    char *snapshot;
    Problem *problem;
    Revision *revision;
    Digest digest; /* of all that decides verdicts: results carry it as their "revision" */
} Edition;

/* Also builds the checker and the interactor, so that an edition which loads can judge. */
Edition *edition_load(Engine *engine, const char *data_folder, const char *snapshot,
                      const char *slug, GError **error);

Edition *edition_ref(Edition *edition);
void edition_unref(Edition *edition);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Edition, edition_unref)
