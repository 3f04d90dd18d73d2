/* The members of a saved match. Whatever loads must be able to rejoin and play. */
#include "fuzz.h"

#include "content/scenario.h"
#include "match/match.h"

#include <stdlib.h>

static const char SCENARIO[] =
    "{\"fog\": true, \"map\": {\"size\": [4, 4]},"
    " \"teams\": [{\"name\": \"a\", \"seats\": 2}, {\"name\": \"b\", \"seats\": 1}]}";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Scenario *scenario;
    Error err;
    scenario = scenario ? scenario : scenario_parse(SCENARIO, &err);
    Match *match =
        match_create(sim_world_create(scenario_defs(scenario), 0, &err), &(MatchOptions){0});
    ByteReader in = reader_over(data, size);
    match_load_members(match, &in, &err);
    MemberView view;
    for (MemberId id = 1; id <= 8; id++) {
        if (match_find_member(match, id, &view) && !match_rejoin(match, id)) {
            abort();
        }
    }
    match_tick(match, NULL);
    match_tick(match, NULL);
    match_destroy(match);
    return 0;
}
