/*
 * Few of the bodies near a vector touch it, and most of those touch only one lane. So the contacts
 * of a batch are listed first, and then worked out with one in each lane.
 *
 * Where a whole row is pushed, a contact within it or with the next row is worked out once for both
 * bodies. Either way each body meets its neighbours in the index's order, so no bit depends on
 * that.
 */
#include "simd_batch.h"
#include "simd_contact_push.h"

enum {
    MOST_CANDIDATES = 192 /* listed before they are worked out */
};

/* An entry times BATCH_BODIES, plus the number of a body in the batch. */
typedef uint32_t Pair;
_Static_assert(((uint64_t)BATCH_BODIES << (SIM_SLOT_BITS + 1)) <= INT32_MAX, "a pair fits a word");

typedef struct OwnVector {
    Lanes x, y, size;
    LaneBits last_pair; /* the largest pair whose entry does not come after the body */
} OwnVector;

typedef struct ContactSearch {
    OwnVector own[BATCH_VECTORS];
    const Batch *batch;
    const CrowdIndex *index;
    PushSum *sums;
    bool is_mutual; /* it lists only later neighbours, and pushes those too */
    /* Each is a neighbour that may touch a vector, and the vector's first body. */
    Pair candidates[MOST_CANDIDATES + LANE_COUNT];
} ContactSearch;

/* Pads the list with pairs of a body and itself, which give no push. */
__attribute__((always_inline)) static inline size_t
list_contacts(const ContactSearch *search, const Pair *last, bool is_mutual, Pair *contacts)
{
    Pair *end = contacts;
    const Collider *colliders = search->index->columns.colliders;
    for (const Pair *pair = search->candidates; pair < last; pair++) {
        const OwnVector *self = &search->own[*pair % BATCH_BODIES / LANE_COUNT];
        const Collider *other = &colliders[*pair / BATCH_BODIES];
        Lanes dx = other->next_x - self->x, dy = other->next_y - self->y;
        Lanes squared = dx * dx + dy * dy, contact = lanes_positive(other->size + self->size);
        LaneBits counts = is_mutual ? (int32_t)*pair > self->last_pair : squared > 0;
        end = lanes_list(end, lanes_mask(counts & (squared < contact * contact)), *pair, 1);
    }
    lanes_list(end, 0, search->batch->first * BATCH_BODIES, 0);
    return (size_t)(end - contacts);
}

/* Friendship is mutual. */
static inline LaneBits are_friends(const Colliders *self, const Colliders *other,
                                   const SimTeamMask *friends)
{
    LaneBits team = self->flags & COLLIDER_TEAM, its_team = other->flags & COLLIDER_TEAM;
    if (!lanes_mask(team != its_team)) {
        return team == its_team;
    }
    uint32_t teams[LANE_COUNT];
    lanes_store_bits(teams, team);
    return has_flag(lanes_look_up_words(friends, teams) >> its_team, 1);
}

static inline void pushes_store(PushSum *to, Push push)
{
    quad_store(to, sizeof *to, (Quad){push.x, push.y, push.share, push.share});
}

__attribute__((always_inline)) static inline void add_pushes(const ContactSearch *search,
                                                             const Pair *last, bool is_mutual)
{
    Pair contacts[(MOST_CANDIDATES + LANE_COUNT + 1) * LANE_COUNT];
    size_t count = list_contacts(search, last, is_mutual, contacts), first = search->batch->first;
    const Collider *colliders = search->index->columns.colliders;
    PushSum *sums = search->sums;
    for (const Pair *pairs = contacts; pairs < contacts + count; pairs += LANE_COUNT) {
        const Collider *selves[LANE_COUNT], *others[LANE_COUNT];
        EACH_LANE (lane) {
            selves[lane] = &colliders[first + pairs[lane] % BATCH_BODIES];
            others[lane] = &colliders[pairs[lane] / BATCH_BODIES];
        }
        Colliders self = colliders_gather(selves), other = colliders_gather(others);
        Pushes pushes =
            contact_pushes(&self, &other, are_friends(&self, &other, search->index->friends));
        PushSum on_self[LANE_COUNT], on_other[LANE_COUNT];
        pushes_store(on_self, pushes.on_self);
        pushes_store(on_other, pushes.on_other);
        EACH_LANE (lane) {
            sums[pairs[lane] % BATCH_BODIES] += on_self[lane];
            if (is_mutual) {
                sums[pairs[lane] / BATCH_BODIES - first] += on_other[lane];
            }
        }
    }
}

/* Works out the candidates, and returns where the next go. */
__attribute__((noinline)) static Pair *use_candidates(ContactSearch *search, const Pair *last)
{
    if (search->is_mutual) {
        add_pushes(search, last, true);
    } else {
        add_pushes(search, last, false);
    }
    return search->candidates;
}

static inline Pair *make_room(ContactSearch *search, Pair *end)
{
    return __builtin_expect(end < search->candidates + MOST_CANDIDATES, 1)
               ? end
               : use_candidates(search, end);
}

typedef enum RowKind {
    ROW_OTHER,
    ROW_OWN,
    ROW_OWN_MUTUAL
} RowKind;

/*
 * Whom a body ignores in its own row, for points_near. The word at MIDDLE + n is for the entry that
 * comes n after it: so MIDDLE is the body itself, and MIDDLE - 1 the one just before it.
 */
enum {
    MIDDLE = 2 * ROW_ALIGNMENT
};
static const int32_t ITSELF[2 * MIDDLE] = {[MIDDLE] = -1};
static const int32_t ITSELF_AND_EARLIER[2 * MIDDLE] = {
    [MIDDLE - ROW_ALIGNMENT] = -1, -1, -1, -1, -1, -1, -1, -1, [MIDDLE] = -1};

__attribute__((always_inline)) static inline Pair *search_row(ContactSearch *search, NearRow row,
                                                              RowKind kind, Pair *end)
{
    const Batch *batch = search->batch;
    const uint32_t *own_points = search->index->columns.next_point + batch->first;
    const uint32_t *points = search->index->columns.next_point + row.start;
    LaneBits limit = points_limit(row.range);
    size_t last = last_vector_of(&row);
    const Span *span = batch->spans;
    for (size_t at = 0, count = batch->end - batch->first; at < count; at += LANE_COUNT, span++) {
        OwnPoints own = points_spread(own_points + at);
        size_t other = row.segments[span->first_segment].start;
        Pair first = (Pair)(row.start * BATCH_BODIES + at);
        if (kind == ROW_OWN_MUTUAL) {
            unsigned lanes =
                points_near(&own, lanes_load_bits(points + at), limit, ITSELF_AND_EARLIER + MIDDLE);
            end = make_room(search,
                            lanes_list(end, lanes, first + (Pair)at * BATCH_BODIES, BATCH_BODIES));
            other = at + LANE_COUNT;
        }
        for (size_t stop = row.segments[span->end_segment].start; other < stop;
             other += LANE_COUNT) {
            size_t from = other < last ? other : last;
            int shift =
                int_clamp((int)(points + from - (own_points + at)), -LANE_COUNT, LANE_COUNT);
            unsigned lanes = points_near(&own, lanes_load_bits(points + from), limit,
                                         kind == ROW_OWN ? ITSELF + MIDDLE + shift : NULL);
            end = lanes_list(end, lanes >> (other - from), first + (Pair)other * BATCH_BODIES,
                             BATCH_BODIES);
            end = make_room(search, end);
        }
    }
    return end;
}

/* Each case has its own copy of the loop. */
__attribute__((noinline)) static Pair *list_candidates(ContactSearch *search, const NearRow *row,
                                                       Pair *end)
{
    if (search->batch->first - row->start >= row->count) {
        return search_row(search, *row, ROW_OTHER, end);
    }
    return search->is_mutual ? search_row(search, *row, ROW_OWN_MUTUAL, end)
                             : search_row(search, *row, ROW_OWN, end);
}

static void sum_rows(ContactSearch *search, const NearRow *row, const NearRow *end, bool is_mutual)
{
    Pair *last = search->candidates;
    search->is_mutual = is_mutual;
    for (; row < end; row++) {
        if (row->has_heap) {
            last = use_candidates(search, last);
            FOR_THIS_BUILD(crowd_add_heap_pushes)(search->index, search->batch, row, search->sums);
        } else {
            last = list_candidates(search, row, last);
        }
    }
    use_candidates(search, last);
}

/* In a heap, a body may notice one that does not notice it. */
static bool can_be_mutual(const Row *row, int y, const Batch *batch, const NearRows *near)
{
    bool can = batch->end - batch->first == row->count && near->count > 0;
    for (int i = 0; i < near->count; i++) {
        can &= !near->rows[i].has_heap && abs(near->rows[i].y - y) <= 1;
    }
    return can;
}

/* Makes `count` sums, of which the first `kept` are those that the worker has for a row already. */
static PushSum *begin_sums(CrowdWorker *worker, uint32_t kept, uint32_t count)
{
    ARRAY_RESERVE(&worker->sums, count);
    PushSum *sums = worker->sums.items;
    memmove(sums, sums + (kept ? worker->summed_at : 0), kept * sizeof *sums);
    memset(sums + kept, 0, (count - kept) * sizeof *sums);
    worker->summed_row = NULL;
    return sums;
}

void FOR_THIS_BUILD(crowd_sum_pushes)(const CrowdIndex *index, int y, const Batch *batch,
                                      const NearRows *near, CrowdWorker *worker)
{
    ContactSearch search;
    search.batch = batch;
    search.index = index;
    for (uint32_t at = batch->first, i = 0; at < batch->end; at += LANE_COUNT, i++) {
        Quad own = quad_load(&index->columns.colliders[at].next_x, sizeof(Collider));
        search.own[i] = (OwnVector){own.a, own.b, own.c + CONTACT_SLACK,
                                    (lanes_numbers() + (int32_t)at + 1) * BATCH_BODIES - 1};
    }
    const Row *row = &index->rows[y];
    const NearRow *first = near->rows, *end = first + near->count;
    if (!can_be_mutual(row, y, batch, near)) {
        search.sums = begin_sums(worker, 0, row_padded(batch->end - batch->first));
        sum_rows(&search, first, end, false);
        return;
    }
    const NearRow *last = end - 1, *own = first + (first->y < y);
    bool has_above = worker->summed_row == row;
    uint32_t count = row_padded(u32_max(last->start + last->count, batch->end) - batch->first);
    search.sums = begin_sums(worker, has_above ? row_padded(row->count) : 0, count);
    if (!has_above) {
        sum_rows(&search, first, own, false);
    }
    sum_rows(&search, own, end, true);
    worker->summed_row = last->y > y ? row + 1 : NULL;
    worker->summed_at = last->start - batch->first;
}
