#include "local_lattice.h"

enum {
    ONCOMING_WALKERS = 4 /* what one counts for that comes the other way */
};

/* A place counts as free if the body would overlap others by no more than pushing soon undoes. */
#define SNUG 0.95f

/* Walkers this near the goal are on every way, and would only make it try them all. */
#define NEAR_GOAL 8.0f
#define JAM_REACH 1.6f
#define JAMMED 0.5f /* of its speed */

static bool is_obstacle(const Travel *travel, SimSlot slot, SimSlot other, Obstacles obstacles)
{
    uint8_t posture = travel->crowd->bodies[other].posture;
    if (other == slot || !body_mode_stands(posture) || posture == BODY_BUILT ||
        !bodies_collide(travel->crowd, slot, other)) {
        return false;
    }
    const Unit *units = travel->core->units;
    return !body_mode_gives_way(posture) ||
           obstacles >= (posture == BODY_WAITING ? OBSTACLES_WAITING : OBSTACLES_IDLE) ||
           team_enemies(travel->core, units[slot].team) & sim_team_bit(units[other].team);
}

typedef struct Probe {
    const Travel *travel;
    SimSlot slot;
    Obstacles obstacles;
    bool obstructed;
} Probe;

static float probe_body(void *context, SimSlot other, float distance_squared, float limit)
{
    Probe *probe = context;
    const Body *bodies = probe->travel->crowd->bodies;
    float contact = SNUG * (bodies[probe->slot].radius + bodies[other].radius);
    probe->obstructed = distance_squared < contact * contact &&
                        is_obstacle(probe->travel, probe->slot, other, probe->obstacles);
    return probe->obstructed ? -1 : limit;
}

bool is_obstructed(const Travel *travel, SimSlot slot, Vec2 place, Obstacles obstacles)
{
    Probe probe = {travel, slot, obstacles, false};
    float reach = travel->crowd->bodies[slot].radius + crowd_largest_radius(travel->crowd);
    crowd_search(travel->crowd, (CrowdSearch){place, reach, UINT32_MAX}, probe_body, &probe);
    return probe.obstructed;
}

static int delay_by(const LocalLattice *lattice, SimSlot other)
{
    const Body *body = &lattice->travel->crowd->bodies[other];
    if (!lattice->query.avoids_jams || !body_mode_walks(body->posture) ||
        !bodies_collide(lattice->travel->crowd, lattice->query.slot, other) ||
        vec2_distance(body->position, lattice->query.goal.at) < NEAR_GOAL) {
        return 0;
    }
    Vec2 onward = vec2_sub(lattice->query.goal.at, lattice->body->position);
    float pace = JAMMED * unit_stats(lattice->travel->stats, other)->speed *
                 body_terrain_speed(lattice->travel->crowd, body);
    return vec2_dot(vec2_sub(body->aim, body->position), onward) < 0
               ? ONCOMING_WALKERS
               : vec2_dot(body->velocity, body->velocity) < pace * pace;
}

/* In nodes, along whichever axis is further. Negative inside it. */
static float distance_from_tile(const LocalLattice *lattice, Vec2 at)
{
    float half = 0.5f * (LOCAL_TILE - 1);
    return float_max(fabsf(at.x - half - (float)lattice->tile_x),
                     fabsf(at.y - half - (float)lattice->tile_y)) -
           half;
}

/* In whole rows of the tile, which the compiler does as vectors. */
static void draw_obstacle(const LocalLattice *lattice, Vec2 at, float radius)
{
    int left = lattice->tile_x, top = lattice->tile_y;
    LocalTile *tile = lattice->filled[top / LOCAL_TILE][left / LOCAL_TILE];
    float across[LOCAL_TILE];
    for (int x = 0; x < LOCAL_TILE; x++) {
        across[x] = (at.x - (float)(left + x)) * (at.x - (float)(left + x));
    }
    int bottom = int_min((int)(at.y + radius), top + LOCAL_TILE - 1);
    for (int y = int_max((int)(at.y - radius), top); y <= bottom; y++) {
        float down = (at.y - (float)y) * (at.y - (float)y);
#pragma GCC unroll 1
        for (int x = 0; x < LOCAL_TILE; x++) {
            tile->blocked[y - top][x] |= (uint8_t) - (across[x] + down < radius * radius);
        }
    }
}

static void draw_delay(const LocalLattice *lattice, Vec2 at, float radius, int delay)
{
    int right = int_min((int)(at.x + radius), lattice->tile_x + LOCAL_TILE - 1);
    int bottom = int_min((int)(at.y + radius), lattice->tile_y + LOCAL_TILE - 1);
    for (int y = int_max((int)(at.y - radius), lattice->tile_y); y <= bottom; y++) {
        for (int x = int_max((int)(at.x - radius), lattice->tile_x); x <= right; x++) {
            LocalNode *node = local_node(lattice, x, y);
            bool near = vec2_distance_squared(vec2((float)x, (float)y), at) < radius * radius;
            node->walkers = (uint8_t)int_min(node->walkers + near * delay, UINT8_MAX);
        }
    }
}

static float draw_body(void *context, SimSlot other, float distance_squared, float limit)
{
    (void)distance_squared;
    LocalLattice *lattice = context;
    const Body *body = &lattice->travel->crowd->bodies[other];
    Vec2 at = vec2_scale(vec2_sub(body->position, lattice->origin), 1 / lattice->spacing);
    float contact = body->radius + lattice->body->radius;
    lattice->bodies_seen++;
    if (distance_from_tile(lattice, at) * lattice->spacing >
        float_max(contact, lattice->query.avoids_jams ? JAM_REACH : 0)) {
        return limit;
    }
    int delay = delay_by(lattice, other);
    if (is_obstacle(lattice->travel, lattice->query.slot, other, lattice->query.obstacles)) {
        draw_obstacle(lattice, at, contact / lattice->spacing);
    } else if (delay > 0) {
        draw_delay(lattice, at, JAM_REACH / lattice->spacing, delay);
    }
    return limit;
}

/* Bodies are drawn in a tile at a time, and only where the search goes. */
LocalTile *local_fill_tile(LocalLattice *lattice, int left, int top)
{
    lattice->tile_x = left;
    lattice->tile_y = top;
    if (lattice->tiles_used == lattice->tiles.count) {
        ARRAY_PUSH(&lattice->tiles, memory_alloc(1, sizeof(LocalTile)));
    }
    LocalTile *tile = lattice->tiles.items[lattice->tiles_used++];
    lattice->filled[top / LOCAL_TILE][left / LOCAL_TILE] = memset(tile, 0, sizeof *tile);
    const Crowd *crowd = lattice->travel->crowd;
    float reach = float_max(lattice->body->radius + crowd_largest_radius(crowd),
                            lattice->query.avoids_jams ? JAM_REACH : 0);
    CrowdSearch near = {local_place(lattice, left + LOCAL_TILE / 2, top + LOCAL_TILE / 2),
                        0.71f * LOCAL_TILE * lattice->spacing + reach, UINT32_MAX};
    lattice->bodies_seen = 0;
    crowd_search(crowd, near, draw_body, lattice);
    lattice->work += u32_max(WORK_OF_A_TILE, lattice->bodies_seen);
    return tile;
}

void local_lattice_begin(LocalLattice *lattice, const Travel *travel, LocalQuery query)
{
    const Body *body = &travel->crowd->bodies[query.slot];
    lattice->travel = travel;
    lattice->body = body;
    lattice->grid = body_grid(travel->crowd, body);
    lattice->query = query;
    lattice->spacing = local_spacing(body);
    lattice->origin =
        vec2_add_scaled(vec2(floorf(body->position.x), floorf(body->position.y)),
                        vec2(-0.5f * LOCAL_SIDE, -0.5f * LOCAL_SIDE), lattice->spacing);
    if (query.avoids_jams) {
        float offset = grid_lattice_offset(grid_body_span(body->radius));
        lattice->spacing = 1;
        lattice->origin = vec2(floorf(body->position.x) + offset - 0.5f * LOCAL_SIDE,
                               floorf(body->position.y) + offset - 0.5f * LOCAL_SIDE);
    }
    lattice->work = lattice->tiles_used = 0;
    memset(lattice->filled, 0, sizeof lattice->filled);
}

void local_lattice_release(LocalLattice *lattice)
{
    for (uint32_t i = 0; i < lattice->tiles.count; i++) {
        free(lattice->tiles.items[i]);
    }
    free(lattice->tiles.items);
}
