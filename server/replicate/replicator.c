#include "viewer.h"

#include "common/integer.h"
#include "replicate/fog.h"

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
    sim_watch_destroy(replicator->watch);
    arena_free(&replicator->arena);
    frame_pool_free(&replicator->pool);
    writer_free(&replicator->definitions[0]);
    writer_free(&replicator->definitions[1]);
    writer_free(&replicator->messages);
    free(replicator->training_hashes.items);
    free(replicator->said.items);
    free(replicator->near.items);
    free(replicator->far.items);
    free(replicator->spare_keys.items);
    free(replicator->view_events.items);
    free(replicator);
}

static Perspective *join_perspective(Replicator *replicator, SimTeamId team)
{
    Perspective *perspective =
        &replicator->perspectives[team == SIM_NO_TEAM ? SIM_MAX_TEAMS : team];
    if (perspective->viewers++ == 0) {
        perspective->snapshot =
            (TeamSnapshot){.team = team,
                           .pool = &replicator->pool,
                           .per_second = replicator->tick_rate / replicator->interval};
    }
    return perspective;
}

static void leave_perspective(Perspective *perspective)
{
    if (--perspective->viewers == 0) {
        team_snapshot_free(&perspective->snapshot);
        event_log_free(&perspective->log);
        free(perspective->sent_values.items);
        free(perspective->remembered.items);
        free(perspective->spare_buildings.items);
        writer_free(&perspective->value_changes);
        *perspective = (Perspective){0};
    }
}

static SimTeamId perspective_team(const SimDefs *defs, ViewerSeat seat)
{
    return defs->fog || can_hide(defs) ? seat.team : SIM_NO_TEAM;
}

/* After a reload that brings the first hidden unit, or takes the last away. */
static void change_perspective(Viewer *viewer, const SimWorld *world, SimTeamId team)
{
    if (viewer->has_setup) {
        reliable_post_events(viewer, sim_cells(world));
    }
    leave_perspective(viewer->perspective);
    viewer->perspective = join_perspective(viewer->replicator, team);
    /* Every block that the client holds is to be replaced, if only by an empty one. */
    while (viewer->perspective->snapshot.groups.count < viewer->copies.count) {
        grouping_add_empty(&viewer->perspective->snapshot);
    }
}

void replicator_redefine(Replicator *replicator, const SimWorld *world)
{
    replicator->ground = sim_defs(world)->classes[CLASS_GROUND];
    replicator->has_terrain |= sim_defs(world)->terrain_count > 1;
    sim_watch_destroy(replicator->watch);
    replicator->watch = sim_watch_create();
    arena_free(&replicator->arena);
    replicator->types = details_plan(sim_defs(world), &replicator->arena);
    for (int fogged = 0; fogged <= (int)sim_defs(world)->fog; fogged++) {
        replicator->definitions[fogged].size = 0;
        definitions_write(&replicator->definitions[fogged], sim_defs(world), replicator->types,
                          fogged);
    }
    for (Viewer *viewer = replicator->viewers; viewer; viewer = viewer->next) {
        SimTeamId team = perspective_team(sim_defs(world), viewer->seat);
        if (team != viewer->perspective->snapshot.team) {
            change_perspective(viewer, world, team);
        }
        viewer->reliable.definitions_sent = 0;
        viewer->has_values = false;
        if (replicator->has_terrain && viewer->has_setup) {
            reliable_resend_map(viewer, sim_cells(world));
        }
    }
}

ReplicatorCounters replicator_counters(const Replicator *replicator)
{
    return replicator->counters;
}

void replicator_observe(Replicator *replicator, const SimWorld *world)
{
    for (Perspective *perspective = replicator->perspectives;
         perspective <= replicator->perspectives + SIM_MAX_TEAMS; perspective++) {
        if (perspective->viewers > 0) {
            event_log_gather(&perspective->log, world, &perspective->snapshot);
        }
    }
    size_t count;
    for (const SimEvent *event = sim_events(world, &count); count-- > 0; event++) {
        if (event_info(event->kind)->audience == TO_ADDRESSEE) {
            say_post(replicator, world, event);
        }
    }
}

bool replicator_advance(Replicator *replicator)
{
    return ++replicator->clock % replicator->interval == 0;
}

static uint32_t tiles_for_each(const Replicator *replicator)
{
    uint32_t joining = 0;
    for (Viewer *viewer = replicator->viewers; viewer; viewer = viewer->next) {
        joining += !viewer->has_setup || viewer->reliable.stale_count > 0;
    }
    uint32_t share = u32_max(TILES_PER_SNAPSHOT / u32_max(joining, 1), LEAST_TILES);
    return replicator->options.perfect ? UINT32_MAX : share;
}

static void send_to(Viewer *viewer, const SimWorld *world, uint32_t most_tiles)
{
    Replicator *replicator = viewer->replicator;
    SimTeamId team = viewer->perspective->snapshot.team;
    sent_expire(viewer);
    budget_refill(&viewer->budget, replicator->clock, replicator->interval);
    if (replicator->options.perfect) {
        viewer->budget.allowance = INT64_MAX / 4;
    }
    if (!viewer->has_setup) {
        reliable_send_setup(viewer, world);
        training_post_all(viewer, world);
        remembered_post_all(viewer);
    } else {
        viewer_post(viewer, &viewer->perspective->value_changes);
    }
    if (!viewer->has_values) {
        values_write(&viewer->reliable.queue, world, team, NULL);
        progress_post(viewer);
        viewer->has_values = true;
    }
    reliable_post_events(viewer, sim_cells(world));
    datagrams_choose_events(viewer);
    reliable_send(viewer, world, most_tiles);
    datagrams_send(viewer, sim_tick(world));
}

void replicator_send(Replicator *replicator, const SimWorld *world, const Executor *executor)
{
    replicator->number++;
    if (replicator->viewers) {
        sim_watch_update(replicator->watch, world, executor);
    }
    for (Perspective *perspective = replicator->perspectives;
         perspective <= replicator->perspectives + SIM_MAX_TEAMS; perspective++) {
        if (perspective->viewers > 0) {
            team_snapshot_capture(&perspective->snapshot, world, replicator->watch,
                                  replicator->types, replicator->number, executor);
            perspective->value_changes.size = 0;
            progress_update(perspective, world);
            values_write(&perspective->value_changes, world, perspective->snapshot.team,
                         &perspective->sent_values);
            remembered_update(perspective, world);
        }
    }
    training_post_changes(replicator, world);
    uint32_t most_tiles = tiles_for_each(replicator);
    for (Viewer *viewer = replicator->viewers; viewer; viewer = viewer->next) {
        send_to(viewer, world, most_tiles);
    }
    encoder_clear(&replicator->encoder, &replicator->pool);
    for (Perspective *perspective = replicator->perspectives;
         perspective <= replicator->perspectives + SIM_MAX_TEAMS; perspective++) {
        event_log_clear(&perspective->log);
    }
}

Viewer *viewer_create(Replicator *replicator, const SimWorld *world, ViewerSeat seat)
{
    Viewer *viewer = memory_alloc(1, sizeof *viewer);
    viewer->replicator = replicator;
    viewer->perspective = join_perspective(replicator, perspective_team(sim_defs(world), seat));
    viewer->fogged = sim_defs(world)->fog && seat.team != SIM_NO_TEAM;
    viewer->seat = seat;
    viewer->whole_view = true;
    viewer->short_of_budget = true;
    viewer->budget =
        budget_start(replicator->options.budget, replicator->tick_rate, replicator->clock);
    viewer->sent.oldest = viewer->sent.next = 1;
    viewer->sent.heard = replicator->clock;
    viewer->next = replicator->viewers;
    replicator->viewers = viewer;
    say_post_latest(viewer);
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

    sent_release(viewer);
    for (uint32_t i = 0; i < viewer->copies.count; i++) {
        baseline_release(&replicator->pool, viewer->copies.items[i].acknowledged);
    }
    leave_perspective(viewer->perspective);
    writer_free(&viewer->attachments);
    writer_free(&viewer->reliable.queue);
    free(viewer->reliable.stale_tiles);
    free(viewer->copies.items);
    free(viewer->sent.blocks);
    free(viewer);
}

void viewer_acknowledge(Viewer *viewer, const Ack *ack)
{
    reliable_acknowledge(&viewer->reliable, ack->reliable);
    sent_acknowledge(viewer, ack->newest, ack->missing);
}

static uint16_t edge(int64_t cells)
{
    return (uint16_t)(cells < 0 ? 0 : cells > MAP_MAX_SIDE ? POSITION_MAX : cells * POSITION_STEPS);
}

void viewer_set_view(Viewer *viewer, ViewArea view)
{
    int64_t x = view.x, y = view.y;
    viewer->whole_view = view.width == 0;
    viewer->view =
        (BoundingBox){edge(x - VIEW_MARGIN), edge(y - VIEW_MARGIN),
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
