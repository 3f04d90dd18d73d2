#include "bot.h"

#include "common/text.h"

static void write_team(ByteWriter *out, const Bot *bot, uint32_t index)
{
    MusterTeam team = {.size = sizeof team};
    if (muster_team(bot->client, index, &team)) {
        write_format(out, ", \"team\": ");
        write_json_text(out, team.name);
    }
}

static void write_id(ByteWriter *out, const char *key, uint32_t id)
{
    write_format(out, ", \"%s\": ", key);
    if (id) {
        write_format(out, "%u", id);
    } else {
        write_format(out, "null");
    }
}

static void write_details(ByteWriter *out, const Bot *bot, const MusterEvent *event)
{
    static const char *const cells[] = {"floor",    "wall", "void", "obstacle",
                                        "building", "",     "",     ""};
    switch (event->kind) {
    case MUSTER_EVENT_SWING:
    case MUSTER_EVENT_SHOT:
    case MUSTER_EVENT_CANCEL:
    case MUSTER_EVENT_MISS:
        write_id(out, "target", event->other);
        break;
    case MUSTER_EVENT_HIT:
    case MUSTER_EVENT_HEAL:
        write_id(out, "by", event->other);
        write_format(out, ", \"amount\": %d", event->amount);
        break;
    case MUSTER_EVENT_DEATH:
        write_id(out, "by", event->other);
        break;
    case MUSTER_EVENT_CELL:
        write_format(out, ", \"cell\": [%d, %d], \"to\": \"%s\"", (int)event->x, (int)event->y,
                     cells[event->amount & 7]);
        break;
    case MUSTER_EVENT_REFUSED:
    case MUSTER_EVENT_MESSAGE:
    case MUSTER_EVENT_SAY:
        write_format(out, ", \"%s\": ", event->kind == MUSTER_EVENT_REFUSED ? "reason" : "text");
        write_json_text(out, event->data);
        break;
    case MUSTER_EVENT_GOLD:
    case MUSTER_EVENT_LIVES:
    case MUSTER_EVENT_WAVE:
        write_format(out, ", \"amount\": %d", event->amount);
        write_team(out, bot, event->team);
        break;
    case MUSTER_EVENT_DEFEAT:
        write_team(out, bot, event->team);
        break;
    default:
        break;
    }
}

void trace_add_event(BotTrace *trace, const Bot *bot, const MusterEvent *event)
{
    ByteWriter *out = &trace->events;
    write_format(out, "%s{\"tick\": %u, \"event\": \"%s\"", out->size ? ", " : "", event->tick,
                 muster_event_name(event->kind));
    if (event->unit) {
        write_id(out, "unit", event->unit);
    }
    write_details(out, bot, event);
    write_u8(out, '}');
}

static void write_values(ByteWriter *out, const Bot *bot, const MusterValue *values, uint32_t count,
                         bool are_vars)
{
    for (uint32_t i = 0; i < count; i++) {
        MusterVar var = {.size = sizeof var};
        MusterEffect status = {.size = sizeof status};
        muster_var(bot->client, values[i].index, &var);
        muster_effect(bot->client, values[i].index, &status);
        write_format(out, "%s", i ? ", " : are_vars ? ", \"vars\": {" : ", \"statuses\": {");
        write_json_text(out, are_vars ? var.name : status.name);
        write_format(out, ": %d%s", values[i].amount, i + 1 == count ? "}" : "");
    }
}

static void write_unit(ByteWriter *out, const Bot *bot, const MusterUnit *unit)
{
    MusterType type = {.size = sizeof type};
    muster_type(bot->client, unit->type, &type);
    write_format(out, "{\"id\": %u, \"type\": ", unit->id);
    write_json_text(out, type.name);
    write_team(out, bot, unit->team);
    /* Positions are whole eighths, and printing integers is several times faster. */
    uint32_t x = (uint32_t)(unit->x * 8) * 125, y = (uint32_t)(unit->y * 8) * 125;
    write_format(out, ", \"x\": %u.%03u, \"y\": %u.%03u, \"hp\": %d, \"as_of\": %u, \"state\": ",
                 x / 1000, x % 1000, y / 1000, y % 1000, unit->hp, unit->as_of);
    write_json_text(out, muster_state_name(bot->client, unit->type, unit->state));
    MusterDetails details = {.size = sizeof details};
    if (unit->flags & MUSTER_UNIT_DETAILED && muster_details(bot->client, unit->id, &details)) {
        write_values(out, bot, details.vars, details.var_count, true);
        write_values(out, bot, details.effects, details.effect_count, false);
    }
    write_u8(out, '}');
}

void trace_write_line(BotTrace *trace, Bot *bot)
{
    MusterMatch match = {.size = sizeof match};
    if (!muster_match(bot->client, &match)) {
        return;
    }
    ByteWriter *line = &trace->line;
    bot_read_units(bot);
    write_format(line, "{\"tick\": %u, \"units\": [", match.tick);
    for (uint32_t i = 0; i < bot->units.count; i++) {
        write_bytes(line, ", ", i ? 2 : 0);
        write_unit(line, bot, &bot->units.items[i]);
    }
    write_format(line, "], \"events\": [");
    write_bytes(line, trace->events.data, trace->events.size);
    write_format(line, "]}\n");
    if (!line->failed) {
        fwrite(line->data, 1, line->size, trace->file);
        fflush(trace->file);
    }
    line->size = trace->events.size = 0;
}

bool trace_close(BotTrace *trace)
{
    bool written = !ferror(trace->file) && !trace->line.failed && !trace->events.failed;
    writer_free(&trace->line);
    writer_free(&trace->events);
    return fclose(trace->file) == 0 && written;
}
