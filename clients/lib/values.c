#include "values.h"

bool client_may_know(const MusterClient *client, uint32_t team)
{
    const MusterTeam *own = definitions_team(&client->definitions, client->setup.team);
    return definitions_team(&client->definitions, team) &&
           (!(client->setup.flags & SETUP_FOG) || !own || own->friends >> team & 1);
}

int32_t client_shared_value(const MusterClient *client, SharedValue which)
{
    const int32_t *value = keyed_find(&client->values, shared_value_key(which));
    return value ? *value : 0;
}

bool client_shared_var(const MusterClient *client, uint32_t index, uint32_t team, uint32_t seat,
                       int32_t *value)
{
    uint32_t scope = definitions_var(&client->definitions, index)->scope;
    if (scope != MUSTER_OF_MATCH && (scope > MUSTER_OF_SEAT || !client_may_know(client, team) ||
                                     (scope == MUSTER_OF_SEAT && seat == 0))) {
        return false;
    }
    if (index < WIRE_FIRST_VAR) {
        const TeamStanding *standing = &client->standing.teams[team];
        *value = index == WIRE_VAR_GOLD ? standing->gold : standing->lives;
        return *value >= 0;
    }
    *value = client_shared_value(
        client, (SharedValue){.index = index,
                              .team = scope == MUSTER_OF_MATCH ? WIRE_NO_TEAM : (uint8_t)team,
                              .seat = scope == MUSTER_OF_SEAT ? (uint8_t)seat : 0});
    return true;
}

int32_t client_unit_var(const MusterClient *client, uint32_t index, uint32_t detail)
{
    return (int32_t)(detail + (uint32_t)definitions_var(&client->definitions, index)->min);
}

bool track_find_detail(const UnitType *type, const Track *track, Detail wanted, uint32_t *detail)
{
    for (uint32_t column = 0; column < type->detail_count; column++) {
        if (type->details[column].kind == wanted.kind &&
            type->details[column].index == wanted.index) {
            *detail = track_detail(track, column);
            return true;
        }
    }
    return false;
}
