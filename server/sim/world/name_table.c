#include "rows.h"

#include "common/sections.h"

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

enum {
    TYPES,
    ROUTES,
    NAMES,
    VARS, /* these four in the order of their meanings; a released save has none of them */
    STATUSES,
    ABILITIES,
    RULES,
    LIST_COUNT
};

typedef struct Translation {
    SimWorld *world;
    Renumbering lists[LIST_COUNT];
} Translation;

_Static_assert(offsetof(SimType, name) == 0 && offsetof(SimRoute, name) == 0,
               "a name list's rows begin with their names");

static NameList list_of(const SimDefs *defs, int which)
{
    const SimLanguage *language = &defs->language;
    const NameList lists[LIST_COUNT] = {
        [TYPES] = {"type", defs->types, sizeof(SimType), defs->type_count, false},
        [ROUTES] = {"route", defs->routes, sizeof(SimRoute), defs->route_count, true},
        [NAMES] = {"name", defs->names, sizeof(char *), defs->name_count, true},
        [VARS] = {"var", language->vars.items, sizeof(SimVar), language->vars.count, false},
        [STATUSES] = {"status", language->statuses.items, sizeof(SimStatus),
                      language->statuses.count, false},
        [ABILITIES] = {"ability", language->abilities.items, sizeof(SimAbility),
                       language->abilities.count, false},
        [RULES] = {"rule", language->rules.items, sizeof(SimRule), language->rules.count, true},
    };
    return lists[which];
}

static ByteReader name_in(NameList list, uint32_t number)
{
    const char *name;
    memcpy(&name, (const uint8_t *)list.first_name + number * list.stride, sizeof name);
    return reader_over(name, name ? strlen(name) : 0);
}

void name_table_write(const SimDefs *defs, ByteWriter *out)
{
    for (int i = 0; i < LIST_COUNT; i++) {
        NameList list = list_of(defs, i);
        size_t section = section_begin(out, list.noun);
        for (uint32_t number = 0; number < list.count; number++) {
            ByteReader name = name_in(list, number);
            write_blob(out, name.data, name.left);
        }
        section_end(out, section);
    }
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

static void renumber_if_known(const Renumbering *renumbering, uint8_t *value, size_t size)
{
    uint32_t number = 0;
    memcpy(&number, value, size);
    if (number < renumbering->old.count) {
        memcpy(value, &renumbering->old.items[number].number, size);
    }
}

static bool translate_value(const Translation *translation, StateMeaning meaning, uint8_t *value,
                            bool in_empty_slot, Error *err)
{
    const SimWorld *world = translation->world;
    union {
        float number;
        Vec2 point;
        UnitRef ref;
    } read = {0};
    memcpy(&read, value, state_value_size(meaning));
    switch (meaning) {
    case STATE_FLOAT:
        return isfinite(read.number) || FAIL(err, "a number is not finite");
    case STATE_POSITION:
        return cells_contain_point(&world->terrain.grid.map, read.point) ||
               FAIL(err, "a position is off the map");
    case STATE_UNIT:
        return ref_slot(read.ref) < world->core.slot_end ||
               FAIL(err, "it refers to a unit that never was");
    case STATE_TEAM:
    case STATE_TEAM_OR_NONE:
        return *value < world->defs->team_count ||
               (meaning == STATE_TEAM_OR_NONE && *value == SIM_NO_TEAM) ||
               FAIL(err, "there is no team number %u", *value);
    case STATE_TYPE:
        return renumber(&translation->lists[TYPES], value, sizeof(SimTypeId), in_empty_slot, err);
    case STATE_PAST_TYPE:
        return renumber(&translation->lists[TYPES], value, sizeof(SimTypeId), true, err);
    case STATE_VAR:
    case STATE_STATUS:
    case STATE_ABILITY:
    case STATE_RULE:
        renumber_if_known(&translation->lists[VARS + meaning - STATE_VAR], value,
                          state_value_size(meaning));
        return true;
    case STATE_ROUTE:
        return renumber(&translation->lists[ROUTES], value, sizeof(SimRouteId), in_empty_slot, err);
    case STATE_NAME:
        return renumber(&translation->lists[NAMES], value, sizeof(SimNameId), true, err);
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
    bool readable = true;
    for (int i = 0; i < LIST_COUNT; i++) {
        bool absent = i >= VARS && section_find(name_table, list_of(world->defs, i).noun).failed;
        readable &=
            absent || read_renumbering(name_table, list_of(world->defs, i), &translation.lists[i]);
    }
    bool ok =
        readable ? translate_tables(&translation, err) : FAIL(err, "the name table is damaged");
    for (int i = 0; i < LIST_COUNT; i++) {
        free(translation.lists[i].old.items);
    }
    return ok;
}
