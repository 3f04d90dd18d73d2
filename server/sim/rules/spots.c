/* What workers go to: sources, depots and buildings, and where to stand beside them. */
#include "work.h"

#include "common/key_heap.h"

/* In cells. Workers differ by up to this in what they take for nearest, and so spread out. */
static const float PLACE_SCATTER = 1.5f;

Spot spot_of_unit(const Rules *rules, SimSlot slot)
{
    const Unit *unit = &rules->core->units[slot];
    return slot ? (Spot){slot, unit->ref, rules->crowd->bodies[slot].position, unit->type, true}
                : (Spot){0};
}

static Spot spot_of_memory(const RememberedBuilding *building)
{
    return building ? (Spot){0, building->ref, building->at, building->type, true} : (Spot){0};
}

Spot spot_find(const Rules *rules, SimTeamId viewer, UnitRef ref, Vec2 point)
{
    if (ref) {
        SimSlot slot = unit_if_alive(rules->core, ref);
        return slot ? spot_of_unit(rules, slot)
                    : spot_of_memory(team_recalls(rules->vision, viewer, ref));
    }
    Cell cell = team_cell_at(rules->vision, viewer, point);
    return cell_kind(cell) == CELL_OBSTACLE
               ? (Spot){.at = cell_centre((int)point.x, (int)point.y), .exists = true}
               : (Spot){0};
}

static Hitbox spot_hitbox(const Rules *rules, Spot spot)
{
    Hitbox hitbox = spot.slot ? hitbox_of_unit(rules->combat, spot.slot) : hitbox_of_cell(spot.at);
    if (spot.ref && !spot.slot) {
        hitbox.radius = 0.5f * (float)rules->defs->types[spot.type].economy.footprint;
    }
    return hitbox;
}

static bool spot_covers(const Rules *rules, Spot spot, Vec2 point)
{
    Hitbox hitbox = spot_hitbox(rules, spot);
    return hitbox.square ? approach_gap((Approach){hitbox.at, hitbox.radius, 0}, point) <= 0
                         : vec2_distance(hitbox.at, point) <= hitbox.radius;
}

static bool team_knows_of(const Rules *rules, SimTeamId team, SimSlot slot)
{
    return team_sees_unit(rules->vision, team, slot) ||
           team_recalls(rules->vision, team, rules->core->units[slot].ref);
}

typedef struct CoverSearch {
    const Rules *rules;
    SimTeamId viewer;
    Vec2 point;
    uint64_t best;
} CoverSearch;

/* Of the units that move, only sources count: any other is just passing. */
static float note_cover(void *context, SimSlot slot, float distance_squared, float limit)
{
    CoverSearch *search = context;
    const Rules *rules = search->rules;
    const SimEconomy *economy = &unit_type(rules->core, slot)->economy;
    if (sort_key(distance_squared, slot) < search->best &&
        rules->core->units[slot].life == LIFE_ALIVE &&
        (economy->footprint || economy->yields.count) &&
        spot_covers(rules, spot_of_unit(rules, slot), search->point) &&
        team_knows_of(rules, search->viewer, slot)) {
        search->best = sort_key(distance_squared, slot);
    }
    return limit;
}

static Spot spot_at(Rules *rules, SimTeamId viewer, Vec2 point)
{
    Spot spot = spot_find(rules, viewer, 0, point);
    if (spot.exists || !cells_contain_point(&rules->terrain->grid.map, point)) {
        return spot;
    }
    CoverSearch search = {rules, viewer, point, UINT64_MAX};
    crowd_sort(rules->crowd);
    crowd_search(rules->crowd,
                 (CrowdSearch){point, 1.5f * crowd_largest_radius(rules->crowd), UINT32_MAX},
                 note_cover, &search);
    if (search.best != UINT64_MAX) {
        return spot_of_unit(rules, sort_key_index(search.best));
    }
    for (uint32_t i = 0; i < rules->vision->buildings.count; i++) {
        const RememberedBuilding *building = &rules->vision->buildings.items[i];
        if (building->viewer == team_viewer(rules->vision, viewer) &&
            spot_covers(rules, spot_of_memory(building), point)) {
            return spot_of_memory(building);
        }
    }
    return (Spot){0};
}

Spot spot_of_command(Rules *rules, const SimCommand *command)
{
    if (!command->target && !command->target_name) {
        return spot_at(rules, command->team, command->point);
    }
    SimSlot slot = selection_target(rules, command);
    UnitRef ref = unit_ref(rules->core, command->target);
    return slot || !team_recalls(rules->vision, command->team, ref)
               ? spot_of_unit(rules, slot)
               : spot_find(rules, command->team, ref, command->point);
}

SimVarValues spot_yields(const Rules *rules, SimTeamId viewer, Spot spot)
{
    if (!spot.exists) {
        return (SimVarValues){0};
    }
    return spot.ref ? rules->defs->types[spot.type].economy.yields
                    : obstacle_yields(rules->defs, team_cell_at(rules->vision, viewer, spot.at));
}

int32_t spot_stock(const Rules *rules, Spot spot, SimVarId var)
{
    return spot.slot                  ? unit_stock(rules->stats, spot.slot, var)
           : spot.exists && !spot.ref ? obstacle_stock(rules, spot.at, var)
                                      : 0;
}

SimVarId spot_offer(const Rules *rules, Spot spot, SimSlot worker, SimVarId wanted)
{
    SimVarValues yields = spot_yields(rules, rules->core->units[worker].team, spot);
    SimVarId offer = SIM_NO_ROW;
    for (uint32_t i = 0; i < yields.count; i++) {
        SimVarId var = yields.items[i].var;
        if ((offer == SIM_NO_ROW || var == wanted) &&
            sim_gathering(&unit_type(rules->core, worker)->economy, var) &&
            spot_stock(rules, spot, var) > 0) {
            offer = var;
        }
    }
    return offer;
}

/* Tries the places along each face. A corner would not do between two other closed cells. */
static bool find_place_by_square(const Rules *rules, SimSlot worker, Hitbox square, Vec2 *best)
{
    const Body *body = &rules->crowd->bodies[worker];
    const Nav *nav = body_nav(rules->crowd, body);
    const Grid *grid = body_grid(rules->crowd, body);
    uint32_t region = nav_region(nav, body->position, body->radius);
    uint64_t random =
        hash_mix(hash_mix(rules->defs->seed, RANDOM_WORKPLACE), rules->core->units[worker].ref);
    float out = square.radius + float_max(body->radius + 0.02f, 0.5f), nearest = INFINITY;
    int steps = (int)(2 * square.radius) - (body->radius <= 0.5f);
    Vec2 outward = vec2(1, 0);
    for (int face = 0; face < 4; face++, outward = vec2_right(outward)) {
        Vec2 middle = vec2_add_scaled(square.at, outward, out);
        for (int i = -steps; i <= steps; i++) {
            Vec2 place = vec2_add_scaled(middle, vec2_right(outward), 0.5f * (float)i);
            random = hash_mix(random, 0);
            float distance =
                vec2_distance(place, body->position) + PLACE_SCATTER * hash_fraction(random);
            if (distance < nearest && cells_contain_point(&grid->map, place) &&
                grid_fits(grid, place, body->radius) &&
                nav_region(nav, place, body->radius) == region) {
                nearest = distance;
                *best = place;
            }
        }
    }
    return nearest != INFINITY;
}

bool spot_find_place(Rules *rules, SimSlot worker, Spot spot, Vec2 *place)
{
    const Body *body = &rules->crowd->bodies[worker];
    Hitbox hitbox = spot_hitbox(rules, spot);
    Approach approach = job_approach(unit_type(rules->core, worker), &hitbox);
    if (approach_gap(approach, body->position) <= 0) {
        *place = body->position;
        return true;
    }
    if (hitbox.square) {
        return find_place_by_square(rules, worker, hitbox, place);
    }
    *place =
        nav_nearest_reachable(body_nav(rules->crowd, body), body->position, spot.at, body->radius);
    return approach_gap(approach, *place) <= 0;
}

bool worker_can_reach(Rules *rules, SimSlot worker, Spot spot)
{
    Vec2 place;
    return spot_find_place(rules, worker, spot, &place);
}

bool job_assign(Rules *rules, SimSlot worker, JobStage stage, Spot spot)
{
    Job *job = &rules->orders->jobs[worker];
    Vec2 place;
    if (!spot_find_place(rules, worker, spot, &place)) {
        return false;
    }
    /* One that is only held up goes on waiting, and is not woken to ask again. */
    bool same = job->stage == stage && job->target == spot.ref;
    if (!same || (spot_hitbox(rules, spot).square && stage <= JOB_DELIVERING &&
                  !vec2_equal(place, job->place))) {
        job->arrived = false;
        unit_wake(rules->core, worker);
    }
    job->stage = (uint8_t)stage;
    job->target = spot.ref;
    job->place = place;
    return true;
}

typedef struct SourceSearch {
    Rules *rules;
    SimSlot worker;
    SimVarId var;
    Vec2 near, from;
    float radius;
    Spot best;
    float score;
} SourceSearch;

/* The way from the worker counts too, so that a wood is felled from the side of its depot. */
static void consider_source(SourceSearch *search, Spot spot)
{
    float distance = vec2_distance(spot.at, search->near);
    float score = distance + 0.5f * vec2_distance(spot.at, search->from);
    if (distance > search->radius || score >= search->score) {
        return;
    }
    SimVarId offer = spot_offer(search->rules, spot, search->worker, search->var);
    if (offer != SIM_NO_ROW && (search->var == SIM_NO_ROW || offer == search->var) &&
        worker_can_reach(search->rules, search->worker, spot)) {
        search->best = spot;
        search->score = score;
    }
}

/* In square rings, until no cell further out could have a better score. */
static void search_obstacles(SourceSearch *search, SimTeamId team)
{
    float least = 0.5f * vec2_distance(search->near, search->from) - 1;
    int x = (int)search->near.x, y = (int)search->near.y;
    for (int ring = 0; (float)ring <= search->radius && least + 0.5f * (float)ring < search->score;
         ring++) {
        for (int dy = -ring; dy <= ring; dy++) {
            int stride = dy == -ring || dy == ring ? 1 : 2 * ring;
            for (int dx = -ring; dx <= ring; dx += stride) {
                search->rules->work->cells_searched++;
                Cell known = team_cell(search->rules->vision, team, x + dx, y + dy);
                if (obstacle_yields(search->rules->defs, known).count) {
                    consider_source(search,
                                    (Spot){.at = cell_centre(x + dx, y + dy), .exists = true});
                }
            }
        }
    }
}

Spot source_nearest(Rules *rules, SimSlot worker, SimVarId var, Vec2 near, float radius)
{
    SimTeamId team = rules->core->units[worker].team;
    SourceSearch search = {rules,
                           worker,
                           var,
                           near,
                           rules->crowd->bodies[worker].position,
                           float_min(radius, MAP_MAX_SIDE),
                           .score = INFINITY};
    for (uint32_t i = 0; i < rules->work->sources.count; i++) {
        SimSlot slot = rules->work->sources.items[i];
        if (slot != worker &&
            !(team_enemies(rules->core, team) & sim_team_bit(rules->core->units[slot].team)) &&
            team_knows_of(rules, team, slot)) {
            consider_source(&search, spot_of_unit(rules, slot));
        }
    }
    bool grows = false;
    for (uint32_t i = 0; i < rules->defs->rules.obstacle_count; i++) {
        SimVarValues yields = rules->defs->rules.obstacles[i].yields;
        grows |= var == SIM_NO_ROW ? yields.count > 0 : sim_value_of(yields, var) > 0;
    }
    if (grows) {
        search_obstacles(&search, team);
    }
    return search.best;
}

bool depot_takes(const Rules *rules, SimSlot depot, SimSlot worker, SimVarId var)
{
    return depot && rules->core->units[depot].team == rules->core->units[worker].team &&
           !unit_is_site(rules->stats, depot) &&
           sim_id_list_has(unit_type(rules->core, depot)->economy.depot, var);
}

static float walk_length(Rules *rules, const Body *body, Vec2 to)
{
    NavPlan plan = nav_plan(body_nav(rules->crowd, body), rules->travel->nav_scratch.items[0],
                            body->position, to, body->radius);
    float length = plan.corner_count ? 0 : vec2_distance(body->position, to);
    for (uint32_t i = 0; i < plan.corner_count; i++) {
        length += vec2_distance(i ? plan.corners[i - 1] : body->position, plan.corners[i]);
    }
    return length;
}

/* No place beside it is nearer than this. */
static float least_walk_to(const Rules *rules, const Body *body, SimSlot depot)
{
    Hitbox hitbox = hitbox_of_unit(rules->combat, depot);
    return float_max(
        vec2_distance(body->position, hitbox.at) - 1.42f * (hitbox.radius + body->radius + 1), 0);
}

/* Plans routes only to those that could still win. */
static SimSlot nearest_on_foot(Rules *rules, SimSlot worker, KeyHeap *depots)
{
    const Body *body = &rules->crowd->bodies[worker];
    travel_prepare_workers(rules->travel);
    uint64_t best = UINT64_MAX;
    while (depots->count > 0 && depots->items[0] < best) {
        SimSlot slot = sort_key_index(key_heap_pop(depots));
        Vec2 place;
        if (!spot_find_place(rules, worker, spot_of_unit(rules, slot), &place)) {
            continue;
        }
        if (best == UINT64_MAX && depots->count == 0) {
            return slot;
        }
        uint64_t key = sort_key(walk_length(rules, body, place), slot);
        best = key < best ? key : best;
    }
    return best == UINT64_MAX ? 0 : sort_key_index(best);
}

SimSlot depot_nearest(Rules *rules, SimSlot worker, SimVarId var)
{
    KeyHeap depots = {0};
    ARRAY_RESERVE(&depots, rules->work->depots.count);
    for (uint32_t i = 0; i < rules->work->depots.count; i++) {
        SimSlot slot = rules->work->depots.items[i];
        if (depot_takes(rules, slot, worker, var)) {
            float least = least_walk_to(rules, &rules->crowd->bodies[worker], slot);
            key_heap_push(&depots, sort_key(least, slot));
        }
    }
    SimSlot nearest = nearest_on_foot(rules, worker, &depots);
    free(depots.items);
    return nearest;
}
