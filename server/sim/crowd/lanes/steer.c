/*
 * A walker looks at those just ahead. It sidesteps any that it is closing on, keeps right of
 * oncoming ones so that streams form lanes, leans toward the emptier side, and slows as the crowd
 * thickens. Slowing is what keeps bodies apart in a choke: those behind stop adding pressure.
 */
#include "crowd/lanes/windows.h"

extern float TUNE[32];

typedef struct Walker {
    Lanes x, y, size;
    Lanes heading_x, heading_y;
    Lanes way_left, per_pace, look, per_range_squared;
    LaneBits team;
} Walker;

/* Sideways, positive is to the right. */
typedef struct Outlook {
    Lanes lean;
    Lanes dodge;
    Lanes oncoming;
    Lanes crowding;
} Outlook;

static inline void notice(Outlook *outlook, const Walker *self, const Columns *columns,
                          uint32_t other)
{
    Lanes dx = columns->x[other] - self->x, dy = columns->y[other] - self->y;
    Lanes ahead = dx * self->heading_x + dy * self->heading_y;
    Lanes aside = dy * self->heading_x - dx * self->heading_y;
    Lanes distance_squared = dx * dx + dy * dy;
    Lanes contact = self->size + columns->size[other];
    Lanes range = lanes_positive(contact + self->look);
    Lanes around = lanes_min(
        lanes_positive(range * range - distance_squared) * self->per_range_squared, lanes_all(1));
    around = lanes_if(ahead < self->way_left, around);
    around *= lanes_choose((self->team & (int32_t)columns->gives_to[other]) == 0, lanes_all(1),
                           lanes_all(columns->heed[other]));
    Lanes nearness = lanes_if(ahead > 0, around);

    Lanes alike =
        self->heading_x * columns->heading_x[other] + self->heading_y * columns->heading_y[other];
    Lanes closing = lanes_clamp(1 - alike * columns->progress[other] * self->per_pace, 0, 1);
    Lanes oncoming = lanes_positive(-alike);
    Lanes in_lane = lanes_positive(contact - lanes_abs(aside));
    Lanes in_the_way = in_lane * nearness * (closing * TUNE[0] + (1 - alike) * TUNE[1]);
    outlook->dodge += lanes_choose(aside > oncoming * TUNE[2], -in_the_way, in_the_way);
    outlook->oncoming += nearness * oncoming;
    outlook->lean += around * aside * (closing * TUNE[3] + TUNE[4] + alike * TUNE[5]);
    outlook->crowding +=
        nearness * ahead * (alike * (1 + (closing - 0.5f) * TUNE[6]) + oncoming * TUNE[7]);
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
    Lanes pace = lanes_load(columns->pace + at);
    LaneBits walking = pace > 0;
    Lanes size = lanes_load(columns->size + at);
    Lanes look = lanes_clamp(size * 2.5f, 0.3f, LOOK_AHEAD);
    Lanes range = 2 * lanes_positive(size) + look;
    Walker self = {
        .x = lanes_load(columns->x + at),
        .y = lanes_load(columns->y + at),
        .size = size,
        .heading_x = lanes_load(columns->heading_x + at),
        .heading_y = lanes_load(columns->heading_y + at),
        .per_pace = lanes_if(walking, 1 / lanes_max(pace, lanes_all(1e-6f))),
        .look = look,
        .team = lanes_load_bits(columns->team + at),
        .way_left = lanes_load(columns->way_left + at) - 0.25f,
        .per_range_squared = 1 / (range * range),
    };
    Outlook outlook = look_ahead(&self, columns, windows);

    Lanes throttle = 1 - (outlook.crowding * 2 / range - TUNE[16] -
                          lanes_positive(1 - self.way_left / TUNE[27]) * TUNE[28]) *
                             TUNE[17];
    throttle = lanes_clamp(throttle, TUNE[10], 1);
    Lanes turn = (outlook.dodge - outlook.lean) * 2 / range + outlook.oncoming * TUNE[11];
    turn = lanes_clamp(turn, -TUNE[12], TUNE[12]) * lanes_max(throttle, lanes_all(TUNE[13]));
    Lanes scale = pace / lanes_max(lanes_sqrt(throttle * throttle + turn * turn), lanes_all(1));
    Lanes new_x = lanes_if(walking, (self.heading_x * throttle - self.heading_y * turn) * scale);
    Lanes new_y = lanes_if(walking, (self.heading_y * throttle + self.heading_x * turn) * scale);

    lanes_store(columns->step_x + at, lanes_load(columns->step_x + at) + new_x);
    lanes_store(columns->step_y + at, lanes_load(columns->step_y + at) + new_y);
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
