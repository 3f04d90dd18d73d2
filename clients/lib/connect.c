/* An address leads to a server, or to a match in this process. */
#include "client.h"
#include "local.h"

MusterClient *muster_connect(const MusterOptions *options)
{
    if (options && options->size < offsetof(MusterOptions, match)) {
        return client_closed("local_failure", "MusterOptions.size is not set");
    }
    MusterOptions wanted;
    copy_in(&wanted, sizeof wanted, options);
    const char prefix[] = "local:";
    if (wanted.address && strncmp(wanted.address, prefix, strlen(prefix)) == 0) {
        return local_open(wanted.address + strlen(prefix), &wanted);
    }
    LinkConfig config = {.address = wanted.address,
                         .match = wanted.match,
                         .team = wanted.team,
                         .name = wanted.name,
                         .role = (Role)wanted.role,
                         .password = wanted.password,
                         .token = wanted.token,
                         .connect_ms = wanted.connect_timeout_ms,
                         .rejoin_ms = wanted.rejoin_timeout_ms,
                         .never_rejoin = wanted.flags & MUSTER_NO_REJOIN};
    return client_from_link(&config, wanted.flags);
}
