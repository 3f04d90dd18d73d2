/* A sample of a heap touches most lanes of a vector, so each is worked out for all at once. */
#include "simd_batch.h"
#include "simd_contact_push.h"

enum {
    MOST_SAMPLES = 64 /* listed before they are worked out */
};

static inline Colliders colliders_load(const Collider *first)
{
    const Collider *colliders[LANE_COUNT];
    EACH_LANE (lane) {
        colliders[lane] = first + lane;
    }
    return colliders_gather(colliders);
}

static inline Colliders collider_in_all_lanes(const Collider *one)
{
    return (Colliders){lanes_all(one->next_x),    lanes_all(one->next_y),
                       lanes_all(one->size),      lanes_all(one->give),
                       lanes_all(one->heading_x), lanes_all(one->heading_y),
                       lanes_all(one->avoidance), (int32_t)one->flags + (LaneBits){0}};
}

/* Moves the run on, and lists those of its samples before `right` that may touch a lane. */
static inline uint32_t list_samples(const Columns *columns, Run *run, float right,
                                    const Colliders *self, const Collider **samples)
{
    uint32_t count = 0, at = run->first;
    Lanes size = self->size + CONTACT_SLACK;
    for (; at < run->end && columns->x[at] < right && count < MOST_SAMPLES;
         at = heap_sample(columns, *run, at + 1)) {
        const Collider *other = samples[count] = &columns->colliders[at];
        Lanes dx = other->next_x - self->x, dy = other->next_y - self->y;
        Lanes contact = lanes_positive(other->size + size);
        count += lanes_mask(dx * dx + dy * dy < contact * contact) != 0;
    }
    run->first = at;
    return count;
}

void FOR_THIS_BUILD(crowd_add_heap_pushes)(const CrowdIndex *index, const Batch *batch,
                                           const NearRow *row, PushSum *sums)
{
    const Columns columns = index->columns;
    const Span *span = batch->spans;
    for (uint32_t at = batch->first, from = 0; at < batch->end; at += LANE_COUNT, span++) {
        Run run = heap_run(&columns, row, span, from);
        from = run.first;
        Colliders self = colliders_load(&columns.colliders[at]);
        LaneBits teams = lanes_load_bits(columns.team + at);
        Quad sum = quad_load(&sums[at - batch->first], sizeof *sums);
        for (uint32_t count = MOST_SAMPLES; count == MOST_SAMPLES;) {
            const Collider *samples[MOST_SAMPLES];
            count = list_samples(&columns, &run, span->right + row->margin, &self, samples);
            for (uint32_t i = 0; i < count; i++) {
                Colliders other = collider_in_all_lanes(samples[i]);
                LaneBits friendly =
                    (teams & (int32_t)index->friends[samples[i]->flags & COLLIDER_TEAM]) != 0;
                Push push = contact_pushes(&self, &other, friendly).on_self;
                sum = (Quad){sum.a + push.x, sum.b + push.y, sum.c + push.share, sum.d};
            }
        }
        quad_store(&sums[at - batch->first], sizeof *sums, sum);
    }
}
