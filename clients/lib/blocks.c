#include "blocks.h"

#include <stdlib.h>

enum {
    KEPT_FOR_LATECOMERS = 2 /* copies older than the baseline, which overtaken datagrams may name */
};

typedef struct Held {
    struct Held *older;
    uint32_t number;
    bool named; /* as a baseline */
    BlockMotion motion;
    Block block;
} Held;

static bool reach_index(Blocks *blocks, uint32_t index)
{
    if (index < blocks->count) {
        return true;
    }
    uint32_t count = index + index / 2 + 16;
    Held **newest = realloc(blocks->newest, count * sizeof(Held *));
    if (!newest) {
        return false;
    }
    memset(newest + blocks->count, 0, (count - blocks->count) * sizeof(Held *));
    blocks->newest = newest;
    blocks->count = count;
    return true;
}

/* The link to the newest copy that is no newer than `number`. */
static Held **link_to(Held **link, uint32_t number)
{
    while (*link && (*link)->number > number) {
        link = &(*link)->older;
    }
    return link;
}

/* The server never goes back to an older baseline, nor takes up one that has many after it. */
static void prune(Blocks *blocks, Held **link)
{
    uint32_t left = BLOCK_HISTORY;
    bool found_baseline = false;
    while (*link) {
        Held *held = *link;
        if (held->named && !found_baseline) {
            found_baseline = true;
            left = KEPT_FOR_LATECOMERS + 1;
        }
        if (left > 0) {
            left--;
            link = &held->older;
        } else {
            *link = held->older;
            held->older = blocks->spare;
            blocks->spare = held;
        }
    }
}

static Decoding decode_into(Blocks *blocks, BitReader *in, BlockHeader header, Held *copy)
{
    Baseline baseline = {0};
    if (header.age > 0) {
        Held *base = *link_to(&blocks->newest[header.index], copy->number - header.age);
        if (!base || base->number != copy->number - header.age) {
            return TOO_LATE;
        }
        base->named = true;
        baseline = (Baseline){&base->block, &base->motion};
    }
    block_read(in, header, baseline, &copy->block, &copy->motion);
    return in->failed ? MALFORMED : DECODED;
}

static Decoding decode_block(Blocks *blocks, BitReader *in, uint32_t number, Tracks *tracks,
                             const Arrival *arrival)
{
    BlockHeader header = block_read_header(in);
    if (in->failed || header.age > number) {
        return MALFORMED;
    }
    blocks->spare = blocks->spare ? blocks->spare : calloc(1, sizeof(Held));
    if (!blocks->spare || !reach_index(blocks, header.index)) {
        return OUT_OF_MEMORY;
    }
    Held *copy = blocks->spare;
    copy->number = number;
    copy->named = false;
    Decoding result = decode_into(blocks, in, header, copy);
    Held **newest = &blocks->newest[header.index], **link = link_to(newest, number);
    if (result != DECODED || (*link && (*link)->number == number)) {
        return result;
    }
    if (link == newest &&
        !tracks_update(tracks, *newest ? &(*newest)->block : NULL, &copy->block, arrival)) {
        return OUT_OF_MEMORY;
    }
    blocks->spare = copy->older;
    copy->older = *link;
    *link = copy;
    prune(blocks, newest);
    return DECODED;
}

Decoding blocks_decode(Blocks *blocks, ByteReader body, uint32_t number, Tracks *tracks,
                       const Arrival *arrival)
{
    BitReader in = bit_reader_over(body.data, body.left);
    Decoding result = DECODED;
    while (result == DECODED && !bit_reader_is_spent(&in)) {
        result = decode_block(blocks, &in, number, tracks, arrival);
    }
    return result;
}

static void free_chain(Held *held)
{
    for (Held *older; held; held = older) {
        older = held->older;
        free(held);
    }
}

void blocks_free(Blocks *blocks)
{
    for (uint32_t i = 0; i < blocks->count; i++) {
        free_chain(blocks->newest[i]);
    }
    free_chain(blocks->spare);
    free(blocks->newest);
    *blocks = (Blocks){0};
}
