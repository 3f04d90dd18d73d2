/* The offline source: ticks a match by the game's clock, and feeds its packets to the decoder. */
#include "local.h"

#include "client.h"
#include "local_match.h"

#include <stdlib.h>

#define MAX_SPEED 64.0
#define MAX_DEBT_SECONDS 0.5  /* a longer stall is not made up for */
#define MAX_WORK_SECONDS 0.05 /* in one update, so that a speed too high leaves the game usable */
#define TICK_TOLERANCE 1e-6

typedef struct Local {
    char *scenario, *team, *player;
    Role role;
    ByteWriter files; /* ScenarioFile, until it is loaded */

    LocalMatch server;
    bool loaded, paused;
    double speed;
    double clock;  /* of the latest update; NaN when there is none to count from */
    double due;    /* ticks; from -1 to 0 once they have run, as the last is shown gradually */
    bool has_news; /* the client has sent something since the last snapshot */
} Local;

static void *copy_bytes(const void *bytes, size_t size)
{
    char *copy = calloc(size + 1, 1);
    return copy && size > 0 ? memcpy(copy, bytes, size) : copy;
}

static char *copy_text(const char *text)
{
    return copy_bytes(text, text ? strlen(text) : 0);
}

static void free_files(Local *local)
{
    for (uint32_t i = 0; i < LIST_COUNT(&local->files, ScenarioFile); i++) {
        const ScenarioFile *file = &LIST_ITEMS(&local->files, ScenarioFile)[i];
        free((void *)file->name);
        free((void *)file->bytes);
    }
    writer_free(&local->files);
}

static void close_local(void *context)
{
    Local *local = context;
    local_match_close(&local->server);
    free_files(local);
    free(local->scenario);
    free(local->team);
    free(local->player);
    free(local);
}

static bool send_to_match(void *context, Channel channel, const void *packet, size_t size)
{
    Local *local = context;
    local->has_news = true;
    return local->loaded && local_match_receive(&local->server, channel, packet, size);
}

static bool is_running(const Local *local, MusterClient *client)
{
    if (local->server.failure) {
        client_fail(client, local->server.failure, local->server.err.text);
    }
    return !client->failed;
}

/*
 * The wire rounds places to an eighth of a cell, which would make steps of one tick uneven. Leaves
 * the track with the unit's exact place now, and the one before.
 */
static void restore_exact_place(Track *track, const SimWorld *world, bool interpolates)
{
    SimUnitView unit;
    if (track->holders == 0 || !sim_unit_view(world, sim_unit_slot(world, track->id), &unit)) {
        return;
    }
    UnitSample now = *track_newest(track);
    now.tick = sim_tick(world);
    now.position = unit.position;
    now.lag = 0;
    uint32_t earlier = track->sample_count;
    while (earlier > 0 && track->samples[earlier - 1].tick >= now.tick) {
        earlier--;
    }
    track->sample_count = 0;
    if (earlier > 0 && interpolates) {
        track->samples[track->sample_count++] = track->samples[earlier - 1];
        track->samples[0].lag = 0;
    }
    track->samples[track->sample_count++] = now;
}

static void take_snapshot(Local *local, MusterClient *client)
{
    if (!local_match_snapshot(&local->server)) {
        return;
    }
    const SimWorld *world = match_world(local->server.match);
    client_show_tick(client, fmax(client->timeline.shown, sim_tick(world) - 1.0));
    MatchOutput output = match_output(local->server.match);
    for (uint32_t i = 0; i < output.packet_count; i++) {
        if (!client_feed(client, output.packets[i].data, output.packets[i].size)) {
            client_fail(client, "out_of_memory", "there is not enough memory for a snapshot");
        }
    }
    for (uint32_t row = 0; row < client->tracks.count; row++) {
        restore_exact_place(tracks_at(&client->tracks, row), world, client->tracks.depth > 1);
    }
    client->session.ack_due = false;
    local->has_news = false;
}

static void run_tick(Local *local, MusterClient *client)
{
    hero_advance(client, 1);
    local_match_advance(&local->server);
}

static void show_present(Local *local, MusterClient *client)
{
    client_show_tick(client, client->timeline.tick);
    local->due = 0;
}

static void load(Local *local, MusterClient *client)
{
    LocalRequest request = {
        .name = local->scenario,
        .files = LIST_ITEMS(&local->files, ScenarioFile),
        .file_count = LIST_COUNT(&local->files, ScenarioFile),
        .join = {.role = local->role, .team = local->team, .name = local->player}};
    local->loaded = local_match_load(&local->server, &request);
    free_files(local);
    take_snapshot(local, client);
    /* It says that it is ready once it has the map, and should see what comes of that. */
    client_send_due(client);
    take_snapshot(local, client);
}

static bool prepare(Local *local, MusterClient *client)
{
    if (!local->loaded) {
        load(local, client);
    }
    client_send_due(client);
    return is_running(local, client);
}

static void add_elapsed_time(Local *local, double now, uint32_t tick_rate)
{
    double ticks_a_second = local->speed * tick_rate;
    if (isfinite(now) && now > local->clock) {
        local->due = fmin(local->due + (now - local->clock) * ticks_a_second,
                          MAX_DEBT_SECONDS * ticks_a_second);
    }
    local->clock = isfinite(now) ? now : local->clock;
}

static bool is_tick_due(const Local *local)
{
    return local->due > TICK_TOLERANCE;
}

static void run_due_ticks(Local *local, MusterClient *client)
{
    double deadline = muster_now() + MAX_WORK_SECONDS;
    for (bool last = false; !last && is_tick_due(local) && is_running(local, client);) {
        run_tick(local, client);
        local->due -= 1;
        last = client->flags & MUSTER_RAW || muster_now() > deadline;
        /* Only the last two are needed, to show what lies between them. */
        if (last || local->due <= 1) {
            take_snapshot(local, client);
        }
    }
}

static bool update(void *context, MusterClient *client, double now)
{
    Local *local = context;
    if (!prepare(local, client)) {
        return false;
    }
    if (local->paused) {
        take_snapshot(local, client); /* for a new view, or the inspector */
        show_present(local, client);
    } else {
        add_elapsed_time(local, now, client->setup.tick_rate);
        /* With MUSTER_RAW, the caller hears of each tick before it replaces the last. */
        if (!(client->flags & MUSTER_RAW) || client->holding) {
            run_due_ticks(local, client);
        }
        double behind = client->flags & MUSTER_RAW ? 0 : fmin(local->due, 0);
        client_show_tick(client, fmax(client->timeline.shown, client->timeline.tick + behind));
    }
    client->holding = is_running(local, client) && client->flags & MUSTER_RAW && is_tick_due(local);
    return client->holding;
}

static uint32_t idle_ms(void *context)
{
    const Local *local = context;
    if (!local->server.match || local->paused) {
        return local->server.match && !local->has_news ? UINT32_MAX : 0;
    }
    double ticks_a_second = local->speed * scenario_defs(local->server.scenario)->tick_rate;
    return (uint32_t)ceil(1000 * fmax(-local->due, 0) / ticks_a_second);
}

MusterClient *local_open(const char *scenario, const MusterOptions *options)
{
    Local *local = calloc(1, sizeof *local);
    if (!local) {
        return NULL;
    }
    *local = (Local){.scenario = copy_text(scenario),
                     .team = copy_text(options->team),
                     .player = copy_text(options->name),
                     .role = (Role)options->role,
                     .speed = 1,
                     .clock = NAN};
    PacketSource source = {update, close_local, local, send_to_match, idle_ms};
    MusterClient *client = local->scenario && local->team && local->player
                               ? client_from_source(&source, options->flags)
                               : NULL;
    if (!client) {
        close_local(local);
    }
    return client;
}

static Local *local_of(const MusterClient *client)
{
    bool is_local = client && client->source.update == update && !client->failed;
    return is_local ? client->source.context : NULL;
}

const char *muster_local_demo(uint32_t index)
{
    const char *name = scenario_demo_name(index);
    return name ? name : "";
}

int32_t muster_local_add_file(MusterClient *client, const char *name, const void *data,
                              uint32_t data_size)
{
    Local *local = local_of(client);
    if (!local || local->loaded || !name || (!data && data_size > 0)) {
        return 0;
    }
    ScenarioFile file = {copy_text(name), copy_bytes(data, data_size), data_size};
    if (file.name && file.bytes) {
        write_bytes(&local->files, &file, sizeof file);
    }
    if (!file.name || !file.bytes || local->files.failed) {
        free((void *)file.name);
        free((void *)file.bytes);
        client_fail(client, "out_of_memory", "there is not enough memory for the file");
    }
    return !client->failed;
}

int32_t muster_local(const MusterClient *client, MusterLocal *state)
{
    const Local *local = local_of(client);
    if (local) {
        const char *warnings = (const char *)local->server.warnings.data;
        MusterLocal ours = {0, local->paused, local->speed, warnings ? warnings : ""};
        copy_out(state, &ours, sizeof ours);
    }
    return local != NULL;
}

void muster_local_pause(MusterClient *client, int32_t paused)
{
    Local *local = local_of(client);
    if (local) {
        local->clock = local->paused ? NAN : local->clock;
        local->paused = paused != 0;
    }
}

void muster_local_set_speed(MusterClient *client, double speed)
{
    Local *local = local_of(client);
    if (local && !isnan(speed)) {
        local->speed = fmin(fmax(speed, 1 / MAX_SPEED), MAX_SPEED);
    }
}

int32_t muster_local_step(MusterClient *client, uint32_t ticks)
{
    Local *local = local_of(client);
    if (!local || !prepare(local, client)) {
        return 0;
    }
    local->paused |= ticks > 0;
    while (ticks > 0 && is_running(local, client)) {
        run_tick(local, client);
        /* Now and then, so that events do not pile up in the match. */
        if (--ticks % client->setup.tick_rate == 0) {
            take_snapshot(local, client);
            show_present(local, client);
        }
    }
    return is_running(local, client);
}

int32_t muster_local_save(MusterClient *client, MusterSave *save)
{
    Local *local = local_of(client);
    MusterSave ours = {0};
    if (!local || !prepare(local, client) || !local_match_save(&local->server, &ours.hash)) {
        return 0;
    }
    ours.data = (const char *)local->server.save.data;
    ours.data_size = (uint32_t)local->server.save.size;
    return copy_out(save, &ours, sizeof ours);
}
