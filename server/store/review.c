#include "store/review.h"

#include "commands.h"
#include "sim/state.h"
#include "store/save.h"

typedef struct Reviewer {
    Review *review;
    bool verifying;
    const Executor *executor;
    Save game; /* when verifying */
    CommandList list;
} Reviewer;

static bool review_save(Reviewer *reviewer, ReplayRecord record, Error *err)
{
    if (reviewer->game.world) {
        return FAIL(err, "it starts a second time");
    }
    return !reviewer->verifying || save_decode(record.body, &reviewer->game, err);
}

static bool review_tick(Reviewer *reviewer, ReplayRecord record, Error *err)
{
    Review *review = reviewer->review;
    SimWorld *world = reviewer->game.world;
    uint64_t recorded = read_u64(&record.body);
    if (!reviewer->verifying) {
        /* Only the count is the same in every revision. */
        review->commands += read_varint(&record.body, UINT32_MAX);
        return true;
    }
    if (!commands_read(&record.body, &reviewer->list)) {
        return FAIL(err, "its commands cannot be read");
    }
    if (!world || sim_tick(world) + 1 != record.tick) {
        return FAIL(err, "the tick before it is missing");
    }
    sim_world_tick(world, reviewer->list.commands.items, reviewer->list.commands.count,
                   reviewer->executor);
    review->commands += reviewer->list.commands.count;
    review->recorded_hash = recorded;
    review->simulated_hash = sim_world_hash(world);
    review->differs = review->simulated_hash != recorded;
    return true;
}

static bool review_reload(Reviewer *reviewer, ReplayRecord record, Error *err)
{
    reviewer->review->reloads++;
    if (!reviewer->verifying) {
        return true;
    }
    if (!reviewer->game.world) {
        return FAIL(err, "it reloads before it starts");
    }
    Save next = {.scenario = scenario_read_bundle(&record.body, err)};
    if (next.scenario) {
        next.world = sim_world_redefine(reviewer->game.world, scenario_defs(next.scenario), err);
    }
    save_free(&reviewer->game);
    reviewer->game = next;
    return next.world != NULL;
}

static bool review_record(Reviewer *reviewer, ReplayRecord record, Error *err)
{
    switch (record.kind) {
    case REPLAY_SAVE:
        return review_save(reviewer, record, err);
    case REPLAY_TICK:
        return review_tick(reviewer, record, err);
    case REPLAY_RELOAD:
        return review_reload(reviewer, record, err);
    case REPLAY_KEYFRAME:
        reviewer->review->keyframes++;
        return true;
    default:
        return true;
    }
}

static bool read_records(Reviewer *reviewer, ReplayReader *reader, Error *err)
{
    Review *review = reviewer->review;
    *review = (Review){.about = reader->about, .first_tick = reader->first_tick};
    if (reviewer->verifying && review->about.revision != SIM_REVISION) {
        return FAIL(err,
                    "Muster %s recorded it on revision %u of the simulation, and this is revision "
                    "%d: it plays, but cannot be verified",
                    review->about.version, review->about.revision, SIM_REVISION);
    }
    ReplayRecord record;
    while (!review->differs && replay_read(reader, &record)) {
        if (!review_record(reviewer, record, err)) {
            error_add_context(err, "tick %u", record.tick);
            return false;
        }
    }
    review->status = reader->status;
    review->last_tick = reader->tick;
    if (review->keyframes == 0 || (reviewer->verifying && !reviewer->game.world)) {
        return FAIL(err, "the replay is %s before its first frame",
                    reader->status == REPLAY_CUT ? "cut short" : "damaged");
    }
    return true;
}

static bool review_file(Reviewer reviewer, FILE *file, Error *err)
{
    ReplayReader reader;
    bool ok = replay_reader_start(&reader, file, err) && read_records(&reviewer, &reader, err);
    replay_reader_release(&reader);
    commands_release(&reviewer.list);
    save_free(&reviewer.game);
    return ok;
}

bool replay_describe(FILE *file, Review *review, Error *err)
{
    return review_file((Reviewer){.review = review}, file, err);
}

bool replay_verify(FILE *file, const Executor *executor, Review *review, Error *err)
{
    return review_file((Reviewer){.review = review, .verifying = true, .executor = executor}, file,
                       err);
}
