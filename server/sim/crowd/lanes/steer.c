/*
 * A walker looks at those round it. It sidesteps any that are in its way, passing oncoming ones on
 * the right so that streams form lanes; it leans toward the emptier side; and it slows as those
 * going its own way thicken ahead. Slowing keeps a choke loose, because the back of the queue adds
 * no pressure. It never waits for oncoming walkers, which would lock two streams solid.
 */
#include "crowd/lanes/windows.h"

/*
 * Found by search on the choke benchmark, where they trade overlap against time, and checked by the
 * movement tests. Crowding is about twice the bodies to a cell, for the usual size.
 */
#define FREE_CROWDING 1.1f /* no slowing up to this */
#define SLOWING 1.4f        /* speed lost for each unit of crowding beyond it */
#define SLOWEST 0.1f       /* never zero, or a ring of walkers could wait on each other */

/* Those at the front of a queue put up with more, which keeps the gap itself full. */
#define FRONT_CROWDING 1.3f
#define FRONT_LENGTH 25.0f

#define DODGING 1.4f
#define SHARPEST_SIDESTEP 0.7f
/* An oncoming body this many sizes to the right is still passed on the right. */
#define KEEP_RIGHT 0.65f

/*
 * Looking round is most of the cost of a walker, so the rows take turns, and between turns it keeps
 * its course. One that would cover more than this share of its look ahead meanwhile does not wait.
 */
#define LONGEST_BLIND_WALK 0.55f

enum {
    TICKS_A_LOOK = 3
};

typedef struct Walker {
    Lanes x, y, size;
    Lanes heading_x, heading_y;
    Lanes look;     /* how far beyond touching it notices others */
    Lanes way_left; /* whatever is at its aim or past it is not in the way */
    Lanes keep_right;
} Walker;

/* Sums over the neighbours, weighted by nearness. Sideways, positive is to the right. */
typedef struct Outlook {
    Lanes blocked_side;
    Lanes crowded_side;
    Lanes crowding;
} Outlook;

static inline void notice(Outlook *outlook, const Walker *self, const Columns *columns,
                          uint32_t other)
{
    Lanes dx = columns->x[other] - self->x, dy = columns->y[other] - self->y;
    Lanes ahead = dx * self->heading_x + dy * self->heading_y;
    Lanes aside = dy * self->heading_x - dx * self->heading_y;
    Lanes contact = self->size + columns->size[other], range = contact + self->look;
    Lanes nearness = lanes_positive(range * range - (dx * dx + dy * dy)) * columns->heed[other];
    nearness = lanes_if(ahead < self->way_left, nearness);
    outlook->crowded_side += nearness * aside;

    Lanes in_front = nearness * lanes_positive(ahead);
    Lanes alike =
        self->heading_x * columns->heading_x[other] + self->heading_y * columns->heading_y[other];
    Lanes in_the_way = lanes_positive(contact - lanes_abs(aside)) * in_front * (1 - alike);
    outlook->blocked_side += lanes_with_sign_of(in_the_way, aside + alike * self->keep_right);
    outlook->crowding += in_front * (alike * columns->drag[other]);
}

static inline Outlook look_round(const Walker *self, const Columns *columns, const Windows *windows)
{
    Outlook outlook = {0};
    for (int i = 0; i < windows->count; i++) {
        for (uint32_t other = windows->rows[i].first; other < windows->rows[i].end; other++) {
            notice(&outlook, self, columns, other);
        }
    }
    return outlook;
}

/* In shares of a full step. */
typedef struct Course {
    Lanes slowing, left;
} Course;

static inline Lanes look_of(Lanes size)
{
    return lanes_clamp(size * 2.5f, 0.3f, LOOK_AHEAD);
}

static inline Course choose_course(const Columns *columns, uint32_t at, const Windows *windows)
{
    Lanes size = lanes_load(columns->size + at);
    Walker self = {
        .x = lanes_load(columns->x + at),
        .y = lanes_load(columns->y + at),
        .size = size,
        .heading_x = lanes_load(columns->heading_x + at),
        .heading_y = lanes_load(columns->heading_y + at),
        .keep_right = size * KEEP_RIGHT,
        .look = look_of(size),
        .way_left = lanes_load(columns->way_left + at) - 0.25f,
    };
    Outlook outlook = look_round(&self, columns, windows);
    /* Makes the sums the same for a crowd of any one size of body. */
    Lanes range = 2 * size + self.look, per_volume = 2 / (range * range * range);

    Lanes tolerated =
        FREE_CROWDING + lanes_positive(1 - self.way_left * (1 / FRONT_LENGTH)) * FRONT_CROWDING;
    Lanes slowing = (outlook.crowding * per_volume - tolerated) * SLOWING;
    Lanes left = (outlook.blocked_side * DODGING / range + outlook.crowded_side) * per_volume;
    return (Course){lanes_clamp(slowing, 0, 1 - SLOWEST),
                    lanes_clamp(left, -SHARPEST_SIDESTEP, SHARPEST_SIDESTEP)};
}

/* A Steering in each lane. */
static inline LaneBits pack(Course course)
{
    LaneBits slowing = __builtin_convertvector(course.slowing * INT16_MAX, LaneBits);
    LaneBits left = __builtin_convertvector(course.left * INT16_MAX, LaneBits);
    return slowing | (LaneBits)((LaneWords)left << 16);
}

static inline Course unpack(LaneBits steering)
{
    return (Course){__builtin_convertvector(steering & INT16_MAX, Lanes) * (1.0f / INT16_MAX),
                    __builtin_convertvector(steering >> 16, Lanes) * (1.0f / INT16_MAX)};
}

static inline void remember(Steering *steering, const SimSlot *slots, unsigned lanes,
                            LaneBits values)
{
    for (; lanes; lanes &= lanes - 1) {
        int32_t value = values[__builtin_ctz(lanes)];
        memcpy(&steering[slots[__builtin_ctz(lanes)]], &value, sizeof value);
    }
}

static inline void add_to(float *column, Lanes value)
{
    lanes_store(column, lanes_load(column) + value);
}

static inline void take_course(const Columns *columns, uint32_t at, Course course)
{
    Lanes heading_x = lanes_load(columns->heading_x + at);
    Lanes heading_y = lanes_load(columns->heading_y + at);
    Lanes pace = lanes_load(columns->pace + at), forward = 1 - course.slowing, left = course.left;
    Lanes scale = pace / lanes_max(lanes_sqrt(forward * forward + left * left), lanes_all(1));
    Lanes x = lanes_if(pace > 0, (heading_x * forward + heading_y * left) * scale);
    Lanes y = lanes_if(pace > 0, (heading_y * forward - heading_x * left) * scale);
    add_to(columns->step_x + at, x);
    add_to(columns->step_y + at, y);
    add_to(columns->next_x + at, x);
    add_to(columns->next_y + at, y);
}

/* Were the turns in order, those walking down the map would get more of them than those going up.
 */
static inline bool row_has_turn(const SimWorld *world, int y)
{
    uint32_t offset = (uint32_t)(hash_mix(world->defs->seed, (uint64_t)y) % TICKS_A_LOOK);
    return world->tick % TICKS_A_LOOK == offset;
}

static inline LaneBits cannot_wait(const Columns *columns, uint32_t at)
{
    Lanes between_looks = lanes_load(columns->pace + at) * TICKS_A_LOOK;
    return between_looks > look_of(lanes_load(columns->size + at)) * LONGEST_BLIND_WALK;
}

void FOR_THIS_BUILD(crowd_steer_row)(SimWorld *world, int y, CrowdWorker *worker)
{
    (void)worker;
    const CrowdIndex *index = world->crowd.index;
    const Columns columns = index->columns;
    Windows windows;
    windows_open(&windows, index, y, LOOK_AHEAD, false);
    bool has_turn = row_has_turn(world, y);
    uint32_t end = index->rows[y].start + index->rows[y].count;
    for (uint32_t at = index->rows[y].start; at < end; at += LANE_COUNT) {
        LaneBits walking = lanes_load(columns.pace + at) > 0;
        if (!lanes_mask(walking)) {
            continue;
        }
        LaneBits steering = lanes_look_up_words(world->crowd.steering, columns.slot + at);
        LaneBits looking = has_turn ? walking : cannot_wait(&columns, at);
        if (lanes_mask(looking)) {
            windows_slide(&windows, columns.x, columns.x[at],
                          columns.x[u32_min(at + LANE_COUNT, end) - 1]);
            LaneBits chosen = pack(choose_course(&columns, at, &windows));
            steering = (looking & chosen) | (~looking & steering);
            remember(world->crowd.steering, columns.slot + at, lanes_mask(looking), chosen);
        }
        take_course(&columns, at, unpack(steering));
    }
}
