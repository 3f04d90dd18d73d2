// Made from muster.h by ./dev generate. Do not edit.
// clang-format off
#include "generated.h"

#include <muster.h>
#include <muster_local.h>
#include <muster_replay.h>

static MusterOptions get_options(ArgumentReader *in, const Variant *from)
{
    MusterOptions to = {.size = sizeof to};
    to.flags = (uint32_t)to_int(in, get_property(in, from, "flags"));
    to.address = to_text(in, get_property(in, from, "address"));
    to.match = to_text(in, get_property(in, from, "match"));
    to.team = to_text(in, get_property(in, from, "team"));
    to.name = to_text(in, get_property(in, from, "name"));
    to.password = to_text(in, get_property(in, from, "password"));
    to.token = to_text(in, get_property(in, from, "token"));
    to.role = (uint32_t)to_int(in, get_property(in, from, "role"));
    to.connect_timeout_ms = (uint32_t)to_int(in, get_property(in, from, "connect_timeout_ms"));
    to.rejoin_timeout_ms = (uint32_t)to_int(in, get_property(in, from, "rejoin_timeout_ms"));
    return to;
}

static void put_status(const Variant *to, const MusterStatus *from)
{
    set_property(to, "state", from_int(from->state));
    set_property(to, "reason_name", from_text(from->reason_name));
    set_property(to, "reason_text", from_text(from->reason_text));
    set_property(to, "bytes_sent", from_int(from->bytes_sent));
    set_property(to, "bytes_received", from_int(from->bytes_received));
    set_property(to, "round_trip_ms", from_int(from->round_trip_ms));
    set_property(to, "delay_ms", from_int(from->delay_ms));
}

static void put_match(const Variant *to, const MusterMatch *from)
{
    set_property(to, "flags", from_int(from->flags));
    set_property(to, "name", from_text(from->name));
    set_property(to, "shown_tick", from_float(from->shown_tick));
    set_property(to, "tick", from_int(from->tick));
    set_property(to, "tick_rate", from_int(from->tick_rate));
    set_property(to, "phase", from_int(from->phase));
    set_property(to, "role", from_int(from->role));
    set_property(to, "team", from_int(from->team));
    set_property(to, "seat", from_int(from->seat));
    set_property(to, "width", from_int(from->width));
    set_property(to, "height", from_int(from->height));
    set_property(to, "team_count", from_int(from->team_count));
    set_property(to, "type_count", from_int(from->type_count));
    set_property(to, "route_count", from_int(from->route_count));
    set_property(to, "player_count", from_int(from->player_count));
    set_property(to, "players_needed", from_int(from->players_needed));
    set_property(to, "wave", from_int(from->wave));
    set_property(to, "wave_count", from_int(from->wave_count));
    set_property(to, "time_limit", from_int(from->time_limit));
    set_property(to, "definitions", from_int(from->definitions));
    set_property(to, "map_revision", from_int(from->map_revision));
    set_property(to, "winners", from_int(from->winners));
    set_property(to, "result_tick", from_int(from->result_tick));
    set_property(to, "ending", from_text(from->ending));
    set_property(to, "description", from_text(from->description));
    set_property(to, "snapshots", from_int(from->snapshots));
    set_property(to, "snapshot_interval", from_int(from->snapshot_interval));
    set_property(to, "said", from_text(from->said));
    set_property(to, "said_tick", from_int(from->said_tick));
    set_property(to, "var_count", from_int(from->var_count));
    set_property(to, "effect_count", from_int(from->effect_count));
    set_property(to, "ability_count", from_int(from->ability_count));
    set_property(to, "next_wave", from_int(from->next_wave));
}

static void put_ending(const Variant *to, const MusterEnding *from)
{
    set_property(to, "winner", from_int(from->winner));
    set_property(to, "when", from_text(from->when));
    set_property(to, "unit", from_text(from->unit));
    set_property(to, "description", from_text(from->description));
    set_property(to, "left", from_items(VARIANT_INT32S, from->left, from->left_count));
}

static void put_team(const Variant *to, const MusterTeam *from)
{
    set_property(to, "seats", from_int(from->seats));
    set_property(to, "name", from_text(from->name));
    set_property(to, "builds", from_items(VARIANT_INT32S, from->builds, from->build_count));
    set_property(to, "friends", from_int(from->friends));
    set_property(to, "gold", from_int(from->gold));
    set_property(to, "lives", from_int(from->lives));
    set_property(to, "defeated", from_bool(from->defeated));
    set_property(to, "is_neutral", from_bool(from->is_neutral));
}

static void put_value(const Variant *to, const MusterValue *from)
{
    set_property(to, "index", from_int(from->index));
    set_property(to, "amount", from_int(from->amount));
}

static void put_type(const Variant *to, const MusterType *from)
{
    set_property(to, "flags", from_int(from->flags));
    set_property(to, "name", from_text(from->name));
    set_property(to, "user", from_text(from->user));
    set_property(to, "trains", from_items(VARIANT_INT32S, from->trains, from->train_count));
    set_property(to, "hp", from_int(from->hp));
    set_property(to, "radius", from_float(from->radius));
    set_property(to, "speed", from_float(from->speed));
    set_property(to, "sight", from_float(from->sight));
    set_property(to, "range", from_float(from->range));
    set_property(to, "splash", from_float(from->splash));
    set_property(to, "cost", from_int(from->cost));
    set_property(to, "refund", from_int(from->refund));
    set_property(to, "footprint", from_int(from->footprint));
    set_property(to, "train_time", from_int(from->train_time));
    set_property(to, "state_count", from_int(from->state_count));
    set_property(to, "tags", from_text(from->tags));
    set_property(to, "abilities", from_items(VARIANT_INT32S, from->abilities, from->ability_count));
    Variant costs = call_with_count(to, "_resize_costs", from->cost_count);
    for (uint32_t i = 0; i < from->cost_count; i++) {
        Variant item = item_at(&costs, i);
        put_value(&item, &from->costs[i]);
        engine.variant_destroy(&item);
    }
    engine.variant_destroy(&costs);
    Variant refunds = call_with_count(to, "_resize_refunds", from->refund_count);
    for (uint32_t i = 0; i < from->refund_count; i++) {
        Variant item = item_at(&refunds, i);
        put_value(&item, &from->refunds[i]);
        engine.variant_destroy(&item);
    }
    engine.variant_destroy(&refunds);
    set_property(to, "fov", from_float(from->fov));
    set_property(to, "moves", from_int(from->moves));
    set_property(to, "damage", from_int(from->damage));
    set_property(to, "cooldown", from_int(from->cooldown));
    set_property(to, "armor", from_float(from->armor));
    set_property(to, "description", from_text(from->description));
}

static void put_economy(const Variant *to, const MusterEconomy *from)
{
    set_property(to, "build_time", from_int(from->build_time));
    Variant yields = call_with_count(to, "_resize_yields", from->yield_count);
    for (uint32_t i = 0; i < from->yield_count; i++) {
        Variant item = item_at(&yields, i);
        put_value(&item, &from->yields[i]);
        engine.variant_destroy(&item);
    }
    engine.variant_destroy(&yields);
    Variant gathers = call_with_count(to, "_resize_gathers", from->gather_count);
    for (uint32_t i = 0; i < from->gather_count; i++) {
        Variant item = item_at(&gathers, i);
        put_value(&item, &from->gathers[i]);
        engine.variant_destroy(&item);
    }
    engine.variant_destroy(&gathers);
    set_property(to, "deposits", from_items(VARIANT_INT32S, from->deposits, from->deposit_count));
    set_property(to, "builds", from_items(VARIANT_INT32S, from->builds, from->build_count));
    Variant provides = call_with_count(to, "_resize_provides", from->provide_count);
    for (uint32_t i = 0; i < from->provide_count; i++) {
        Variant item = item_at(&provides, i);
        put_value(&item, &from->provides[i]);
        engine.variant_destroy(&item);
    }
    engine.variant_destroy(&provides);
    Variant uses = call_with_count(to, "_resize_uses", from->use_count);
    for (uint32_t i = 0; i < from->use_count; i++) {
        Variant item = item_at(&uses, i);
        put_value(&item, &from->uses[i]);
        engine.variant_destroy(&item);
    }
    engine.variant_destroy(&uses);
    set_property(to, "research", from_int(from->research));
}

static void put_var(const Variant *to, const MusterVar *from)
{
    set_property(to, "scope", from_int(from->scope));
    set_property(to, "name", from_text(from->name));
    set_property(to, "min", from_int(from->min));
    set_property(to, "max", from_int(from->max));
    set_property(to, "is_supply", from_bool(from->is_supply));
}

static void put_effect(const Variant *to, const MusterEffect *from)
{
    set_property(to, "flags", from_int(from->flags));
    set_property(to, "name", from_text(from->name));
    set_property(to, "user", from_text(from->user));
    set_property(to, "duration", from_int(from->duration));
    set_property(to, "max_stacks", from_int(from->max_stacks));
}

static void put_ability(const Variant *to, const MusterAbility *from)
{
    set_property(to, "flags", from_int(from->flags));
    set_property(to, "name", from_text(from->name));
    set_property(to, "description", from_text(from->description));
    set_property(to, "user", from_text(from->user));
    Variant costs = call_with_count(to, "_resize_costs", from->cost_count);
    for (uint32_t i = 0; i < from->cost_count; i++) {
        Variant item = item_at(&costs, i);
        put_value(&item, &from->costs[i]);
        engine.variant_destroy(&item);
    }
    engine.variant_destroy(&costs);
    set_property(to, "range", from_float(from->range));
    set_property(to, "cast_time", from_int(from->cast_time));
    set_property(to, "cooldown", from_int(from->cooldown));
    set_property(to, "button", from_int(from->button));
    set_property(to, "area", from_float(from->area));
}

static void put_route(const Variant *to, const MusterRoute *from)
{
    set_property(to, "is_lane", from_bool(from->is_lane));
    set_property(to, "name", from_text(from->name));
    set_property(to, "points", from_items(VARIANT_VECTOR2S, from->points, from->point_count));
    set_property(to, "starts", from_items(VARIANT_VECTOR2S, from->starts, from->start_count));
}

static void put_player(const Variant *to, const MusterPlayer *from)
{
    set_property(to, "team", from_int(from->team));
    set_property(to, "seat", from_int(from->seat));
    set_property(to, "connected", from_bool(from->connected));
    set_property(to, "ready", from_bool(from->ready));
    set_property(to, "name", from_text(from->name));
}

static void put_move_class(const Variant *to, const MusterMoveClass *from)
{
    set_property(to, "is_flying", from_bool(from->is_flying));
    set_property(to, "name", from_text(from->name));
    set_property(to, "speeds", from_items(VARIANT_FLOAT32S, from->speeds, from->speed_count));
}

static void put_site(const Variant *to, const MusterSite *from)
{
    set_property(to, "x", from_int(from->x));
    set_property(to, "y", from_int(from->y));
    set_property(to, "side", from_int(from->side));
    set_property(to, "refusal", from_int(from->refusal));
}

void put_unit(const Variant *to, const MusterUnit *from)
{
    set_property(to, "id", from_int(from->id));
    set_property(to, "x", from_float(from->x));
    set_property(to, "y", from_float(from->y));
    set_property(to, "facing", from_float(from->facing));
    set_property(to, "hp", from_int(from->hp));
    set_property(to, "as_of", from_int(from->as_of));
    set_property(to, "type", from_int(from->type));
    set_property(to, "team", from_int(from->team));
    set_property(to, "owner", from_int(from->owner));
    set_property(to, "state", from_int(from->state));
    set_property(to, "stance", from_int(from->stance));
    set_property(to, "flags", from_int(from->flags));
    set_property(to, "max_hp", from_int(from->max_hp));
}

static void put_details(const Variant *to, const MusterDetails *from)
{
    set_property(to, "speed", from_float(from->speed));
    set_property(to, "sight", from_float(from->sight));
    set_property(to, "range", from_float(from->range));
    Variant vars = call_with_count(to, "_resize_vars", from->var_count);
    for (uint32_t i = 0; i < from->var_count; i++) {
        Variant item = item_at(&vars, i);
        put_value(&item, &from->vars[i]);
        engine.variant_destroy(&item);
    }
    engine.variant_destroy(&vars);
    Variant effects = call_with_count(to, "_resize_effects", from->effect_count);
    for (uint32_t i = 0; i < from->effect_count; i++) {
        Variant item = item_at(&effects, i);
        put_value(&item, &from->effects[i]);
        engine.variant_destroy(&item);
    }
    engine.variant_destroy(&effects);
    Variant cooldowns = call_with_count(to, "_resize_cooldowns", from->cooldown_count);
    for (uint32_t i = 0; i < from->cooldown_count; i++) {
        Variant item = item_at(&cooldowns, i);
        put_value(&item, &from->cooldowns[i]);
        engine.variant_destroy(&item);
    }
    engine.variant_destroy(&cooldowns);
    set_property(to, "progress", from_float(from->progress));
    Variant loads = call_with_count(to, "_resize_loads", from->load_count);
    for (uint32_t i = 0; i < from->load_count; i++) {
        Variant item = item_at(&loads, i);
        put_value(&item, &from->loads[i]);
        engine.variant_destroy(&item);
    }
    engine.variant_destroy(&loads);
    Variant yields = call_with_count(to, "_resize_yields", from->yield_count);
    for (uint32_t i = 0; i < from->yield_count; i++) {
        Variant item = item_at(&yields, i);
        put_value(&item, &from->yields[i]);
        engine.variant_destroy(&item);
    }
    engine.variant_destroy(&yields);
    Variant supplies = call_with_count(to, "_resize_supplies", from->supply_count);
    for (uint32_t i = 0; i < from->supply_count; i++) {
        Variant item = item_at(&supplies, i);
        put_value(&item, &from->supplies[i]);
        engine.variant_destroy(&item);
    }
    engine.variant_destroy(&supplies);
}

static void put_lack(const Variant *to, const MusterLack *from)
{
    set_property(to, "refusal", from_int(from->refusal));
    set_property(to, "index", from_int(from->index));
}

static void put_remembered(const Variant *to, const MusterRemembered *from)
{
    set_property(to, "id", from_int(from->id));
    set_property(to, "type", from_int(from->type));
    set_property(to, "team", from_int(from->team));
    set_property(to, "hp", from_int(from->hp));
    set_property(to, "x", from_float(from->x));
    set_property(to, "y", from_float(from->y));
}

static void put_training(const Variant *to, const MusterTraining *from)
{
    set_property(to, "queue", from_items(VARIANT_INT32S, from->queue, from->count));
    set_property(to, "started", from_int(from->started));
    set_property(to, "has_rally", from_bool(from->has_rally));
    set_property(to, "rally_x", from_float(from->rally_x));
    set_property(to, "rally_y", from_float(from->rally_y));
}

static void put_event(const Variant *to, const MusterEvent *from)
{
    set_property(to, "kind", from_int(from->kind));
    set_property(to, "tick", from_int(from->tick));
    set_property(to, "unit", from_int(from->unit));
    set_property(to, "other", from_int(from->other));
    set_property(to, "amount", from_int(from->amount));
    set_property(to, "team", from_int(from->team));
    set_property(to, "seat", from_int(from->seat));
    set_property(to, "x", from_float(from->x));
    set_property(to, "y", from_float(from->y));
    set_property(to, "data", from_items(VARIANT_BYTES, from->data, from->data_size));
    set_property(to, "index", from_int(from->index));
}

static MusterOrder get_order(ArgumentReader *in, const Variant *from)
{
    MusterOrder to = {.size = sizeof to};
    to.kind = (uint32_t)to_int(in, get_property(in, from, "kind"));
    to.units = to_items(in, get_property(in, from, "units"), VARIANT_INT32S, &to.unit_count);
    to.queue = (uint32_t)to_int(in, get_property(in, from, "queue"));
    to.x = (float)to_float(in, get_property(in, from, "x"));
    to.y = (float)to_float(in, get_property(in, from, "y"));
    to.target = (uint32_t)to_int(in, get_property(in, from, "target"));
    to.value = (int32_t)to_int(in, get_property(in, from, "value"));
    to.type = (uint32_t)to_int(in, get_property(in, from, "type"));
    to.seat = (uint32_t)to_int(in, get_property(in, from, "seat"));
    to.width = (float)to_float(in, get_property(in, from, "width"));
    to.height = (float)to_float(in, get_property(in, from, "height"));
    to.team = to_text(in, get_property(in, from, "team"));
    to.against = to_text(in, get_property(in, from, "against"));
    to.route = to_text(in, get_property(in, from, "route"));
    to.name = to_text(in, get_property(in, from, "name"));
    to.target_name = to_text(in, get_property(in, from, "target_name"));
    to.index = (uint32_t)to_int(in, get_property(in, from, "index"));
    to.distance = (float)to_float(in, get_property(in, from, "distance"));
    to.text = to_text(in, get_property(in, from, "text"));
    return to;
}

static void put_hero(const Variant *to, const MusterHero *from)
{
    set_property(to, "unit", from_int(from->unit));
    set_property(to, "sequence", from_int(from->sequence));
    set_property(to, "x", from_float(from->x));
    set_property(to, "y", from_float(from->y));
    set_property(to, "is_mobile", from_bool(from->is_mobile));
}

static void put_queued_order(const Variant *to, const MusterQueuedOrder *from)
{
    set_property(to, "kind", from_int(from->kind));
    set_property(to, "target", from_int(from->target));
    set_property(to, "x", from_float(from->x));
    set_property(to, "y", from_float(from->y));
}

static void put_inspection(const Variant *to, const MusterInspection *from)
{
    set_property(to, "unit", from_int(from->unit));
    set_property(to, "tick", from_int(from->tick));
    set_property(to, "target", from_int(from->target));
    set_property(to, "name", from_text(from->name));
    set_property(to, "state", from_text(from->state));
    set_property(to, "transition", from_text(from->transition));
    Variant orders = call_with_count(to, "_resize_orders", from->order_count);
    for (uint32_t i = 0; i < from->order_count; i++) {
        Variant item = item_at(&orders, i);
        put_queued_order(&item, &from->orders[i]);
        engine.variant_destroy(&item);
    }
    engine.variant_destroy(&orders);
    set_property(to, "route", from_items(VARIANT_VECTOR2S, from->route, from->route_count));
    set_property(to, "since", from_int(from->since));
    set_property(to, "sight", from_float(from->sight));
    set_property(to, "lose_sight", from_float(from->lose_sight));
    set_property(to, "range", from_float(from->range));
    set_property(to, "reach", from_float(from->reach));
    set_property(to, "leash", from_float(from->leash));
    set_property(to, "post_x", from_float(from->post_x));
    set_property(to, "post_y", from_float(from->post_y));
    set_property(to, "causes", from_text(from->causes));
}

static void put_local(const Variant *to, const MusterLocal *from)
{
    set_property(to, "is_paused", from_bool(from->is_paused));
    set_property(to, "speed", from_float(from->speed));
    set_property(to, "warnings", from_text(from->warnings));
}

static void put_save(const Variant *to, const MusterSave *from)
{
    set_property(to, "data", from_items(VARIANT_BYTES, from->data, from->data_size));
    set_property(to, "hash", from_int(from->hash));
}

static void put_replay(const Variant *to, const MusterReplay *from)
{
    set_property(to, "flags", from_int(from->flags));
    set_property(to, "first_tick", from_int(from->first_tick));
    set_property(to, "last_tick", from_int(from->last_tick));
    set_property(to, "tick", from_float(from->tick));
    set_property(to, "speed", from_float(from->speed));
}

static Variant call_muster_version(NativeClient *self, ArgumentReader *in)
{
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_text(muster_version());
    return result;
}

static Variant call_muster_connect(NativeClient *self, ArgumentReader *in)
{
    MusterOptions options = get_options(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    Variant result = from_bool(native_replace_client(self, muster_connect(&options)));
    return result;
}

static Variant call_muster_update(NativeClient *self, ArgumentReader *in)
{
    double now = (double)to_float(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    Variant result = from_int(muster_update(self->client, now));
    return result;
}

static Variant call_muster_now(NativeClient *self, ArgumentReader *in)
{
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_float(muster_now());
    return result;
}

static Variant call_muster_wait(NativeClient *self, ArgumentReader *in)
{
    uint32_t timeout_ms = (uint32_t)to_int(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    muster_wait(self->client, timeout_ms);
    Variant result = {0};
    return result;
}

static Variant call_muster_status(NativeClient *self, ArgumentReader *in)
{
    MusterStatus status = {.size = sizeof status};
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    muster_status(self->client, &status);
    Variant result = {0};
    put_status(next_argument(in), &status);
    return result;
}

static Variant call_muster_match(NativeClient *self, ArgumentReader *in)
{
    MusterMatch match = {.size = sizeof match};
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_int(muster_match(self->client, &match));
    put_match(next_argument(in), &match);
    return result;
}

static Variant call_muster_ending(NativeClient *self, ArgumentReader *in)
{
    uint32_t index = (uint32_t)to_int(in, next_argument(in));
    MusterEnding ending = {.size = sizeof ending};
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_int(muster_ending(self->client, index, &ending));
    put_ending(next_argument(in), &ending);
    return result;
}

static Variant call_muster_team(NativeClient *self, ArgumentReader *in)
{
    uint32_t index = (uint32_t)to_int(in, next_argument(in));
    MusterTeam team = {.size = sizeof team};
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_int(muster_team(self->client, index, &team));
    put_team(next_argument(in), &team);
    return result;
}

static Variant call_muster_type(NativeClient *self, ArgumentReader *in)
{
    uint32_t index = (uint32_t)to_int(in, next_argument(in));
    MusterType type = {.size = sizeof type};
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_int(muster_type(self->client, index, &type));
    put_type(next_argument(in), &type);
    return result;
}

static Variant call_muster_economy(NativeClient *self, ArgumentReader *in)
{
    uint32_t type = (uint32_t)to_int(in, next_argument(in));
    MusterEconomy economy = {.size = sizeof economy};
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_int(muster_economy(self->client, type, &economy));
    put_economy(next_argument(in), &economy);
    return result;
}

static Variant call_muster_state_name(NativeClient *self, ArgumentReader *in)
{
    uint32_t type = (uint32_t)to_int(in, next_argument(in));
    uint32_t state = (uint32_t)to_int(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_text(muster_state_name(self->client, type, state));
    return result;
}

static Variant call_muster_var(NativeClient *self, ArgumentReader *in)
{
    uint32_t index = (uint32_t)to_int(in, next_argument(in));
    MusterVar var = {.size = sizeof var};
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_int(muster_var(self->client, index, &var));
    put_var(next_argument(in), &var);
    return result;
}

static Variant call_muster_effect(NativeClient *self, ArgumentReader *in)
{
    uint32_t index = (uint32_t)to_int(in, next_argument(in));
    MusterEffect effect = {.size = sizeof effect};
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_int(muster_effect(self->client, index, &effect));
    put_effect(next_argument(in), &effect);
    return result;
}

static Variant call_muster_ability(NativeClient *self, ArgumentReader *in)
{
    uint32_t index = (uint32_t)to_int(in, next_argument(in));
    MusterAbility ability = {.size = sizeof ability};
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_int(muster_ability(self->client, index, &ability));
    put_ability(next_argument(in), &ability);
    return result;
}

static Variant call_muster_route(NativeClient *self, ArgumentReader *in)
{
    uint32_t index = (uint32_t)to_int(in, next_argument(in));
    MusterRoute route = {.size = sizeof route};
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_int(muster_route(self->client, index, &route));
    put_route(next_argument(in), &route);
    return result;
}

static Variant call_muster_player(NativeClient *self, ArgumentReader *in)
{
    uint32_t index = (uint32_t)to_int(in, next_argument(in));
    MusterPlayer player = {.size = sizeof player};
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_int(muster_player(self->client, index, &player));
    put_player(next_argument(in), &player);
    return result;
}

static Variant call_muster_set_ready(NativeClient *self, ArgumentReader *in)
{
    int32_t ready = (int32_t)to_int(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    muster_set_ready(self->client, ready);
    Variant result = {0};
    return result;
}

static Variant call_muster_restart(NativeClient *self, ArgumentReader *in)
{
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    Variant result = from_int(muster_restart(self->client));
    return result;
}

static Variant call_muster_terrain_name(NativeClient *self, ArgumentReader *in)
{
    uint32_t terrain = (uint32_t)to_int(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_text(muster_terrain_name(self->client, terrain));
    return result;
}

static Variant call_muster_move_class(NativeClient *self, ArgumentReader *in)
{
    uint32_t index = (uint32_t)to_int(in, next_argument(in));
    MusterMoveClass moves = {.size = sizeof moves};
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_int(muster_move_class(self->client, index, &moves));
    put_move_class(next_argument(in), &moves);
    return result;
}

static Variant call_muster_obstacle_name(NativeClient *self, ArgumentReader *in)
{
    uint32_t obstacle_type = (uint32_t)to_int(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_text(muster_obstacle_name(self->client, obstacle_type));
    return result;
}

static Variant call_muster_can_build(NativeClient *self, ArgumentReader *in)
{
    uint32_t type = (uint32_t)to_int(in, next_argument(in));
    float x = (float)to_float(in, next_argument(in));
    float y = (float)to_float(in, next_argument(in));
    MusterSite site = {.size = sizeof site};
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    Variant result = from_int(muster_can_build(self->client, type, x, y, &site));
    put_site(next_argument(in), &site);
    return result;
}

static Variant call_muster_set_view(NativeClient *self, ArgumentReader *in)
{
    float x = (float)to_float(in, next_argument(in));
    float y = (float)to_float(in, next_argument(in));
    float width = (float)to_float(in, next_argument(in));
    float height = (float)to_float(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    muster_set_view(self->client, x, y, width, height);
    Variant result = {0};
    return result;
}

static Variant call_muster_details(NativeClient *self, ArgumentReader *in)
{
    uint32_t id = (uint32_t)to_int(in, next_argument(in));
    MusterDetails details = {.size = sizeof details};
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    Variant result = from_int(muster_details(self->client, id, &details));
    put_details(next_argument(in), &details);
    return result;
}

static Variant call_muster_team_details(NativeClient *self, ArgumentReader *in)
{
    uint32_t team = (uint32_t)to_int(in, next_argument(in));
    uint32_t seat = (uint32_t)to_int(in, next_argument(in));
    MusterDetails details = {.size = sizeof details};
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    Variant result = from_int(muster_team_details(self->client, team, seat, &details));
    put_details(next_argument(in), &details);
    return result;
}

static Variant call_muster_can_cast(NativeClient *self, ArgumentReader *in)
{
    uint32_t id = (uint32_t)to_int(in, next_argument(in));
    uint32_t ability = (uint32_t)to_int(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    Variant result = from_int(muster_can_cast(self->client, id, ability));
    return result;
}

static Variant call_muster_can_afford(NativeClient *self, ArgumentReader *in)
{
    uint32_t type = (uint32_t)to_int(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_int(muster_can_afford(self->client, type));
    return result;
}

static Variant call_muster_lack(NativeClient *self, ArgumentReader *in)
{
    uint32_t type = (uint32_t)to_int(in, next_argument(in));
    MusterLack lack = {.size = sizeof lack};
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_int(muster_lack(self->client, type, &lack));
    put_lack(next_argument(in), &lack);
    return result;
}

static Variant call_muster_work_order(NativeClient *self, ArgumentReader *in)
{
    uint32_t worker = (uint32_t)to_int(in, next_argument(in));
    uint32_t target = (uint32_t)to_int(in, next_argument(in));
    float x = (float)to_float(in, next_argument(in));
    float y = (float)to_float(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_int(muster_work_order(self->client, worker, target, x, y));
    return result;
}

static Variant call_muster_remembered(NativeClient *self, ArgumentReader *in)
{
    uint32_t index = (uint32_t)to_int(in, next_argument(in));
    MusterRemembered building = {.size = sizeof building};
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_int(muster_remembered(self->client, index, &building));
    put_remembered(next_argument(in), &building);
    return result;
}

static Variant call_muster_training(NativeClient *self, ArgumentReader *in)
{
    uint32_t id = (uint32_t)to_int(in, next_argument(in));
    MusterTraining training = {.size = sizeof training};
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_int(muster_training(self->client, id, &training));
    put_training(next_argument(in), &training);
    return result;
}

static Variant call_muster_next_event(NativeClient *self, ArgumentReader *in)
{
    MusterEvent event = {.size = sizeof event};
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    Variant result = from_int(muster_next_event(self->client, &event));
    put_event(next_argument(in), &event);
    return result;
}

static Variant call_muster_event_name(NativeClient *self, ArgumentReader *in)
{
    uint32_t kind = (uint32_t)to_int(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_text(muster_event_name(kind));
    return result;
}

static Variant call_muster_order(NativeClient *self, ArgumentReader *in)
{
    MusterOrder order = get_order(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    Variant result = from_int(muster_order(self->client, &order));
    return result;
}

static Variant call_muster_steer(NativeClient *self, ArgumentReader *in)
{
    uint32_t id = (uint32_t)to_int(in, next_argument(in));
    float x = (float)to_float(in, next_argument(in));
    float y = (float)to_float(in, next_argument(in));
    int32_t attack = (int32_t)to_int(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    muster_steer(self->client, id, x, y, attack);
    Variant result = {0};
    return result;
}

static Variant call_muster_input(NativeClient *self, ArgumentReader *in)
{
    uint32_t id = (uint32_t)to_int(in, next_argument(in));
    float x = (float)to_float(in, next_argument(in));
    float y = (float)to_float(in, next_argument(in));
    int32_t attack = (int32_t)to_int(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    Variant result = from_int(muster_input(self->client, id, x, y, attack));
    return result;
}

static Variant call_muster_hero(NativeClient *self, ArgumentReader *in)
{
    MusterHero hero = {.size = sizeof hero};
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_int(muster_hero(self->client, &hero));
    put_hero(next_argument(in), &hero);
    return result;
}

static Variant call_muster_send(NativeClient *self, ArgumentReader *in)
{
    uint32_t data_size = 0;
    uint32_t team = (uint32_t)to_int(in, next_argument(in));
    uint32_t seat = (uint32_t)to_int(in, next_argument(in));
    int32_t topic = (int32_t)to_int(in, next_argument(in));
    const void *data = to_items(in, next_argument(in), VARIANT_BYTES, &data_size);
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    Variant result = from_int(muster_send(self->client, team, seat, topic, data, data_size));
    return result;
}

static Variant call_muster_inspect(NativeClient *self, ArgumentReader *in)
{
    uint32_t id = (uint32_t)to_int(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    muster_inspect(self->client, id);
    Variant result = {0};
    return result;
}

static Variant call_muster_inspection(NativeClient *self, ArgumentReader *in)
{
    MusterInspection inspection = {.size = sizeof inspection};
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_int(muster_inspection(self->client, &inspection));
    put_inspection(next_argument(in), &inspection);
    return result;
}

static Variant call_muster_local_demo(NativeClient *self, ArgumentReader *in)
{
    uint32_t index = (uint32_t)to_int(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_text(muster_local_demo(index));
    return result;
}

static Variant call_muster_local_add_file(NativeClient *self, ArgumentReader *in)
{
    uint32_t data_size = 0;
    const char *name = to_text(in, next_argument(in));
    const void *data = to_items(in, next_argument(in), VARIANT_BYTES, &data_size);
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    Variant result = from_int(muster_local_add_file(self->client, name, data, data_size));
    return result;
}

static Variant call_muster_local(NativeClient *self, ArgumentReader *in)
{
    MusterLocal local = {.size = sizeof local};
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_int(muster_local(self->client, &local));
    put_local(next_argument(in), &local);
    return result;
}

static Variant call_muster_local_pause(NativeClient *self, ArgumentReader *in)
{
    int32_t paused = (int32_t)to_int(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    muster_local_pause(self->client, paused);
    Variant result = {0};
    return result;
}

static Variant call_muster_local_set_speed(NativeClient *self, ArgumentReader *in)
{
    double speed = (double)to_float(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    muster_local_set_speed(self->client, speed);
    Variant result = {0};
    return result;
}

static Variant call_muster_local_step(NativeClient *self, ArgumentReader *in)
{
    uint32_t ticks = (uint32_t)to_int(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    Variant result = from_int(muster_local_step(self->client, ticks));
    return result;
}

static Variant call_muster_local_save(NativeClient *self, ArgumentReader *in)
{
    MusterSave save = {.size = sizeof save};
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    Variant result = from_int(muster_local_save(self->client, &save));
    put_save(next_argument(in), &save);
    return result;
}

static Variant call_muster_replay_open(NativeClient *self, ArgumentReader *in)
{
    const char *path = to_text(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    Variant result = from_bool(native_replace_client(self, muster_replay_open(path)));
    return result;
}

static Variant call_muster_replay(NativeClient *self, ArgumentReader *in)
{
    MusterReplay replay = {.size = sizeof replay};
    if (in->failed) {
        return (Variant){0};
    }
    (void)self;
    Variant result = from_int(muster_replay(self->client, &replay));
    put_replay(next_argument(in), &replay);
    return result;
}

static Variant call_muster_replay_pause(NativeClient *self, ArgumentReader *in)
{
    int32_t paused = (int32_t)to_int(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    muster_replay_pause(self->client, paused);
    Variant result = {0};
    return result;
}

static Variant call_muster_replay_set_speed(NativeClient *self, ArgumentReader *in)
{
    double speed = (double)to_float(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    muster_replay_set_speed(self->client, speed);
    Variant result = {0};
    return result;
}

static Variant call_muster_replay_seek(NativeClient *self, ArgumentReader *in)
{
    double tick = (double)to_float(in, next_argument(in));
    if (in->failed) {
        return (Variant){0};
    }
    self->has_units = false;
    muster_replay_seek(self->client, tick);
    Variant result = {0};
    return result;
}

const NativeMethod GENERATED_METHODS[] = {
    {"muster_version", call_muster_version, false},
    {"muster_connect", call_muster_connect, false},
    {"muster_update", call_muster_update, true},
    {"muster_now", call_muster_now, false},
    {"muster_wait", call_muster_wait, true},
    {"muster_status", call_muster_status, true},
    {"muster_match", call_muster_match, true},
    {"muster_ending", call_muster_ending, true},
    {"muster_team", call_muster_team, true},
    {"muster_type", call_muster_type, true},
    {"muster_economy", call_muster_economy, true},
    {"muster_state_name", call_muster_state_name, true},
    {"muster_var", call_muster_var, true},
    {"muster_effect", call_muster_effect, true},
    {"muster_ability", call_muster_ability, true},
    {"muster_route", call_muster_route, true},
    {"muster_player", call_muster_player, true},
    {"muster_set_ready", call_muster_set_ready, true},
    {"muster_restart", call_muster_restart, true},
    {"muster_terrain_name", call_muster_terrain_name, true},
    {"muster_move_class", call_muster_move_class, true},
    {"muster_obstacle_name", call_muster_obstacle_name, true},
    {"muster_can_build", call_muster_can_build, true},
    {"muster_set_view", call_muster_set_view, true},
    {"muster_details", call_muster_details, true},
    {"muster_team_details", call_muster_team_details, true},
    {"muster_can_cast", call_muster_can_cast, true},
    {"muster_can_afford", call_muster_can_afford, true},
    {"muster_lack", call_muster_lack, true},
    {"muster_work_order", call_muster_work_order, true},
    {"muster_remembered", call_muster_remembered, true},
    {"muster_training", call_muster_training, true},
    {"muster_next_event", call_muster_next_event, true},
    {"muster_event_name", call_muster_event_name, false},
    {"muster_order", call_muster_order, true},
    {"muster_steer", call_muster_steer, true},
    {"muster_input", call_muster_input, true},
    {"muster_hero", call_muster_hero, true},
    {"muster_send", call_muster_send, true},
    {"muster_inspect", call_muster_inspect, true},
    {"muster_inspection", call_muster_inspection, true},
    {"muster_local_demo", call_muster_local_demo, false},
    {"muster_local_add_file", call_muster_local_add_file, true},
    {"muster_local", call_muster_local, true},
    {"muster_local_pause", call_muster_local_pause, true},
    {"muster_local_set_speed", call_muster_local_set_speed, true},
    {"muster_local_step", call_muster_local_step, true},
    {"muster_local_save", call_muster_local_save, true},
    {"muster_replay_open", call_muster_replay_open, false},
    {"muster_replay", call_muster_replay, true},
    {"muster_replay_pause", call_muster_replay_pause, true},
    {"muster_replay_set_speed", call_muster_replay_set_speed, true},
    {"muster_replay_seek", call_muster_replay_seek, true},
    {0},
};
