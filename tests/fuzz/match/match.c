/* Everything that seated clients can send: a row of packets, each a byte of routing and a blob. */
#include "fuzz.h"

#include "content/scenario.h"
#include "match/match.h"

#include <stdlib.h>

enum {
    WHO = 3,
    UNRELIABLE = 4,
    THEN_TICK = 8,
    REJOIN_FIRST = 0xf0,
    MOST_TICKS = 24,
    MOST_UNITS = 300 /* a director may ask for more, which only slows the search */
};

static const char SCENARIO[] =
    "{\"fog\": true, \"map\": {\"rows\": [\"................\", \"....#..o........\", "
    "\"................\"]},"
    " \"teams\": [{\"name\": \"a\", \"seats\": 1, \"gold\": 500, \"builds\": [\"post\"]}, "
    "{\"name\": \"b\", \"seats\": 1}],"
    " \"types\": {\"post\": {\"base\": \"tower\", \"footprint\": 1, \"trains\": [\"soldier\"]}},"
    " \"routes\": {\"r\": [[0.5, 0.5], [9.5, 0.5]]},"
    " \"units\": [{\"name\": \"h\", \"type\": \"hero\", \"team\": \"a\", \"at\": [1.5, 1.5]},"
    "             {\"type\": \"post\", \"team\": \"a\", \"at\": [2.5, 2.5]},"
    "             {\"name\": \"s\", \"type\": \"soldier\", \"team\": \"b\", \"at\": [14.5, 1.5]}]}";

static void tick(Match *match)
{
    match_tick(match, NULL);
    MatchOutput output = match_output(match);
    for (uint32_t i = 0; i < output.packet_count; i++) {
        const MatchPacket *packet = &output.packets[i];
        if (packet->size > PACKET_MAX || !packet_is_well_framed(packet->data, packet->size)) {
            abort();
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Scenario *scenario;
    Error err;
    scenario = scenario ? scenario : scenario_parse(SCENARIO, &err);
    Match *match = match_create(sim_world_create(scenario_defs(scenario), 0, &err),
                                &(MatchOptions){.debug = true, .spectators = SPECTATORS_ALLOWED});
    const Role roles[] = {ROLE_PLAYER, ROLE_PLAYER, ROLE_SPECTATOR, ROLE_DIRECTOR};
    MemberId members[WHO + 1];
    for (size_t i = 0; i <= WHO; i++) {
        match_join(match, &(JoinRequest){.role = roles[i]}, &members[i]);
    }
    ByteReader in = reader_over(data, size);
    for (uint32_t ticks = 0;
         in.left > 0 && ticks < MOST_TICKS && match_status(match).units < MOST_UNITS;) {
        uint8_t routing = read_u8(&in);
        ByteReader packet = read_blob(&in);
        if (routing >= REJOIN_FIRST) {
            match_rejoin(match, members[routing & WHO]);
        }
        match_receive(match, members[routing & WHO],
                      routing & UNRELIABLE ? CHANNEL_UNRELIABLE : CHANNEL_RELIABLE, packet.data,
                      packet.left);
        if (routing & THEN_TICK) {
            tick(match);
            ticks++;
        }
    }
    match_destroy(match);
    return 0;
}
