/* The lines of the Contest API's event feed. For the streams' thread. */
#pragma once

#include "judge/service/db/feed.h"

/* Who reads a contest's feed, and how far they have come. */
typedef struct {
    Seat seat;
    bool strict;      /* nothing beyond the API's schemas */
    bool follows;     /* it stays open for what comes later */
    int64_t position; /* of the last version that has been sent whole */
    size_t lines;     /* that have been sent of the next */
} FeedPlace;

/* From an event's token. False unless that can be one of a log that ends at `last`. */
bool feed_place_read(FeedPlace *place, const char *token, int64_t last);

/* Readers of one contest that keep up share the versions that one transaction has read. */
typedef struct FeedPage FeedPage;
FeedPage *feed_page_new(Transaction *transaction, const char *contest);
void feed_page_free(void *page);

/* Appends what the reader may see of the next version. False if there is none. */
bool feed_page_next(FeedPage *page, FeedPlace *place, GString *text);
