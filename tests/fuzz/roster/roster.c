/* The part of a save that holds seats, tickets and spent tokens. */
#include "fuzz.h"
#include "internal.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SavedSessions roster;
    Error err = {{0}};
    bool sound = saved_sessions_read(reader_over(data, size), &roster, &err);
    if (sound == (err.text[0] != '\0') || roster.sessions.count > size / SECRET_SIZE + 1) {
        abort();
    }
    saved_sessions_free(&roster);
    return 0;
}
