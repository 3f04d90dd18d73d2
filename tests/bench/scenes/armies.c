/* Scenes of soldiers who are ordered about in groups. */
#include "builder.h"

#include "common/integer.h"

enum {
    SQUAD_UNITS = 250,
    SQUAD_WIDTH = 47,
    SQUAD_DEPTH = 12,
    FRONTS_APART = 20,
    IDLE_HP = 1000,
    MARCH_MARGIN = 32,
    MARCH_LENGTH = 100, /* from the army's front to where its rear will be */
    WALL_AHEAD = 50     /* of where the army's front starts */
};

/* The ground that one pair of squads has to itself: 200 pairs fill 1024 by 1024 cells. */
static const Vec2 PLOT = {51.2f, 102.4f};
static const float MARCH_SPACING = 1.5f;

typedef struct Squad {
    const char *team;
    uint32_t number, units;
    Vec2 centre, enemy_centre;
} Squad;

typedef enum Engagement {
    STANDING,
    FIGHTING,
    FIGHTING_WITH_EFFECTS
} Engagement;

static const char EFFECTS[] =
    "\"statuses\": {"
    "\"slow\": {\"duration\": 2, \"modify\": {\"speed\": {\"times\": 0.5}}},"
    "\"poison\": {\"duration\": 4, \"stacks\": 3, \"on\": [{\"event\": \"every\", \"interval\": 1,"
    " \"steps\": [{\"do\": \"damage\", \"amount\": 1, \"kind\": \"poison\"}]}]},"
    "\"rallied\": {\"duration\": 1.5, \"modify\": {\"armor\": {\"plus\": 1}}}},"
    "\"types\": {\"trooper\": {\"base\": \"soldier\", \"hp\": %d, \"on\": [%s]},"
    "\"captain\": {\"base\": \"trooper\", \"on\": [%s, {\"event\": \"every\", \"interval\": 1, "
    "\"steps\":"
    " [{\"do\": \"apply\", \"status\": \"rallied\", \"units\": {\"side\": \"ally\", \"within\": "
    "5}}]}]}}";
static const char ON_STRIKE[] =
    "{\"event\": \"strike\", \"steps\": [{\"do\": \"apply\", \"status\": \"slow\", \"units\": "
    "\"$other\"},"
    " {\"do\": \"apply\", \"status\": \"poison\", \"units\": \"$other\"}]}";

static void add_troops(SceneBuilder *builder, const Squad *squad, const char *type, uint32_t count)
{
    if (count > 0) {
        BUILDER_ADD(&builder->units,
                    "{\"name\": \"%s%u\", \"type\": \"%s\", \"team\": \"%s\", \"count\": %u, "
                    "\"area\": [%g, %g, %d, %d]}",
                    squad->team, squad->number, type, squad->team, count,
                    squad->centre.x - SQUAD_WIDTH / 2.0, squad->centre.y - SQUAD_DEPTH / 2.0,
                    SQUAD_WIDTH, SQUAD_DEPTH);
    }
}

static void add_squad(SceneBuilder *builder, const Squad *squad, Engagement engagement)
{
    uint32_t captains =
        engagement == FIGHTING_WITH_EFFECTS ? (squad->units + squad->number % 2 * 50) / 100 : 0;
    add_troops(builder, squad, "trooper", squad->units - captains);
    add_troops(builder, squad, "captain", captains);
    if (squad->units > 0 && engagement != STANDING) {
        BUILDER_ADD(&builder->script,
                    "{\"time\": 0, \"do\": \"attack_move\", \"units\": \"%s%u\", \"to\": [%g, %g]}",
                    squad->team, squad->number, squad->enemy_centre.x, squad->enemy_centre.y);
    }
}

static BenchScene line_up(uint32_t units, int32_t hp, Engagement engagement)
{
    uint32_t pairs = u32_max(1, (units + 2 * SQUAD_UNITS - 1) / (2 * SQUAD_UNITS));
    uint32_t columns = u32_min(pairs, (uint32_t)ceilf(sqrtf(2.0f * pairs)));
    uint32_t rows = (pairs + columns - 1) / columns;

    SceneBuilder builder = {0};
    builder_open_field(&builder, (int)ceilf(columns * PLOT.x), (int)ceilf(rows * PLOT.y));
    BUILDER_ADD(
        &builder.settings,
        "\"teams\": [{\"name\": \"blue\", \"seats\": 1}, {\"name\": \"red\", \"seats\": 1}]");
    if (engagement == FIGHTING_WITH_EFFECTS) {
        BUILDER_ADD(&builder.settings, EFFECTS, hp, ON_STRIKE, ON_STRIKE);
    } else {
        BUILDER_ADD(&builder.settings,
                    "\"types\": {\"trooper\": {\"base\": \"soldier\", \"hp\": %d}}", hp);
    }
    for (uint32_t pair = 0; pair < pairs; pair++) {
        uint32_t both = u32_min(2 * SQUAD_UNITS, units - pair * 2 * SQUAD_UNITS);
        uint32_t row = pair / columns;
        float x = floorf((pair % columns + 0.5f) * PLOT.x) + 0.5f;
        float y = floorf((row + 0.5f) * PLOT.y);
        float offset = (FRONTS_APART + SQUAD_DEPTH) / 2.0f;
        Vec2 north = vec2(x, y - offset), south = vec2(x, y + offset);
        add_squad(&builder, &(Squad){"blue", pair, both - both / 2, north, south}, engagement);
        add_squad(&builder, &(Squad){"red", pair, both / 2, south, north}, engagement);
    }
    return builder_finish(&builder, units);
}

BenchScene scene_battle(uint32_t units, int32_t hp)
{
    return line_up(units, hp, FIGHTING);
}

BenchScene scene_effects(uint32_t units, int32_t hp)
{
    return line_up(units, hp, FIGHTING_WITH_EFFECTS);
}

BenchScene scene_idle(uint32_t units)
{
    return line_up(units, IDLE_HP, STANDING);
}

/* Returns the side of the square in which the army starts. */
static int add_march(SceneBuilder *builder, uint32_t units)
{
    int side = (int)ceilf(sqrtf((float)units) * MARCH_SPACING);
    builder_open_field(builder, 2 * (side + MARCH_MARGIN) + MARCH_LENGTH, side + 2 * MARCH_MARGIN);
    BUILDER_ADD(&builder->settings, "\"teams\": [{\"name\": \"blue\", \"seats\": 1}]");
    BUILDER_ADD(&builder->units,
                "{\"name\": \"army\", \"type\": \"soldier\", \"team\": \"blue\", \"count\": %u, "
                "\"area\": [%d, %d, %d, %d]}",
                units, MARCH_MARGIN, MARCH_MARGIN, side, side);
    BUILDER_ADD(&builder->script,
                "{\"time\": 0, \"do\": \"move\", \"units\": \"army\", \"to\": [%g, %g]}",
                MARCH_MARGIN + MARCH_LENGTH + 1.5 * side, MARCH_MARGIN + 0.5 * side);
    return side;
}

BenchScene scene_march(uint32_t units)
{
    SceneBuilder builder = {0};
    add_march(&builder, units);
    return builder_finish(&builder, units);
}

BenchScene scene_wall(uint32_t units, double seconds)
{
    SceneBuilder builder = {0};
    int side = add_march(&builder, units);
    for (int y = MARCH_MARGIN; y < MARCH_MARGIN + side; y++) {
        BUILDER_ADD(&builder.script,
                    "{\"time\": %g, \"do\": \"set_cell\", \"cell\": [%d, %d], \"to\": \"wall\"}",
                    seconds, MARCH_MARGIN + side + WALL_AHEAD, y);
    }
    return builder_finish(&builder, units);
}
