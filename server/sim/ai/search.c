#include "search.h"

enum {
    MOST_SHORTLISTS = 16,
    ROOMY_GAP_BITS = 13, /* up to that size, the table has eight entries for each slot */
    TOP_OF_A_HEAP = 32,
    MANY_READ = 128,
    MANY_TESTED = 32
};

/* A search no wider than this is worth sharing only if it tests many units. */
static const float NARROW_SEARCH = 16;

/* Roughly, in nanoseconds. They only decide when a list is made. */
enum {
    COST_OF_A_ROW = 4,
    CELLS_A_COST = 12, /* of a row */
    COST_OF_A_VISIT = 8,
    COST_OF_A_TEST = 30,
    COST_OF_A_SLOT = 2,
    COST_OF_LISTING = 40
};

/* From a cell's centre to any point in it, and from a place of the lattice to a wall beside it. */
static const float CELL_SLACK = 1.42f;

typedef struct Shortlist {
    SearchKey key;
    uint64_t spent;
    bool is_made;
    PointTree units;
} Shortlist;

/* How far a cell is from a region. */
typedef struct CellGap {
    uint64_t key;
    uint32_t region;
    float gap;
} CellGap;

typedef struct SearchCache {
    uint32_t tick, count;
    Shortlist lists[MOST_SHORTLISTS];
    CellGap *gaps; /* a hash table, with at least as many entries as there are slots */
    uint32_t gap_bits;
} SearchCache;

static SearchCache *cache_of(const Thinker *self)
{
    ThinkWorker *worker = &self->brains->workers.items[self->worker];
    if (!worker->searches) {
        worker->searches = memory_alloc(1, sizeof *worker->searches);
    }
    return worker->searches;
}

void search_cache_destroy(SearchCache *cache)
{
    for (int i = 0; cache && i < MOST_SHORTLISTS; i++) {
        point_tree_release(&cache->lists[i].units);
    }
    free(cache ? cache->gaps : NULL);
    free(cache);
}

static float longest_range(const Thinker *self)
{
    float range = float_max(self->stats->weapon.range, self->type->radius + 1);
    for (uint32_t i = 1; i <= self->behaviour->weapons.count; i++) {
        range = float_max(range, stats_weapon(self->brains->stats, self->stats, i).range);
    }
    return range;
}

void search_init(UnitSearch *search, const Thinker *self, SimTeamMask teams, SimTypeId type,
                 bool on_foot)
{
    *search =
        (UnitSearch){self, .key = {.teams = teams, .type = type, .seeker_team = self->unit->team}};
    if (on_foot) {
        SearchKey *key = &search->key;
        key->radius = self->type->radius;
        key->region = nav_region(thinker_nav(self), self->position, key->radius);
        key->range = longest_range(self);
        key->moves = (uint8_t)self->type->moves;
    }
}

static CellGap *gap_entry(const Thinker *self, uint64_t hash)
{
    SearchCache *cache = cache_of(self);
    uint32_t bits = 32 - (uint32_t)__builtin_clz(self->core->slot_end);
    bits = u32_max(bits, u32_min(bits + 3, ROOMY_GAP_BITS));
    if (cache->gap_bits < bits) {
        cache->gap_bits = bits;
        free(cache->gaps);
        cache->gaps = memory_alloc((size_t)1 << cache->gap_bits, sizeof *cache->gaps);
    }
    return &cache->gaps[hash >> (64 - cache->gap_bits)];
}

static float gap_to_region(const UnitSearch *search, int x, int y)
{
    const Thinker *self = search->self;
    uint64_t key = (uint64_t)self->brains->travel->counters.map_version << 32 |
                   (uint32_t)(y * MAP_MAX_SIDE + x) << 8 | (uint32_t)search->key.moves << 3 |
                   (uint32_t)(grid_body_span(search->key.radius) - 1);
    CellGap *known = gap_entry(self, hash_mix(search->key.region, key));
    if (known->key != key || known->region != search->key.region) {
        *known = (CellGap){key, search->key.region,
                           nav_distance_to_region(thinker_nav(self), self->position,
                                                  cell_centre(x, y), search->key.radius)};
    }
    return known->gap;
}

_Static_assert(MAP_MAX_SIDE <= 1 << 12 && CLASS_MAX_COUNT <= 1 << 5, "CellGap.key has room");

static bool is_cut_off(const UnitSearch *search, SimSlot slot)
{
    const Body *body = &search->self->crowd->bodies[slot];
    const SearchKey *key = &search->key;
    if (!key->region ||
        nav_region(thinker_nav(search->self), body->position, key->radius) == key->region) {
        return false;
    }
    float corner = 1.42f * body->radius + (body->posture == BODY_BUILT ? 0.5f : 0);
    float reach = key->range + corner + CELL_SLACK;
    /* The open ground round it is all of its own region, which saves measuring. */
    float inland = grid_open_radius(thinker_grid(search->self), body->position);
    return inland - key->radius - CELL_SLACK > reach ||
           gap_to_region(search, (int)body->position.x, (int)body->position.y) > reach;
}

/* Of a heap that has spawned on one point, the first few stand for all until it spreads. */
static bool is_buried(const Thinker *self, SimSlot slot)
{
    const Body *bodies = self->crowd->bodies;
    const Unit *units = self->core->units;
    SimSlot above = slot > TOP_OF_A_HEAP ? slot - TOP_OF_A_HEAP : 0;
    return vec2_equal(bodies[above].position, bodies[slot].position) &&
           units[above].life == LIFE_ALIVE && units[above].team == units[slot].team &&
           units[above].type == units[slot].type;
}

bool search_admits(UnitSearch *search, SimSlot slot)
{
    const Thinker *self = search->self;
    search->tested++;
    return thinker_wants_type(self, search->key.type, slot) && !is_buried(self, slot) &&
           thinker_team_sees(self, slot) && !is_cut_off(search, slot);
}

/* NULL if there are too many. */
static Shortlist *find_shortlist(const UnitSearch *search)
{
    SearchCache *cache = cache_of(search->self);
    if (cache->tick != search->self->tick) {
        cache->tick = search->self->tick;
        cache->count = 0;
    }
    for (uint32_t i = 0; i < cache->count; i++) {
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal floats may go unshared
        if (memcmp(&cache->lists[i].key, &search->key, sizeof search->key) == 0) {
            return &cache->lists[i];
        }
    }
    if (cache->count == MOST_SHORTLISTS) {
        return NULL;
    }
    Shortlist *list = &cache->lists[cache->count++];
    *list = (Shortlist){.key = search->key, .units = list->units};
    return list;
}

static uint64_t cost_of_listing(const Core *core, SimTeamMask teams)
{
    uint64_t cost = (uint64_t)COST_OF_A_SLOT * core->slot_end;
    for (SimTeamId team = 0; team < core->defs->team_count; team++) {
        cost += teams & sim_team_bit(team) ? (uint64_t)COST_OF_LISTING * core->alive[team] : 0;
    }
    return cost;
}

static void make_shortlist(UnitSearch *search, Shortlist *list)
{
    const Thinker *self = search->self;
    point_tree_clear(&list->units);
    EACH_LIVING_UNIT (slot, self->core) {
        if (search->key.teams & sim_team_bit(self->core->units[slot].team) &&
            search_admits(search, slot)) {
            point_tree_add(&list->units,
                           (TreePoint){self->crowd->bodies[slot].position, slot,
                                       search_strength(self, search->key.rule, slot)});
        }
    }
    point_tree_build(&list->units);
    list->is_made = true;
}

typedef struct MeteredVisitor {
    CrowdVisitor *visit;
    void *context;
    uint32_t visits;
    float limit;
} MeteredVisitor;

static float meter_visit(void *context, SimSlot slot, float distance_squared, float limit)
{
    MeteredVisitor *meter = context;
    meter->visits++;
    return meter->limit = meter->visit(meter->context, slot, distance_squared, limit);
}

/* Returns what it cost. */
static uint64_t search_crowd(UnitSearch *search, CrowdSearch what, CrowdVisitor *visit,
                             void *context)
{
    MeteredVisitor meter = {visit, context, .limit = what.radius * what.radius};
    search->tested = 0;
    crowd_search(search->self->crowd, what, meter_visit, &meter);
    const CellMap *map = &search->self->terrain->grid.map;
    int width = (int)(2 * sqrtf(float_max(meter.limit, 0)));
    int cost_of_rows =
        int_min(width, map->height) * (COST_OF_A_ROW + int_min(width, map->width) / CELLS_A_COST);
    return (uint64_t)cost_of_rows + (uint64_t)COST_OF_A_VISIT * meter.visits +
           (uint64_t)COST_OF_A_TEST * search->tested +
           crowd_search_load(search->self->crowd, what.centre);
}

void search_run(UnitSearch *search, float radius, CrowdVisitor *visit, void *context)
{
    const Thinker *self = search->self;
    CrowdSearch what = {self->position, float_min(radius, 2 * MAP_MAX_SIDE), search->key.teams};
    const SearchCache *cache = self->brains->workers.items[self->worker].searches;
    bool shares = radius > NARROW_SEARCH || (cache && cache->tick == self->tick) ||
                  crowd_search_load(self->crowd, self->position) > MANY_READ;
    Shortlist *list = shares ? find_shortlist(search) : NULL;
    if (!list) {
        crowd_search(self->crowd, what, visit, context);
        if (search->tested > MANY_TESTED) {
            find_shortlist(search);
        }
        return;
    }
    if (!list->is_made && list->spent > cost_of_listing(self->core, what.teams)) {
        make_shortlist(search, list);
    }
    if (list->is_made) {
        point_tree_search(&list->units, what.centre, what.radius, visit, search->reach, context);
    } else {
        list->spent += search_crowd(search, what, visit, context);
    }
}
