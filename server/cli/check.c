#include "commands.h"

#include "common/integer.h"
#include "common/text.h"
#include "content/scenario.h"
#include "sim/world.h"

#include <stdio.h>

/* A terrain with no letter in the legend shows as it is for the ground. */
static char letter_of(const SimDefs *defs, Cell cell)
{
    static const char letters[CELL_KIND_COUNT] = {[CELL_FLOOR] = '.',
                                                  [CELL_WALL] = '#',
                                                  [CELL_VOID] = '_',
                                                  [CELL_OBSTACLE] = 'o',
                                                  [CELL_BUILDING] = '#'};
    char own = defs->terrain_letters[cell_terrain(cell)];
    if (own) {
        return own;
    }
    return letters[cell_kind(class_view(&defs->classes[CLASS_GROUND], cell))];
}

static void print_grid(const SimDefs *defs)
{
    const CellMap *map = &defs->map;
    char row[MAP_MAX_SIDE + 1];
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            row[x] = letter_of(defs, cells_at(map, x, y));
        }
        row[map->width] = '\n';
        fwrite(row, 1, (size_t)map->width + 1, stdout);
    }
}

static void write_count(ByteWriter *out, size_t count, const char *noun)
{
    write_format(out, ", %zu %s%s", count, noun, count == 1 ? "" : "s");
}

static void print_summary(const char *path, const SimDefs *defs, size_t warning_count)
{
    size_t floor_count = 0, unit_count = 0;
    for (int i = 0; i < defs->map.width * defs->map.height; i++) {
        floor_count += cell_kind(defs->map.cells[i]) == CELL_FLOOR;
    }
    for (uint32_t i = 0; i < defs->placement_count; i++) {
        unit_count += defs->placements[i].count;
    }
    ByteWriter line = {0};
    write_plain_text(&line, path);
    write_format(&line, ": ok: %d by %d cells, %zu of them floor", defs->map.width,
                 defs->map.height, floor_count);
    if (defs->team_count > 0) {
        write_count(&line, defs->team_count, "team");
        write_count(&line, unit_count, "unit");
    }
    if (warning_count > 0) {
        write_count(&line, warning_count, "warning");
    }
    printf("%.*s\n", (int)line.size, (const char *)line.data);
    writer_free(&line);
}

/* Only placing the units shows whether there is room for them. A bare map has no world. */
static bool can_start(const char *path, const SimDefs *defs, size_t *warning_count, Error *err)
{
    if (defs->team_count == 0) {
        return true;
    }
    SimWorld *world = sim_world_create(defs, 0, err);
    if (!world) {
        error_add_context(err, "%s", path);
        return false;
    }
    *warning_count += print_tick_notes(world);
    sim_world_destroy(world);
    return true;
}

int command_check(int argc, char **argv)
{
    bool grid = false, strict = false;
    const Flag flags[] = {{"grid", NULL, "print the map's rows and nothing else", .on = &grid},
                          {"strict", NULL, "treat warnings as mistakes", .on = &strict}};
    const CommandLine line = {"muster check FILE [OPTIONS]",
                              "Validates a scenario, a Tiled map or a Moving AI map.",
                              flags,
                              COUNT_OF(flags),
                              .least_operands = 1,
                              .most_operands = 1};
    const char *path = flags_parse_or_exit(&line, argc, argv).items[0];

    Error err;
    Scenario *scenario = scenario_load(path, &(ScenarioOptions){.allow_bare_map = true}, &err);
    size_t warning_count = 0;
    if (!scenario || !can_start(path, scenario_defs(scenario), &warning_count, &err)) {
        scenario_free(scenario);
        return command_fail(&err, EXIT_BAD_INPUT);
    }
    warning_count += print_scenario_warnings(scenario);
    int status = strict && warning_count > 0 ? EXIT_BAD_INPUT : 0;
    if (grid) {
        print_grid(scenario_defs(scenario));
    } else if (status == 0) {
        print_summary(path, scenario_defs(scenario), warning_count);
    }
    scenario_free(scenario);
    return status;
}
