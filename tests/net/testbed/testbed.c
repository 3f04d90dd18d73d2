#include "testbed/testbed.h"

static const char MATCH_NAME[] = "testbed";

bool testbed_open(Testbed *testbed, struct Scenario *scenario, const HostConfig *config, Error *err)
{
    HostConfig settings = config ? *config : host_default_config();
    settings.clock_us = simnet_now_us;
    settings.threads = 0;
    simnet_start(1);
    *testbed = (Testbed){.host = host_create(&settings, err)};
    StandingMatch standing = {.name = MATCH_NAME, .scenario = scenario};
    if (!testbed->host ||
        host_add_standing_match(testbed->host, &standing, (HostReply){0}, err) != HOST_DONE) {
        return false;
    }
    testbed_step(testbed, TESTBED_STEP_MS);
    return testbed_match(testbed) || FAIL(err, "the match did not open");
}

void testbed_close(Testbed *testbed)
{
    for (uint32_t i = 0; i < testbed->client_count; i++) {
        muster_close(testbed->clients[i]);
    }
    if (testbed->host) {
        host_destroy(testbed->host);
    }
    simnet_stop();
    *testbed = (Testbed){0};
}

MusterClient *testbed_connect(Testbed *testbed, MusterOptions options, SimnetPath path)
{
    SimnetMachine *machine = simnet_machine(testbed->client_count);
    machine->up = machine->down = path;
    options.size = sizeof options;
    return testbed->clients[testbed->client_count++] = muster_connect(&options);
}

void testbed_step(Testbed *testbed, uint32_t milliseconds)
{
    simnet_advance_us(milliseconds * 1000);
    host_step(testbed->host);
    for (uint32_t i = 0; i < testbed->client_count; i++) {
        simnet_use_machine(i);
        while (testbed->clients[i] && !testbed->frozen[i] &&
               muster_update(testbed->clients[i], (double)simnet_now_us() / 1e6)) {
        }
    }
}

void testbed_run(Testbed *testbed, double seconds)
{
    for (long steps = lround(seconds * 1000 / TESTBED_STEP_MS); steps > 0; steps--) {
        testbed_step(testbed, TESTBED_STEP_MS);
    }
}

const Match *testbed_match(const Testbed *testbed)
{
    return host_peek(testbed->host, MATCH_NAME);
}

const SimWorld *testbed_world(const Testbed *testbed)
{
    return match_world(testbed_match(testbed));
}
