#include "proto/game.h"

#include "common/bits.h"
#include "common/cells.h"
#include "layout.h"

enum {
    NUMBER_MAX_SIZE = 5,
    ORDER_QUEUE = 1,
    ORDER_DIRECTED = 2
};

static void code_team(Coder coder, uint8_t *team)
{
    CODE_U8(coder, *team);
    code_check(coder, *team < WIRE_MAX_TEAMS || *team == WIRE_NO_TEAM);
}

/* To the client */

MESSAGE_LAYOUT(MESSAGE_SETUP, Setup, setup, setup_write, setup_read)
{
    CODE_NUMBER(coder, setup->tick);
    CODE_UP_TO(coder, setup->tick_rate, UINT16_MAX);
    CODE_UP_TO(coder, setup->interval, UINT16_MAX);
    CODE_UP_TO(coder, setup->width, MAP_MAX_SIDE);
    CODE_UP_TO(coder, setup->height, MAP_MAX_SIDE);
    CODE_NUMBER(coder, setup->flags);
    CODE_U8(coder, setup->role);
    code_team(coder, &setup->team);
    CODE_U8(coder, setup->seat);
    code_check(coder, setup->tick_rate && setup->interval && setup->width && setup->height);
}

MESSAGE_LAYOUT(MESSAGE_STANDING, Standing, standing, standing_write, standing_read)
{
    CODE_NUMBER(coder, standing->wave);
    CODE_NUMBER(coder, standing->winners);
    CODE_NUMBER(coder, standing->result_tick);
    CODE_TEXT(coder, standing->ending);
    CODE_UP_TO(coder, standing->team_count, WIRE_MAX_TEAMS);
    for (uint32_t i = 0; i < standing->team_count; i++) {
        CODE_SIGNED(coder, standing->teams[i].gold);
        CODE_SIGNED(coder, standing->teams[i].lives);
        CODE_BOOL(coder, standing->teams[i].defeated);
    }
}

MESSAGE_LAYOUT(MESSAGE_PROGRESS, Progress, progress, progress_write, progress_read)
{
    CODE_NUMBER(coder, progress->next_wave);
    CODE_UP_TO(coder, progress->count, PROGRESS_MAX_COUNTS);
    for (uint32_t i = 0; i < progress->count; i++) {
        CODE_UP_TO(coder, progress->counts[i].ending, WIRE_MAX_ENDINGS - 1);
        CODE_UP_TO(coder, progress->counts[i].team, WIRE_MAX_TEAMS - 1);
        CODE_UP_TO(coder, progress->counts[i].count, INT32_MAX);
    }
}

MESSAGE_LAYOUT(MESSAGE_PLAYER, PlayerMessage, player, player_write, player_read)
{
    code_team(coder, &player->team);
    CODE_U8(coder, player->seat);
    CODE_U8(coder, player->flags);
    CODE_TEXT(coder, player->name);
}

MESSAGE_LAYOUT(MESSAGE_TRAINING, Training, training, training_write, training_read)
{
    CODE_NUMBER(coder, training->unit);
    CODE_NUMBER(coder, training->started);
    CODE_BOOL(coder, training->has_rally);
    CODE_POINT(coder, training->rally);
    CODE_UP_TO(coder, training->count, TRAINING_MAX_QUEUE);
    for (uint32_t i = 0; i < training->count; i++) {
        CODE_NUMBER(coder, training->queue[i]);
    }
}

MESSAGE_LAYOUT(MESSAGE_REFUSAL, RefusalMessage, refusal, refusal_write, refusal_read)
{
    CODE_NUMBER(coder, refusal->tick);
    CODE_NUMBER(coder, refusal->tag);
    CODE_NUMBER(coder, refusal->code);
    CODE_TEXT(coder, refusal->text);
}

/* An event is its kind, a byte that says which of these follow, and a varint for each. */
enum {
    PART_UNIT,
    PART_OTHER,
    PART_AMOUNT,
    PART_TEAM,
    PART_X,
    PART_Y,
    PART_INDEX,
    PART_SEAT,
    PART_COUNT
};

void event_write(ByteWriter *out, const Event *event)
{
    uint32_t parts[] = {event->unit,  event->other, zigzag((uint32_t)event->amount),
                        event->team,  event->x,     event->y,
                        event->index, event->seat};
    bool present[] = {
        event->unit,      event->other,     event->amount, event->team != WIRE_NO_TEAM,
        event->has_place, event->has_place, event->index,  event->seat};
    uint8_t bytes[EVENT_MAX_SIZE] = {event->kind};
    size_t size = 2;
    for (uint32_t part = 0; part < PART_COUNT; part++) {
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
                   .y = parts[PART_Y],
                   .index = parts[PART_INDEX],
                   .seat = (uint8_t)parts[PART_SEAT]};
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
    SnapshotHeader header = {.sequence = read_number(in)};
    in->failed |= header.sequence == 0;
    header.number = read_number(in);
    header.tick = read_number(in);
    return header;
}

MESSAGE_LAYOUT(MESSAGE_HERO, HeroReport, hero, hero_write, hero_read)
{
    CODE_NUMBER(coder, hero->unit);
    CODE_NUMBER(coder, hero->sequence);
    CODE_POINT(coder, hero->position);
    CODE_BOOL(coder, hero->can_move);
    if (code_more(coder, hero->step > 0)) {
        CODE_F32(coder, hero->step);
        code_check(coder, hero->step >= 0 && hero->step <= MAP_MAX_SIDE);
    }
    code_check(coder,
               fabsf(hero->position.x) <= MAP_MAX_SIDE && fabsf(hero->position.y) <= MAP_MAX_SIDE);
}

MESSAGE_LAYOUT(MESSAGE_INSPECTION, Inspection, report, inspection_write, inspection_read)
{
    CODE_NUMBER(coder, report->tick);
    CODE_NUMBER(coder, report->unit);
    CODE_NUMBER(coder, report->target);
    CODE_NUMBER(coder, report->since);
    CODE_F32(coder, report->sight);
    CODE_F32(coder, report->lose_sight);
    CODE_F32(coder, report->range);
    CODE_F32(coder, report->reach);
    CODE_F32(coder, report->leash);
    CODE_POINT(coder, report->post);
    CODE_TEXT(coder, report->name);
    CODE_TEXT(coder, report->state);
    CODE_TEXT(coder, report->transition);
    CODE_UP_TO(coder, report->order_count, INSPECTION_MAX_ORDERS);
    for (uint32_t i = 0; i < report->order_count; i++) {
        CODE_NUMBER(coder, report->orders[i].kind);
        CODE_NUMBER(coder, report->orders[i].target);
        CODE_POINT(coder, report->orders[i].point);
    }
    CODE_UP_TO(coder, report->corner_count, INSPECTION_MAX_CORNERS);
    for (uint32_t i = 0; i < report->corner_count; i++) {
        CODE_POINT(coder, report->corners[i]);
    }
}

static void code_shared_value(Coder coder, SharedValue *value)
{
    CODE_U8(coder, value->kind);
    CODE_UP_TO(coder, value->index, INT16_MAX / 2);
    code_team(coder, &value->team);
    CODE_U8(coder, value->seat);
    CODE_SIGNED(coder, value->value);
}

void shared_value_write(ByteWriter *out, SharedValue value)
{
    code_shared_value((Coder){.out = out}, &value);
}

SharedValue shared_value_read(ByteReader *in)
{
    SharedValue value = {0};
    code_shared_value((Coder){.in = in}, &value);
    return value;
}

MESSAGE_LAYOUT(MESSAGE_SAY, SayMessage, say, say_write, say_read)
{
    CODE_NUMBER(coder, say->tick);
    code_team(coder, &say->team);
    CODE_U8(coder, say->seat);
    CODE_BOOL(coder, say->repeated);
    CODE_TEXT(coder, say->text);
}

MESSAGE_LAYOUT(MESSAGE_REMEMBERED, RememberedMessage, building, remembered_write, remembered_read)
{
    CODE_NUMBER(coder, building->unit);
    CODE_BOOL(coder, building->present);
    if (building->present) {
        CODE_NUMBER(coder, building->type);
        code_team(coder, &building->team);
        CODE_SIGNED(coder, building->hp);
        CODE_POINT(coder, building->position);
    }
}

MESSAGE_LAYOUT(MESSAGE_CAUSES, CausesMessage, causes, causes_write, causes_read)
{
    CODE_NUMBER(coder, causes->tick);
    CODE_NUMBER(coder, causes->unit);
    CODE_TEXT(coder, causes->text);
}

/* Either way */

MESSAGE_LAYOUT(MESSAGE_CUSTOM, Custom, custom, custom_write, custom_read)
{
    CODE_NUMBER(coder, custom->stamp);
    CODE_U8(coder, custom->team);
    CODE_U8(coder, custom->seat);
    CODE_SIGNED(coder, custom->topic);
    CODE_UP_TO(coder, custom->size, CUSTOM_MAX_SIZE);
    if (coder.in) {
        custom->data = read_bytes(coder.in, custom->size);
    } else {
        write_bytes(coder.out, custom->data, custom->size);
    }
}

/* To the server */

MESSAGE_LAYOUT(MESSAGE_ACK, Ack, ack, ack_write, ack_read)
{
    CODE_NUMBER(coder, ack->reliable);
    CODE_NUMBER(coder, ack->newest);
    CODE_UP_TO(coder, ack->missing, UINT64_MAX);
}

MESSAGE_LAYOUT(MESSAGE_VIEW, ViewArea, view, view_write, view_read)
{
    CODE_UP_TO(coder, view->x, MAP_MAX_SIDE);
    CODE_UP_TO(coder, view->y, MAP_MAX_SIDE);
    CODE_UP_TO(coder, view->width, MAP_MAX_SIDE);
    CODE_UP_TO(coder, view->height, MAP_MAX_SIDE);
}

void number_message_write(ByteWriter *out, uint32_t type, uint32_t number)
{
    size_t begun = message_begin(out, type);
    write_varint(out, number);
    message_end(out, begun);
}

void selection_write(ByteWriter *out, const uint32_t *ids, uint32_t count)
{
    for (uint32_t i = 0; i < count && !out->failed;) {
        size_t begun = message_begin(out, MESSAGE_SELECT);
        for (; i < count && out->size - begun + NUMBER_MAX_SIZE <= MESSAGE_BODY_MAX; i++) {
            write_varint(out, ids[i] - (i ? ids[i - 1] : 0));
        }
        message_end(out, begun);
    }
}

MESSAGE_LAYOUT(MESSAGE_ORDER, OrderMessage, order, order_write, order_read)
{
    CODE_NUMBER(coder, order->tag);
    CODE_NUMBER(coder, order->kind);
    uint8_t flags = (order->queue ? ORDER_QUEUE : 0) | (order->directed ? ORDER_DIRECTED : 0);
    CODE_U8(coder, flags);
    CODE_SET(coder, order->queue, flags & ORDER_QUEUE);
    CODE_SET(coder, order->directed, flags & ORDER_DIRECTED);
    CODE_POINT(coder, order->point);
    CODE_NUMBER(coder, order->target);
    CODE_SIGNED(coder, order->value);
    CODE_UP_TO(coder, order->type, UINT16_MAX);
    if (order->directed) {
        CODE_POINT(coder, order->area);
        CODE_U8(coder, order->seat);
        CODE_TEXT(coder, order->team);
        CODE_TEXT(coder, order->against);
        CODE_TEXT(coder, order->route);
        CODE_TEXT(coder, order->name);
        CODE_TEXT(coder, order->target_name);
    }
    if (code_more(coder, order->index || order->distance != 0 || *order->text)) {
        CODE_UP_TO(coder, order->index, UINT16_MAX);
        CODE_F32(coder, order->distance);
        CODE_TEXT(coder, order->text);
    }
}

Vec2 steer_direction(Steer steer)
{
    return vec2_at_most_unit(vec2((float)steer.x / STEER_FULL, (float)steer.y / STEER_FULL));
}

MESSAGE_LAYOUT(MESSAGE_INPUT, InputMessage, input, input_write, input_read)
{
    CODE_NUMBER(coder, input->unit);
    CODE_NUMBER(coder, input->newest);
    CODE_UP_TO(coder, input->count, INPUT_MAX_REPEATS);
    code_check(coder, input->count <= input->newest);
    CODE_BYTES(coder, input->steers, input->count * sizeof(Steer));
}
