/* Taking in a submission, whichever route it came by, and finding the contest that it is part of.
 */
#pragma once

#include "judge/service/http/request.h"

/* Strings that do not apply are NULL. */
typedef struct {
    const char *problem; /* its slug */
    const Language *language;
    GBytes *source;
    const char *filename;

    /* With neither, it goes to the contest in which the user has this problem, if any. */
    const char *contest;
    bool is_practice;

    /* What the Contest API adds. Only the admin gives the first three. */
    const char *team, *id;
    int64_t at_ms;
    const char *language_id, *entry_point;
} Intake;

/* The languages that a problem takes, or NULL for all; see intake_takes_outputs(). */
bool intake_languages(Request *request, const char *slug, GStrv *taken, GError **error);
bool intake_takes_outputs(char *const *taken);

/* Fails unless it is a program that the daemon and the problem take. */
bool intake_check_program(Request *request, const Intake *intake, char *const *taken,
                          GError **error);

/* A Maker, whose data is an Intake. */
Maker intake_store;
