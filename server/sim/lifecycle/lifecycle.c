#include "lifecycle/lifecycle.h"

#include "common/site.h"

enum {
    FARTHEST_SITE = 32 /* from where a building was meant to be spawned */
};

static bool find_site(const Lifecycle *lifecycle, const SimType *type, Vec2 near, Vec2 *centre)
{
    const MoveClass *moves = &lifecycle->defs->classes[type->moves];
    int footprint = type->economy.footprint;
    Site middle = site_at(near, footprint);
    float nearest = INFINITY;
    for (int ring = 0; ring <= FARTHEST_SITE && nearest == INFINITY; ring++) {
        for (int dy = -ring; dy <= ring; dy++) {
            int stride = dy == -ring || dy == ring ? 1 : 2 * ring;
            for (int dx = -ring; dx <= ring; dx += stride) {
                Site site = {middle.x + dx, middle.y + dy, footprint};
                float distance = vec2_distance_squared(site_centre(site), near);
                if (distance < nearest && site_suits(&lifecycle->terrain->grid.map, site, moves)) {
                    nearest = distance;
                    *centre = site_centre(site);
                }
            }
        }
    }
    return nearest != INFINITY;
}

/* The terrain stays under a building. */
static void set_building_cells(Lifecycle *lifecycle, SimSlot slot, CellKind kind)
{
    int side = unit_type(lifecycle->core, slot)->economy.footprint;
    if (!side) {
        return;
    }
    Site site = site_at(lifecycle->crowd->bodies[slot].position, side);
    CellKind before = kind == CELL_FLOOR ? CELL_BUILDING : CELL_FLOOR;
    for (int y = site.y; y < site.y + side; y++) {
        for (int x = site.x; x < site.x + side; x++) {
            Cell cell = cells_at(&lifecycle->terrain->grid.map, x, y);
            if (cell_kind(cell) == before) {
                terrain_change_cell(lifecycle->terrain, x, y, cell_make(kind, cell_terrain(cell)));
            }
        }
    }
    terrain_end_changes(lifecycle->terrain);
}

bool unit_find_place(Lifecycle *lifecycle, const SimType *type, Vec2 near, Vec2 *place)
{
    const Grid *grid = lifecycle->terrain->classes[type->moves].grid;
    bool fits = type->economy.footprint ? find_site(lifecycle, type, near, place)
                                        : grid_nearest_fit(grid, near, type->radius, place);
    return fits && hop_find_place(lifecycle->travel, type, place);
}

static void take_up_ground(Lifecycle *lifecycle, SimSlot slot)
{
    const SimType *type = unit_type(lifecycle->core, slot);
    lifecycle->crowd->bodies[slot].mode = type->economy.footprint ? BODY_BUILT : BODY_IDLE;
    crowd_add(lifecycle->crowd, slot);
    if (type->behaviour.gait != SIM_GAIT_WALK && hop_claim_cell(lifecycle->travel, slot)) {
        const Hop *hop = &lifecycle->travel->hops[slot];
        crowd_teleport(lifecycle->crowd, slot, cell_centre(hop->cell[0], hop->cell[1]));
        crowd_set_mode(lifecycle->crowd, slot, BODY_ANCHORED);
    }
}

static void add_body(Lifecycle *lifecycle, SimSlot slot, const SimSpawn *spawn, Vec2 place)
{
    const SimType *type = unit_type(lifecycle->core, slot);
    lifecycle->crowd->bodies[slot].position = place;
    if (!type->economy.footprint) {
        terrain_prepare(lifecycle->terrain, type);
    }
    take_up_ground(lifecycle, slot);
    if (spawn->route) {
        lane_join(lifecycle->travel, slot, spawn->waypoint);
    }
}

void unit_lift(Lifecycle *lifecycle, SimSlot slot)
{
    set_building_cells(lifecycle, slot, CELL_FLOOR);
    lane_leave_line(lifecycle->travel, slot);
    travel_halt(lifecycle->travel, slot, BODY_FIRM);
    if (lifecycle->travel->hops) {
        lifecycle->travel->hops[slot] = (Hop){0};
    }
}

void unit_put_down(Lifecycle *lifecycle, SimSlot slot, Vec2 place)
{
    crowd_teleport(lifecycle->crowd, slot, place);
    take_up_ground(lifecycle, slot);
    lifecycle->crowd->bodies[slot].velocity = vec2(0, 0);
    set_building_cells(lifecycle, slot, CELL_BUILDING);
    lifecycle->stats->hastened |= slot_run_bit(slot);
}

SimSlot unit_spawn(Lifecycle *lifecycle, const SimSpawn *spawn)
{
    Vec2 place;
    bool fits = unit_find_place(lifecycle, &lifecycle->defs->types[spawn->type], spawn->at, &place);
    UnitRef ref = fits ? units_take_slot(lifecycle->core) : 0;
    SimSlot slot = ref_slot(ref);
    if (!slot) {
        return 0;
    }
    lifecycle->core->units[slot] = (Unit){
        .ref = ref,
        .name = spawn->name,
        .type = spawn->type,
        .route = spawn->route,
        .team = spawn->team,
        .against = spawn->against,
        .owner = spawn->owner,
        .life = LIFE_ALIVE,
    };
    stats_start(lifecycle->stats, slot);
    lifecycle->core->units[slot].hp = unit_stats(lifecycle->stats, slot)->hp;
    lifecycle->core->alive[spawn->team]++;
    add_body(lifecycle, slot, spawn, place);
    brain_start(lifecycle->brains, slot, spawn->extras ? spawn->extras->facing : vec2(0, 0));
    event_raise(lifecycle->core, unit_event(lifecycle->crowd, SIM_EVENT_SPAWN, slot));
    census_add(lifecycle->stats, slot);
    set_building_cells(lifecycle, slot, CELL_BUILDING);
    return slot;
}

void unit_end_life(Lifecycle *lifecycle, SimSlot slot)
{
    lifecycle->brains->lost_targets |= slot_run_bit(slot);
    lifecycle->core->units[slot].life = LIFE_DEAD;
    lifecycle->core->alive[lifecycle->core->units[slot].team]--;
    crowd_note_death(lifecycle->crowd, slot);
    census_remove(lifecycle->stats, slot);
    set_building_cells(lifecycle, slot, CELL_FLOOR);
}

void unit_kill(Lifecycle *lifecycle, SimSlot slot, UnitRef by)
{
    brain_note_death(lifecycle->brains, slot);
    combat_raise(lifecycle->brains->combat, SIM_EVENT_DEATH, slot, by, 0);
    unit_end_life(lifecycle, slot);
}

void unit_remove(Lifecycle *lifecycle, SimSlot slot)
{
    if (lifecycle->core->units[slot].life == LIFE_ALIVE) {
        unit_end_life(lifecycle, slot);
    }
    event_raise(lifecycle->core, unit_event(lifecycle->crowd, SIM_EVENT_REMOVE, slot));
    crowd_remove(lifecycle->crowd, slot);
    units_free_slot(lifecycle->core, slot);
}

static void move_out_of_walls(Crowd *crowd, SimSlot slot)
{
    const Body *body = &crowd->bodies[slot];
    Vec2 place;
    if (body->mode != BODY_BUILT &&
        !cells_fit_body(&body_grid(crowd, body)->map, body->position, body->radius) &&
        grid_nearest_fit(body_grid(crowd, body), body->position, body->radius, &place)) {
        crowd_teleport(crowd, slot, place);
    }
}

void cells_settle(Lifecycle *lifecycle)
{
    if (lifecycle->terrain->unsettled_cells.count == 0) {
        return;
    }
    terrain_repair(lifecycle->terrain);
    travel_note_new_terrain(lifecycle->travel);
    crowd_sort(lifecycle->crowd);
    for (uint32_t i = 0; i < lifecycle->terrain->unsettled_cells.count; i++) {
        crowd_disturb(lifecycle->crowd, lifecycle->terrain->unsettled_cells.items[i],
                      move_out_of_walls);
    }
    lifecycle->terrain->unsettled_cells.count = 0;
}
