#include "name_table.h"

#include "common/sections.h"
#include "rows.h"
#include "world.h"

#define GONE UINT32_MAX

/* One of the lists in the definitions whose rows have names. */
typedef struct NameList {
    const char *noun; /* also its section */
    const void *first_name;
    size_t stride;
    uint32_t count;
    bool zero_is_none;
} NameList;

typedef struct Entry {
    ByteReader name;
    uint32_t number;
} Entry;

/* By old number: the old name and the new number, or GONE. */
typedef struct Renumbering {
    NameList list;
    ARRAY(Entry) old;
} Renumbering;

typedef struct Translation {
    SimWorld *world;
    Renumbering types, routes, names;
} Translation;

_Static_assert(offsetof(SimType, name) == 0 && offsetof(SimRoute, name) == 0,
               "a name list's rows begin with their names");

static NameList types_of(const SimDefs *defs)
{
    return (NameList){"type", defs->types, sizeof(SimType), defs->type_count, false};
}

static NameList routes_of(const SimDefs *defs)
{
    return (NameList){"route", defs->routes, sizeof(SimRoute), defs->route_count, true};
}

static NameList names_of(const SimDefs *defs)
{
    return (NameList){"name", defs->names, sizeof(char *), defs->name_count, true};
}

static ByteReader name_in(NameList list, uint32_t number)
{
    const char *name;
    memcpy(&name, (const uint8_t *)list.first_name + number * list.stride, sizeof name);
    return reader_over(name, name ? strlen(name) : 0);
}

static void write_list(NameList list, ByteWriter *out)
{
    size_t section = section_begin(out, list.noun);
    for (uint32_t number = 0; number < list.count; number++) {
        ByteReader name = name_in(list, number);
        write_blob(out, name.data, name.left);
    }
    section_end(out, section);
}

void name_table_write(const SimDefs *defs, ByteWriter *out)
{
    write_list(types_of(defs), out);
    write_list(routes_of(defs), out);
    write_list(names_of(defs), out);
}

static int compare_names(const void *left, const void *right)
{
    const ByteReader *a = left, *b = right;
    return a->left == b->left ? memcmp(a->data, b->data, a->left) : a->left < b->left ? -1 : 1;
}

static Entry *sorted_entries(NameList list)
{
    Entry *entries = memory_alloc(list.count, sizeof *entries);
    for (uint32_t number = 0; number < list.count; number++) {
        entries[number] = (Entry){name_in(list, number), number};
    }
    qsort(entries, list.count, sizeof *entries, compare_names);
    return entries;
}

static uint32_t new_number(NameList list, const Entry *sorted, ByteReader name, uint32_t old)
{
    if (old < list.count) {
        ByteReader same_place = name_in(list, old);
        if (compare_names(&name, &same_place) == 0) {
            return old;
        }
    }
    const Entry *found = bsearch(&name, sorted, list.count, sizeof *sorted, compare_names);
    return found ? found->number : GONE;
}

static bool read_renumbering(ByteReader name_table, NameList list, Renumbering *renumbering)
{
    ByteReader names = section_find(name_table, list.noun);
    Entry *sorted = sorted_entries(list);
    renumbering->list = list;
    while (names.left > 0 && renumbering->old.count <= SIM_MAX_UNITS) {
        Entry entry = {.name = read_blob(&names)};
        entry.number = new_number(list, sorted, entry.name, renumbering->old.count);
        ARRAY_PUSH(&renumbering->old, entry);
    }
    free(sorted);
    return !names.failed && names.left == 0;
}

/* Where a missing row is `forgivable`, the number becomes zero. */
static bool renumber(const Renumbering *renumbering, uint8_t *value, size_t size, bool forgivable,
                     Error *err)
{
    const char *noun = renumbering->list.noun;
    uint32_t number = 0;
    memcpy(&number, value, size);
    if (number == 0 && renumbering->list.zero_is_none) {
        return true;
    }
    if (number >= renumbering->old.count) {
        return FAIL(err, "there is no %s number %u", noun, number);
    }
    const Entry *entry = &renumbering->old.items[number];
    if (entry->number == GONE && !forgivable) {
        int shown = entry->name.left < 100 ? (int)entry->name.left : 100;
        return FAIL(err, "the %s \"%.*s\" is gone but still in use", noun, shown, entry->name.data);
    }
    number = entry->number == GONE ? 0 : entry->number;
    memcpy(value, &number, size);
    return true;
}

static bool is_finite(const uint8_t *value)
{
    float number;
    memcpy(&number, value, sizeof number);
    return isfinite(number);
}

static bool is_on_map(const Grid *grid, const uint8_t *value)
{
    Vec2 point;
    memcpy(&point, value, sizeof point);
    return cells_contain_point(&grid->map, point);
}

static bool is_slot(const SimWorld *world, const uint8_t *value)
{
    UnitRef ref;
    memcpy(&ref, value, sizeof ref);
    return ref_slot(ref) < world->core.slot_end;
}

static bool translate_value(const Translation *translation, StateMeaning meaning, uint8_t *value,
                            bool in_empty_slot, Error *err)
{
    const SimWorld *world = translation->world;
    switch (meaning) {
    case STATE_FLOAT:
        return is_finite(value) || FAIL(err, "a number is not finite");
    case STATE_POSITION:
        return is_on_map(&world->terrain.grid, value) || FAIL(err, "a position is off the map");
    case STATE_UNIT:
        return is_slot(world, value) || FAIL(err, "it refers to a unit that never was");
    case STATE_TEAM:
    case STATE_TEAM_OR_NONE:
        return *value < world->defs->team_count ||
               (meaning == STATE_TEAM_OR_NONE && *value == SIM_NO_TEAM) ||
               FAIL(err, "there is no team number %u", *value);
    case STATE_TYPE:
        return renumber(&translation->types, value, sizeof(SimTypeId), in_empty_slot, err);
    case STATE_ROUTE:
        return renumber(&translation->routes, value, sizeof(SimRouteId), in_empty_slot, err);
    case STATE_NAME:
        return renumber(&translation->names, value, sizeof(SimNameId), true, err);
    default:
        return true;
    }
}

static bool translate_field(const Translation *translation, const StateTable *table,
                            const StateField *field, Error *err)
{
    const SimWorld *world = translation->world;
    StateRows rows = state_rows(world, table);
    size_t step = state_value_size(field->meaning);
    for (uint32_t row = 0; step > 0 && row < rows.count; row++) {
        uint8_t *values = rows.bytes + row * table->row_size + field->offset;
        bool empty = state_is_per_unit(table) && world->core.units[row + 1].life == LIFE_NONE;
        for (size_t at = 0; at < field->size; at += step) {
            if (!translate_value(translation, field->meaning, values + at, empty, err)) {
                error_add_context(err, "%s.%s", table->name, field->name);
                return false;
            }
        }
    }
    return true;
}

static bool translate_tables(const Translation *translation, Error *err)
{
    const StateTable *table;
    for (size_t i = 0; (table = state_table(i)); i++) {
        for (size_t field = 0; field < table->field_count; field++) {
            if (!translate_field(translation, table, &table->fields[field], err)) {
                return false;
            }
        }
    }
    return true;
}

bool name_table_translate(ByteReader name_table, SimWorld *world, Error *err)
{
    Translation translation = {.world = world};
    bool readable = read_renumbering(name_table, types_of(world->defs), &translation.types) &&
                    read_renumbering(name_table, routes_of(world->defs), &translation.routes) &&
                    read_renumbering(name_table, names_of(world->defs), &translation.names);
    bool ok =
        readable ? translate_tables(&translation, err) : FAIL(err, "the name table is damaged");
    free(translation.types.old.items);
    free(translation.routes.old.items);
    free(translation.names.old.items);
    return ok;
}
