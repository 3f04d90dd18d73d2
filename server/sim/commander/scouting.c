/* Exploring under fog. The map is cut into sectors, and a commander knows when it last saw each. */
#include "turn.h"

enum {
    LEAST_SECTOR_SIDE = 10,
    MOST_SECTORS_ACROSS = 32
};

/* A sector that it saw this long ago is worth a detour of one cell. */
static const float SECONDS_A_CELL = 1.5f;
/* And one that it never saw, of as many as if that had been this long before the match. */
static const float UNSEEN_SECONDS = 600;
static const float SECONDS_BETWEEN_SCOUTS = 70;

typedef struct Sectors {
    int side, columns;
    uint32_t count;
    SectorMemory *rows;
} Sectors;

/* A team's rows lie together. They are made anew if they do not fit the map. */
static Sectors sectors_of(const Turn *turn)
{
    const CellMap *map = &turn->defs->map;
    int side = int_max(LEAST_SECTOR_SIDE,
                       (int_max(map->width, map->height) - 1) / MOST_SECTORS_ACROSS + 1);
    int columns = (map->width - 1) / side + 1;
    uint32_t count = (uint32_t)(columns * ((map->height - 1) / side + 1)), first = 0;
    Commanders *all = turn->commanders;
    while (first < all->sectors.count && all->sectors.items[first].team != turn->team) {
        first += count;
    }
    while (all->sectors.count < first + count) {
        ARRAY_PUSH(&all->sectors, (SectorMemory){.team = turn->team});
    }
    return (Sectors){side, columns, count, all->sectors.items + first};
}

/* `share` is from (0, 0) to (1, 1). The sectors are stretched to fit the map exactly. */
static Vec2 place_in_sector(const Turn *turn, const Sectors *sectors, uint32_t index, Vec2 share)
{
    uint32_t columns = (uint32_t)sectors->columns, row = index / columns;
    uint32_t rows = sectors->count / columns;
    return vec2(((float)(index % columns) + share.x) * (float)turn->defs->map.width /
                    (float)columns,
                ((float)row + share.y) * (float)turn->defs->map.height / (float)rows);
}

static void note_presence(const Turn *turn, const Sectors *sectors, const SlotList *units)
{
    int rows = (int)sectors->count / sectors->columns;
    for (uint32_t i = 0; i < units->count; i++) {
        Vec2 at = place_of(turn, units->items[i]);
        int column = (int)at.x * sectors->columns / turn->defs->map.width;
        int row = (int)at.y * rows / turn->defs->map.height;
        sectors->rows[row * sectors->columns + column].seen_at = turn->tick;
    }
}

void scouting_note_sight(Turn *turn)
{
    if (!turn->defs->fog) {
        return;
    }
    Sectors sectors = sectors_of(turn);
    for (uint32_t i = 0; i < sectors.count; i++) {
        Vec2 centre = place_in_sector(turn, &sectors, i, vec2(0.5f, 0.5f));
        if (team_sees_cell(turn->rules->vision, turn->team, (int)centre.x, (int)centre.y)) {
            sectors.rows[i].seen_at = turn->tick;
        }
    }
    note_presence(turn, &sectors, &turn->soldiers);
    note_presence(turn, &sectors, &turn->workers);
}

/* A building there makes no difference, since it may be one that the team has not seen. */
static uint32_t region_near(const Turn *turn, SimTypeId type, Vec2 at)
{
    const Terrain *terrain = turn->rules->terrain;
    if (cell_kind(cells_at_point(&terrain->grid.map, at)) == CELL_BUILDING) {
        grid_nearest_fit(terrain_grid(terrain, type), at, turn->defs->types[type].radius, &at);
    }
    return reach_region(turn, type, at);
}

bool scouting_pick_place(Turn *turn, SimSlot slot, Vec2 near, bool only_unseen, Vec2 *place)
{
    if (!turn->defs->fog) {
        return false;
    }
    Sectors sectors = sectors_of(turn);
    SimTypeId type = type_of(turn, slot);
    Vec2 from = place_of(turn, slot);
    uint32_t region = reach_region(turn, type, from);
    float least = INFINITY;
    for (uint32_t i = 0; i < sectors.count; i++) {
        uint32_t seen_at = sectors.rows[i].seen_at;
        uint64_t random = hash_mix(turn->random, i);
        Vec2 at = place_in_sector(turn, &sectors, i,
                                  vec2(hash_fraction(random), hash_fraction(random << 32)));
        float age = seconds_since(turn, seen_at) + (seen_at ? 0 : UNSEEN_SECONDS);
        float cost = vec2_distance(at, near) + vec2_distance(at, from) / 2 - age / SECONDS_A_CELL;
        if (cost < least && !(only_unseen && seen_at) && region_near(turn, type, at) == region) {
            least = cost;
            *place = at;
        }
    }
    return least < INFINITY;
}

/* The quickest for its price, of those at home. */
static SimSlot pick_scout(const Turn *turn)
{
    SimSlot best = 0;
    float most = 0;
    for (uint32_t i = 0; i < turn->soldiers.count; i++) {
        SimSlot slot = turn->soldiers.items[i];
        const TypeFacts *facts = &turn->types[type_of(turn, slot)];
        float merit = facts->reach * unit_type(turn->core, slot)->speed / facts->price;
        if (role_of(turn, slot) == ROLE_HOME && !is_fighting(turn, slot) && merit > most) {
            most = merit;
            best = slot;
        }
    }
    return best;
}

/* It searches until the enemy is found. After that, each scout has one look and comes home. */
static void direct_scout(Turn *turn, SimSlot scout)
{
    Vec2 place = turn->state->home;
    turn->state->scouted_at = turn->tick;
    bool has_looked =
        turn->knows_enemy_base && vec2_distance(place_of(turn, scout), turn->enemy_base) <
                                      unit_type(turn->core, scout)->behaviour.sight;
    if (!has_looked && !is_idle(turn, scout)) {
        return;
    }
    if (turn->knows_enemy_base ||
        !scouting_pick_place(turn, scout, turn->enemy_base, true, &place)) {
        set_role(turn, scout, ROLE_HOME);
    }
    order_to_place(turn, SIM_COMMAND_MOVE, place, &scout, 1);
}

void scouting_run(Turn *turn)
{
    for (uint32_t i = 0; i < turn->soldiers.count; i++) {
        if (role_of(turn, turn->soldiers.items[i]) == ROLE_SCOUT) {
            direct_scout(turn, turn->soldiers.items[i]);
            return;
        }
    }
    uint32_t last = turn->state->scouted_at;
    bool due = !last ||
               (turn->level->keeps_scouting && seconds_since(turn, last) > SECONDS_BETWEEN_SCOUTS);
    SimSlot scout = turn->defs->fog && due && !turn->threat.strength ? pick_scout(turn) : 0;
    if (scout) {
        set_role(turn, scout, ROLE_SCOUT);
        turn->state->scouted_at = turn->tick;
        order_to_place(turn, SIM_COMMAND_MOVE, turn->enemy_base, &scout, 1);
    }
}
