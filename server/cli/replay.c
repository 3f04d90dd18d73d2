/* `muster replay`: what a recording holds, and whether simulating it again gives the same. */
#include "commands.h"

#include "common/integer.h"
#include "common/text.h"
#include "pool/pool.h"
#include "store/review.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool review_path(const char *path, bool verify, const Executor *executor, Review *review,
                        Error *err)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        return FAIL(err, "%s: %s", path, strerror(errno));
    }
    bool ok =
        verify ? replay_verify(file, executor, review, err) : replay_describe(file, review, err);
    fclose(file);
    if (!ok) {
        error_add_context(err, "%s", path);
    }
    return ok;
}

static void describe(const Review *review, bool verified, ByteWriter *out)
{
    write_plain_text(out, review->about.name);
    write_format(out, ", recorded by Muster ");
    write_plain_text(out, review->about.version);
    write_format(out, " (simulation revision %u)\n", review->about.revision);
    write_format(out,
                 "ticks %u to %u (%.1f s); commands: %" PRIu64 ", reloads: %u, keyframes: %u\n",
                 review->first_tick, review->last_tick,
                 (double)(review->last_tick - review->first_tick) / review->about.tick_rate,
                 review->commands, review->reloads, review->keyframes);
    if (review->status == REPLAY_CUT) {
        write_format(out, "cut short after tick %u; it plays up to there\n", review->last_tick);
    }
    if (verified) {
        write_format(out, "verified: every hash up to tick %u is the same\n", review->last_tick);
    }
}

static int report(const char *path, const Review *review, bool verified)
{
    if (review->differs) {
        return command_failf(
            EXIT_RUN_FAILED,
            "%s: tick %u is the first that differs: recorded %016" PRIx64 ", simulated %016" PRIx64,
            path, review->last_tick, review->recorded_hash, review->simulated_hash);
    }
    if (review->status == REPLAY_DAMAGED) {
        return command_failf(EXIT_BAD_INPUT,
                             "%s: the replay is damaged after tick %u; it plays up to there", path,
                             review->last_tick);
    }
    Error err;
    ByteWriter text = {0};
    describe(review, verified, &text);
    return write_output("-", &text, &err) ? EXIT_SUCCESS : command_fail(&err, EXIT_RUN_FAILED);
}

int command_replay(int argc, char **argv)
{
    bool verify = false;
    int64_t threads = pool_default_threads();
    const Flag flags[] = {
        {"verify", NULL, "simulate it again, and name the first tick that differs", .on = &verify},
        {"threads", "N", "threads to tick on", .integer = &threads, .least = 1,
         .most = POOL_MAX_THREADS},
    };
    const CommandLine line = {
        "muster replay FILE [OPTIONS]",
        "Describes or verifies a recording. To watch one, open it with muster-play.",
        flags,
        COUNT_OF(flags),
        .least_operands = 1,
        .most_operands = 1};
    const char *path = flags_parse_or_exit(&line, argc, argv).items[0];
    Error err;
    Pool *pool = NULL;
    if (verify && threads > 1 && !(pool = pool_create((uint32_t)threads, &err))) {
        return command_fail(&err, EXIT_RUN_FAILED);
    }
    Review review;
    bool ok = review_path(path, verify, pool ? pool_executor(pool) : NULL, &review, &err);
    if (pool) {
        pool_destroy(pool);
    }
    return ok ? report(path, &review, verify) : command_fail(&err, EXIT_BAD_INPUT);
}
