/*
 * A walker looks at those just ahead. It sidesteps any that it is closing on, keeps right of
 * oncoming ones so that streams form lanes, leans toward the emptier side, and slows as the crowd
 * thickens. Slowing is what keeps bodies apart in a choke: those behind stop adding pressure.
 */
#include "crowd/lanes/windows.h"

static const float TUNE[16] = {1.9f, 3.2f, 0.05f, 1.5f, 0.3f, 0.3f, 1.5f, 0.12f, 0.25f, 0.6f};

typedef struct Walker {
    Lanes x, y, size;
    Lanes heading_x, heading_y;
    Lanes per_pace, look, per_range_squared;
    LaneBits team;
} Walker;

/* Sideways, positive is to the right. */
typedef struct Outlook {
    Lanes crowding; /* the area taken ahead, weighted by nearness */
    Lanes lean;     /* the same, to the right less to the left */
    Lanes dodge;
    Lanes oncoming;
    Lanes pressure; /* how deep it already is in those ahead */
} Outlook;

static inline void notice(Outlook *outlook, const Walker *self, const Columns *columns,
                          uint32_t other)
{
    Lanes dx = columns->x[other] - self->x, dy = columns->y[other] - self->y;
    Lanes ahead = dx * self->heading_x + dy * self->heading_y;
    Lanes aside = dy * self->heading_x - dx * self->heading_y;
    Lanes distance_squared = dx * dx + dy * dy;
    float size = columns->size[other];
    Lanes contact = self->size + size;
    Lanes range = lanes_positive(contact + self->look);
    Lanes nearness = lanes_if(ahead > 0, lanes_positive(range * range - distance_squared));
    nearness = lanes_min(nearness * self->per_range_squared, lanes_all(1));

    Lanes along =
        self->heading_x * columns->velocity_x[other] + self->heading_y * columns->velocity_y[other];
    Lanes closing = lanes_clamp(1 - along * self->per_pace, 0, 2);
    Lanes in_the_way = lanes_positive(contact - lanes_abs(aside)) * closing * nearness;
    Lanes oncoming = lanes_positive(closing - 1);

    Lanes bulk = nearness * lanes_min(lanes_all(size * size), self->size * self->size);
    outlook->crowding += bulk * ahead;
    outlook->lean += bulk * aside * closing;
    outlook->dodge += lanes_choose(aside > oncoming * TUNE[7], -in_the_way, in_the_way);
    outlook->oncoming += nearness * oncoming;
    outlook->pressure += lanes_positive(contact * contact - distance_squared) * ahead * nearness;
}

static inline Outlook look_ahead(const Walker *self, const Columns *columns, const Windows *windows)
{
    Outlook outlook = {0};
    for (int i = 0; i < windows->count; i++) {
        for (uint32_t other = windows->rows[i].first; other < windows->rows[i].end; other++) {
            notice(&outlook, self, columns, other);
        }
    }
    return outlook;
}

static inline void steer_lanes(const Columns *columns, uint32_t at, const Windows *windows)
{
    Lanes step_x = lanes_load(columns->step_x + at), step_y = lanes_load(columns->step_y + at);
    Lanes pace = lanes_load(columns->pace + at);
    Lanes length = lanes_sqrt(step_x * step_x + step_y * step_y);
    LaneBits walking = (pace > 0) & (length > 1e-6f);
    Lanes per_length = lanes_if(walking, 1 / length);
    Lanes size = lanes_load(columns->size + at);
    Lanes look = lanes_clamp(size * 2.5f, 0.3f, LOOK_AHEAD);
    Lanes range = 2 * lanes_positive(size) + look;
    Walker self = {
        .x = lanes_load(columns->x + at),
        .y = lanes_load(columns->y + at),
        .size = size,
        .heading_x = step_x * per_length,
        .heading_y = step_y * per_length,
        .per_pace = lanes_if(walking, 1 / pace),
        .look = look,
        .per_range_squared = 1 / (range * range),
    };
    Outlook outlook = look_ahead(&self, columns, windows);

    Lanes per_volume = 40 * self.per_range_squared / range;
    Lanes crowding = outlook.crowding * per_volume, lean = outlook.lean * per_volume;
    Lanes throttle = (TUNE[1] - crowding) / (TUNE[1] - TUNE[0]);
    throttle = lanes_min(throttle, 1 - outlook.pressure * per_volume * 0.2f / TUNE[8]);
    throttle = lanes_clamp(throttle, TUNE[2], 1);
    Lanes turn =
        outlook.dodge * (2 * TUNE[3]) / range - lean * TUNE[4] + outlook.oncoming * TUNE[5];
    turn = lanes_clamp(turn, -TUNE[6], TUNE[6]) * lanes_max(throttle, lanes_all(TUNE[9]));
    Lanes scale = 1 / lanes_max(lanes_sqrt(throttle * throttle + turn * turn), lanes_all(1));
    Lanes new_x = lanes_if(walking, (step_x * throttle - step_y * turn) * scale);
    Lanes new_y = lanes_if(walking, (step_y * throttle + step_x * turn) * scale);

    lanes_store(columns->step_x + at, lanes_choose(walking, new_x, step_x));
    lanes_store(columns->step_y + at, lanes_choose(walking, new_y, step_y));
    lanes_store(columns->next_x + at, lanes_load(columns->next_x + at) + new_x);
    lanes_store(columns->next_y + at, lanes_load(columns->next_y + at) + new_y);
}

void FOR_THIS_BUILD(crowd_steer_row)(SimWorld *world, int y, CrowdWorker *worker)
{
    (void)worker;
    const CrowdIndex *index = world->crowd.index;
    const Columns columns = index->columns;
    Windows windows;
    windows_open(&windows, index, y, LOOK_AHEAD, false);
    uint32_t end = index->rows[y].start + index->rows[y].count;
    for (uint32_t at = index->rows[y].start; at < end; at += LANE_COUNT) {
        if (lanes_mask(lanes_load(columns.pace + at) > 0)) {
            windows_slide(&windows, columns.x, columns.x[at],
                          columns.x[u32_min(at + LANE_COUNT, end) - 1]);
            steer_lanes(&columns, at, &windows);
        }
    }
}
