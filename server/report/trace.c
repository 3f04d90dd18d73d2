#include "report/trace.h"

#include "common/memory.h"
#include "common/text.h"
#include "common/unit_fields.h"
#include "output.h"
#include "result_json.h"
#include "sim/brains.h"
#include "sim/lua_defs.h"
#include "values_json.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PLACES = 3,
    FLUSH_SIZE = 1 << 16
};

struct Trace {
    FILE *file;
    char *path;
    uint32_t every;
    uint32_t since_line; /* ticks */
    bool begun;
    int error; /* errno of the first failure */
    ByteWriter line;
    ByteWriter events; /* since the last line */
};

Trace *trace_open(const char *path, uint32_t every, Error *err)
{
    FILE *file = strcmp(path, "-") == 0 ? stdout : fopen(path, "wb");
    if (!file) {
        error_set(err, "%s: cannot write the trace: %s", path, strerror(errno));
        return NULL;
    }
    Trace *trace = memory_alloc(1, sizeof *trace);
    *trace = (Trace){.file = file, .path = memory_copy_text(path), .every = every};
    return trace;
}

static inline void put_number(ByteWriter *out, const char *key, int64_t value)
{
    put(out, key);
    put_integer(out, value);
}

static inline void put_text(ByteWriter *out, const char *key, const char *text)
{
    put(out, key);
    /* Nearly every name needs no escaping, and a line holds four for each unit. */
    size_t plain = 0;
    while (text[plain] >= ' ' && text[plain] <= '~' && text[plain] != '"' && text[plain] != '\\') {
        plain++;
    }
    if (text[plain] != '\0') {
        write_json_text(out, text);
        return;
    }
    uint8_t *quoted = write_space(out, plain + 2);
    if (quoted) {
        quoted[0] = quoted[plain + 1] = '"';
        memcpy(quoted + 1, text, plain);
    }
}

static inline void put_id(ByteWriter *out, const char *key, SimUnitId id)
{
    put(out, key);
    if (id) {
        put_integer(out, id);
    } else {
        put(out, "null");
    }
}

static void put_position(ByteWriter *out, Vec2 at)
{
    put(out, ",\"x\":");
    put_scaled(out, llrint(at.x * 1e3), PLACES);
    put(out, ",\"y\":");
    put_scaled(out, llrint(at.y * 1e3), PLACES);
}

static void put_unit(ByteWriter *out, const SimDefs *defs, const SimUnitView *unit)
{
    const SimType *type = &defs->types[unit->type];
    put_number(out, "{\"id\":", unit->id);
    put_text(out, ",\"name\":", unit->name ? defs->names[unit->name] : "");
    put_text(out, ",\"type\":", type->name);
    put_text(out, ",\"team\":", defs->teams[unit->team].name);
    put_position(out, unit->position);
    put_number(out, ",\"hp\":", unit->hp);
    put_text(out, ",\"state\":", sim_state_name(type, unit->state));
    put_id(out, ",\"target\":", unit->target);
#define PUT(column, bits, Type, member, flags)              \
    if ((flags)&TRACED && unit->member) {                   \
        put_number(out, ",\"" #member "\":", unit->member); \
    }
    UNIT_PLAIN_FIELDS(PUT)
}

static void put_cell_change(ByteWriter *out, const SimDefs *defs, const SimEvent *event)
{
    static const char *const kinds[CELL_KIND_COUNT] = {
        [CELL_FLOOR] = "floor",       [CELL_WALL] = "wall",         [CELL_VOID] = "void",
        [CELL_OBSTACLE] = "obstacle", [CELL_BUILDING] = "building",
    };
    write_format(out, ",\"cell\":[%d,%d]", (int)event->at.x, (int)event->at.y);
    put_text(out, ",\"to\":", kinds[cell_kind((Cell)event->amount)]);
    unsigned terrain = cell_terrain((Cell)event->amount);
    if (terrain) {
        put_text(out, ",\"terrain\":", defs->terrains[terrain]);
    }
}

static void put_index(ByteWriter *out, const SimDefs *defs, IndexKind kind, uint32_t index)
{
    const SimLanguage *language = &defs->language;
    if (kind == INDEX_VAR) {
        put_text(out, ",\"var\":", language->vars.items[index].name);
    } else if (kind == INDEX_STATUS) {
        put_text(out, ",\"status\":", language->statuses.items[index].name);
    } else if (kind == INDEX_ABILITY) {
        put_text(out, ",\"ability\":", language->abilities.items[index].name);
    } else if (kind == INDEX_TYPE) {
        put_text(out, ",\"type\":", defs->types[index].name);
    } else if (kind == INDEX_SIGNAL) {
        put_text(out, ",\"signal\":", language->signals.items[index]);
    }
}

static void put_lua_origin(ByteWriter *out, const SimLua *lua, SimLuaOrigin origin)
{
    if (!lua || origin.verb > SIM_VERB_CALL || origin.file >= lua->files.count) {
        return; /* a damaged replay's command may have any tag */
    }
    put_text(out, ",\"do\":", sim_verb_name(origin.verb));
    if (origin.line) {
        put_text(out, ",\"file\":", lua->files.items[origin.file].name);
        put_number(out, ",\"line\":", origin.line);
    }
}

static void put_refusal(ByteWriter *out, const SimDefs *defs, const SimEvent *event)
{
    SimRefusal refusal = (SimRefusal)event->amount;
    const char *missing = sim_refusal_subject(defs, refusal, event->index);
    put_text(out, ",\"reason\":", sim_refusal_name(refusal));
    if (missing && refusal != SIM_REFUSED_NO_GOLD) {
        put_text(out, ",\"missing\":", missing);
    }
    if (event->other & SIM_SCRIPT_TAG) {
        put_number(out, ",\"step\":", event->other - SIM_SCRIPT_TAG);
    } else if (sim_tag_is_lua(event->other)) {
        put_lua_origin(out, defs->language.lua, sim_lua_origin(event->other));
    }
}

static void put_event_details(ByteWriter *out, const SimWorld *world, const SimEvent *event)
{
    const EventInfo *info = event_info(event->kind);
    put_index(out, sim_defs(world), info->index, event->index);
    if (info->other_key) {
        put_text(out, ",", info->other_key);
        put_id(out, ":", event->other);
    }
    if (info->amount_key) {
        put_text(out, ",", info->amount_key);
        put_number(out, ":", event->amount);
    }
    switch (event->kind) {
    case SIM_EVENT_CELL:
        put_cell_change(out, sim_defs(world), event);
        break;
    case SIM_EVENT_SAY:
    case SIM_EVENT_WARNING:
    case SIM_EVENT_PRINT:
        put_text(out, ",\"text\":", sim_event_text(world, event));
        break;
    case SIM_EVENT_RESULT:
        put(out, ",");
        put_result_members(out, world);
        break;
    case SIM_EVENT_REFUSED:
        put_refusal(out, sim_defs(world), event);
        break;
    default:
        break;
    }
}

static void put_event(ByteWriter *out, const SimWorld *world, const SimEvent *event)
{
    put_number(out, out->size > 0 ? ",{\"tick\":" : "{\"tick\":", event->tick);
    put_text(out, ",\"event\":", event_info(event->kind)->name);
    put_id(out, ",\"unit\":", event->unit);
    if (!event->unit && event->team != SIM_NO_TEAM) {
        put_text(out, ",\"team\":", sim_defs(world)->teams[event->team].name);
    }
    if (event->seat) {
        put_number(out, ",\"seat\":", event->seat);
    }
    put_event_details(out, world, event);
    if (event->rule) {
        put_text(out, ",\"rule\":", sim_defs(world)->language.rules.items[event->rule].name);
    }
    put(out, "}");
}

static void drain(Trace *trace, ByteWriter *text)
{
    if (text->failed) {
        trace->error = ENOMEM;
    } else if (text->size > 0 && fwrite(text->data, text->size, 1, trace->file) != 1) {
        trace->error = errno;
    }
    text->size = 0;
}

static void write_line(Trace *trace, const SimWorld *world)
{
    ByteWriter *line = &trace->line;
    put_number(line, "{\"tick\":", sim_tick(world));
    put(line, ",\"units\":[");
    size_t written = 0;
    SimUnitView unit;
    for (SimSlot slot = 1; slot < sim_slot_end(world); slot++) {
        if (sim_unit_view(world, slot, &unit)) {
            write_bytes(line, ",", written++ > 0);
            put_unit(line, sim_defs(world), &unit);
            put_unit_values(line, world, slot);
            put(line, "}");
        }
        if (line->size >= FLUSH_SIZE) {
            drain(trace, line);
        }
    }
    put(line, "],\"events\":[");
    drain(trace, line);
    put(&trace->events, "]}\n");
    drain(trace, &trace->events);
    /* Someone may be following the file while a server runs. */
    if (fflush(trace->file) != 0) {
        trace->error = errno;
    }
    trace->since_line = 0;
}

static bool check(const Trace *trace, Error *err)
{
    return trace->error == 0 ||
           FAIL(err, "%s: cannot write the trace: %s", trace->path, strerror(trace->error));
}

bool trace_tick(Trace *trace, const SimWorld *world, Error *err)
{
    if (trace->error == 0) {
        size_t count;
        const SimEvent *events = sim_events(world, &count);
        for (size_t i = 0; i < count; i++) {
            put_event(&trace->events, world, &events[i]);
        }
        if (!trace->begun || ++trace->since_line == trace->every) {
            write_line(trace, world);
        }
        trace->begun = true;
    }
    return check(trace, err);
}

bool trace_close(Trace *trace, const SimWorld *world, Error *err)
{
    if (!trace) {
        return true;
    }
    if (world && trace->since_line > 0 && trace->error == 0) {
        write_line(trace, world);
    }
    if (trace->file != stdout && fclose(trace->file) != 0 && trace->error == 0) {
        trace->error = errno;
    }
    bool ok = check(trace, err);
    writer_free(&trace->line);
    writer_free(&trace->events);
    free(trace->path);
    free(trace);
    return ok;
}
