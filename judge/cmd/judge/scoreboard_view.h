#pragma once

#include "judge/base/document.h"

/* `rows` are in the extended form of board.h. */
void scoreboard_view(const json_t *problems, const json_t *rows, bool frozen);
