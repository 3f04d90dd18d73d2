/* The part of a save that holds seats, tickets and spent tokens. */
#include "fuzz.h"
#include "internal.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Roster roster;
    Error err = {{0}};
    bool sound = roster_read(reader_over(data, size), &roster, &err);
    if (sound == (err.text[0] != '\0') || roster.guests.count > size / SECRET_SIZE + 1) {
        abort();
    }
    roster_free(&roster);
    return 0;
}
