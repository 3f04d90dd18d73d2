/* In place of local.c, so that programs and kits load either library. */
#include "client.h"
#include "local.h"

MusterClient *local_open(const char *scenario, const MusterOptions *options)
{
    (void)scenario, (void)options;
    return client_closed("no_offline",
                         "this libmuster is only for online play: build it with MUSTER_OFFLINE");
}

const char *muster_local_demo(uint32_t index)
{
    (void)index;
    return "";
}

int32_t muster_local_add_file(MusterClient *client, const char *name, const void *data,
                              uint32_t data_size)
{
    (void)client, (void)name, (void)data, (void)data_size;
    return 0;
}

int32_t muster_local(const MusterClient *client, MusterLocal *local)
{
    (void)client, (void)local;
    return 0;
}

void muster_local_pause(MusterClient *client, int32_t paused)
{
    (void)client, (void)paused;
}

void muster_local_set_speed(MusterClient *client, double speed)
{
    (void)client, (void)speed;
}

int32_t muster_local_step(MusterClient *client, uint32_t ticks)
{
    (void)client, (void)ticks;
    return 0;
}

int32_t muster_local_save(MusterClient *client, MusterSave *save)
{
    (void)client, (void)save;
    return 0;
}
