/* What each message from the server does to the client's copy of the match. */
#include "client.h"

#include "common/events.h"
#include "proto/tile.h"

static bool out_of_memory(MusterClient *client)
{
    client_fail(client, reason_name(REASON_LOCAL_FAILURE), "out of memory");
    return false;
}

static bool handle_setup(MusterClient *client, ByteReader *in)
{
    Setup setup = setup_read(in);
    if (in->failed) {
        return false;
    }
    /* A replay starts afresh now and then, and must not flicker. A server may have gone back. */
    blocks_free(&client->blocks);
    if (client->link || client->tracks.count == 0) {
        tracks_free(&client->tracks);
        events_free(&client->unit_events);
        client->timeline = (Timeline){.shown = setup.tick};
    }
    tracks_release_all(&client->tracks, setup.tick);
    client->timeline = (Timeline){.shown = client->timeline.shown, .tick = setup.tick};
    client->setup = setup;
    client->session.set_up = true;
    client->session.loaded = false;
    client->phase = client->link ? MUSTER_WAITING : MUSTER_RUNNING;
    keyed_clear(&client->players);
    keyed_clear(&client->trainings);
    keyed_clear(&client->remembered);
    keyed_clear(&client->values);
    client->inspection = (Inspection){0};
    client->causes = (CausesMessage){0};
    return client_map_resize(client, (int)setup.width, (int)setup.height) || out_of_memory(client);
}

static bool handle_definitions(MusterClient *client, ByteReader *in)
{
    ByteWriter *arriving = &client->arriving_definitions;
    size_t total = read_varint(in, DEFINITIONS_MAX_SIZE);
    size_t offset = read_varint(in, total);
    arriving->size = offset == 0 ? 0 : arriving->size;
    if (in->failed || offset != arriving->size || in->left > total - offset) {
        return false;
    }
    write_bytes(arriving, in->data, in->left);
    if (arriving->failed || arriving->size < total) {
        return !arriving->failed || out_of_memory(client);
    }
    Definitions fresh = {0};
    bool sound =
        definitions_read(&fresh, reader_over(arriving->data, total), client->setup.tick_rate);
    if (sound) {
        Definitions old = client->definitions;
        client->definitions = fresh;
        fresh = old;
        client->definitions_revision++;
        client->session.defined = true;
    }
    definitions_free(&fresh);
    writer_free(arriving);
    return sound;
}

static bool read_tiles(MusterClient *client, ByteReader *in, CellMap *layer)
{
    uint32_t tile = read_number(in), count = tile_count(layer);
    BitReader tiles = bit_reader_over(in->data, in->left);
    for (; tile < count && !bit_reader_is_spent(&tiles); tile++) {
        tile_read(&tiles, layer, tile);
        client->session.loaded |= layer == &client->map && tile + 1 == count;
    }
    client->map_revision++;
    return !in->failed && !tiles.failed && bit_reader_is_spent(&tiles);
}

static bool handle_map(MusterClient *client, ByteReader *in)
{
    client->fog.walls_stale = true;
    return read_tiles(client, in, &client->map);
}

static bool handle_terrain(MusterClient *client, ByteReader *in)
{
    return client_map_add_terrain(client) ? read_tiles(client, in, &client->terrain)
                                          : out_of_memory(client);
}

static bool handle_remembered(MusterClient *client, ByteReader *in)
{
    RememberedMessage building = remembered_read(in);
    return !in->failed &&
           (keyed_set(&client->remembered, building.unit, building.present ? &building : NULL) ||
            out_of_memory(client));
}

static bool handle_standing(MusterClient *client, ByteReader *in)
{
    Standing standing = standing_read(in);
    if (!in->failed) {
        client->standing = standing;
    }
    return !in->failed;
}

static bool handle_progress(MusterClient *client, ByteReader *in)
{
    Progress progress = progress_read(in);
    if (!in->failed) {
        definitions_take_progress(&client->definitions, &progress);
    }
    return !in->failed;
}

static bool handle_phase(MusterClient *client, ByteReader *in)
{
    client->phase = read_number(in);
    client->players_needed = read_number(in);
    return !in->failed;
}

static bool handle_player(MusterClient *client, ByteReader *in)
{
    PlayerMessage player = player_read(in);
    bool seated = player.flags & PLAYER_SEATED;
    return !in->failed && (keyed_set(&client->players, (uint32_t)player.team << 8 | player.seat,
                                     seated ? &player : NULL) ||
                           out_of_memory(client));
}

static bool handle_training(MusterClient *client, ByteReader *in)
{
    Training training = training_read(in);
    bool idle = training.count == 0 && !training.has_rally;
    return !in->failed && (keyed_set(&client->trainings, training.unit, idle ? NULL : &training) ||
                           out_of_memory(client));
}

static bool raise_event(MusterClient *client, const MusterEvent *event)
{
    bool about_unit = event->unit && event_info(event->kind)->audience == TO_UNIT_VIEWERS;
    return events_push(about_unit ? &client->unit_events : &client->other_events, event) ||
           out_of_memory(client);
}

static bool handle_refusal(MusterClient *client, ByteReader *in)
{
    RefusalMessage note = refusal_read(in);
    return !in->failed &&
           raise_event(client, &(MusterEvent){.kind = MUSTER_EVENT_REFUSED,
                                              .tick = note.tick,
                                              .other = note.tag,
                                              .amount = (int32_t)note.code,
                                              .team = client->setup.team,
                                              .seat = client->setup.seat,
                                              .data = note.text,
                                              .data_size = (uint32_t)strlen(note.text)});
}

static bool handle_custom(MusterClient *client, ByteReader *in)
{
    Custom custom = custom_read(in);
    return !in->failed && raise_event(client, &(MusterEvent){.kind = MUSTER_EVENT_MESSAGE,
                                                             .tick = custom.stamp,
                                                             .amount = custom.topic,
                                                             .team = custom.team,
                                                             .seat = custom.seat,
                                                             .data = custom.data,
                                                             .data_size = custom.size});
}

static void apply_event(MusterClient *client, const Event *event)
{
    TeamStanding nobody;
    TeamStanding *team =
        event->team == WIRE_NO_TEAM ? &nobody : &client->standing.teams[event->team];
    if (event->kind == MUSTER_EVENT_CELL) {
        int x = (int)(event->x / POSITION_STEPS), y = (int)(event->y / POSITION_STEPS);
        if (!client_map_set_cell(client, x, y, (Cell)event->amount, event->index)) {
            out_of_memory(client);
        }
    } else if (event->kind == MUSTER_EVENT_GOLD) {
        team->gold = event->amount;
    } else if (event->kind == MUSTER_EVENT_LIVES) {
        team->lives = event->amount;
    } else if (event->kind == MUSTER_EVENT_DEFEAT) {
        team->defeated = true;
    } else if (event->kind == MUSTER_EVENT_WAVE) {
        client->standing.wave = (uint32_t)event->amount;
    }
}

static bool handle_events(MusterClient *client, ByteReader *in)
{
    uint32_t tick = read_number(in);
    while (in->left > 0) {
        Event event = event_read(in);
        MusterEvent raised = {.kind = event.kind,
                              .tick = tick,
                              .unit = event.unit,
                              .other = event.other,
                              .amount = event.amount,
                              .team = event.team,
                              .seat = event.seat,
                              .index = event.index,
                              .x = event.has_place ? (float)event.x / POSITION_STEPS : -1,
                              .y = event.has_place ? (float)event.y / POSITION_STEPS : -1};
        if (in->failed || !raise_event(client, &raised)) {
            return false;
        }
        apply_event(client, &event);
    }
    return !in->failed;
}

static void note_decoded(JoinState *session, uint32_t sequence)
{
    Ack *ack = &session->ack;
    if (sequence > ack->newest) {
        uint32_t ahead = sequence - ack->newest;
        uint64_t skipped = ahead > ACK_WINDOW ? UINT64_MAX : ((uint64_t)1 << (ahead - 1)) - 1;
        ack->missing = (ahead < ACK_WINDOW ? ack->missing << ahead : 0) | skipped;
        ack->newest = sequence;
    } else if (sequence < ack->newest && ack->newest - sequence <= ACK_WINDOW) {
        ack->missing &= ~((uint64_t)1 << (ack->newest - sequence - 1));
    }
    session->ack_due = true;
    session->unacknowledged++;
}

static bool handle_snapshot(MusterClient *client, ByteReader *in)
{
    SnapshotHeader header = snapshot_read_header(in);
    if (in->failed) {
        return false;
    }
    const Setup *setup = &client->setup;
    client->session.number = header.number;
    timeline_note(&client->timeline, header, setup->interval, client->now * setup->tick_rate);
    SnapshotTiming timing = {header.tick, setup->interval, client->timeline.shown,
                             &client->definitions};
    Decoding result = blocks_decode(&client->blocks, *in, header.number, &client->tracks, &timing);
    if (result == DECODED) {
        note_decoded(&client->session, header.sequence);
    }
    return result == OUT_OF_MEMORY ? out_of_memory(client) : result == DECODED;
}

static bool handle_hero(MusterClient *client, ByteReader *in)
{
    HeroReport report = hero_read(in);
    if (!in->failed) {
        hero_correct(client, &report);
    }
    return !in->failed;
}

static bool handle_inspection(MusterClient *client, ByteReader *in)
{
    Inspection inspection = inspection_read(in);
    if (!in->failed && inspection.tick >= client->inspection.tick) {
        client->inspection = inspection;
    }
    return !in->failed;
}

static bool handle_values(MusterClient *client, ByteReader *in)
{
    if (read_u8(in) & VALUES_REPLACE) {
        keyed_clear(&client->values);
    }
    while (in->left > 0) {
        SharedValue value = shared_value_read(in);
        if (!in->failed && value.kind < SHARED_KIND_COUNT &&
            !keyed_set(&client->values, shared_value_key(value), &value.value)) {
            return out_of_memory(client);
        }
    }
    return !in->failed;
}

static bool handle_say(MusterClient *client, ByteReader *in)
{
    SayMessage say = say_read(in);
    if (in->failed) {
        return false;
    }
    client->said = say;
    return say.repeated ||
           raise_event(client, &(MusterEvent){.kind = MUSTER_EVENT_SAY,
                                              .tick = say.tick,
                                              .team = say.team,
                                              .seat = say.seat,
                                              .x = -1,
                                              .y = -1,
                                              .data = say.text,
                                              .data_size = (uint32_t)strlen(say.text)});
}

static bool handle_causes(MusterClient *client, ByteReader *in)
{
    CausesMessage causes = causes_read(in);
    if (!in->failed && causes.tick >= client->causes.tick) {
        client->causes = causes;
    }
    return !in->failed;
}

typedef bool MessageHandler(MusterClient *client, ByteReader *in);

static MessageHandler *const handlers[] = {
    [MESSAGE_SETUP] = handle_setup,
    [MESSAGE_DEFINITIONS] = handle_definitions,
    [MESSAGE_MAP] = handle_map,
    [MESSAGE_STANDING] = handle_standing,
    [MESSAGE_PROGRESS] = handle_progress,
    [MESSAGE_PHASE] = handle_phase,
    [MESSAGE_PLAYER] = handle_player,
    [MESSAGE_TRAINING] = handle_training,
    [MESSAGE_REFUSAL] = handle_refusal,
    [MESSAGE_EVENTS] = handle_events,
    [MESSAGE_SNAPSHOT] = handle_snapshot,
    [MESSAGE_HERO] = handle_hero,
    [MESSAGE_INSPECTION] = handle_inspection,
    [MESSAGE_VALUES] = handle_values,
    [MESSAGE_SAY] = handle_say,
    [MESSAGE_CAUSES] = handle_causes,
    [MESSAGE_TERRAIN] = handle_terrain,
    [MESSAGE_REMEMBERED] = handle_remembered,
    [MESSAGE_CUSTOM] = handle_custom,
};

bool client_receive(MusterClient *client, Message *message)
{
    MessageHandler *handler = message->type <= MESSAGE_CUSTOM ? handlers[message->type] : NULL;
    /* A snapshot may overtake the setup. */
    bool wanted = handler && (client->session.set_up || message->type == MESSAGE_SETUP);
    return !wanted || handler(client, &message->body);
}
