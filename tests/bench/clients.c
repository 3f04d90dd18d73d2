/*
 * What it costs the server to keep many clients up to date. Each has the real decoder, its own part
 * of the battle, its own round trip and 2% loss; packets are handed over with no socket.
 */
#include "bench.h"
#include "loaded_scene.h"

#include "client.h"
#include "common/hash.h"
#include "common/integer.h"
#include "common/memory.h"
#include "match/match.h"

#include <stdlib.h>

enum {
    UNITS = 20000,
    CLIENTS = 64,
    SECONDS = 30,
    TICK_RATE = 30,
    TICKS_PER_SNAPSHOT = 2,
    SNAPSHOTS = SECONDS * TICK_RATE / TICKS_PER_SNAPSHOT,
    LONGEST_TRIP = 6, /* ticks */
    VIEW_WIDTH = 64,
    VIEW_HEIGHT = 36,
    LOSS_PERCENT = 2,
    ENET_HEADERS = 10
};

typedef struct Watcher {
    MusterClient *client;
    MemberId member;
    Vec2 centre;
    uint32_t trip;
    Ack acks[LONGEST_TRIP]; /* on their way, by tick */
    uint64_t bytes;
} Watcher;

typedef struct Audience {
    Bench *bench;
    Match *match;
    Watcher watchers[CLIENTS];
    uint64_t dice;
    double world_done;          /* when the latest tick of the world ended */
    double spent_ms[SNAPSHOTS]; /* on all but the world */
    uint64_t in_view, fresh;
} Audience;

static void note_world_done(void *context, const SimWorld *world, const SimCommand *commands,
                            size_t count)
{
    Audience *audience = context;
    (void)world, (void)commands, (void)count;
    audience->world_done = bench_now_ms(audience->bench);
}

static bool is_lost(Audience *audience)
{
    audience->dice = hash_mix(audience->dice, 0);
    return audience->dice % 100 < LOSS_PERCENT;
}

/* Each camera follows a unit of its own, so it stays on the fighting. */
static void write_view(ByteWriter *packet, Watcher *watcher, const SimWorld *world, uint32_t index)
{
    SimUnitView unit;
    if (sim_unit_view(world, 1 + (2 * index + 1) * UNITS / (2 * CLIENTS), &unit)) {
        watcher->centre = unit.position;
    }
    view_write(packet, &(ViewArea){(uint32_t)fmaxf(watcher->centre.x - VIEW_WIDTH / 2.0f, 0),
                                   (uint32_t)fmaxf(watcher->centre.y - VIEW_HEIGHT / 2.0f, 0),
                                   VIEW_WIDTH, VIEW_HEIGHT});
}

static void speak(Audience *audience, uint32_t index, uint32_t tick)
{
    Watcher *watcher = &audience->watchers[index];
    uint8_t buffer[PACKET_MAX];
    ByteWriter packet = writer_over(buffer, sizeof buffer);
    if (tick % TICK_RATE == 0) {
        write_view(&packet, watcher, match_world(audience->match), index);
    }
    if (!is_lost(audience)) {
        ack_write(&packet, &watcher->acks[tick % watcher->trip]);
    }
    match_receive(audience->match, watcher->member, CHANNEL_UNRELIABLE, packet.data, packet.size);
}

static void deliver(Audience *audience, const MatchPacket *packet)
{
    Watcher *watcher = &audience->watchers[packet->to - 1];
    watcher->bytes += packet->size + ENET_HEADERS;
    if (packet->channel == CHANNEL_RELIABLE) {
        ByteReader messages = reader_over(packet->data, packet->size);
        for (Message message; message_next(&messages, &message);) {
            watcher->client->session.ack.reliable++;
        }
    } else if (is_lost(audience)) {
        return;
    }
    client_feed(watcher->client, packet->data, packet->size);
}

static void look(Audience *audience, const Watcher *watcher, uint32_t tick)
{
    const SimWorld *world = match_world(audience->match);
    for (SimSlot slot = 1; slot < sim_slot_end(world); slot++) {
        SimUnitView real;
        MusterUnit unit;
        if (sim_unit_view(world, slot, &real) &&
            fabsf(real.position.x - watcher->centre.x) < VIEW_WIDTH / 2.0f &&
            fabsf(real.position.y - watcher->centre.y) < VIEW_HEIGHT / 2.0f) {
            client_show_tick(watcher->client, tick);
            audience->in_view++;
            audience->fresh += muster_unit(watcher->client, real.id, &unit, sizeof unit) &&
                               unit.hp == real.hp && fabsf(unit.x - real.position.x) <= 1.0f / 16 &&
                               fabsf(unit.y - real.position.y) <= 1.0f / 16;
        }
    }
}

static void run_tick(Audience *audience, uint32_t tick)
{
    double *spent = &audience->spent_ms[tick / TICKS_PER_SNAPSHOT];
    double started = bench_now_ms(audience->bench);
    for (uint32_t i = 0; i < CLIENTS; i++) {
        speak(audience, i, tick);
    }
    *spent += bench_now_ms(audience->bench) - started;
    match_tick(audience->match, NULL);
    *spent += bench_now_ms(audience->bench) - audience->world_done;

    MatchOutput output = match_output(audience->match);
    for (uint32_t i = 0; i < output.packet_count; i++) {
        deliver(audience, &output.packets[i]);
    }
    for (Watcher *watcher = audience->watchers; watcher < audience->watchers + CLIENTS; watcher++) {
        watcher->acks[tick % watcher->trip] = watcher->client->session.ack;
        client_skip_events(watcher->client);
    }
    if (output.packet_count > 0 && tick > TICK_RATE) {
        look(audience, &audience->watchers[tick / TICKS_PER_SNAPSHOT % CLIENTS], tick + 1);
    }
}

static bool gather(Audience *audience, const LoadedScene *loaded, Error *err)
{
    SimWorld *world = sim_world_create(scenario_defs(loaded->scenario), 0, err);
    if (!world) {
        return false;
    }
    audience->match =
        match_create(world, &(MatchOptions){.ticked = note_world_done, .context = audience});
    for (uint32_t i = 0; i < CLIENTS; i++) {
        Watcher *watcher = &audience->watchers[i];
        JoinRequest request = {.role = i < 2 ? ROLE_PLAYER : ROLE_SPECTATOR};
        *watcher = (Watcher){.client = client_from_source(&(PacketSource){0}, 0),
                             .trip = 1 + i % LONGEST_TRIP};
        if (!watcher->client || match_join(audience->match, &request, &watcher->member)) {
            return FAIL(err, "client %u could not join", i + 1);
        }
        watcher->client->tracks.depth = 1;
    }
    return true;
}

static void disperse(Audience *audience)
{
    for (uint32_t i = 0; i < CLIENTS; i++) {
        muster_close(audience->watchers[i].client);
    }
    match_destroy(audience->match);
}

static void report_clients(const Audience *audience)
{
    double rates[CLIENTS];
    for (uint32_t i = 0; i < CLIENTS; i++) {
        rates[i] = (double)audience->watchers[i].bytes / SECONDS / 1000;
    }
    report_figure("to each client", "%.1f kB/s, and at most %.1f",
                  bench_quantile(rates, CLIENTS, 0.5), bench_quantile(rates, CLIENTS, 1));
    report_figure("units in a view", "%.0f, of which %.1f%% are up to date",
                  (double)audience->in_view / (SNAPSHOTS - TICK_RATE / 2.0),
                  100.0 * (double)audience->fresh / (double)audience->in_view);
}

static bool serve_scene(Bench *bench, const char *name, Error *err)
{
    LoadedScene loaded;
    if (!loaded_scene_open(&loaded, name, UNITS, err)) {
        return false;
    }
    double ours[BENCH_MAX_ROUNDS], worst[BENCH_MAX_ROUNDS], ratios[BENCH_MAX_ROUNDS];
    Audience *audience = memory_alloc(1, sizeof *audience);
    bool done = true;
    for (uint32_t round = 0; done && round < bench->rounds; round++) {
        report_progress("%d clients, round %u", CLIENTS, round + 1);
        *audience = (Audience){.bench = bench};
        done = gather(audience, &loaded, err);
        for (uint32_t tick = 0; done && tick < SECONDS * TICK_RATE; tick++) {
            run_tick(audience, tick);
        }
        disperse(audience);
        double peer = 1;
        done = done && bench_peer_swap_ms(bench, &peer, err);
        ours[round] = bench_quantile(audience->spent_ms, SNAPSHOTS, 0.5);
        worst[round] = bench_quantile(audience->spent_ms, SNAPSHOTS, 0.99);
        ratios[round] = ours[round] / peer;
    }
    if (done) {
        double median = bench_quantile(ours, bench->rounds, 0.5);
        report_figure("one snapshot for all, on one thread", "%.2f ms, p99 %.2f ms", median,
                      bench_quantile(worst, bench->rounds, 0.5));
        report_figure("for each client", "%.0f microseconds", 1000 * median / CLIENTS);
        report_at_most(bench, "share of the peer's swap tick",
                       bench_quantile(ratios, bench->rounds, 0.5), 1, "");
        report_clients(audience);
    }
    free(audience);
    loaded_scene_close(&loaded);
    return done;
}

bool bench_clients(Bench *bench, Error *err)
{
    return serve_scene(bench, "battle", err);
}

bool bench_watched(Bench *bench, Error *err)
{
    return serve_scene(bench, "idle", err);
}
