#include "rig/rig.h"

static const char MATCH_NAME[] = "rig";

bool rig_open(Rig *rig, struct Scenario *scenario, const HostConfig *config, Error *err)
{
    HostConfig settings = config ? *config : host_default_config();
    settings.clock_us = simnet_now_us;
    settings.threads = 0;
    simnet_start(1);
    *rig = (Rig){.host = host_create(&settings, err)};
    StandingMatch standing = {.name = MATCH_NAME, .scenario = scenario};
    if (!rig->host ||
        host_add_standing_match(rig->host, &standing, (HostReply){0}, err) != HOST_DONE) {
        return false;
    }
    rig_step(rig, RIG_STEP_MS);
    return rig_match(rig) || FAIL(err, "the match did not open");
}

void rig_close(Rig *rig)
{
    for (uint32_t i = 0; i < rig->client_count; i++) {
        muster_close(rig->clients[i]);
    }
    if (rig->host) {
        host_destroy(rig->host);
    }
    simnet_stop();
    *rig = (Rig){0};
}

MusterClient *rig_connect(Rig *rig, MusterOptions options, SimnetPath path)
{
    SimnetMachine *machine = simnet_machine(rig->client_count);
    machine->up = machine->down = path;
    options.size = sizeof options;
    return rig->clients[rig->client_count++] = muster_connect(&options);
}

void rig_step(Rig *rig, uint32_t milliseconds)
{
    simnet_advance_us(milliseconds * 1000);
    host_step(rig->host);
    for (uint32_t i = 0; i < rig->client_count; i++) {
        simnet_use_machine(i);
        while (rig->clients[i] && !rig->frozen[i] &&
               muster_update(rig->clients[i], (double)simnet_now_us() / 1e6)) {
        }
    }
}

void rig_run(Rig *rig, double seconds)
{
    for (long steps = lround(seconds * 1000 / RIG_STEP_MS); steps > 0; steps--) {
        rig_step(rig, RIG_STEP_MS);
    }
}

const Match *rig_match(const Rig *rig)
{
    return host_peek(rig->host, MATCH_NAME);
}

const SimWorld *rig_world(const Rig *rig)
{
    return match_world(rig_match(rig));
}
