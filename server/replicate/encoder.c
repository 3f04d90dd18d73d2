#include "encoder.h"

#include <stdlib.h>

static bool same_request(const CodedBlock *a, const CodedBlock *b)
{
    return a->base_number == b->base_number && a->base_span == b->base_span &&
           a->base_serial == b->base_serial && a->base_base_serial == b->base_base_serial &&
           a->coarse == b->coarse;
}

static bool try_encode(Encoder *encoder, CodedBlock *coded, uint32_t group, const Baseline *base)
{
    Baseline *baseline = coded->baseline;
    BlockHeader header = {.index = group};
    BlockBaseline from = {0};
    baseline->base_serial = 0;
    if (base) {
        header.age = baseline->number - base->number;
        from = (BlockBaseline){&base->frame->block, &base->motion};
        baseline->base_serial = base->frame->serial;
    }
    BitWriter out =
        bit_writer_over(encoder->bytes.items + coded->start, BLOCK_SAFE_SIZE + BITS_SLACK);
    block_write(&out, header, from, &baseline->frame->block, &baseline->motion);
    coded->size = (uint32_t)out.size;
    return !out.failed;
}

const CodedBlock *encoder_encode(Encoder *encoder, TeamSnapshot *snapshot, uint32_t group,
                                 bool coarse, const Baseline *base)
{
    GroupSummary *summary = &snapshot->summaries.items[group];
    CodedBlock wanted = {.coarse = coarse, .start = encoder->bytes.count, .next = summary->coded};
    if (base) {
        wanted.base_serial = base->frame->serial;
        wanted.base_base_serial = base->base_serial;
        wanted.base_number = base->number;
        wanted.base_span = base->motion.span;
    }
    for (uint32_t link = summary->coded; link; link = encoder->coded.items[link - 1].next) {
        if (same_request(&encoder->coded.items[link - 1], &wanted)) {
            return &encoder->coded.items[link - 1];
        }
    }

    Frame *frame = snapshot->groups.items[group].frame;
    wanted.baseline =
        baseline_create(snapshot->pool, coarse ? frame_coarse(snapshot->pool, frame) : frame);
    wanted.baseline->number = snapshot->number;
    ARRAY_RESERVE(&encoder->bytes, wanted.start + BLOCK_SAFE_SIZE + BITS_SLACK);
    if (!try_encode(encoder, &wanted, group, base)) {
        try_encode(encoder, &wanted, group, NULL);
    }
    encoder->bytes.count += wanted.size;
    ARRAY_PUSH(&encoder->coded, wanted);
    summary->coded = encoder->coded.count;
    return &encoder->coded.items[summary->coded - 1];
}

void encoder_clear(Encoder *encoder, FramePool *pool)
{
    for (uint32_t i = 0; i < encoder->coded.count; i++) {
        baseline_release(pool, encoder->coded.items[i].baseline);
    }
    encoder->coded.count = 0;
    encoder->bytes.count = 0;
}

void encoder_free(Encoder *encoder)
{
    free(encoder->coded.items);
    free(encoder->bytes.items);
}
