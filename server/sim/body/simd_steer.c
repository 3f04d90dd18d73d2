/*
 * A walker looks at those round it. It sidesteps any that are in its way, passing oncoming ones on
 * the right so that streams form lanes; it leans toward the emptier side; and it slows as those
 * going its own way thicken ahead. Slowing keeps a choke loose, because the back of the queue adds
 * no pressure. It never waits for oncoming walkers, which would lock two streams solid.
 */
#include "simd_course.h"

/*
 * Found by search on chokes of several sizes, where they trade overlap against time, and checked by
 * the movement tests. Crowding is about twice the bodies to a cell, for the usual size.
 */
#define FREE_CROWDING 1.05f /* no slowing up to this */
#define SLOWING 1.45f       /* speed lost for each unit of crowding beyond it */
#define SLOWEST 0.11f       /* never zero, or a ring of walkers could wait on each other */

/* Those at the front of a queue put up with more, which keeps the gap itself full. */
#define FRONT_CROWDING 1.1f
#define FRONT_LENGTH 18.0f

/* The share of its last sidestep that it keeps. Without it, a course held for a turn would weave.
 */
#define STEADINESS 0.3f

#define DODGING 1.55f
#define SHARPEST_SIDESTEP 0.75f
/* An oncoming body this many sizes to the right is still passed on the right. */
#define KEEP_RIGHT 0.67f

typedef struct Walker {
    Lanes x, y, size;
    Lanes heading_x, heading_y;
    Lanes look;     /* how far beyond touching it notices others */
    Lanes way_left; /* whatever is at its aim or past it is not in the way */
    Lanes keep_right;
    LaneBits layer;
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
    Lanes nearness =
        lanes_positive(range * range - (dx * dx + dy * dy)) * columns->avoidance[other];
    nearness =
        lanes_if(layers_filter(ahead < self->way_left, self->layer, columns, other), nearness);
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
        const Window window = windows->rows[i];
        EACH_NEIGHBOUR(other, &window, columns)
        {
            notice(&outlook, self, columns, other);
        }
    }
    return outlook;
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
        .layer = layers_load(columns, at),
        .look = look_of(size),
        .way_left = lanes_abs(lanes_load(columns->way_left + at)) - 0.25f,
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

static inline void change_step(float *steps, float *nexts, Lanes change)
{
    lanes_store(steps, lanes_load(steps) + change);
    lanes_store(nexts, lanes_load(nexts) + change);
}

void FOR_THIS_BUILD(crowd_steer_row)(Crowd *crowd, int y, CrowdWorker *worker)
{
    (void)worker;
    const CrowdIndex *index = crowd->index;
    const Columns columns = index->columns;
    Windows windows;
    windows_open(&windows, index, y, LOOK_AHEAD, false);
    bool has_turn = row_has_turn(crowd, y);
    for (Cursor cursor = cursor_start(index, y, index->rows[y].active, 0); cursor_next(&cursor);) {
        uint32_t at = cursor.at;
        LaneBits looking = has_turn ? lanes_load(columns.pace + at) > 0 : cannot_wait(&columns, at);
        if (lanes_mask(looking)) {
            windows_slide(&windows, &cursor);
            Course course = choose_course(&columns, at, &windows);
            Course last = course_recall(crowd->steering, columns.slot + at);
            course.left +=
                lanes_if(~cannot_wait(&columns, at), last.left - course.left) * STEADINESS;
            course_remember(crowd->steering, columns.slot + at, lanes_mask(looking), course);
            Step step = course_step(&columns, at, course), old = course_step(&columns, at, last);
            Lanes share = lanes_if(looking, 1 - course_inertia(&columns, at, last));
            change_step(columns.step_x + at, columns.next_x + at, (step.x - old.x) * share);
            change_step(columns.step_y + at, columns.next_y + at, (step.y - old.y) * share);
        }
    }
}
