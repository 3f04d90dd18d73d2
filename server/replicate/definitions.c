/* What a client needs to know of a scenario. Spawners, scripts and placements stay secret. */
#include "viewer.h"

#include "sim/brains.h"

static void write_type_list(ByteWriter *out, SimTypeList list)
{
    write_varint(out, list.count);
    for (uint32_t i = 0; i < list.count; i++) {
        write_varint(out, list.items[i]);
    }
}

static void write_rules(ByteWriter *out, const SimRules *rules)
{
    uint32_t time_limit = 0;
    for (uint32_t i = 0; i < rules->ending_count; i++) {
        const SimEnding *ending = &rules->endings[i];
        if (ending->kind == SIM_ENDING_TIME && (!time_limit || ending->tick < time_limit)) {
            time_limit = ending->tick;
        }
    }
    size_t begun = message_begin(out, DEFINITION_RULES);
    write_varint(out, rules->wave_count);
    write_varint(out, time_limit);
    message_end(out, begun);
}

static void write_team(ByteWriter *out, const SimTeam *team)
{
    size_t begun = message_begin(out, DEFINITION_TEAM);
    write_string(out, team->name);
    write_varint(out, team->seats);
    write_varint(out, team->friends);
    write_type_list(out, team->rules.builds);
    message_end(out, begun);
}

static void write_type(ByteWriter *out, const SimType *type)
{
    const SimBehaviour *behaviour = &type->behaviour;
    bool steered = sim_behaviour_obeys(behaviour, SIM_COMMAND_STEER);
    size_t begun = message_begin(out, DEFINITION_TYPE);
    write_string(out, type->name);
    write_string(out, type->user);
    write_varint(out, (steered ? TYPE_STEERED : 0) | (behaviour->armed ? TYPE_ARMED : 0));
    write_signed(out, type->hp);
    write_f32(out, type->radius);
    write_f32(out, type->speed);
    write_f32(out, behaviour->sight);
    write_f32(out, behaviour->armed ? behaviour->weapon.range : 0);
    write_f32(out, behaviour->armed ? behaviour->weapon.splash : 0);
    write_signed(out, sim_value_of(type->economy.cost, SIM_VAR_GOLD));
    write_signed(out,
                 type->economy.sellable ? sim_value_of(type->economy.refund, SIM_VAR_GOLD) : -1);
    write_varint(out, type->economy.footprint);
    write_varint(out, type->economy.train_time);
    write_type_list(out, type->economy.trains);
    write_varint(out, sim_state_count(type));
    for (uint32_t state = 0; state < sim_state_count(type); state++) {
        write_string(out, sim_state_name(type, state));
    }
    message_end(out, begun);
}

static void write_route(ByteWriter *out, const SimRoute *route, bool is_lane)
{
    size_t begun = message_begin(out, DEFINITION_ROUTE);
    write_string(out, route->name);
    write_u8(out, is_lane);
    write_varint(out, route->point_count);
    for (uint32_t i = 0; i < route->point_count; i++) {
        write_point(out, route->points[i]);
    }
    message_end(out, begun);
}

/* Under fog a guard's route is a secret. A lane is not: players must know where not to build. */
static void write_routes(ByteWriter *out, const SimDefs *defs, bool fogged)
{
    for (uint32_t route = 1; route < defs->route_count; route++) {
        bool is_lane = false;
        for (uint32_t i = 0; i < defs->rules.lane_count; i++) {
            is_lane |= defs->rules.lanes[i] == route;
        }
        if (is_lane || !fogged) {
            write_route(out, &defs->routes[route], is_lane);
        }
    }
}

static void write_text(ByteWriter *out, uint32_t type, const char *text)
{
    size_t begun = message_begin(out, type);
    write_string(out, text);
    message_end(out, begun);
}

void definitions_write(ByteWriter *out, const SimDefs *defs, bool fogged)
{
    write_rules(out, &defs->rules);
    for (uint32_t i = 0; i < defs->team_count; i++) {
        write_team(out, &defs->teams[i]);
    }
    for (uint32_t i = 0; i < defs->type_count; i++) {
        write_type(out, &defs->types[i]);
    }
    write_routes(out, defs, fogged);
    for (uint32_t i = 0; i < defs->rules.obstacle_count; i++) {
        write_text(out, DEFINITION_OBSTACLE, defs->rules.obstacles[i].name);
    }
    if (defs->description && *defs->description) {
        write_text(out, DEFINITION_DESCRIPTION, defs->description);
    }
}
