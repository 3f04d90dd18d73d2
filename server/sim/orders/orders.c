#include "core/chain.h"
#include "formation.h"

static Chains queue_chains(Orders *orders)
{
    return (Chains){
        .nodes = orders->queued.items,
        .node_size = sizeof(UnitOrder),
        .count = &orders->queued.count,
        .roots = &orders->current->next,
        .root_stride = sizeof(UnitOrder),
        .root_count = orders->core->slot_end,
    };
}

/* The end of a unit's queue. */
typedef struct Tail {
    UnitOrder *last;
    uint32_t length;
    Vec2 place; /* where its orders leave it */
} Tail;

static Tail find_tail(Orders *orders, SimSlot slot)
{
    Tail tail = {.last = &orders->current[slot], .place = orders->crowd->bodies[slot].position};
    for (;; tail.length++) {
        tail.place = order_goes_to_a_place(tail.last) ? tail.last->point : tail.place;
        if (!tail.last->next) {
            return tail;
        }
        tail.last = &orders->queued.items[tail.last->next];
    }
}

static inline UnitOrder *make_current(Orders *orders, SimSlot slot, const UnitOrder *order)
{
    UnitOrder *current = &orders->current[slot];
    uint8_t stance = current->stance;
    *current = order->kind == ORDER(STOP) ? (UnitOrder){0} : *order;
    current->origin = orders->crowd->bodies[slot].position;
    current->stance = stance;
    current->fresh = true;
    travel_forget(orders->travel, slot);
    return current;
}

static UnitOrder *append(Orders *orders, SimSlot slot, const UnitOrder *order)
{
    if (orders->queued.count == 0) {
        ARRAY_PUSH(&orders->queued, (UnitOrder){0});
    }
    ARRAY_PUSH(&orders->queued, *order);
    find_tail(orders, slot).last->next = orders->queued.count - 1;
    return &orders->queued.items[orders->queued.count - 1];
}

/* A hold never ends, so an order queued behind one takes its place. */
static bool is_busy(const UnitOrder *current)
{
    return current->kind != ORDER_NONE && current->kind != ORDER(HOLD);
}

static void wake_in_turn(Orders *orders, SimSlot slot)
{
    Core *core = orders->core;
    orders->given = orders->given_at == core->tick ? orders->given : 0;
    orders->given_at = core->tick;
    uint32_t delay = u32_min(orders->given++ / ORDERS_A_TICK, core->defs->tick_rate);
    core->wake[slot] = delay ? u32_min(core->wake[slot], core->tick + delay) : 0;
}

/* Returns the unit's copy. Changing that is much quicker than changing the order for each unit. */
static inline UnitOrder *give(Orders *orders, SimSlot slot, const UnitOrder *order, bool queue)
{
    wake_in_turn(orders, slot);
    if (queue && is_busy(&orders->current[slot])) {
        return append(orders, slot, order);
    }
    if (order->kind == ORDER(STANCE)) {
        orders->current[slot].stance = order->stance;
        return &orders->current[slot];
    }
    return make_current(orders, slot, order);
}

/* Any point beyond the map stands for its edge, and this keeps distances to it finite. */
static Vec2 near_the_map(Vec2 point)
{
    return vec2(float_clamp(point.x, -MAP_MAX_SIDE, 2 * MAP_MAX_SIDE),
                float_clamp(point.y, -MAP_MAX_SIDE, 2 * MAP_MAX_SIDE));
}

static void place_class(Orders *orders, const SimCommand *command, const SimSlot *slots,
                        uint32_t count, UnitOrder order)
{
    Vec2 *starts = memory_alloc(2 * (size_t)count, sizeof *starts), *places = starts + count;
    for (uint32_t i = 0; i < count; i++) {
        memory_prefetch(&orders->current[slots[i]]);
        travel_prefetch(orders->travel, slots[i]);
        starts[i] = command->queue ? find_tail(orders, slots[i]).place
                                   : orders->crowd->bodies[slots[i]].position;
    }
    Formation group = {orders->terrain->classes[unit_type(orders->core, slots[0])->moves],
                       count,
                       slots,
                       starts,
                       order.point,
                       .for_battle = order.kind != ORDER(MOVE)};
    formation_place(orders, &group, places);
    for (uint32_t i = 0; i < count; i++) {
        give(orders, slots[i], &order, command->queue)->point = places[i];
    }
    free(starts);
}

/* Each class forms up by itself, on ground of its own. */
static void give_places(Orders *orders, const SimCommand *command, const SimSlot *slots,
                        uint32_t count, UnitOrder order)
{
    SimSlot *members = memory_alloc(count, sizeof *members);
    for (uint32_t moves = 0, given = 0; given < count; moves++) {
        uint32_t found = 0;
        for (uint32_t i = 0; i < count; i++) {
            if (unit_type(orders->core, slots[i])->moves == moves) {
                members[found++] = slots[i];
            }
        }
        if (found > 0) {
            place_class(orders, command, members, found, order);
        }
        given += found;
    }
    free(members);
}

bool orders_have_room(Orders *orders, const SimSlot *slots, uint32_t count)
{
    if (chains_need_sweeping(queue_chains(orders), orders->queued_kept)) {
        chains_sweep(queue_chains(orders));
        orders->queued_kept = orders->queued.count;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (find_tail(orders, slots[i]).length >= SIM_MAX_QUEUED_ORDERS) {
            return false;
        }
    }
    return true;
}

SimRefusal orders_give(Orders *orders, const SimCommand *command, const SimSlot *slots,
                       uint32_t count, SimSlot target)
{
    if (command->queue && !orders_have_room(orders, slots, count)) {
        return SIM_REFUSED_QUEUE_FULL;
    }
    UnitOrder order = {.kind = (uint8_t)(command->kind + 1),
                       .target = orders->core->units[target].ref};
    if ((order.kind == ORDER(ATTACK) || order.kind == ORDER(GATHER)) && !target) {
        order.target = unit_ref(orders->core, command->target);
    }
    if (order_goes_to_a_place(&order)) {
        order.point = near_the_map(command->point);
        if (count > 0) {
            give_places(orders, command, slots, count, order);
        }
        return SIM_ACCEPTED;
    }
    if (order.kind == ORDER(ATTACK_CELL)) {
        Vec2 point = near_the_map(command->point);
        order.point = cell_centre((int)floorf(point.x), (int)floorf(point.y));
    } else if (order.kind == ORDER(STANCE)) {
        order.stance = (uint8_t)command->value;
    } else if (order.kind == ORDER(CAST)) {
        order.point = command->point;
        order.ability = (SimAbilityId)command->index;
    } else if (order_is_work(&order)) {
        order.point = command->point;
        UNITS_OPEN_TABLE(orders->core, &orders->jobs);
    }
    for (uint32_t i = 0; i < count; i++) {
        give(orders, slots[i], &order, command->queue);
    }
    return SIM_ACCEPTED;
}

void order_finish(Orders *orders, SimSlot slot)
{
    UnitOrder *current = &orders->current[slot];
    const UnitOrder *queued = orders->queued.items;
    uint32_t next = current->next;
    for (; next && (queued[next].kind == ORDER(STANCE) ||
                    (queued[next].kind == ORDER(HOLD) && queued[next].next));
         next = queued[next].next) {
        current->stance =
            queued[next].kind == ORDER(STANCE) ? queued[next].stance : current->stance;
    }
    if (next) {
        make_current(orders, slot, &queued[next]);
    } else if (current->kind == ORDER(PATROL)) {
        *current = (UnitOrder){.point = current->origin,
                               .origin = current->point,
                               .kind = ORDER(PATROL),
                               .stance = current->stance};
    } else {
        *current = (UnitOrder){.stance = current->stance};
    }
}

size_t orders_list(const Orders *orders, SimSlot slot, SimOrderView *views, size_t capacity)
{
    size_t count = 0;
    for (const UnitOrder *order = &orders->current[slot];
         order && order->kind != ORDER_NONE && count < capacity;
         order = order->next ? &orders->queued.items[order->next] : NULL) {
        views[count++] =
            (SimOrderView){order->kind - 1u, order->point, unit_id(orders->core, order->target)};
    }
    return count;
}

static bool are_valid(const Orders *orders, const UnitOrder *list, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const CommandInfo *command = command_info(list[i].kind - 1u);
        if ((list[i].kind && !(command && command->arguments & ARG_QUEUE)) ||
            (order_is_work(&list[i]) && !orders->jobs) || list[i].stance >= SIM_STANCE_COUNT ||
            vec2_length(list[i].point) > 4 * MAP_MAX_SIDE ||
            vec2_length(list[i].origin) > 4 * MAP_MAX_SIDE) {
            return false;
        }
    }
    return true;
}

bool orders_check(const Orders *orders, Error *err)
{
    for (SimSlot slot = 1; orders->sticks && slot < orders->core->slot_end; slot++) {
        if (vec2_dot(orders->sticks[slot].direction, orders->sticks[slot].direction) >= 1.1f) {
            return FAIL(err, "the unit in slot %u is steered too hard", slot);
        }
    }
    for (SimSlot slot = 1; orders->jobs && slot < orders->core->slot_end; slot++) {
        if (orders->jobs[slot].stage >= JOB_STAGE_COUNT) {
            return FAIL(err, "the unit in slot %u has no known job", slot);
        }
    }
    return (chains_are_sound(queue_chains((Orders *)orders), true) &&
            are_valid(orders, orders->current, orders->core->slot_end) &&
            are_valid(orders, orders->queued.items, orders->queued.count)) ||
           FAIL(err, "the units' orders do not hold together");
}

static const StateField order_fields[] = {
    STATE_FIELD("next", UnitOrder, next, STATE_NUMBER),
    STATE_FIELD("point", UnitOrder, point, STATE_FLOAT),
    STATE_FIELD("origin", UnitOrder, origin, STATE_FLOAT),
    STATE_FIELD("target", UnitOrder, target, STATE_UNIT),
    STATE_FIELD("kind", UnitOrder, kind, STATE_NUMBER),
    STATE_FIELD("stance", UnitOrder, stance, STATE_NUMBER),
    STATE_FIELD("fresh", UnitOrder, fresh, STATE_NUMBER),
    STATE_FIELD("ability", UnitOrder, ability, STATE_ABILITY),
};
static const StateField sweep_fields[] = {{"kept", 0, sizeof(uint32_t), STATE_NUMBER}};

static const StateField stick_fields[] = {
    STATE_FIELD("direction", Stick, direction, STATE_FLOAT),
    STATE_FIELD("held", Stick, held, STATE_NUMBER),
    STATE_FIELD("button", Stick, button, STATE_NUMBER),
    STATE_FIELD("tapped", Stick, tapped, STATE_NUMBER),
    STATE_FIELD("spare", Stick, spare, STATE_SPARE),
};

static const StateField job_fields[] = {
    STATE_FIELD("target", Job, target, STATE_UNIT),
    STATE_FIELD("place", Job, place, STATE_POSITION),
    STATE_FIELD("worked", Job, worked, STATE_NUMBER),
    STATE_FIELD("var", Job, var, STATE_VAR),
    STATE_FIELD("stage", Job, stage, STATE_NUMBER),
    STATE_FIELD("arrived", Job, arrived, STATE_NUMBER),
};

const StateTable orders_tables[] = {
    {STATE_TABLE("sticks", STATE_PER_UNIT_ON_USE, Orders, sticks, Stick, stick_fields)},
    {STATE_TABLE("jobs", STATE_PER_UNIT_ON_USE, Orders, jobs, Job, job_fields)},
    {STATE_TABLE("orders", STATE_PER_UNIT, Orders, current, UnitOrder, order_fields)},
    {STATE_TABLE("queued_orders", STATE_LIST, Orders, queued, UnitOrder, order_fields)},
    {STATE_TABLE("order_sweeps", STATE_SINGLE, Orders, queued_kept, uint32_t, sweep_fields),
     .is_cache = true},
    {0},
};
