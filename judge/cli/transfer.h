/* Calls judge-transfer; judge/transfer/operations.h describes the requests and replies. */
#pragma once

#include "judge/base/document.h"

json_t *transfer_call(const char *operation, const json_t *request, GError **error);
