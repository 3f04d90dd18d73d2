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
#define SLOWEST 0.11f       /* or a ring of walkers could wait on each other */

/* An oncoming walker is about to leave room, and counts as this much of one less. */
#define ONCOMING_RELIEF 0.3f

/* Those at the front of a queue put up with more, which keeps the gap itself full. */
#define FRONT_CROWDING 0.75f
#define FRONT_LENGTH 18.0f

/* A walker is confined from this many cells off a wall, and fully so that many nearer. */
#define OPEN_GROUND 9.0f
#define CONFINED_SPAN 4.0f

/*
 * A confined crowd has nowhere to spread. While it moves it closes up, which keeps a pass full. One
 * that is stuck hangs back, and one that is packed stops: many ranks of even the slowest would
 * crush those in front.
 */
#define CONFINED_CROWDING 0.35f
#define STUCK_CROWDING 1.35f
#define PACKED 2.0f
#define FULLY_PACKED 3.4f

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

__attribute__((always_inline)) static inline void notice(Outlook *outlook, const Walker *self,
                                                         const Columns *columns, size_t other)
{
    Lanes dx = columns->x[other] - self->x, dy = columns->y[other] - self->y;
    Lanes ahead = dx * self->heading_x + dy * self->heading_y;
    Lanes aside = dy * self->heading_x - dx * self->heading_y;
    Lanes contact = self->size + columns->size[other], range = contact + self->look;
    Lanes nearness =
        lanes_positive(range * range - (dx * dx + dy * dy)) * columns->colliders[other].avoidance;
    nearness =
        lanes_if(layers_filter(ahead < self->way_left, self->layer, columns, other), nearness);
    outlook->crowded_side += nearness * aside;

    Lanes in_front = nearness * lanes_positive(ahead);
    const Collider *its = &columns->colliders[other];
    Lanes alike = self->heading_x * its->heading_x + self->heading_y * its->heading_y;
    Lanes in_the_way = lanes_positive(contact - lanes_abs(aside)) * in_front * (1 - alike);
    outlook->blocked_side += lanes_with_sign_of(in_the_way, aside + alike * self->keep_right);
    outlook->crowding +=
        in_front * (lanes_max(alike, lanes_all(-ONCOMING_RELIEF)) * columns->drag[other]);
}

__attribute__((always_inline)) static inline Outlook
look_round(const Walker *self, Columns columns, Neighbours neighbours, bool has_layers)
{
    Outlook outlook = {0};
    columns.layer = has_layers ? columns.layer : NULL;
    for (const uint32_t *other = neighbours.first; other < neighbours.end; other++) {
        notice(&outlook, self, &columns, *other);
    }
    return outlook;
}

static inline Lanes slowing_for(Lanes crowding, Lanes way_left, Lanes confined, Lanes stuck)
{
    Lanes at_the_front = lanes_positive(1 - way_left * (1 / FRONT_LENGTH));
    Lanes tolerated = FREE_CROWDING + at_the_front * FRONT_CROWDING + confined * CONFINED_CROWDING -
                      stuck * STUCK_CROWDING;
    Lanes packed = lanes_clamp((crowding - PACKED) * (1 / (FULLY_PACKED - PACKED)), 0, 1);
    return lanes_min(lanes_positive((crowding - tolerated) * SLOWING),
                     1 - SLOWEST * (1 - confined * packed));
}

static inline Course choose_course(const Columns *columns, uint32_t at, const Walk *walk,
                                   Neighbours neighbours, Lanes open_radius)
{
    Lanes size = lanes_load(columns->size + at);
    Walker self = {
        .x = lanes_load(columns->x + at),
        .y = lanes_load(columns->y + at),
        .size = size,
        .heading_x = walk->heading_x,
        .heading_y = walk->heading_y,
        .keep_right = size * KEEP_RIGHT,
        .layer = layers_load(columns, at),
        .look = look_of(size),
        .way_left = lanes_abs(walk->way_left) - 0.25f,
    };
    /* Two copies, so that the usual one has no test in its loop. */
    Outlook outlook = columns->layer ? look_round(&self, *columns, neighbours, true)
                                     : look_round(&self, *columns, neighbours, false);
    /* Makes the sums the same for a crowd of any one size of body. */
    Lanes range = 2 * size + self.look, per_volume = 2 / (range * range * range);
    Lanes confined = lanes_clamp((OPEN_GROUND - open_radius) * (1 / CONFINED_SPAN), 0, 1);
    Lanes stuck = lanes_if(walk->way_left < 0, confined);

    Lanes slowing = slowing_for(outlook.crowding * per_volume, self.way_left, confined, stuck);
    /* The emptier side may be a wall, against which a whole queue would press its outer file. */
    Lanes lean = outlook.crowded_side * (1 - stuck * slowing);
    Lanes left = (outlook.blocked_side * DODGING / range + lean) * per_volume;
    return (Course){slowing, lanes_clamp(left, -SHARPEST_SIDESTEP, SHARPEST_SIDESTEP)};
}

static inline void change_steps(const Columns *columns, uint32_t at, Step change)
{
    lanes_store(columns->step_x + at, lanes_load(columns->step_x + at) + change.x);
    lanes_store(columns->step_y + at, lanes_load(columns->step_y + at) + change.y);
    Quad next = quad_load(&columns->colliders[at].next_x, sizeof(Collider));
    next.a += change.x;
    next.b += change.y;
    next_store(columns, at, next);
}

static inline Walk walk_of(const Columns *columns, uint32_t at)
{
    Quad headings = quad_load(&columns->colliders[at].heading_x, sizeof(Collider));
    return (Walk){headings.a, headings.b, lanes_load(columns->pace + at),
                  lanes_load(columns->way_left + at)};
}

/* Gives the chosen lanes a new course, in place of the one that their steps were loaded with. */
static inline void change_course(Crowd *crowd, const Columns *columns, uint32_t at,
                                 const Walk *walk, LaneBits chosen, Course course)
{
    Course last = course_recall(crowd->steering, columns->slot + at);
    course.left += lanes_if(~cannot_wait(columns, at), last.left - course.left) * STEADINESS;
    course_remember(crowd->steering, columns->slot + at, lanes_mask(chosen), course);
    Step step = course_step(walk, course), old = course_step(walk, last);
    Lanes share = lanes_if(chosen, 1 - course_inertia(walk, last));
    change_steps(columns, at, (Step){(step.x - old.x) * share, (step.y - old.y) * share});
}

void FOR_THIS_BUILD(crowd_steer_row)(Crowd *crowd, int y, CrowdWorker *worker)
{
    const CrowdIndex *index = crowd->index;
    const Columns columns = index->columns;
    NearRows near;
    near_rows_find(&near, index, y, LOOK_AHEAD, false);
    bool has_turn = row_has_turn(crowd, y);
    for (Cursor cursor = cursor_start(index, y, index->rows[y].active, 0); cursor_next(&cursor);) {
        uint32_t at = cursor.at;
        LaneBits looking = has_turn ? lanes_load(columns.pace + at) > 0 : cannot_wait(&columns, at);
        if (lanes_mask(looking)) {
            Lanes open_radius = open_radii(crowd, y, at);
            Span span = span_of(index, &near, cursor.left, cursor.right);
            Neighbours neighbours = neighbours_find(&columns, &near, at, &span, worker);
            Walk walk = walk_of(&columns, at);
            change_course(crowd, &columns, at, &walk, looking,
                          choose_course(&columns, at, &walk, neighbours, open_radius));
        }
    }
}
