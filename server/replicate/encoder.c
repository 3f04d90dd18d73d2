#include "encoder.h"

#include <stdlib.h>

static bool same_request(const Encoding *a, const Encoding *b)
{
    return a->base_number == b->base_number && a->base_span == b->base_span &&
           a->base_serial == b->base_serial && a->base_base_serial == b->base_base_serial &&
           a->coarse == b->coarse;
}

static bool try_encode(Encoder *encoder, Encoding *encoding, uint32_t group, const Edition *base)
{
    Edition *edition = encoding->edition;
    BlockHeader header = {.index = group};
    Baseline baseline = {0};
    edition->base_serial = 0;
    if (base) {
        header.age = edition->number - base->number;
        baseline = (Baseline){&base->frame->block, &base->motion};
        edition->base_serial = base->frame->serial;
    }
    BitWriter out =
        bit_writer_over(encoder->bytes.items + encoding->start, BLOCK_SAFE_SIZE + BITS_SLACK);
    block_write(&out, header, baseline, &edition->frame->block, &edition->motion);
    encoding->size = (uint32_t)out.size;
    return !out.failed;
}

const Encoding *encoder_encode(Encoder *encoder, Picture *picture, uint32_t group, bool coarse,
                               const Edition *baseline)
{
    Outline *outline = &picture->outlines.items[group];
    Encoding wanted = {.coarse = coarse, .start = encoder->bytes.count, .next = outline->encodings};
    if (baseline) {
        wanted.base_serial = baseline->frame->serial;
        wanted.base_base_serial = baseline->base_serial;
        wanted.base_number = baseline->number;
        wanted.base_span = baseline->motion.span;
    }
    for (uint32_t link = outline->encodings; link; link = encoder->encodings.items[link - 1].next) {
        if (same_request(&encoder->encodings.items[link - 1], &wanted)) {
            return &encoder->encodings.items[link - 1];
        }
    }

    Frame *frame = picture->groups.items[group].frame;
    wanted.edition =
        edition_create(picture->pool, coarse ? frame_coarse(picture->pool, frame) : frame);
    wanted.edition->number = picture->number;
    ARRAY_RESERVE(&encoder->bytes, wanted.start + BLOCK_SAFE_SIZE + BITS_SLACK);
    if (!try_encode(encoder, &wanted, group, baseline)) {
        try_encode(encoder, &wanted, group, NULL);
    }
    encoder->bytes.count += wanted.size;
    ARRAY_PUSH(&encoder->encodings, wanted);
    outline->encodings = encoder->encodings.count;
    return &encoder->encodings.items[outline->encodings - 1];
}

void encoder_clear(Encoder *encoder, FramePool *pool)
{
    for (uint32_t i = 0; i < encoder->encodings.count; i++) {
        edition_release(pool, encoder->encodings.items[i].edition);
    }
    encoder->encodings.count = 0;
    encoder->bytes.count = 0;
}

void encoder_free(Encoder *encoder)
{
    free(encoder->encodings.items);
    free(encoder->bytes.items);
}
