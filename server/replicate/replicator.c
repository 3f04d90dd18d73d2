#include "viewer.h"

#include "common/integer.h"
#include "sim/fog.h"

#include <stdlib.h>

enum {
    VIEW_MARGIN = 6,           /* cells, so that units are smooth before they come on screen */
    TILES_PER_SNAPSHOT = 1024, /* shared by all who are joining, so that a crowd stalls nobody */
    LEAST_TILES = 8
};

Replicator *replicator_create(const SimWorld *world, const ReplicatorOptions *options)
{
    Replicator *replicator = memory_alloc(1, sizeof *replicator);
    replicator->options = *options;
    replicator->tick_rate = sim_defs(world)->tick_rate;
    replicator->interval =
        u32_max((replicator->tick_rate + options->snapshot_rate / 2) / options->snapshot_rate, 1);
    replicator_redefine(replicator, world);
    return replicator;
}

void replicator_destroy(Replicator *replicator)
{
    for (Viewer *viewer = replicator->viewers, *next; viewer; viewer = next) {
        next = viewer->next;
        viewer_destroy(viewer);
    }
    encoder_free(&replicator->encoder);
    frame_pool_free(&replicator->pool);
    writer_free(&replicator->definitions[0]);
    writer_free(&replicator->definitions[1]);
    writer_free(&replicator->messages);
    free(replicator->training_hashes.items);
    free(replicator->near.items);
    free(replicator->far.items);
    free(replicator->spare_keys.items);
    free(replicator->sightings.items);
    free(replicator);
}

void replicator_redefine(Replicator *replicator, const SimWorld *world)
{
    for (int fogged = 0; fogged <= (int)sim_defs(world)->fog; fogged++) {
        replicator->definitions[fogged].size = 0;
        definitions_write(&replicator->definitions[fogged], sim_defs(world), fogged);
    }
    for (Viewer *viewer = replicator->viewers; viewer; viewer = viewer->next) {
        viewer->outbox.definitions_sent = 0;
    }
}

ReplicatorCounters replicator_counters(const Replicator *replicator)
{
    return replicator->counters;
}

void replicator_observe(Replicator *replicator, const SimWorld *world)
{
    for (Side *side = replicator->sides; side <= replicator->sides + SIM_MAX_TEAMS; side++) {
        if (side->viewers > 0) {
            news_gather(&side->news, world, side->picture.team);
        }
    }
}

bool replicator_beat(Replicator *replicator)
{
    return ++replicator->beat % replicator->interval == 0;
}

static uint32_t tiles_for_each(const Replicator *replicator)
{
    uint32_t joining = 0;
    for (Viewer *viewer = replicator->viewers; viewer; viewer = viewer->next) {
        joining += !viewer->greeted || viewer->outbox.stale_count > 0;
    }
    uint32_t share = u32_max(TILES_PER_SNAPSHOT / u32_max(joining, 1), LEAST_TILES);
    return replicator->options.perfect ? UINT32_MAX : share;
}

static void send_to(Viewer *viewer, const SimWorld *world, uint32_t most_tiles)
{
    Replicator *replicator = viewer->replicator;
    SimTeamId side = viewer->side->picture.team;
    const CellMap *map = side == SIM_NO_TEAM ? sim_cells(world) : sim_team_cells(world, side);
    flights_expire(viewer);
    budget_refill(&viewer->budget, replicator->beat, replicator->interval);
    if (replicator->options.perfect) {
        viewer->budget.allowance = INT64_MAX / 4;
    }
    if (!viewer->greeted) {
        outbox_greet(viewer, world);
        training_post_all(viewer, world);
    }
    outbox_post_news(viewer, map);
    snapshot_choose_sightings(viewer);
    outbox_send(viewer, map, most_tiles);
    snapshot_send(viewer, sim_tick(world));
}

void replicator_send(Replicator *replicator, const SimWorld *world, const Executor *executor)
{
    replicator->number++;
    for (Side *side = replicator->sides; side <= replicator->sides + SIM_MAX_TEAMS; side++) {
        if (side->viewers > 0) {
            picture_capture(&side->picture, world, replicator->number, executor);
        }
    }
    training_post_changes(replicator, world);
    uint32_t most_tiles = tiles_for_each(replicator);
    for (Viewer *viewer = replicator->viewers; viewer; viewer = viewer->next) {
        send_to(viewer, world, most_tiles);
    }
    encoder_clear(&replicator->encoder, &replicator->pool);
    for (Side *side = replicator->sides; side <= replicator->sides + SIM_MAX_TEAMS; side++) {
        news_clear(&side->news);
    }
}

static Side *join_side(Replicator *replicator, SimTeamId team)
{
    Side *side = &replicator->sides[team == SIM_NO_TEAM ? SIM_MAX_TEAMS : team];
    if (side->viewers++ == 0) {
        side->picture = (Picture){.team = team,
                                  .pool = &replicator->pool,
                                  .per_second = replicator->tick_rate / replicator->interval};
    }
    return side;
}

static void leave_side(Side *side)
{
    if (--side->viewers == 0) {
        picture_free(&side->picture);
        news_free(&side->news);
        *side = (Side){0};
    }
}

Viewer *viewer_create(Replicator *replicator, const SimWorld *world, ViewerSeat seat)
{
    Viewer *viewer = memory_alloc(1, sizeof *viewer);
    viewer->replicator = replicator;
    viewer->side = join_side(replicator, sim_defs(world)->fog ? seat.team : SIM_NO_TEAM);
    viewer->seat = seat;
    viewer->whole_view = true;
    viewer->short_of_budget = true;
    viewer->budget =
        budget_start(replicator->options.budget, replicator->tick_rate, replicator->beat);
    viewer->flights.oldest = viewer->flights.next = 1;
    viewer->flights.heard = replicator->beat;
    viewer->next = replicator->viewers;
    replicator->viewers = viewer;
    return viewer;
}

void viewer_destroy(Viewer *viewer)
{
    Replicator *replicator = viewer->replicator;
    Viewer **link = &replicator->viewers;
    while (*link != viewer) {
        link = &(*link)->next;
    }
    *link = viewer->next;

    flights_release(viewer);
    for (uint32_t i = 0; i < viewer->copies.count; i++) {
        edition_release(&replicator->pool, viewer->copies.items[i].acknowledged);
    }
    leave_side(viewer->side);
    writer_free(&viewer->attachments);
    writer_free(&viewer->outbox.queue);
    free(viewer->outbox.stale_tiles);
    free(viewer->copies.items);
    free(viewer);
}

void viewer_acknowledge(Viewer *viewer, const Ack *ack)
{
    outbox_acknowledge(&viewer->outbox, ack->reliable);
    flights_acknowledge(viewer, ack->newest, ack->missing);
}

static uint16_t edge(int64_t cells)
{
    return (uint16_t)(cells < 0 ? 0 : cells > MAP_MAX_SIDE ? POSITION_MAX : cells * POSITION_STEPS);
}

void viewer_set_view(Viewer *viewer, ViewArea view)
{
    int64_t x = view.x, y = view.y;
    viewer->whole_view = view.width == 0;
    viewer->view = (Box){edge(x - VIEW_MARGIN), edge(y - VIEW_MARGIN),
                         edge(x + view.width + VIEW_MARGIN), edge(y + view.height + VIEW_MARGIN)};
}

void viewer_attach(Viewer *viewer, const ByteWriter *messages)
{
    write_bytes(&viewer->attachments, messages->data, messages->size);
}

uint32_t viewer_budget(const Viewer *viewer)
{
    return viewer->budget.rate;
}
