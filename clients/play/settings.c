#include "settings.h"

#include "common/flags.h"
#include "common/integer.h"
#include "common/text.h"
#include "platform/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void print_error(const char *text)
{
    ByteWriter line = {0};
    write_plain_text(&line, text);
    write_u8(&line, '\0');
    fprintf(stderr, "muster-play: %s\n", line.failed ? "out of memory" : (char *)line.data);
    writer_free(&line);
}

static bool read_size(PlaySettings *settings, const char *text, Error *err)
{
    char *end;
    long width = strtol(text, &end, 10), height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    settings->window.width = (int)width;
    settings->window.height = (int)height;
    return (!*end && width >= 640 && width <= 16384 && height >= 480 && height <= 16384) ||
           FAIL(err, "--window takes a size from 640x480 to 16384x16384, not \"%s\"", text);
}

/* A name that can only be a file's is one even if it is missing, so that the error fits. */
static bool names_a_file(const char *text)
{
    const char *extension = strrchr(text, '.');
    if (platform_folder_length(text) > 0 || (extension && strcmp(extension, ".replay") == 0)) {
        return true;
    }
    FILE *file = fopen(text, "rb");
    bool has_content = file && fgetc(file) != EOF;
    if (file) {
        fclose(file);
    }
    return has_content;
}

void settings_play_locally(PlaySettings *settings, const char *scenario)
{
    snprintf(settings->local_address, sizeof settings->local_address, "local:%s", scenario);
    settings->source = settings->options.address = settings->local_address;
    settings->is_replay = settings->offers_demos = false;
}

/* A replay may have any name, so a scenario or a save is known by its extension. */
static void read_source(PlaySettings *settings, const char *text)
{
    const char *extension = strrchr(text, '.');
    char game[4096];
    snprintf(game, sizeof game, "%s/game.json", text);
    settings->source = settings->options.address = text;
    if (strncmp(text, "local:", strlen("local:")) == 0) {
        return;
    }
    if (platform_file_kind(game, NULL) == FILE_KIND_REGULAR) {
        settings_play_locally(settings, game);
    } else if (extension && (!SDL_strcasecmp(extension, ".json") || !strcmp(extension, ".save"))) {
        settings_play_locally(settings, text);
    } else {
        settings->is_replay = names_a_file(text);
    }
}

bool settings_read(PlaySettings *settings, int argc, char **argv)
{
    MusterOptions *options = &settings->options;
    const char *password_file = NULL, *token_file = NULL, *size = "1280x800";
    bool spectate = false;
    double scale = 0;
    const Flag flags[] = {
        {"match", "NAME", "the match to join; by default the first", .text = &options->match},
        {"team", "NAME", "the team to join; by default the emptiest", .text = &options->team},
        {"name", "NAME", "what other players see", .text = &options->name},
        {"spectate", NULL, "watch without taking a seat", .on = &spectate},
        {"password-file", "FILE", "the server's password; or set MUSTER_PASSWORD",
         .text = &password_file},
        {"token-file", "FILE", "a token to join with; or set MUSTER_TOKEN", .text = &token_file},
        {"window", "WxH", "the window's size", .text = &size},
        {"font", "FILE", "a TrueType font instead of DejaVu Sans", .text = &settings->window.font},
        {"scale", "N", "how much larger to draw everything; by default as the display needs",
         .number = &scale, .least = 1, .most = MOST_SCALE},
        {"stats", NULL, "show and log what frames cost", .on = &settings->stats},
    };
    CommandLine line = {
        .usage = "muster-play [HOST[:PORT] | SCENARIO | local:DEMO | REPLAY] [OPTIONS]",
        .summary =
            "Plays a match, by default at 127.0.0.1:7777, or one of its own, or shows a replay. "
            "F1 lists the keys, and F10 the demos.",
        .flags = flags,
        .flag_count = COUNT_OF(flags),
        .most_operands = 1};
    FlagList operands = flags_parse_or_exit(&line, argc, argv);
    Error err;
    if (!read_size(settings, size, &err) ||
        !secret_load(password_file, "MUSTER_PASSWORD", settings->password, &err) ||
        !secret_load(token_file, "MUSTER_TOKEN", settings->token, &err)) {
        print_error(err.text);
        return false;
    }
    settings->window.scale = (float)scale;
    settings->offers_demos = operands.count == 0;
    read_source(settings, operands.count ? operands.items[0] : "127.0.0.1:7777");
    options->size = sizeof *options;
    options->flags = MUSTER_MANUAL_READY;
    options->role = spectate ? MUSTER_SPECTATOR : MUSTER_PLAYER;
    options->password = settings->password;
    options->token = settings->token;
    return true;
}
