#include "commands.h"

#include "common/integer.h"
#include "common/text.h"
#include "platform/files.h"
#include "token_secret.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct TokenRequest {
    const char *match, *player, *team, *role, *server;
    int64_t seconds;
} TokenRequest;

static int make_key(const char *path)
{
    if (!secrets_init()) {
        return command_failf(EXIT_RUN_FAILED, "cannot start libsodium");
    }
    char key[TOKEN_KEY_TEXT_SIZE];
    token_key_generate(key);
    if (!path) {
        puts(key);
        return EXIT_SUCCESS;
    }
    char line[TOKEN_KEY_TEXT_SIZE + 1];
    snprintf(line, sizeof line, "%s\n", key);
    if (platform_create_private_file(path, line, strlen(line))) {
        return EXIT_SUCCESS;
    }
    int cause = errno;
    return command_failf(
        cause == ENOSPC || cause == EIO ? EXIT_RUN_FAILED : EXIT_BAD_INPUT, "%s: %s", path,
        cause == EEXIST ? "it exists, and a key is never overwritten" : strerror(cause));
}

static bool take_name(const char *flag, const char *name, char out[NAME_SIZE], Error *err)
{
    return (snprintf(out, NAME_SIZE, "%s", name) < NAME_SIZE && utf8_is_valid(name)) ||
           FAIL(err, "--%s: a name has at most %d bytes of UTF-8", flag, NAME_SIZE - 1);
}

static bool make_claims(const TokenRequest *request, TokenClaims *claims, Error *err)
{
    claims->expires = (uint64_t)(time(NULL) + request->seconds);
    if (!role_from_name(request->role, &claims->role)) {
        return FAIL(err, "--role: expected player, spectator or director, not \"%s\"",
                    request->role);
    }
    return take_name("match", request->match, claims->match, err) &&
           take_name("player", request->player, claims->player, err) &&
           take_name("team", request->team, claims->team, err) &&
           take_name("server-name", request->server, claims->server, err);
}

static int issue(const Secret *key, const TokenRequest *request)
{
    Error err;
    KeyRing keys;
    TokenClaims claims = {0};
    if (!secret_read_keys(key, &keys, &err) || !make_claims(request, &claims, &err)) {
        return command_fail(&err, EXIT_BAD_INPUT);
    }
    if (keys.count == 0) {
        return command_failf(EXIT_BAD_INPUT,
                             "a key is needed, from --key-file or MUSTER_KEY; --new-key makes one");
    }
    char text[TOKEN_TEXT_SIZE];
    token_issue(&keys.keys[0], &claims, text);
    puts(text);
    return EXIT_SUCCESS;
}

int command_token(int argc, char **argv)
{
    bool new_key = false;
    Secret key = {.variable = "MUSTER_KEY", .option = "--key-file"};
    const char *server = getenv("MUSTER_SERVER_NAME");
    TokenRequest request = {"", "", "", "player", server ? server : "", 300};
    const Flag flags[] = {
        {"new-key", NULL, "make a key: print it, or write it to a new --key-file", .on = &new_key},
        {"key-file", "FILE", "the server's keys, unless in MUSTER_KEY", .text = &key.file},
        {"match", "NAME", "the match to join (default: the server's first)",
         .text = &request.match},
        {"player", "NAME", "who it is for", .text = &request.player},
        {"team", "NAME", "the team (default: the player's choice)", .text = &request.team},
        {"role", "ROLE", "player (default), spectator or director", .text = &request.role},
        {"server-name", "NAME", "as given to `muster serve`", .text = &request.server},
        {"seconds", "N", "how long it is good for (default 300)", .integer = &request.seconds,
         .least = 1, .most = TOKEN_MAX_SECONDS},
    };
    const CommandLine line = {"muster token [OPTIONS]",
                              "Prints a token that lets one client in once.", flags,
                              COUNT_OF(flags), .most_operands = 0};
    flags_parse_or_exit(&line, argc, argv);
    if (new_key) {
        return make_key(key.file);
    }
    if (!key.file) {
        key.file = getenv("MUSTER_KEY_FILE");
    }
    return issue(&key, &request);
}
