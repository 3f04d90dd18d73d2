/* From the names in an order to the rows of the definitions, and back. */
#include "internal.h"

/* Rows that each hold a name, `stride` bytes apart. */
typedef struct NameTable {
    const void *first;
    size_t stride;
    uint32_t count;
} NameTable;

#define ROWS(rows, count) ((NameTable){(count) ? &(rows)->name : NULL, sizeof *(rows), count})
#define WORDS(words, count) ((NameTable){words, sizeof(char *), count})

/* "" if there is no such row. */
static const char *name_at(NameTable table, uint32_t row)
{
    const char *name = row < table.count
                           ? *(const char *const *)((const char *)table.first + row * table.stride)
                           : NULL;
    return name ? name : "";
}

/* Gives `none` for "", which is no name. So it does for an unknown one, and clears `found`. */
static uint32_t row_named(NameTable table, const char *name, uint32_t none, bool *found)
{
    for (uint32_t row = 0; *name && row < table.count; row++) {
        if (strcmp(name_at(table, row), name) == 0) {
            return row;
        }
    }
    *found &= !*name;
    return none;
}

static NameTable table_of(const SimDefs *defs, IndexKind kind)
{
    const SimLanguage *language = &defs->language;
    switch (kind) {
    case INDEX_VAR:
        return ROWS(language->vars.items, language->declared_vars);
    case INDEX_STATUS:
        return ROWS(language->statuses.items, language->statuses.count);
    case INDEX_ABILITY:
        return ROWS(language->abilities.items, language->abilities.count);
    case INDEX_TYPE:
        return ROWS(defs->types, defs->type_count);
    case INDEX_SIGNAL:
        return WORDS(language->signals.items, language->signals.count);
    case INDEX_DAMAGE_KIND:
        return WORDS(language->damage_kinds.items, language->damage_kinds.count);
    default:
        return (NameTable){0};
    }
}

const char *names_of_index(const SimDefs *defs, IndexKind kind, uint32_t index)
{
    return name_at(table_of(defs, kind), index);
}

static IndexKind index_kind_of(SimCommandKind kind)
{
    switch (kind) {
    case SIM_COMMAND_ADD:
    case SIM_COMMAND_SET:
        return INDEX_VAR;
    case SIM_COMMAND_APPLY:
    case SIM_COMMAND_CLEAR:
        return INDEX_STATUS;
    case SIM_COMMAND_CAST:
        return INDEX_ABILITY;
    case SIM_COMMAND_SIGNAL:
        return INDEX_SIGNAL;
    case SIM_COMMAND_DAMAGE:
        return INDEX_DAMAGE_KIND;
    default:
        return INDEX_NONE;
    }
}

bool names_resolve(const SimDefs *defs, const OrderMessage *order, SimCommand *command)
{
    bool found = true;
    IndexKind kind = index_kind_of(command->kind);
    if (kind != INDEX_NONE) {
        command->index = row_named(table_of(defs, kind), order->text, order->index, &found);
    }
    if (order->directed) {
        NameTable teams = ROWS(defs->teams, defs->team_count),
                  units = WORDS(defs->names, defs->name_count);
        command->subject_team = row_named(teams, order->team, SIM_NO_TEAM, &found);
        command->against = row_named(teams, order->against, SIM_NO_TEAM, &found);
        command->route = row_named(ROWS(defs->routes, defs->route_count), order->route, 0, &found);
        command->name = row_named(units, order->name, 0, &found);
        command->target_name = row_named(units, order->target_name, 0, &found);
    }
    return found;
}

static uint32_t renumber(NameTable old, NameTable fresh, uint32_t row, uint32_t none)
{
    bool found = true;
    return row_named(fresh, name_at(old, row), none, &found);
}

void names_renumber(const SimDefs *old, const SimDefs *defs, SimCommand *command)
{
    NameTable old_units = WORDS(old->names, old->name_count),
              units = WORDS(defs->names, defs->name_count);
    IndexKind kind = index_kind_of(command->kind);
    command->index = renumber(table_of(old, kind), table_of(defs, kind), command->index,
                              kind == INDEX_NONE ? 0 : UINT16_MAX);
    command->type = renumber(table_of(old, INDEX_TYPE), table_of(defs, INDEX_TYPE), command->type,
                             defs->type_count);
    command->route = renumber(ROWS(old->routes, old->route_count),
                              ROWS(defs->routes, defs->route_count), command->route, 0);
    command->name = renumber(old_units, units, command->name, 0);
    command->target_name = renumber(old_units, units, command->target_name, 0);
}
