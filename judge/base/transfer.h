/* Calls judge-transfer; judge/cmd/transfer/operations.h describes the requests and replies. */
#pragma once

#include "judge/base/document.h"

json_t *transfer_call(const char *operation, const json_t *request, GError **error);

/* A path for a request, where only UTF-8 may stand. */
json_t *transfer_path(const char *path);

/* For an operation that sends lines as things happen. Freeing the stream ends the operation. */
typedef struct TransferStream TransferStream;
TransferStream *transfer_open(const char *operation, const json_t *request, GError **error);
void transfer_close(TransferStream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TransferStream, transfer_close)

/* For an operation that answers each line that it is sent with a line, which need not be JSON. */
TransferStream *transfer_open_exchange(const char *operation, const json_t *request,
                                       GError **error);
char *transfer_exchange(TransferStream *stream, const GString *line, GError **error);

/* Waits for the next line, or for Ctrl-C. */
json_t *transfer_next(TransferStream *stream, GError **error);
