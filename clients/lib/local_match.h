/* The server's side of offline play. Once a call has failed, the match is gone and all do. */
#pragma once

#include "common/memory_scope.h"
#include "content/scenario.h"
#include "match/match.h"

/* Zero is one that is not loaded yet. */
typedef struct LocalMatch {
    MemoryScope memory;
    Scenario *scenario;
    Match *match;
    MemberId member;
    ByteWriter warnings, save;

    const char *failure; /* a word for muster_status */
    Error err;
} LocalMatch;

typedef struct LocalRequest {
    const char *name; /* of a demo, a scenario or a save */
    const ScenarioFile *files;
    size_t file_count;
    JoinRequest join;
} LocalRequest;

bool local_match_load(LocalMatch *local, const LocalRequest *request);
void local_match_close(LocalMatch *local);

bool local_match_receive(LocalMatch *local, Channel channel, const void *packet, size_t size);
bool local_match_advance(LocalMatch *local);
/* The packets are then in match_output. */
bool local_match_snapshot(LocalMatch *local);

/* Fills `save`. A failure here does no harm to the match. */
bool local_match_save(LocalMatch *local, uint64_t *hash);
