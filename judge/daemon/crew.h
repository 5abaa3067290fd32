/* The threads that work off the queue, one for each of the engine's slots. */
#pragma once

#include "judge/daemon/work.h"

typedef struct Crew Crew;

Crew *crew_new(const WorkContext *context);
bool crew_start(Crew *crew, GError **error);

/* Call it when a job may have been added. Any thread may. */
void crew_wake(Crew *crew);

/* Lets no further job start. True once none is running; call it again until then. */
bool crew_drain(Crew *crew);

/* Waits for the running jobs. Those that the engine cancels go back into the queue. */
void crew_join(Crew *crew);
void crew_free(Crew *crew);
