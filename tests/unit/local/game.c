#include "game.h"

#include <criterion/criterion.h>
#include <string.h>

const char DUEL[] = "{'map': {'size': [80, 30]}, 'min_players': 2,"
                    " 'teams': [{'name': 'blue', 'seats': 1}, {'name': 'red', 'seats': 1}],"
                    " 'types': {'hero': {'speed': 6}},"
                    " 'units': [{'type': 'knight', 'team': 'blue', 'at': [2.5, 2.5]},"
                    "           {'type': 'hero', 'team': 'blue', 'at': [2.5, 20.5]},"
                    "           {'type': 'knight', 'team': 'red', 'at': [70.5, 2.5]}]}";

void give_file(MusterClient *client, const char *name, const char *text)
{
    char *json = strdup(text);
    for (char *quote = json; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    muster_local_add_file(client, name, json, (uint32_t)strlen(json));
    free(json);
}

MusterClient *open_address(const char *address, MusterOptions options)
{
    options.size = sizeof options;
    options.address = address;
    return muster_connect(&options);
}

MusterClient *open_text(const char *text, MusterOptions options)
{
    MusterClient *client = open_address("local:game.json", options);
    give_file(client, "game.json", text);
    return client;
}

MusterStatus status_of(const MusterClient *client)
{
    MusterStatus status = {.size = sizeof status};
    muster_status(client, &status);
    return status;
}

MusterMatch match_of(const MusterClient *client)
{
    MusterMatch match = {.size = sizeof match};
    cr_assert(muster_match(client, &match), "%s", status_of(client).reason_text);
    return match;
}

MusterSave save_of(MusterClient *client)
{
    MusterSave save = {.size = sizeof save};
    cr_assert(muster_local_save(client, &save), "%s", status_of(client).reason_text);
    return save;
}

MusterUnit find_unit(MusterClient *client, uint32_t team, const char *type_name)
{
    MusterUnit units[16];
    uint32_t count = muster_units(client, units, 16, sizeof *units);
    for (uint32_t i = 0; i < count && i < 16; i++) {
        MusterType type = {.size = sizeof type};
        muster_type(client, units[i].type, &type);
        if (units[i].team == team && strcmp(type.name, type_name) == 0) {
            return units[i];
        }
    }
    cr_assert_fail("no %s; %s", type_name, status_of(client).reason_text);
    return (MusterUnit){0};
}

uint32_t order_move(MusterClient *client, uint32_t id, float x, float y)
{
    return muster_order(client,
                        &(MusterOrder){sizeof(MusterOrder), MUSTER_MOVE, &id, 1, .x = x, .y = y});
}
