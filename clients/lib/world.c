/* The public calls that read the client's copy of the match. */
#include "client.h"

#include "common/integer.h"

_Static_assert(sizeof(MusterQueuedOrder) == sizeof(InspectedOrder), "handed out as they are");

int32_t muster_match(const MusterClient *client, MusterMatch *match)
{
    if (!client->definitions_revision) {
        return 0;
    }
    const Setup *setup = &client->setup;
    const Definitions *definitions = &client->definitions;
    const Standing *standing = &client->standing;
    MusterMatch ours = {.flags = (setup->flags & SETUP_FOG ? MUSTER_MATCH_FOG : 0) |
                                 (setup->flags & SETUP_DEBUG ? MUSTER_MATCH_DEBUG : 0) |
                                 (client->session.loaded ? MUSTER_MATCH_LOADED : 0) |
                                 (client_may_restart(client) ? MUSTER_MATCH_RESTARTABLE : 0),
                        .name = client->last_status.match,
                        .shown_tick = client->timeline.shown,
                        .tick = client->timeline.tick,
                        .tick_rate = setup->tick_rate,
                        .phase = *standing->ending ? MUSTER_OVER : client->phase,
                        .role = setup->role,
                        .team = setup->team,
                        .seat = setup->seat,
                        .width = (uint32_t)client->map.width,
                        .height = (uint32_t)client->map.height,
                        .team_count = LIST_COUNT(&definitions->teams, MusterTeam),
                        .type_count = LIST_COUNT(&definitions->types, UnitType),
                        .route_count = LIST_COUNT(&definitions->routes, MusterRoute),
                        .player_count = LIST_COUNT(&client->players.items, PlayerMessage),
                        .players_needed = client->players_needed,
                        .wave = standing->wave,
                        .wave_count = definitions->wave_count,
                        .next_wave = definitions->next_wave,
                        .time_limit = definitions->time_limit,
                        .definitions = client->definitions_revision,
                        .map_revision = client->map_revision,
                        .winners = standing->winners,
                        .result_tick = standing->result_tick,
                        .ending = standing->ending,
                        .said = client->said.text,
                        .said_tick = client->said.tick,
                        .var_count = LIST_COUNT(&definitions->vars, MusterVar),
                        .effect_count = LIST_COUNT(&definitions->effects, MusterEffect),
                        .ability_count = LIST_COUNT(&definitions->abilities, MusterAbility),
                        .snapshots = client->timeline.arrivals,
                        .snapshot_interval = setup->interval,
                        .description = definitions->description ? definitions->description : ""};
    return copy_out(match, &ours, sizeof ours);
}

int32_t muster_ending(const MusterClient *client, uint32_t index, MusterEnding *ending)
{
    const Definitions *definitions = &client->definitions;
    return copy_out(ending, index < definitions->ending_count ? &definitions->endings[index] : NULL,
                    sizeof *ending);
}

int32_t muster_team(const MusterClient *client, uint32_t index, MusterTeam *team)
{
    const MusterTeam *found = definitions_team(&client->definitions, index);
    if (found) {
        MusterTeam ours = *found;
        ours.gold = client->standing.teams[index].gold;
        ours.lives = client->standing.teams[index].lives;
        ours.defeated = client->standing.teams[index].defeated;
        copy_out(team, &ours, sizeof ours);
    }
    return found != NULL;
}

int32_t muster_type(const MusterClient *client, uint32_t index, MusterType *type)
{
    const UnitType *found = definitions_type(&client->definitions, index);
    return copy_out(type, found ? &found->info : NULL, sizeof found->info);
}

const char *muster_state_name(const MusterClient *client, uint32_t type, uint32_t state)
{
    const UnitType *found = definitions_type(&client->definitions, type);
    return found && state < found->info.state_count ? found->states[state] : "";
}

const char *muster_obstacle_name(const MusterClient *client, uint32_t obstacle_type)
{
    const Definitions *definitions = &client->definitions;
    return obstacle_type < definitions->obstacle_count ? definitions->obstacles[obstacle_type] : "";
}

int32_t muster_route(const MusterClient *client, uint32_t index, MusterRoute *route)
{
    return copy_out(route, LIST_AT(&client->definitions.routes, MusterRoute, index), sizeof *route);
}

int32_t muster_player(const MusterClient *client, uint32_t index, MusterPlayer *player)
{
    const PlayerMessage *found = LIST_AT(&client->players.items, PlayerMessage, index);
    if (!found) {
        return 0;
    }
    MusterPlayer ours = {.team = found->team,
                         .seat = found->seat,
                         .connected = (found->flags & PLAYER_CONNECTED) != 0,
                         .ready = (found->flags & PLAYER_READY) != 0,
                         .name = found->name};
    return copy_out(player, &ours, sizeof ours);
}

/* Callers index tables by type and team, so a unit is held back while either is unknown. */
bool client_show_unit(const MusterClient *client, const Track *track, MusterUnit *unit)
{
    const Setup *setup = &client->setup;
    const UnitType *type = definitions_type(&client->definitions, track->type);
    if (!type || !definitions_team(&client->definitions, track->team) ||
        !track_show(track, client->timeline.shown, unit)) {
        return false;
    }
    unit->max_hp = type->info.hp;
    if (type->detail_count > 0) {
        UnitStats stats = track_stats(&client->definitions, type, track);
        unit->max_hp = stats.max_hp;
        unit->flags |= stats.is_detailed ? MUSTER_UNIT_DETAILED : 0;
        unit->flags |= stats.progress < 1 ? MUSTER_UNIT_SITE : 0;
    }
    bool own = unit->team == setup->team && (unit->owner == 0 || unit->owner == setup->seat) &&
               !(type->info.flags & MUSTER_TYPE_UNCOMMANDABLE);
    if ((own || setup->role == ROLE_DIRECTOR) && !(unit->flags & MUSTER_UNIT_DEAD)) {
        unit->flags |= MUSTER_UNIT_MINE;
    }
    /* Without a link there is no delay for a prediction to hide. */
    if (unit->id == client->hero.unit && client->link && !(client->flags & MUSTER_RAW)) {
        hero_show(&client->hero, unit);
    }
    return true;
}

static void copy_unit(void *theirs, const MusterUnit *unit, uint32_t their_size)
{
    if (their_size > sizeof *unit) {
        memset(theirs, 0, their_size);
    }
    memcpy(theirs, unit, u32_min(their_size, sizeof *unit));
}

uint32_t muster_units(MusterClient *client, MusterUnit *units, uint32_t capacity,
                      uint32_t unit_size)
{
    uint32_t count = 0;
    for (uint32_t row = 0; row < client->tracks.count; row++) {
        MusterUnit unit;
        if (client_show_unit(client, tracks_at(&client->tracks, row), &unit)) {
            if (units && count < capacity) {
                copy_unit((char *)units + (size_t)count * unit_size, &unit, unit_size);
            }
            count++;
        }
    }
    return count;
}

int32_t muster_unit(MusterClient *client, uint32_t id, MusterUnit *unit, uint32_t unit_size)
{
    const Track *track = tracks_find(&client->tracks, id);
    MusterUnit ours;
    if (!track || !client_show_unit(client, track, &ours)) {
        return 0;
    }
    if (unit) {
        copy_unit(unit, &ours, unit_size);
    }
    return 1;
}

int32_t muster_remembered(const MusterClient *client, uint32_t index, MusterRemembered *building)
{
    const RememberedMessage *found = LIST_AT(&client->remembered.items, RememberedMessage, index);
    if (!found || !definitions_type(&client->definitions, found->type) ||
        !definitions_team(&client->definitions, found->team)) {
        return 0;
    }
    MusterRemembered ours = {0,         found->unit,       found->type,      found->team,
                             found->hp, found->position.x, found->position.y};
    return copy_out(building, &ours, sizeof ours);
}

int32_t muster_training(const MusterClient *client, uint32_t id, MusterTraining *training)
{
    const Training *known = keyed_find(&client->trainings, id);
    if (!known || !tracks_find(&client->tracks, id)) {
        return 0;
    }
    MusterTraining ours = {.count = known->count,
                           .queue = known->queue,
                           .started = known->started,
                           .has_rally = known->has_rally,
                           .rally_x = known->rally.x,
                           .rally_y = known->rally.y};
    return copy_out(training, &ours, sizeof ours);
}

static void place_event(const MusterClient *client, MusterEvent *event)
{
    const Track *track = event->x < 0 ? tracks_find(&client->tracks, event->unit) : NULL;
    MusterUnit unit;
    if (track && client_show_unit(client, track, &unit)) {
        event->team = unit.team;
        event->x = unit.x;
        event->y = unit.y;
    }
}

int32_t muster_next_event(MusterClient *client, MusterEvent *event)
{
    MusterEvent ours;
    double due = client->flags & MUSTER_RAW ? INFINITY : client->timeline.shown;
    if (events_pop(&client->unit_events, due, &ours)) {
        place_event(client, &ours);
    } else if (!events_pop(&client->other_events, client->source.update ? due : INFINITY, &ours)) {
        return 0;
    }
    return copy_out(event, &ours, sizeof ours);
}

int32_t muster_inspection(const MusterClient *client, MusterInspection *inspection)
{
    const Inspection *known = &client->inspection;
    if (known->unit == 0 || known->unit != client->inspected) {
        return 0;
    }
    MusterInspection ours = {.unit = known->unit,
                             .tick = known->tick,
                             .target = known->target,
                             .name = known->name,
                             .state = known->state,
                             .transition = known->transition,
                             .orders = (const MusterQueuedOrder *)known->orders,
                             .route = &known->corners[0].x,
                             .order_count = known->order_count,
                             .route_count = known->corner_count,
                             .since = known->since,
                             .sight = known->sight,
                             .lose_sight = known->lose_sight,
                             .range = known->range,
                             .reach = known->reach,
                             .leash = known->leash,
                             .post_x = known->post.x,
                             .post_y = known->post.y,
                             .causes =
                                 client->causes.unit == known->unit ? client->causes.text : ""};
    return copy_out(inspection, &ours, sizeof ours);
}
