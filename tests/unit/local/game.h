/* A game's calls, shortened. */
#pragma once

#include "muster_local.h"

/* A knight and a hero of blue's, a knight of red's, and two players wanted. */
extern const char DUEL[];

/* Single quotes stand for double ones. */
void give_file(MusterClient *client, const char *name, const char *text);
MusterClient *open_address(const char *address, MusterOptions options);
/* As "game.json", not yet loaded. */
MusterClient *open_text(const char *text, MusterOptions options);

MusterStatus status_of(const MusterClient *client);
MusterMatch match_of(const MusterClient *client);
MusterSave save_of(MusterClient *client);
/* The first of that team and type. */
MusterUnit find_unit(MusterClient *client, uint32_t team, const char *type_name);
uint32_t order_move(MusterClient *client, uint32_t id, float x, float y);
