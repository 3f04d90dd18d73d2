#include "scenes/terrain.h"

#include "common/hash.h"
#include "common/key_heap.h"
#include "common/sort.h"

enum {
    CELLS_A_PATCH = 900,
    LARGEST_PATCH = 16, /* in radius */
    CELLS_A_ROAD = 6000,
    LONGEST_ROAD = 200
};

const char *const SCATTER_NAMES[SCATTER_COUNT] = {"landscape", "specks"};

typedef struct Canvas {
    int width, height;
    char *letters;
    uint64_t random;
} Canvas;

static float draw(Canvas *canvas, float most)
{
    canvas->random = hash_mix(canvas->random, 1);
    return hash_fraction(canvas->random) * most;
}

static Vec2 any_point(Canvas *canvas)
{
    float x = draw(canvas, (float)canvas->width);
    return vec2(x, draw(canvas, (float)canvas->height));
}

static void paint_disc(Canvas *canvas, Vec2 centre, float radius, char letter)
{
    int bottom = int_min((int)(centre.y + radius), canvas->height - 1);
    int right = int_min((int)(centre.x + radius), canvas->width - 1);
    for (int y = (int)float_max(centre.y - radius, 0); y <= bottom; y++) {
        for (int x = (int)float_max(centre.x - radius, 0); x <= right; x++) {
            if (vec2_distance(cell_centre(x, y), centre) <= radius) {
                canvas->letters[y * canvas->width + x] = letter;
            }
        }
    }
}

/* From one to three cells wide. */
static void paint_road(Canvas *canvas)
{
    Vec2 from = any_point(canvas), way = vec2_sub(any_point(canvas), from);
    float length = float_min(vec2_length(way), LONGEST_ROAD), radius = 0.7f + draw(canvas, 0.9f);
    for (int step = 0; (float)step < 2 * length; step++) {
        paint_disc(canvas, vec2_add_scaled(from, vec2_direction(way, vec2(1, 0)), (float)step / 2),
                   radius, '=');
    }
}

static void paint(Canvas *canvas, Scatter scatter)
{
    int area = canvas->width * canvas->height;
    for (int cell = 0; cell < area; cell++) {
        canvas->letters[cell] =
            "......,,;="[scatter == SCATTER_SPECKS ? (int)draw(canvas, 9.999f) : 0];
    }
    for (int i = 0; scatter == SCATTER_LANDSCAPE && i <= area / CELLS_A_PATCH; i++) {
        Vec2 centre = any_point(canvas);
        paint_disc(canvas, centre, 2 + draw(canvas, LARGEST_PATCH - 2), i % 3 == 2 ? ';' : ',');
    }
    for (int i = 0; scatter == SCATTER_LANDSCAPE && i <= area / CELLS_A_ROAD + 1; i++) {
        paint_road(canvas);
    }
}

ByteWriter terrain_scene(const CellMap *map, Scatter scatter, uint64_t seed)
{
    Canvas canvas = {map->width, map->height, memory_alloc((size_t)map->width * map->height, 1),
                     seed};
    paint(&canvas, scatter);
    ByteWriter text = {0};
    write_format(
        &text,
        "{\"teams\": [{\"name\": \"blue\"}],\n"
        "\"terrain\": {\"swamp\": {\"ground\": 0.5}, \"mud\": {\"ground\": 0.25}, \"road\": "
        "{\"ground\": 1.5}},\n"
        "\"map\": {\"legend\": {\",\": \"swamp\", \";\": \"mud\", \"=\": \"road\"}, \"rows\": [");
    for (int y = 0; y < map->height; y++) {
        write_format(&text, y > 0 ? ",\n\"" : "\n\"");
        for (int x = 0; x < map->width; x++) {
            write_u8(&text, cells_are_floor(map, x, y) ? (uint8_t)canvas.letters[y * map->width + x]
                                                       : '#');
        }
        write_u8(&text, '"');
    }
    write_format(&text, "]}}\n");
    write_u8(&text, '\0');
    free(canvas.letters);
    return text;
}

/* Infinite for a cell that the class cannot enter. */
static float cell_time(const CellMap *map, const MoveClass *moves, int x, int y)
{
    Cell cell = cells_at(map, x, y);
    return class_stands_on(moves, cell) ? 1 / class_speed(moves, cell) : INFINITY;
}

static float step_time(const CellMap *map, const MoveClass *moves, int x, int y, int dx, int dy)
{
    if (cell_time(map, moves, x + dx, y) + cell_time(map, moves, x, y + dy) == INFINITY) {
        return INFINITY;
    }
    float ends = cell_time(map, moves, x, y) + cell_time(map, moves, x + dx, y + dy);
    return ends / 2 * (dx && dy ? sqrtf(2) : 1);
}

double terrain_least_time(const CellMap *map, const MoveClass *moves, Vec2 from, Vec2 goal)
{
    uint32_t count = (uint32_t)(map->width * map->height);
    uint32_t first = (uint32_t)((int)from.y * map->width + (int)from.x),
             last = (uint32_t)((int)goal.y * map->width + (int)goal.x);
    float *times = memory_alloc(count, sizeof *times);
    for (uint32_t cell = 0; cell < count; cell++) {
        times[cell] = cell == first ? 0 : INFINITY;
    }
    KeyHeap queue = {0};
    key_heap_push(&queue, sort_key(0, first));
    while (queue.count > 0 && sort_key_index(queue.items[0]) != last) {
        uint64_t key = key_heap_pop(&queue);
        uint32_t cell = sort_key_index(key);
        for (int i = 0; i < 9 && key == sort_key(times[cell], cell); i++) {
            int dx = i % 3 - 1, dy = i / 3 - 1;
            float time = times[cell] + step_time(map, moves, (int)cell % map->width,
                                                 (int)cell / map->width, dx, dy);
            uint32_t next = cell + (uint32_t)(dy * map->width + dx);
            if (time < INFINITY && time < times[next]) {
                times[next] = time;
                key_heap_push(&queue, sort_key(time, next));
            }
        }
    }
    double least = times[last];
    free(times);
    free(queue.items);
    return least;
}

static SimUnitId spawn_dummy(SimWorld *world, Vec2 at)
{
    SimCommand spawn = sim_command(SIM_COMMAND_SPAWN);
    while (strcmp(sim_defs(world)->types[spawn.type].name, "dummy") != 0) {
        spawn.type++;
    }
    spawn.team = SIM_NO_TEAM;
    spawn.subject_team = 0;
    spawn.point = at;
    spawn.value = 1;
    sim_world_tick(world, &spawn, 1, NULL);
    size_t count;
    const SimEvent *events = sim_events(world, &count);
    return events[count - 1].unit;
}

static void give(SimWorld *world, SimUnitId unit, SimCommandKind kind, Vec2 point)
{
    SimCommand command = sim_command(kind);
    command.team = SIM_NO_TEAM;
    command.units = &unit;
    command.unit_count = 1;
    command.point = point;
    command.value = kind == SIM_COMMAND_DAMAGE ? INT32_MAX : 0;
    sim_world_tick(world, &command, 1, NULL);
}

double terrain_walked_time(SimWorld *world, Vec2 from, Vec2 goal, double most)
{
    SimUnitId unit = spawn_dummy(world, from);
    SimUnitView view;
    give(world, unit, SIM_COMMAND_MOVE, goal);
    sim_unit_view(world, sim_unit_slot(world, unit), &view);
    double speed = sim_defs(world)->types[view.type].speed, time = speed;
    for (; time <= most && vec2_distance(view.position, goal) > 0.5f; time += speed) {
        sim_world_tick(world, NULL, 0, NULL);
        sim_unit_view(world, sim_unit_slot(world, unit), &view);
    }
    give(world, unit, SIM_COMMAND_DAMAGE, goal);
    /* An order ends half a cell short of its goal. */
    float last_speed = class_speed(sim_class_of(sim_defs(world), view.type),
                                   cells_at_point(sim_cells(world), goal));
    return time <= most ? time + vec2_distance(view.position, goal) / last_speed : INFINITY;
}
