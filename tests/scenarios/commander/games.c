#include "games.h"

#include <string.h>

static char letter_at(const Patch *patches, size_t count, int x, int y)
{
    char letter = x < 12 && y >= 20 && y < 24 ? 't' : '.';
    for (const Patch *patch = patches; count && patch < patches + count; patch++) {
        if (x >= patch->x && x < patch->x + patch->width && y >= patch->y &&
            y < patch->y + patch->height) {
            letter = patch->letter;
        }
    }
    return letter;
}

const char *draw_map(int width, int height, const Patch *patches, size_t count)
{
    static char text[16384];
    cr_assert_lt((width + 3) * height + 100, (int)sizeof text);
    char *end = stpcpy(text, "'map': {'legend': {'t': 'tree', '~': 'water'}, 'rows': [");
    for (int y = 0; y < height; y++) {
        *end++ = '\'';
        for (int x = 0; x < width; x++) {
            *end++ = letter_at(patches, count, x, y);
        }
        end = stpcpy(end, "',");
    }
    stpcpy(end, "]}");
    return text;
}

Found find_all(const Scene *scene, SimTeamId team, const char *type)
{
    Found found = {0};
    SimTypeId wanted = type_id(scene, type);
    SimUnitView unit;
    for (SimSlot slot = 1; slot < sim_slot_end(scene->world); slot++) {
        if (sim_unit_view(scene->world, slot, &unit) && !unit.dead && unit.team == team &&
            unit.type == wanted) {
            cr_assert_lt(found.count, COUNT_OF(found.units));
            found.units[found.count++] = unit;
        }
    }
    return found;
}

uint32_t count_finished(const Scene *scene, SimTeamId team, const char *type)
{
    Found found = find_all(scene, team, type);
    uint32_t count = 0;
    for (uint32_t i = 0; i < found.count; i++) {
        count += !sim_unit_work_left(scene->world, sim_unit_slot(scene->world, found.units[i].id));
    }
    return count;
}

void destroy_all(Scene *scene, const char *type)
{
    Found found = find_all(scene, BLUE, type);
    SimUnitId ids[COUNT_OF(found.units)];
    SimCommand damage = sim_command(SIM_COMMAND_DAMAGE);
    damage.value = 100000;
    damage.units = ids;
    for (; damage.unit_count < found.count; damage.unit_count++) {
        ids[damage.unit_count] = found.units[damage.unit_count].id;
    }
    expect_accepted(send_command(scene, damage));
}

void spawn_many(Scene *scene, const char *type, SimTeamId team, int count, Vec2 at)
{
    SimCommand spawn = sim_command(SIM_COMMAND_SPAWN);
    spawn.type = type_id(scene, type);
    spawn.subject_team = team;
    spawn.point = at;
    spawn.value = count;
    expect_accepted(send_command(scene, spawn));
}
