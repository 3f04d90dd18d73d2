/*
 * Where to build. A site must have a walkway round it, as wide as the team's widest body, with no
 * building in it and closed in one stretch at most. Whatever could pass through the site can then
 * pass round it, so no building ever closes a way or another building's door.
 */
#include "turn.h"

enum {
    SEARCH_RADIUS = 26,
    DEPOT_RADIUS = 9, /* further from its source than this, a depot is not worth building */
    ROOMY_WALKWAY = 2,
    MOST_COMMANDS = 12 /* that it tries, as each may be refused for a unit in the way */
};

/* In cells of distance from the place wanted. */
static const float ON_WORKERS_WAY = 15, ON_ROAD = 6, AT_RANDOM = 1.5f;

typedef struct SiteSearch {
    Turn *turn;
    SimTypeId type;
    SimSlot builder;  /* zero if it needs none */
    uint32_t classes; /* a bit for each that the team walks or sails by */
    int widest;       /* in cells */
} SiteSearch;

SimSlot builder_for(const Turn *turn, SimTypeId type, Vec2 near)
{
    SimSlot nearest = 0;
    float least = INFINITY;
    for (uint32_t i = 0; i < turn->workers.count; i++) {
        SimSlot slot = turn->workers.items[i];
        float distance = vec2_distance(place_of(turn, slot), near);
        if (distance < least && order_of(turn, slot)->kind != ORDER(REPAIR) &&
            sim_type_list_has(economy_of(turn, type_of(turn, slot))->builds, type)) {
            least = distance;
            nearest = slot;
        }
    }
    return nearest;
}

typedef struct CellPlace {
    int x, y;
} CellPlace;

static int ring_length(Site site, int ring)
{
    return 4 * (site.side + 2 * ring - 1);
}

/* The cells that are `ring` steps from the site, clockwise. */
static CellPlace ring_cell(Site site, int ring, int index)
{
    int edge = site.side + 2 * ring - 1, along = index % edge;
    int left = site.x - ring, top = site.y - ring;
    switch (index / edge % 4) {
    case 0:
        return (CellPlace){left + along, top};
    case 1:
        return (CellPlace){left + edge, top + along};
    case 2:
        return (CellPlace){left + edge - along, top + edge};
    default:
        return (CellPlace){left, top + edge - along};
    }
}

/* A cell of the walkway counts as open only if those between it and the site are too. */
static bool is_open(const Turn *turn, Site site, const MoveClass *moves, CellPlace cell, int ring)
{
    for (; ring > 0; ring--) {
        int x = int_clamp(cell.x, site.x - ring, site.x + site.side + ring - 1);
        int y = int_clamp(cell.y, site.y - ring, site.y + site.side + ring - 1);
        if (!class_stands_on(moves, known_cell(turn, x, y))) {
            return false;
        }
    }
    return true;
}

static bool ring_is_passable(const Turn *turn, Site site, const MoveClass *moves, int ring)
{
    int length = ring_length(site, ring), open_cells = 0, stretches = 0;
    bool was_open = is_open(turn, site, moves, ring_cell(site, ring, length - 1), ring);
    for (int i = 0; i < length; i++) {
        CellPlace cell = ring_cell(site, ring, i);
        if (cell_kind(known_cell(turn, cell.x, cell.y)) == CELL_BUILDING) {
            return false;
        }
        bool open = is_open(turn, site, moves, cell, ring);
        open_cells += open;
        stretches += open && !was_open;
        was_open = open;
    }
    return stretches <= 1 && 3 * open_cells >= length;
}

static bool class_enters_site(const Turn *turn, Site site, const MoveClass *moves, bool all)
{
    for (int i = 0; i < site.side * site.side; i++) {
        Cell cell = known_cell(turn, site.x + i % site.side, site.y + i / site.side);
        if (class_stands_on(moves, cell) != all) {
            return !all;
        }
    }
    return all;
}

static bool has_walkway(const SiteSearch *search, Site site, int width)
{
    const Turn *turn = search->turn;
    for (uint32_t row = 0; row < turn->defs->class_count; row++) {
        const MoveClass *moves = &turn->defs->classes[row];
        bool matters = search->classes >> row & 1 && class_enters_site(turn, site, moves, false);
        for (int ring = 1; matters && ring <= width; ring++) {
            if (!ring_is_passable(turn, site, moves, ring)) {
                return false;
            }
        }
    }
    return true;
}

/* Whether a unit of the type that is at `from` could come up to the site. */
static bool adjoins(const Turn *turn, Site site, SimTypeId type, Vec2 from)
{
    uint32_t region = reach_region(turn, type, from);
    for (int i = 0; i < ring_length(site, 1); i++) {
        CellPlace cell = ring_cell(site, 1, i);
        bool corner = i % (site.side + 1) == 0;
        if (!corner && reach_region(turn, type, cell_centre(cell.x, cell.y)) == region) {
            return true;
        }
    }
    return false;
}

/* Its builder must get there, and its recruits away: a shipyard belongs on the shore. */
static bool is_accessible(const SiteSearch *search, Site site)
{
    const Turn *turn = search->turn;
    SimTypeList trains = economy_of(turn, search->type)->trains;
    for (uint32_t i = 0; i < trains.count; i++) {
        const TypeFacts *recruit = &turn->types[trains.items[i]];
        if (recruit->can_launch && !adjoins(turn, site, trains.items[i], recruit->launch)) {
            return false;
        }
    }
    return !search->builder ||
           adjoins(turn, site, type_of(turn, search->builder), place_of(turn, search->builder));
}

static bool is_in_sight(const Turn *turn, Site site)
{
    for (int i = 0; i < site.side * site.side; i++) {
        if (!team_sees_cell(turn->rules->vision, turn->team, site.x + i % site.side,
                            site.y + i / site.side)) {
            return false;
        }
    }
    return true;
}

typedef struct WorkersWays {
    Vec2 ends[SIM_MAX_VARS][2];
    uint32_t count;
} WorkersWays;

static void list_ways(const Turn *turn, WorkersWays *ways)
{
    ways->count = 0;
    EACH_VAR(var, turn)
    {
        Spot source = turn->vars[var].source;
        SimSlot depot = source.exists ? resource_depot(turn, var, source.at) : 0;
        if (depot) {
            ways->ends[ways->count][0] = place_of(turn, depot);
            ways->ends[ways->count++][1] = source.at;
        }
    }
}

static float site_penalty(const SiteSearch *search, const WorkersWays *ways, Site site)
{
    const Turn *turn = search->turn;
    Site with_walkway = {site.x - 1, site.y - 1, site.side + 2};
    Vec2 centre = site_centre(site);
    Cell ground = known_cell(turn, (int)centre.x, (int)centre.y);
    float penalty = class_speed(sim_class_of(turn->defs, search->type), ground) > 1 ? ON_ROAD : 0;
    for (uint32_t i = 0; i < ways->count; i++) {
        penalty += site_meets_route(with_walkway, ways->ends[i], 2) ? ON_WORKERS_WAY : 0;
    }
    return penalty;
}

static Site site_numbered(const SiteSearch *search, uint32_t cell)
{
    int width = search->turn->defs->map.width;
    return (Site){(int)cell % width, (int)cell / width,
                  economy_of(search->turn, search->type)->footprint};
}

/* Fills turn->keys with the sites that are free and in sight, the best first. */
static void rank_sites(const SiteSearch *search, Vec2 near, bool is_depot)
{
    Turn *turn = search->turn;
    const MoveClass *moves = sim_class_of(turn->defs, search->type);
    Site middle = site_at(near, economy_of(turn, search->type)->footprint);
    int radius = is_depot ? DEPOT_RADIUS : SEARCH_RADIUS;
    WorkersWays ways;
    list_ways(turn, &ways);
    turn->keys.count = 0;
    for (int y = middle.y - radius; y <= middle.y + radius; y++) {
        for (int x = middle.x - radius; x <= middle.x + radius; x++) {
            Site site = {x, y, middle.side};
            if (is_in_sight(turn, site) && class_enters_site(turn, site, moves, true)) {
                uint32_t cell = (uint32_t)(y * turn->defs->map.width + x);
                float cost = vec2_distance(site_centre(site), near) +
                             AT_RANDOM * hash_fraction(hash_mix(turn->random, cell)) +
                             (is_depot ? 0 : site_penalty(search, &ways, site));
                ARRAY_PUSH(&turn->keys, sort_key(cost, cell));
            }
        }
    }
    keys_sort(&turn->keys);
}

static bool try_sites(const SiteSearch *search, int walkway)
{
    Turn *turn = search->turn;
    for (uint32_t i = 0, commands = 0; i < turn->keys.count && commands < MOST_COMMANDS; i++) {
        Site site = site_numbered(search, sort_key_index(turn->keys.items[i]));
        if (has_walkway(search, site, walkway) && is_accessible(search, site)) {
            SimCommand build = sim_command(SIM_COMMAND_BUILD);
            build.type = search->type;
            build.point = site_centre(site);
            if (give_command(turn, build, &search->builder, search->builder != 0) == SIM_ACCEPTED) {
                return true;
            }
            commands++;
        }
    }
    return false;
}

static void find_bodies(SiteSearch *search)
{
    const Turn *turn = search->turn;
    search->classes = 1u << CLASS_GROUND;
    search->widest = 1;
    EACH_TYPE(type, turn)
    {
        const SimType *row = &turn->defs->types[type];
        if ((type_total(turn, type) || turn->types[type].recipe.method) && row->speed > 0 &&
            row->moves != CLASS_AIR) {
            search->classes |= 1u << row->moves;
            search->widest = int_max(search->widest, grid_body_span(row->radius));
        }
    }
}

bool site_start(Turn *turn, SimTypeId type, Vec2 near)
{
    bool by_worker = turn->types[type].recipe.method == METHOD_CONSTRUCT;
    SiteSearch search = {turn, type, .builder = by_worker ? builder_for(turn, type, near) : 0};
    bool at_source = economy_of(turn, type)->depot.count && !vec2_equal(near, turn->state->home);
    find_bodies(&search);
    rank_sites(&search, near, at_source);
    int roomy = int_max(search.widest, ROOMY_WALKWAY);
    return try_sites(&search, roomy) ||
           (search.widest < roomy && try_sites(&search, search.widest));
}
