#include "chain.h"
#include "module.h"
#include "orders/formation.h"

#include <stdlib.h>

static const OrderKind order_of_command[] = {
    [SIM_COMMAND_MOVE] = ORDER_MOVE,
    [SIM_COMMAND_ATTACK_MOVE] = ORDER_ATTACK_MOVE,
    [SIM_COMMAND_PATROL] = ORDER_PATROL,
    [SIM_COMMAND_ATTACK] = ORDER_ATTACK,
    [SIM_COMMAND_ATTACK_CELL] = ORDER_ATTACK_CELL,
    [SIM_COMMAND_FOLLOW] = ORDER_FOLLOW,
    [SIM_COMMAND_HOLD] = ORDER_HOLD,
    [SIM_COMMAND_STOP] = ORDER_STOP,
    [SIM_COMMAND_STANCE] = ORDER_STANCE,
};

static Chains queue_chains(SimWorld *world)
{
    return (Chains){
        .nodes = world->orders.queued.items,
        .node_size = sizeof(Order),
        .count = &world->orders.queued.count,
        .roots = &world->orders.current->next,
        .root_stride = sizeof(Order),
        .root_count = world->roster.end,
    };
}

static bool goes_to_a_place(uint8_t kind)
{
    return kind == ORDER_MOVE || kind == ORDER_ATTACK_MOVE || kind == ORDER_PATROL;
}

/* The end of a unit's queue. */
typedef struct Tail {
    Order *last;
    uint32_t length;
    Vec2 place; /* where its orders leave it */
} Tail;

static Tail find_tail(SimWorld *world, SimSlot slot)
{
    Tail tail = {.last = &world->orders.current[slot], .place = world->bodies[slot].position};
    for (;; tail.length++) {
        tail.place = goes_to_a_place(tail.last->kind) ? tail.last->point : tail.place;
        if (!tail.last->next) {
            return tail;
        }
        tail.last = &world->orders.queued.items[tail.last->next];
    }
}

static void make_current(SimWorld *world, SimSlot slot, Order order)
{
    Order *current = &world->orders.current[slot];
    if (order.kind == ORDER_STOP) {
        order = (Order){0};
    }
    order.origin = world->bodies[slot].position;
    order.stance = current->stance;
    order.fresh = true;
    *current = order;
    travel_forget(world, slot);
}

static void append(SimWorld *world, SimSlot slot, Order order)
{
    Orders *orders = &world->orders;
    if (orders->queued.count == 0) {
        ARRAY_PUSH(&orders->queued, (Order){0});
    }
    ARRAY_PUSH(&orders->queued, order);
    find_tail(world, slot).last->next = orders->queued.count - 1;
}

/* A hold never ends, so an order queued behind one takes its place. */
static bool is_busy(const Order *current)
{
    return current->kind != ORDER_NONE && current->kind != ORDER_HOLD;
}

static void give(SimWorld *world, SimSlot slot, Order order, bool queue)
{
    if (queue && is_busy(&world->orders.current[slot])) {
        append(world, slot, order);
    } else if (order.kind == ORDER_STANCE) {
        world->orders.current[slot].stance = order.stance;
    } else {
        make_current(world, slot, order);
    }
    unit_wake(world, slot);
}

/* Any point beyond the map stands for its edge, and this keeps distances to it finite. */
static Vec2 near_the_map(Vec2 point)
{
    return vec2(float_clamp(point.x, -MAP_MAX_SIDE, 2 * MAP_MAX_SIDE),
                float_clamp(point.y, -MAP_MAX_SIDE, 2 * MAP_MAX_SIDE));
}

static void give_places(SimWorld *world, const SimCommand *command, const SimSlot *slots,
                        uint32_t count, Order order)
{
    Vec2 *starts = memory_alloc(2 * (size_t)count, sizeof *starts), *places = starts + count;
    for (uint32_t i = 0; i < count; i++) {
        starts[i] =
            command->queue ? find_tail(world, slots[i]).place : world->bodies[slots[i]].position;
    }
    Group group = {count, slots, starts, order.point, .for_battle = order.kind != ORDER_MOVE};
    formation_place(world, &group, places);
    for (uint32_t i = 0; i < count; i++) {
        order.point = places[i];
        give(world, slots[i], order, command->queue);
    }
    free(starts);
}

static bool has_room_in_queues(SimWorld *world, const SimSlot *slots, uint32_t count)
{
    if (chains_need_sweeping(queue_chains(world), world->orders.queued_kept)) {
        chains_sweep(queue_chains(world));
        world->orders.queued_kept = world->orders.queued.count;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (find_tail(world, slots[i]).length >= SIM_MAX_QUEUED_ORDERS) {
            return false;
        }
    }
    return true;
}

SimRefusal orders_give(SimWorld *world, const SimCommand *command, const SimSlot *slots,
                       uint32_t count, SimSlot target)
{
    if (command->queue && !has_room_in_queues(world, slots, count)) {
        return SIM_REFUSED_QUEUE_FULL;
    }
    Order order = {.kind = (uint8_t)order_of_command[command->kind],
                   .target = world->units[target].ref};
    if (goes_to_a_place(order.kind)) {
        order.point = near_the_map(command->point);
        if (count > 0) {
            give_places(world, command, slots, count, order);
        }
        return SIM_ACCEPTED;
    }
    if (order.kind == ORDER_ATTACK_CELL) {
        Vec2 point = near_the_map(command->point);
        order.point = cell_centre((int)floorf(point.x), (int)floorf(point.y));
    } else if (order.kind == ORDER_STANCE) {
        order.stance = (uint8_t)command->value;
    }
    for (uint32_t i = 0; i < count; i++) {
        give(world, slots[i], order, command->queue);
    }
    return SIM_ACCEPTED;
}

void order_finish(SimWorld *world, SimSlot slot)
{
    Order *current = &world->orders.current[slot];
    const Order *queued = world->orders.queued.items;
    uint32_t next = current->next;
    for (; next && (queued[next].kind == ORDER_STANCE ||
                    (queued[next].kind == ORDER_HOLD && queued[next].next));
         next = queued[next].next) {
        current->stance = queued[next].kind == ORDER_STANCE ? queued[next].stance : current->stance;
    }
    if (next) {
        make_current(world, slot, queued[next]);
    } else if (current->kind == ORDER_PATROL) {
        *current = (Order){.point = current->origin,
                           .origin = current->point,
                           .kind = ORDER_PATROL,
                           .stance = current->stance};
    } else {
        *current = (Order){.stance = current->stance};
    }
}

static SimOrderView view_of(const SimWorld *world, const Order *order)
{
    SimOrderView view = {.point = order->point, .target = unit_id(world, order->target)};
    while (order_of_command[view.kind] != order->kind) {
        view.kind++;
    }
    return view;
}

size_t sim_unit_orders(const SimWorld *world, SimSlot slot, SimOrderView *orders, size_t capacity)
{
    size_t count = 0;
    for (const Order *order = &world->orders.current[slot];
         order && order->kind != ORDER_NONE && count < capacity;
         order = order->next ? &world->orders.queued.items[order->next] : NULL) {
        orders[count++] = view_of(world, order);
    }
    return count;
}

static bool are_valid(const Order *orders, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (orders[i].kind >= ORDER_KIND_COUNT || orders[i].stance >= SIM_STANCE_COUNT ||
            vec2_length(orders[i].point) > 4 * MAP_MAX_SIDE ||
            vec2_length(orders[i].origin) > 4 * MAP_MAX_SIDE) {
            return false;
        }
    }
    return true;
}

static bool check_orders(const SimWorld *world, Error *err)
{
    const Orders *orders = &world->orders;
    return (chains_are_sound(queue_chains((SimWorld *)world), true) &&
            are_valid(orders->current, world->roster.end) &&
            are_valid(orders->queued.items, orders->queued.count)) ||
           FAIL(err, "the units' orders do not hold together");
}

static const StateField order_fields[] = {
    STATE_FIELD(Order, next, STATE_NUMBER),  STATE_FIELD(Order, point, STATE_FLOAT),
    STATE_FIELD(Order, origin, STATE_FLOAT), STATE_FIELD(Order, target, STATE_UNIT),
    STATE_FIELD(Order, kind, STATE_NUMBER),  STATE_FIELD(Order, stance, STATE_NUMBER),
    STATE_FIELD(Order, fresh, STATE_NUMBER), STATE_FIELD(Order, spare, STATE_SPARE),
};
static const StateField sweep_fields[] = {{"kept", 0, sizeof(uint32_t), STATE_NUMBER}};

static const StateTable tables[] = {
    {STATE_TABLE("orders", STATE_PER_UNIT, orders.current, Order, order_fields)},
    {STATE_TABLE("queued_orders", STATE_LIST, orders.queued, Order, order_fields)},
    {STATE_TABLE("order_sweeps", STATE_SINGLE, orders.queued_kept, uint32_t, sweep_fields),
     .is_cache = true},
};

const SimModule orders_module = {
    .tables = tables,
    .table_count = COUNT_OF(tables),
    .check = check_orders,
};
