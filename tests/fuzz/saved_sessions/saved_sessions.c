/* The part of a save that holds seats, tickets and spent tokens. */
#include "fuzz.h"
#include "internal.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SavedSessions saved;
    Error err = {{0}};
    bool sound = saved_sessions_read(reader_over(data, size), &saved, &err);
    if (sound == (err.text[0] != '\0') || saved.sessions.count > size / SECRET_SIZE + 1) {
        abort();
    }
    saved_sessions_free(&saved);
    return 0;
}
