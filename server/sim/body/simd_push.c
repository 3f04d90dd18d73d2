/*
 * Bodies that would overlap after their steps back off, each by how readily it gives way. One that
 * walks into one that stands does most of that, so rear ranks do not crush the front.
 */
#include "simd_windows.h"

/* The share of an overlap undone in one tick. A little softness lets streams slide past. */
#define STIFFNESS 0.9f

/* How much less each contact counts when there are several, which would overshoot together. */
#define SHARING 0.5f

/* How many times more readily a walker backs off from one that stands right in its way. */
#define BLAME 7.0f
#define BLAME_AMONG_WALKERS 3.0f

/* The share of a head-on push that is turned aside, and how much stronger that makes it. */
#define DEFLECTION 0.5f
#define SIDE_PUSH 1.5f

enum {
    MOST_CONTACTS = 64 /* listed before they are worked out */
};

typedef struct Pushed {
    Lanes x, y, size, give;
    Lanes heading_x, heading_y, avoidance;
    LaneBits team, gives_to, layer;
    LaneBits walks, presses, squeezes;
} Pushed;

typedef struct Push {
    Lanes x, y;
    Lanes shares; /* of all its contacts */
} Push;

/*
 * Turns a push between oncoming bodies across their way. For one that squeezes it turns wholly, so
 * that they pass even with no room to, while those who go the same way stay apart.
 */
static inline void deflect(Lanes *x, Lanes *y, const Pushed *self, const Columns *columns,
                           uint32_t other, LaneBits may_pass)
{
    float its_x = columns->heading_x[other], its_y = columns->heading_y[other];
    Lanes opposed = -(self->heading_x * its_x + self->heading_y * its_y);
    LaneBits squeezing = self->squeezes | -(int32_t)(columns->way_left[other] < 0);
    Lanes turn = lanes_choose(squeezing & (opposed >= 0), lanes_all(1), opposed * DEFLECTION);
    LaneBits turns = may_pass & (turn > 0);
    if (lanes_mask(turns)) {
        Lanes way_x = self->heading_x - its_x, way_y = self->heading_y - its_y;
        Lanes along = (*x * way_x + *y * way_y) / (way_x * way_x + way_y * way_y + 1e-6f);
        Lanes grown = 1 + turn * SIDE_PUSH, lost = along * turn * (1 + SIDE_PUSH);
        *x = lanes_choose(turns, *x * grown - way_x * lost, *x);
        *y = lanes_choose(turns, *y * grown - way_y * lost, *y);
    }
}

/* A walker backs off from one in its way, by how straight it walks at it, except in a stream. */
static inline void assign_blame(Lanes *own, Lanes *theirs, Lanes x, Lanes y, const Pushed *self,
                                const Columns *columns, uint32_t other)
{
    LaneBits in_a_stream =
        self->presses &
        -(int32_t)(columns->pace[other] > 0 && columns->avoidance[other] < CLOSING_AVOIDANCE);
    LaneBits resists =
        lanes_min(self->avoidance, lanes_all(columns->avoidance[other])) > PARKED_AVOIDANCE;
    Lanes blame = lanes_choose(self->walks & -(int32_t)(columns->pace[other] > 0),
                               lanes_all(BLAME_AMONG_WALKERS), lanes_all(BLAME));
    blame = lanes_if(resists & ~in_a_stream, blame);
    *own *= 1 + blame * lanes_positive(-(x * self->heading_x + y * self->heading_y));
    *theirs *=
        1 + blame * lanes_positive(x * columns->heading_x[other] + y * columns->heading_y[other]);
    /* One that squeezes must get past one that stands, even if that has no room to step aside. */
    Lanes little = lanes_all(0.02f);
    *own =
        lanes_choose(self->squeezes & -(int32_t)(columns->pace[other] == 0), *own * little, *own);
    *theirs = lanes_choose(~self->walks & -(int32_t)(columns->way_left[other] < 0),
                           *theirs * little, *theirs);
}

static inline void add_push(Push *push, const Pushed *self, const Columns *columns, uint32_t other)
{
    Lanes dx = self->x - columns->next_x[other], dy = self->y - columns->next_y[other];
    Lanes distance = lanes_sqrt(dx * dx + dy * dy);
    Lanes overlap = self->size + columns->size[other] - distance;
    /* The distance is zero from a body to itself. */
    LaneBits touching = layers_filter((overlap > 0) & (distance > 0), self->layer, columns, other);

    Lanes firm = lanes_all(FIRM_GIVE);
    Lanes own =
        lanes_choose((self->gives_to & (int32_t)columns->team[other]) == 0, firm, self->give);
    Lanes theirs = lanes_choose((self->team & (int32_t)columns->gives_to[other]) == 0, firm,
                                lanes_all(columns->give[other]));
    /* Within one stream, which is most contacts, these would change nothing. */
    Lanes alike =
        self->heading_x * columns->heading_x[other] + self->heading_y * columns->heading_y[other];
    Lanes avoidance = lanes_max(self->avoidance, lanes_all(columns->avoidance[other]));
    if (lanes_mask(touching & ((alike <= 0) | (avoidance == CLOSING_AVOIDANCE)))) {
        LaneBits may_pass = touching & (lanes_min(own, theirs) > 200 * FIRM_GIVE);
        Lanes per_cell = lanes_if(touching, 1 / distance);
        assign_blame(&own, &theirs, dx * per_cell, dy * per_cell, self, columns, other);
        deflect(&dx, &dy, self, columns, other, may_pass);
    }
    Lanes share_per_cell = lanes_if(touching, own / ((own + theirs) * distance));
    push->x += dx * (overlap * share_per_cell);
    push->y += dy * (overlap * share_per_cell);
    push->shares += distance * share_per_cell;
}

/* A cheap test that lets through all who touch any lane, other than a body and itself. */
static inline bool may_touch(const Pushed *self, const Columns *columns, uint32_t other)
{
    Lanes dx = self->x - columns->next_x[other], dy = self->y - columns->next_y[other];
    Lanes squared = dx * dx + dy * dy,
          contact = lanes_positive(self->size + 0.001f + columns->size[other]);
    return lanes_mask((squared < contact * contact) & (squared > 0));
}

static inline void add_pushes(Push *push, const Pushed *self, const Columns *columns,
                              const uint32_t *others, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        add_push(push, self, columns, others[i]);
    }
}

static inline Push sum_pushes(const Pushed *self, const Columns *columns, const Windows *windows)
{
    Push push = {0};
    uint32_t contacts[MOST_CONTACTS], count = 0;
    for (int i = 0; i < windows->count; i++) {
        const Window window = windows->rows[i];
        EACH_NEIGHBOUR(other, &window, columns)
        {
            contacts[count] = other;
            count += may_touch(self, columns, other);
            if (count == MOST_CONTACTS) {
                add_pushes(&push, self, columns, contacts, count);
                count = 0;
            }
        }
    }
    add_pushes(&push, self, columns, contacts, count);
    return push;
}

/* A creeping body that would be turned back stops instead, or it could rock to and fro for ever. */
static inline void add_to_steps(const Columns *columns, uint32_t at, Lanes push_x, Lanes push_y)
{
    Lanes own_x = lanes_load(columns->step_x + at), own_y = lanes_load(columns->step_y + at);
    Lanes x = own_x + push_x, y = own_y + push_y;
    LaneBits creeping =
        (lanes_load(columns->pace + at) == 0) & (own_x * own_x + own_y * own_y < CREEP * CREEP);
    LaneBits goes_on = ~(creeping & (x * own_x + y * own_y < 0));
    lanes_store(columns->step_x + at, lanes_if(goes_on, x));
    lanes_store(columns->step_y + at, lanes_if(goes_on, y));
}

static inline void push_lanes(const Columns *columns, uint32_t at, const Windows *windows)
{
    Pushed self = {
        .x = lanes_load(columns->next_x + at),
        .y = lanes_load(columns->next_y + at),
        .size = lanes_load(columns->size + at),
        .give = lanes_load(columns->give + at),
        .heading_x = lanes_load(columns->heading_x + at),
        .heading_y = lanes_load(columns->heading_y + at),
        .avoidance = lanes_load(columns->avoidance + at),
        .walks = lanes_load(columns->pace + at) > 0,
        .presses = (lanes_load(columns->pace + at) > 0) &
                   (lanes_load(columns->avoidance + at) < CLOSING_AVOIDANCE),
        .squeezes = lanes_load(columns->way_left + at) < 0,
        .team = lanes_load_bits(columns->team + at),
        .layer = layers_load(columns, at),
        .gives_to = lanes_load_bits(columns->gives_to + at),
    };
    Push push = sum_pushes(&self, columns, windows);
    Lanes scale = STIFFNESS / lanes_max(push.shares * SHARING, lanes_all(1));
    Lanes longest = lanes_clamp(self.size * 0.6f, 0.05f, 0.5f);
    Lanes length = lanes_sqrt(push.x * push.x + push.y * push.y) * scale;
    scale *= longest / lanes_max(length, longest);
    add_to_steps(columns, at, push.x * scale, push.y * scale);
}

/* A longer step than this, in sizes, is traced. */
#define QUICK_STEP 0.4f

static inline LaneBits find_quick(const Columns *columns, uint32_t at)
{
    Lanes x = lanes_load(columns->step_x + at), y = lanes_load(columns->step_y + at);
    Lanes most = lanes_load(columns->size + at) * QUICK_STEP;
    return (most > 0) & (x * x + y * y > most * most);
}

void FOR_THIS_BUILD(crowd_push_row)(Crowd *crowd, int y, CrowdWorker *worker)
{
    CrowdIndex *index = crowd->index;
    const Columns columns = index->columns;
    Row *row = &index->rows[y];
    Windows windows, wide;
    windows_open(&wide, index, y, LOOK_AHEAD, true);
    windows_open(&windows, index, y, 0, true);
    uint64_t active = active_near(index, y);
    float margin = widest_contact(index);
    for (int i = 0; i < windows.count; i++) {
        margin = float_max(margin, windows.rows[i].margin);
    }

    uint64_t changed = 0;
    for (Cursor cursor = cursor_start(index, y, active, margin); cursor_next(&cursor);) {
        uint32_t at = cursor.at;
        prefetch_bodies(crowd, columns.slot + at);
        windows_slide(&windows, &cursor);
        LaneBits quick = find_quick(&columns, at);
        push_lanes(&columns, at, &windows);
        if (lanes_mask(quick)) {
            windows_slide(&wide, &cursor);
            FOR_THIS_BUILD(crowd_block_lanes)(&columns, at, quick, &wide);
        }
        changed |= FOR_THIS_BUILD(crowd_apply_lanes)(crowd, y, at, cursor.end - at, worker);
        /* The vector may not be loaded again before it is next pushed. */
        lanes_store(columns.step_x + at, lanes_all(0));
        lanes_store(columns.step_y + at, lanes_all(0));
    }
    if (changed) {
        row_mark_dirty(row, changed);
        row->unsorted |= changed;
    }
}
