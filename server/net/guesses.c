/* Wrong passwords, counted for each address so that guessing is slow. */
#include "internal.h"

enum {
    GUESS_COST_MS = 500,
    GUESS_BURST = 10
};

bool guesses_are_spent(const Net *net, uint64_t address_key)
{
    uint64_t limit_ms = net->now_ms + (uint64_t)(GUESS_BURST - 1) * GUESS_COST_MS;
    for (size_t i = 0; i < GUESSERS_MAX; i++) {
        if (net->guessers[i].address_key == address_key) {
            return net->guessers[i].forgiven_ms > limit_ms;
        }
    }
    return false;
}

/* A new address takes the place of the one nearest to being forgiven. */
static Guesser *guesser_for(Net *net, uint64_t address_key)
{
    Guesser *mildest = net->guessers;
    for (Guesser *guesser = net->guessers; guesser < net->guessers + GUESSERS_MAX; guesser++) {
        if (guesser->address_key == address_key) {
            return guesser;
        }
        mildest = guesser->forgiven_ms < mildest->forgiven_ms ? guesser : mildest;
    }
    *mildest = (Guesser){.address_key = address_key};
    return mildest;
}

void guesses_note_wrong(Net *net, uint64_t address_key)
{
    Guesser *guesser = guesser_for(net, address_key);
    uint64_t from_ms = guesser->forgiven_ms > net->now_ms ? guesser->forgiven_ms : net->now_ms;
    guesser->forgiven_ms = from_ms + GUESS_COST_MS;
}
