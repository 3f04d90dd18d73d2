#include "proto/game.h"

#include "proto/block.h"

void setup_write(ByteWriter *out, const Setup *setup)
{
    size_t begun = message_begin(out, MESSAGE_SETUP);
    write_varint(out, setup->tick);
    write_varint(out, setup->tick_rate);
    write_varint(out, setup->interval);
    write_varint(out, setup->width);
    write_varint(out, setup->height);
    write_varint(out, setup->flags);
    write_u8(out, setup->role);
    write_u8(out, setup->team);
    write_u8(out, setup->seat);
    message_end(out, begun);
}

static uint32_t read_positive(ByteReader *in, uint32_t most)
{
    uint32_t value = (uint32_t)read_varint(in, most);
    in->failed |= value == 0;
    return value;
}

static uint8_t read_team(ByteReader *in)
{
    uint8_t team = read_u8(in);
    in->failed |= team >= WIRE_MAX_TEAMS && team != WIRE_NO_TEAM;
    return team;
}

Setup setup_read(ByteReader *in)
{
    Setup setup = {.tick = read_number(in)};
    setup.tick_rate = read_positive(in, UINT16_MAX);
    setup.interval = read_positive(in, UINT16_MAX);
    setup.width = read_positive(in, MAP_MAX_SIDE);
    setup.height = read_positive(in, MAP_MAX_SIDE);
    setup.flags = read_number(in);
    setup.role = read_u8(in);
    setup.team = read_team(in);
    setup.seat = read_u8(in);
    return setup;
}

void standing_write(ByteWriter *out, const Standing *standing)
{
    size_t begun = message_begin(out, MESSAGE_STANDING);
    write_varint(out, standing->wave);
    write_varint(out, standing->winners);
    write_varint(out, standing->result_tick);
    write_string(out, standing->ending);
    write_varint(out, standing->team_count);
    for (uint32_t i = 0; i < standing->team_count; i++) {
        write_signed(out, standing->teams[i].gold);
        write_signed(out, standing->teams[i].lives);
        write_u8(out, standing->teams[i].defeated);
    }
    message_end(out, begun);
}

Standing standing_read(ByteReader *in)
{
    Standing standing = {.wave = read_number(in)};
    standing.winners = read_number(in);
    standing.result_tick = read_number(in);
    read_string(in, standing.ending, sizeof standing.ending);
    standing.team_count = (uint32_t)read_varint(in, WIRE_MAX_TEAMS);
    for (uint32_t i = 0; i < standing.team_count; i++) {
        standing.teams[i].gold = read_signed(in);
        standing.teams[i].lives = read_signed(in);
        standing.teams[i].defeated = read_u8(in) & 1;
    }
    return standing;
}

void player_write(ByteWriter *out, const Player *player)
{
    size_t begun = message_begin(out, MESSAGE_PLAYER);
    write_u8(out, player->team);
    write_u8(out, player->seat);
    write_u8(out, player->flags);
    write_string(out, player->name);
    message_end(out, begun);
}

Player player_read(ByteReader *in)
{
    Player player = {.team = read_team(in)};
    player.seat = read_u8(in);
    player.flags = read_u8(in);
    read_string(in, player.name, sizeof player.name);
    return player;
}

void training_write(ByteWriter *out, const Training *training)
{
    size_t begun = message_begin(out, MESSAGE_TRAINING);
    write_varint(out, training->unit);
    write_varint(out, training->started);
    write_u8(out, training->has_rally);
    write_point(out, training->rally);
    write_varint(out, training->count);
    for (uint32_t i = 0; i < training->count; i++) {
        write_varint(out, training->queue[i]);
    }
    message_end(out, begun);
}

Training training_read(ByteReader *in)
{
    Training training = {.unit = read_number(in)};
    training.started = read_number(in);
    training.has_rally = read_u8(in) & 1;
    training.rally = read_point(in);
    training.count = (uint32_t)read_varint(in, TRAINING_MAX_QUEUE);
    for (uint32_t i = 0; i < training.count; i++) {
        training.queue[i] = read_number(in);
    }
    return training;
}

void refusal_write(ByteWriter *out, const RefusalNote *refusal)
{
    size_t begun = message_begin(out, MESSAGE_REFUSAL);
    write_varint(out, refusal->tick);
    write_varint(out, refusal->tag);
    write_varint(out, refusal->code);
    write_string(out, refusal->text);
    message_end(out, begun);
}

RefusalNote refusal_read(ByteReader *in)
{
    RefusalNote refusal = {.tick = read_number(in)};
    refusal.tag = read_number(in);
    refusal.code = read_number(in);
    read_string(in, refusal.text, sizeof refusal.text);
    return refusal;
}

/* An event is its kind, a byte that says which of these follow, and a varint for each. */
enum {
    PART_UNIT,
    PART_OTHER,
    PART_AMOUNT,
    PART_TEAM,
    PART_X,
    PART_Y,
    PART_COUNT = 8
};

void event_write(ByteWriter *out, const Event *event)
{
    uint32_t parts[] = {event->unit, event->other, zigzag((uint32_t)event->amount),
                        event->team, event->x,     event->y};
    bool present[] = {event->unit,      event->other,    event->amount, event->team != WIRE_NO_TEAM,
                      event->has_place, event->has_place};
    uint8_t bytes[EVENT_MAX_SIZE] = {event->kind};
    size_t size = 2;
    for (uint32_t part = 0; part <= PART_Y; part++) {
        if (present[part]) {
            bytes[1] |= (uint8_t)(1 << part);
            uint32_t value = parts[part];
            for (; value >= 0x80; value >>= 7) {
                bytes[size++] = (uint8_t)(value | 0x80);
            }
            bytes[size++] = (uint8_t)value;
        }
    }
    write_bytes(out, bytes, size);
}

Event event_read(ByteReader *in)
{
    uint8_t kind = read_u8(in);
    uint8_t present = read_u8(in);
    uint32_t parts[PART_COUNT] = {[PART_TEAM] = WIRE_NO_TEAM};
    for (uint32_t part = 0; part < PART_COUNT; part++) {
        if (present >> part & 1) {
            parts[part] = read_number(in);
        }
    }
    return (Event){.kind = kind,
                   .team = parts[PART_TEAM] < WIRE_MAX_TEAMS ? parts[PART_TEAM] : WIRE_NO_TEAM,
                   .unit = parts[PART_UNIT],
                   .other = parts[PART_OTHER],
                   .amount = (int32_t)unzigzag(parts[PART_AMOUNT]),
                   .has_place = present >> PART_X & 1,
                   .x = parts[PART_X],
                   .y = parts[PART_Y]};
}

size_t snapshot_begin(ByteWriter *out, SnapshotHeader header)
{
    size_t begun = message_begin(out, MESSAGE_SNAPSHOT);
    write_varint(out, header.sequence);
    write_varint(out, header.number);
    write_varint(out, header.tick);
    return begun;
}

SnapshotHeader snapshot_read_header(ByteReader *in)
{
    SnapshotHeader header = {.sequence = read_positive(in, UINT32_MAX)};
    header.number = read_number(in);
    header.tick = read_number(in);
    return header;
}

void hero_write(ByteWriter *out, const HeroReport *report)
{
    size_t begun = message_begin(out, MESSAGE_HERO);
    write_varint(out, report->unit);
    write_varint(out, report->sequence);
    write_point(out, report->position);
    write_u8(out, report->can_move);
    message_end(out, begun);
}

HeroReport hero_read(ByteReader *in)
{
    HeroReport report = {.unit = read_number(in)};
    report.sequence = read_number(in);
    report.position = read_point(in);
    report.can_move = read_u8(in) & 1;
    in->failed |=
        fabsf(report.position.x) > MAP_MAX_SIDE || fabsf(report.position.y) > MAP_MAX_SIDE;
    return report;
}

void inspection_write(ByteWriter *out, const Inspection *inspection)
{
    size_t begun = message_begin(out, MESSAGE_INSPECTION);
    write_varint(out, inspection->tick);
    write_varint(out, inspection->unit);
    write_varint(out, inspection->target);
    write_varint(out, inspection->since);
    write_f32(out, inspection->sight);
    write_f32(out, inspection->lose_sight);
    write_f32(out, inspection->range);
    write_f32(out, inspection->reach);
    write_f32(out, inspection->leash);
    write_point(out, inspection->post);
    write_string(out, inspection->name);
    write_string(out, inspection->state);
    write_string(out, inspection->transition);
    write_varint(out, inspection->order_count);
    for (uint32_t i = 0; i < inspection->order_count; i++) {
        write_varint(out, inspection->orders[i].kind);
        write_varint(out, inspection->orders[i].target);
        write_point(out, inspection->orders[i].point);
    }
    write_varint(out, inspection->corner_count);
    for (uint32_t i = 0; i < inspection->corner_count; i++) {
        write_point(out, inspection->corners[i]);
    }
    message_end(out, begun);
}

Inspection inspection_read(ByteReader *in)
{
    Inspection inspection = {.tick = read_number(in)};
    inspection.unit = read_number(in);
    inspection.target = read_number(in);
    inspection.since = read_number(in);
    inspection.sight = read_f32(in);
    inspection.lose_sight = read_f32(in);
    inspection.range = read_f32(in);
    inspection.reach = read_f32(in);
    inspection.leash = read_f32(in);
    inspection.post = read_point(in);
    read_string(in, inspection.name, sizeof inspection.name);
    read_string(in, inspection.state, sizeof inspection.state);
    read_string(in, inspection.transition, sizeof inspection.transition);
    inspection.order_count = (uint32_t)read_varint(in, INSPECTION_MAX_ORDERS);
    for (uint32_t i = 0; i < inspection.order_count; i++) {
        inspection.orders[i].kind = read_number(in);
        inspection.orders[i].target = read_number(in);
        inspection.orders[i].point = read_point(in);
    }
    inspection.corner_count = (uint32_t)read_varint(in, INSPECTION_MAX_CORNERS);
    for (uint32_t i = 0; i < inspection.corner_count; i++) {
        inspection.corners[i] = read_point(in);
    }
    return inspection;
}
