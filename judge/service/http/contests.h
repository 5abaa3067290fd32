/* What the routes below a contest share. The request's subject is the contest's id. */
#pragma once

#include "judge/contest/board.h"
#include "judge/service/db/ledger.h"
#include "judge/service/http/request.h"

/* A contest within one transaction, and the viewer's part in it. */
typedef struct {
    Transaction *transaction;
    Ledger ledger;
    const Listing *listing;
    Seat seat;
} Visit;

void visit_clear(Visit *visit);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Visit, visit_clear)

/* Gives a 404 unless the viewer may watch the contest, and a 403 unless they may take `action`. */
bool visit_begin(Visit *visit, Request *request, Action action, TransactionKind kind,
                 GError **error);

/* Commits and replies; it takes over the document. */
bool visit_reply(Visit *visit, Request *request, unsigned status, json_t *document, GError **error);

/* Logs an act, with the body's "reason" apart from the rest of it. */
bool visit_log(Visit *visit, const Request *request, const char *act, const char *subject,
               json_t *body, GError **error);

/* Commits through the keeper, so that the calendar follows, and then goes on reading. */
bool visit_commit_setup(Visit *visit, Request *request, GError **error);

/* Whether the public's board must withhold what is sent in the freeze, even if that is to come. */
bool visit_is_frozen(const Visit *visit);

/* Its board, up to date. Only in LANE_STANDINGS, and before anything has been written. */
Board *visit_board(Visit *visit, const Request *request);

/* An object of the contest that the viewer may see, else an error with that status. */
json_t *visit_find(const Visit *visit, const char *type, const char *id, unsigned status,
                   GError **error);

/* A contest as GET /contests lists it. */
json_t *contest_summary(const Request *request, const Ledger *ledger, const Listing *listing);
