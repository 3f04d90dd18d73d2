#include "blocks.h"

#include <stdlib.h>

enum {
    KEPT_FOR_LATE_PACKETS =
        2 /* copies older than the baseline, which overtaken datagrams may name */
};

typedef struct BlockCopy {
    struct BlockCopy *older;
    uint32_t number;
    bool named;    /* as a baseline */
    uint16_t room; /* for so many details */
    BlockMotion motion;
    Block block;
} BlockCopy;

static bool reach_index(Blocks *blocks, uint32_t index)
{
    if (index < blocks->count) {
        return true;
    }
    uint32_t count = index + index / 2 + 16;
    BlockCopy **newest = realloc(blocks->newest, count * sizeof(BlockCopy *));
    if (!newest) {
        return false;
    }
    memset(newest + blocks->count, 0, (count - blocks->count) * sizeof(BlockCopy *));
    blocks->newest = newest;
    blocks->count = count;
    return true;
}

/* The link to the newest copy that is no newer than `number`. */
static BlockCopy **link_to(BlockCopy **link, uint32_t number)
{
    while (*link && (*link)->number > number) {
        link = &(*link)->older;
    }
    return link;
}

/* The server never goes back to an older baseline, nor takes up one that has many after it. */
static void prune(Blocks *blocks, BlockCopy **link)
{
    uint32_t left = BLOCK_HISTORY;
    bool found_baseline = false;
    while (*link) {
        BlockCopy *copy = *link;
        if (copy->named && !found_baseline) {
            found_baseline = true;
            left = KEPT_FOR_LATE_PACKETS + 1;
        }
        if (left > 0) {
            left--;
            link = &copy->older;
        } else {
            *link = copy->older;
            copy->older = blocks->spare;
            blocks->spare = copy;
        }
    }
}

static Decoding decode_into(Blocks *blocks, BitReader *in, BlockHeader header, BlockCopy *copy)
{
    BlockBaseline baseline = {0};
    if (header.age > 0) {
        BlockCopy *base = *link_to(&blocks->newest[header.index], copy->number - header.age);
        if (!base || base->number != copy->number - header.age) {
            return TOO_LATE;
        }
        base->named = true;
        baseline = (BlockBaseline){&base->block, &base->motion};
    }
    block_read(in, header, baseline, &copy->block, &copy->motion);
    return in->failed ? MALFORMED : DECODED;
}

/* A spare copy that holds what was just decoded. NULL when out of memory. */
static BlockCopy *fill_spare(Blocks *blocks)
{
    const BlockCopy *decoded = blocks->decoded;
    size_t size = offsetof(BlockCopy, block) + block_size(decoded->block.details);
    BlockCopy *copy = blocks->spare;
    blocks->spare = copy ? copy->older : NULL;
    if (copy && copy->room < decoded->block.details) {
        free(copy);
        copy = NULL;
    }
    uint16_t room = copy ? copy->room : decoded->block.details;
    copy = copy ? copy : malloc(size);
    if (copy) {
        memcpy(copy, decoded, size);
        copy->room = room;
    }
    return copy;
}

static Decoding decode_block(Blocks *blocks, BitReader *in, uint32_t number, Tracks *tracks,
                             const SnapshotTiming *timing)
{
    BlockHeader header = block_read_header(in);
    if (in->failed || header.age > number) {
        return MALFORMED;
    }
    blocks->decoded = blocks->decoded ? blocks->decoded : calloc(1, sizeof(BlockCopy));
    if (!blocks->decoded || !reach_index(blocks, header.index)) {
        return OUT_OF_MEMORY;
    }
    BlockCopy *copy = blocks->decoded;
    copy->number = number;
    Decoding result = decode_into(blocks, in, header, copy);
    BlockCopy **newest = &blocks->newest[header.index], **link = link_to(newest, number);
    if (result != DECODED || (*link && (*link)->number == number)) {
        return result;
    }
    if (link == newest &&
        !tracks_update(tracks, *newest ? &(*newest)->block : NULL, &copy->block, timing)) {
        return OUT_OF_MEMORY;
    }
    copy = fill_spare(blocks);
    if (!copy) {
        return OUT_OF_MEMORY;
    }
    copy->older = *link;
    *link = copy;
    prune(blocks, newest);
    return DECODED;
}

Decoding blocks_decode(Blocks *blocks, ByteReader body, uint32_t number, Tracks *tracks,
                       const SnapshotTiming *timing)
{
    BitReader in = bit_reader_over(body.data, body.left);
    Decoding result = DECODED;
    while (result == DECODED && !bit_reader_is_spent(&in)) {
        result = decode_block(blocks, &in, number, tracks, timing);
    }
    return result;
}

static void free_chain(BlockCopy *copy)
{
    for (BlockCopy *older; copy; copy = older) {
        older = copy->older;
        free(copy);
    }
}

void blocks_free(Blocks *blocks)
{
    for (uint32_t i = 0; i < blocks->count; i++) {
        free_chain(blocks->newest[i]);
    }
    free_chain(blocks->spare);
    free(blocks->decoded);
    free(blocks->newest);
    *blocks = (Blocks){0};
}
