/* muster-play: a window on a match or a replay. */
#include "frame.h"
#include "frame_stats.h"
#include "settings.h"

#include "common/flags.h"

#include <stdio.h>
#include <stdlib.h>

#define ANSWER_SECONDS 0.7

static void print_status(const PlaySettings *settings, const MusterStatus *status)
{
    Error err;
    error_set(&err, "%s", status->reason_text);
    if (!strstr(err.text, settings->source)) {
        error_add_context(&err, "%s", settings->source);
    }
    print_error(err.text);
}

/* NULL only when out of memory. */
static MusterClient *open_client(const PlaySettings *settings)
{
    MusterClient *client = settings->is_replay ? muster_replay_open(settings->source)
                                               : muster_connect(&settings->options);
    MusterLocal local = {.size = sizeof local};
    if (client && muster_local_step(client, 0) && muster_local(client, &local)) {
        fputs(local.warnings, stderr);
        muster_local_pause(client, false);
    }
    return client;
}

/* False, having said why, if the address or the file will not do. */
static bool check_client(const MusterClient *client, const PlaySettings *settings)
{
    MusterStatus status = {sizeof status, MUSTER_CLOSED, .reason_text = "out of memory"};
    if (client) {
        muster_status(client, &status);
    }
    if (status.state == MUSTER_CLOSED) {
        print_status(settings, &status);
    }
    return status.state != MUSTER_CLOSED;
}

/* With no address given, the menu stands in for a server that is not there. */
static void offer_demos(Play *play, PlaySettings *settings, double began)
{
    const MusterStatus *status = &play->game.status;
    bool is_silent = status->state == MUSTER_CONNECTING
                         ? play->game.now > began + ANSWER_SECONDS
                         : !strcmp(status->reason_name, "unreachable");
    if (settings->offers_demos && is_silent) {
        settings->offers_demos = false;
        play_show_menu(play, true);
        play->menu.note = "No server answers at 127.0.0.1:7777";
    } else if (play->game.has_match) {
        settings->offers_demos = false;
        play->menu.is_open &= !play->menu.note;
    }
}

/* Until the player quits or asks for another match. Returns the state, which may be a new one. */
static Play *run(Play *play, PlaySettings *settings)
{
    FrameStats stats = {0};
    double began = muster_now();
    uint32_t state = MUSTER_CONNECTING;
    while (!play->wants_quit && !play->wants_retry && !play->wanted_demo) {
        uint32_t tick = play->game.match.tick;
        play_frame(play);
        offer_demos(play, settings, began);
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
        if (play->game.match.tick < tick && !play->game.is_replay && !play->wants_quit) {
            play = play_renew(play);
        }
    }
    return play;
}

/* A match that ends, or a server that is stopped, is no failure. */
static bool has_failed(const Game *game)
{
    const char *reason = game->status.reason_name;
    return game->status.state == MUSTER_CLOSED &&
           (!game->has_match ||
            (strcmp(reason, "match_over") != 0 && strcmp(reason, "shutdown") != 0));
}

static int play_until_quit(Canvas *canvas, MusterClient *client, PlaySettings *settings)
{
    while (client) {
        Play *play = run(play_create(canvas, client, settings->source), settings);
        if (play->wanted_demo) {
            settings->options.team = NULL;
            settings_play_locally(settings, play->wanted_demo);
        }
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
    if (!check_client(client, &settings)) {
        muster_close(client);
        return EXIT_BAD_INPUT;
    }
    Error err;
    int status;
    Canvas *canvas = memory_alloc(1, sizeof *canvas);
    if (canvas_open(canvas, settings.window, &err)) {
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
