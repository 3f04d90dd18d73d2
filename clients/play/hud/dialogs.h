#pragma once

#include "state/play.h"

/* Connecting, the lobby, the result and the help. It needs no match. */
void dialogs_draw(const Play *play);
