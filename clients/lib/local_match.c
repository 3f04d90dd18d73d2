#include "local_match.h"

#include "platform/locale.h"
#include "sim/effects.h"
#include "sim/standing.h"
#include "sim/state.h"
#include "store/save.h"

#include <fenv.h>

enum {
    MAX_WARNINGS_BYTES = 64 << 10
};

/* The argument of each piece of work. */
typedef struct Job {
    LocalMatch *local;
    const LocalRequest *request;
    Channel channel;
    ByteReader packet;
    uint64_t hash;
    bool saved;
} Job;

/* MinGW's fesetenv leaves out the SSE unit, which does all the arithmetic. Returns the old mode. */
static unsigned swap_sse_mode(unsigned mode)
{
#ifdef __SSE__
    unsigned old = __builtin_ia32_stmxcsr();
    __builtin_ia32_ldmxcsr(mode);
    return old;
#else
    return mode;
#endif
}

/* An engine may flush tiny floats to zero or use a decimal comma, which would change results. */
static bool run_isolated(void (*work)(void *job), Job *job)
{
    const unsigned default_mode = 0x1f80; /* round to nearest, and mask every exception */
    fenv_t theirs;
    fegetenv(&theirs);
    unsigned their_mode = swap_sse_mode(default_mode);
    fesetenv(FE_DFL_ENV);
    void *their_locale = platform_use_c_locale();
    bool had_memory = memory_scope_run(&job->local->memory, work, job);
    platform_restore_locale(their_locale);
    fesetenv(&theirs);
    swap_sse_mode(their_mode);
    return had_memory;
}

static void forget_match(LocalMatch *local)
{
    memory_scope_free(&local->memory);
    *local = (LocalMatch){.failure = local->failure, .err = local->err};
}

static bool run(void (*work)(void *job), Job *job)
{
    LocalMatch *local = job->local;
    if (!local->failure && !run_isolated(work, job)) {
        local->failure = "out_of_memory";
        error_set(&local->err, "there is not enough memory for the match");
        forget_match(local);
    }
    return !local->failure;
}

/* Loading */

static bool read_save_or_scenario(const LocalRequest *request, Save *game, Error *err)
{
    const ScenarioFile *file =
        scenario_find_file(request->files, request->file_count, request->name);
    if (file && save_is_in(reader_over(file->bytes, file->size))) {
        bool sound = save_decode(reader_over(file->bytes, file->size), game, err);
        if (!sound) {
            error_add_context(err, "%s", request->name);
        }
        return sound;
    }
    if (request->file_count == 0 && save_is_at(request->name)) {
        return save_read(request->name, game, err);
    }
    ScenarioOptions options = {.files = request->files, .file_count = request->file_count};
    game->scenario = scenario_load(request->name, &options, err);
    if (!game->scenario) {
        return false;
    }
    game->world = sim_world_create(scenario_defs(game->scenario), 0, err);
    if (!game->world) {
        error_add_context(err, "%s", request->name);
    }
    return game->world != NULL;
}

/* Keeps the list a text, by writing over its NUL. */
static void add_warning(LocalMatch *local, const char *text)
{
    ByteWriter *list = &local->warnings;
    if (list->size < MAX_WARNINGS_BYTES) {
        list->size -= list->size > 0;
        write_format(list, "%s%s", list->size ? "\n" : "", text);
        write_u8(list, 0);
    }
}

static void add_scenario_warnings(LocalMatch *local)
{
    size_t count;
    const char *const *warnings = scenario_warnings(local->scenario, &count);
    for (size_t i = 0; i < count; i++) {
        add_warning(local, warnings[i]);
    }
}

/* What a server would log. */
static void add_rule_warnings(LocalMatch *local, const SimWorld *world)
{
    size_t count;
    for (const SimEvent *event = sim_events(world, &count); count-- > 0; event++) {
        /* What Lua prints leaves room for the warnings. */
        if (event->kind == SIM_EVENT_WARNING ||
            (event->kind == SIM_EVENT_PRINT && local->warnings.size < MAX_WARNINGS_BYTES / 2)) {
            Error warning;
            error_set(&warning, "%s: at tick %u: %s", scenario_name(local->scenario), event->tick,
                      sim_event_text(world, event));
            add_warning(local, warning.text);
        }
    }
}

static void after_tick(void *context, const SimWorld *world, const SimCommand *commands,
                       size_t command_count)
{
    (void)commands, (void)command_count;
    add_rule_warnings(context, world);
}

/* So that a save puts its player back on the same side. NULL if nobody sat. */
static const char *team_that_was_played(const SimWorld *world)
{
    const SimDefs *defs = sim_defs(world);
    for (uint32_t team = 0; team < defs->team_count; team++) {
        if (defs->teams[team].seats > 0 && sim_seat_is_taken(world, (SimTeamId)team, 1)) {
            return defs->teams[team].name;
        }
    }
    return NULL;
}

static void join(LocalMatch *local, JoinRequest request)
{
    if (!request.team || !*request.team) {
        request.team = team_that_was_played(match_world(local->match));
    }
    request.invited = true;
    Reason refusal = (unsigned)request.role < ROLE_COUNT
                         ? match_join(local->match, &request, &local->member)
                         : REASON_ROLE_FORBIDDEN;
    if (refusal != REASON_NONE) {
        local->failure = reason_name(refusal);
        error_set(&local->err, "%s", reason_text(refusal));
    }
}

static void load(void *argument)
{
    const Job *job = argument;
    LocalMatch *local = job->local;
    Save game = {0};
    if (read_save_or_scenario(job->request, &game, &local->err)) {
        local->scenario = game.scenario;
        MatchOptions options = {
            .local = true, .debug = true, .ticked = after_tick, .context = local};
        local->match = match_create(game.world, &options);
        game = (Save){.extra = game.extra};
        add_scenario_warnings(local);
        add_rule_warnings(local, match_world(local->match));
        join(local, job->request->join);
    } else {
        local->failure = "bad_scenario";
    }
    save_free(&game);
}

bool local_match_load(LocalMatch *local, const LocalRequest *request)
{
    return run(load, &(Job){local, .request = request});
}

static void destroy(void *argument)
{
    LocalMatch *local = ((Job *)argument)->local;
    match_destroy(local->match);
    scenario_free(local->scenario);
}

void local_match_close(LocalMatch *local)
{
    run_isolated(destroy, &(Job){.local = local});
    forget_match(local);
}

/* Running */

static void receive(void *argument)
{
    const Job *job = argument;
    match_receive(job->local->match, job->local->member, job->channel, job->packet.data,
                  job->packet.left);
}

bool local_match_receive(LocalMatch *local, Channel channel, const void *packet, size_t size)
{
    return run(receive, &(Job){local, .channel = channel, .packet = reader_over(packet, size)});
}

static void advance(void *job)
{
    match_advance(((Job *)job)->local->match, NULL);
}

bool local_match_advance(LocalMatch *local)
{
    return run(advance, &(Job){.local = local});
}

static void snapshot(void *argument)
{
    LocalMatch *local = ((Job *)argument)->local;
    match_snapshot(local->match, NULL);
    MatchOutput output = match_output(local->match);
    if (output.dismissal_count > 0) {
        local->failure = reason_name(output.dismissals[0].reason);
        error_set(&local->err, "%s", reason_text(output.dismissals[0].reason));
    }
}

bool local_match_snapshot(LocalMatch *local)
{
    return run(snapshot, &(Job){.local = local});
}

static void save(void *argument)
{
    Job *job = argument;
    LocalMatch *local = job->local;
    const SimWorld *world = match_world(local->match);
    ByteWriter capture = {0};
    save_capture(local->scenario, world, NULL, 0, &capture);
    writer_free(&local->save);
    job->saved = save_encode(&capture, &local->save, &local->err);
    writer_free(&capture);
    job->hash = sim_world_hash(world);
}

bool local_match_save(LocalMatch *local, uint64_t *hash)
{
    Job job = {.local = local};
    bool saved = !local->failure && run_isolated(save, &job) && job.saved;
    *hash = job.hash;
    return saved;
}
