/* muster-play: a window on a match or a replay. */
#include "frame.h"
#include "frame_stats.h"
#include "settings.h"

#include "common/flags.h"

#include <stdlib.h>

static void print_status(const PlaySettings *settings, const MusterStatus *status)
{
    Error err;
    error_set(&err, "%s", status->reason_text);
    if (!strstr(err.text, settings->source)) {
        error_add_context(&err, "%s", settings->source);
    }
    print_error(err.text);
}

/* NULL, having said why, if the address or the file will not do. */
static MusterClient *open_client(const PlaySettings *settings)
{
    MusterClient *client = settings->is_replay ? muster_replay_open(settings->source)
                                               : muster_connect(&settings->options);
    MusterStatus status = {sizeof status, MUSTER_CLOSED, .reason_text = "out of memory"};
    if (client) {
        muster_local_step(client, 0); /* loads a local scenario */
        muster_status(client, &status);
    }
    if (status.state == MUSTER_CLOSED) {
        print_status(settings, &status);
        muster_close(client);
        return NULL;
    }
    return client;
}

/* Until the player quits or asks to connect again. */
static void run(Play *play, const PlaySettings *settings)
{
    FrameStats stats = {0};
    for (uint32_t state = MUSTER_CONNECTING; !play->wants_quit && !play->wants_retry;) {
        play_frame(play);
        if (settings->stats) {
            frame_stats_prepared(&stats, play->canvas);
        }
        canvas_present(play->canvas);
        if (settings->stats) {
            frame_stats_presented(&stats, play->game.now, play->units_shown);
        }
        if (play->game.status.state != state && *play->game.status.reason_text) {
            print_status(settings, &play->game.status);
        }
        state = play->game.status.state;
    }
}

/* A match that ends, or a server that is stopped, is no failure. */
static bool has_failed(const Game *game)
{
    const char *reason = game->status.reason_name;
    return game->status.state == MUSTER_CLOSED &&
           (!game->has_match ||
            (strcmp(reason, "match_over") != 0 && strcmp(reason, "shutdown") != 0));
}

static int play_until_quit(Canvas *canvas, MusterClient *client, const PlaySettings *settings)
{
    while (client) {
        Play *play = play_create(canvas, client, settings->source);
        run(play, settings);
        bool quits = play->wants_quit, failed = has_failed(&play->game);
        play_destroy(play);
        if (quits) {
            return failed ? EXIT_RUN_FAILED : 0;
        }
        client = open_client(settings);
    }
    return EXIT_RUN_FAILED;
}

int main(int argc, char **argv)
{
    PlaySettings settings = {0};
    if (!settings_read(&settings, argc, argv)) {
        return EXIT_BAD_INPUT;
    }
    MusterClient *client = open_client(&settings);
    if (!client) {
        return EXIT_BAD_INPUT;
    }
    Error err;
    int status;
    Canvas *canvas = memory_alloc(1, sizeof *canvas);
    if (canvas_open(canvas, settings.width, settings.height, settings.font, &err)) {
        status = play_until_quit(canvas, client, &settings);
    } else {
        print_error(err.text);
        muster_close(client);
        status = EXIT_RUN_FAILED;
    }
    canvas_close(canvas);
    free(canvas);
    return status;
}
