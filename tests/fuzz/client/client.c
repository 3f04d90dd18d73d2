/* Everything that a server can send, as a row of messages, and then every way of reading it. */
#include "fuzz.h"

#include "client.h"

#include <stdlib.h>

enum {
    MOST_CELLS = 1 << 16 /* larger maps only slow the search */
};

static void require(bool promise)
{
    if (!promise) {
        abort();
    }
}

static void check_details(const MusterClient *client, const MusterDetails *details)
{
    for (uint32_t i = 0; i < details->var_count; i++) {
        require(muster_var(client, details->vars[i].index, NULL));
    }
    for (uint32_t i = 0; i < details->effect_count; i++) {
        require(muster_effect(client, details->effects[i].index, NULL));
    }
    for (uint32_t i = 0; i < details->cooldown_count; i++) {
        require(muster_ability(client, details->cooldowns[i].index, NULL));
    }
}

static void read_units(MusterClient *client)
{
    MusterUnit units[64];
    uint32_t count = muster_units(client, units, 64, sizeof *units);
    for (uint32_t i = 0; i < count && i < 64; i++) {
        MusterType type = {.size = sizeof type};
        require(muster_type(client, units[i].type, &type) &&
                muster_team(client, units[i].team, NULL));
        require(type.name && muster_state_name(client, units[i].type, units[i].state));
        require(isfinite(units[i].x) && isfinite(units[i].y) && isfinite(units[i].facing));
        require(muster_unit(client, units[i].id, NULL, 0));
        muster_can_cast(client, units[i].id, 0);
        MusterDetails details = {.size = sizeof details};
        require(muster_details(client, units[i].id, &details));
        check_details(client, &details);
        require(muster_team_details(client, units[i].team, 1, &details));
        check_details(client, &details);
        muster_training(client, units[i].id, &(MusterTraining){.size = sizeof(MusterTraining)});
        muster_can_build(client, units[i].type, units[i].x + 1, units[i].y, NULL);
    }
}

static void read_everything(MusterClient *client)
{
    muster_match(client, &(MusterMatch){.size = sizeof(MusterMatch)});
    muster_status(client, &(MusterStatus){.size = sizeof(MusterStatus)});
    muster_fog(client);
    read_units(client);
    for (MusterEvent event = {.size = sizeof event}; muster_next_event(client, &event);) {
        require(event.data[event.data_size] == '\0');
    }
}

static bool is_too_large(Message message)
{
    if (message.type == MESSAGE_SETUP) {
        Setup setup = setup_read(&message.body);
        return setup.width * setup.height > MOST_CELLS;
    }
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    MusterClient *client = client_from_source(&(PacketSource){0}, 0);
    ByteReader messages = reader_over(data, size);
    for (Message message; message_next(&messages, &message) && !is_too_large(message);) {
        client_receive(client, &message);
        if (message.type == MESSAGE_SNAPSHOT && client->session.set_up) {
            client->now += 0.05;
            timeline_advance(&client->timeline, &client->setup,
                             client->now * client->setup.tick_rate, 1.5, false);
            client_show_tick(client, client->timeline.shown);
            muster_steer(client, client->tracks.count ? tracks_at(&client->tracks, 0)->id : 0, 1, 0,
                         0);
            hero_advance(client, 1.5);
            read_everything(client);
        }
    }
    read_everything(client);
    muster_close(client);
    return 0;
}
