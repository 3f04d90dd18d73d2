/* Wrong passwords, counted for each address so that guessing is slow. */
#include "internal.h"

enum {
    GUESS_COST_MS = 6000,
    GUESS_BURST = 10
};

bool guesses_are_spent(const Net *host, uint32_t address)
{
    uint64_t limit_ms = host->now_ms + (uint64_t)(GUESS_BURST - 1) * GUESS_COST_MS;
    for (size_t i = 0; i < GUESSERS_MAX; i++) {
        if (host->guessers[i].address == address) {
            return host->guessers[i].forgiven_ms > limit_ms;
        }
    }
    return false;
}

/* A new address takes the place of the one nearest to being forgiven. */
static Guesser *guesser_for(Net *host, uint32_t address)
{
    Guesser *mildest = host->guessers;
    for (Guesser *guesser = host->guessers; guesser < host->guessers + GUESSERS_MAX; guesser++) {
        if (guesser->address == address) {
            return guesser;
        }
        mildest = guesser->forgiven_ms < mildest->forgiven_ms ? guesser : mildest;
    }
    *mildest = (Guesser){.address = address};
    return mildest;
}

void guesses_note_wrong(Net *host, uint32_t address)
{
    Guesser *guesser = guesser_for(host, address);
    uint64_t from_ms = guesser->forgiven_ms > host->now_ms ? guesser->forgiven_ms : host->now_ms;
    guesser->forgiven_ms = from_ms + GUESS_COST_MS;
}
