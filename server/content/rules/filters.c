/* Filters, and the places and tags that they name. */
#include "rules/language.h"

#include "common/integer.h"

enum {
    MAX_CHOICES = 256
};

SimPlace place_read(const RuleScope *scope, Json *value)
{
    SimPlace place = {.role = role_read(scope, value, HAS_SELF | HAS_OTHER | HAS_POINT)};
    value = place.role ? NULL : parameter_value(scope, value);
    if (json_is(value, JSON_TEXT)) {
        json_fail(value, "expected [x, y], \"$self\", \"$other\" or \"$point\". To go to a unit, "
                         "use the step \"follow\"");
    }
    place.at = json_point(value, vec2(0, 0));
    return place;
}

Vec2 area_read(Json *value, Vec2 *size)
{
    double box[4] = {0};
    if (json_numbers(value, "[x, y, width, height]", box, 4) && (box[2] <= 0 || box[3] <= 0)) {
        json_fail(value, "the width and height must be above zero");
    }
    *size = vec2((float)box[2], (float)box[3]);
    return vec2((float)box[0], (float)box[1]);
}

SimTags tags_read(const RuleScope *scope, Json *value)
{
    SimTags tags = {0};
    value = parameter_value(scope, value);
    EACH_OF(item, value)
    {
        sim_tags_add(&tags, json_lookup(parameter_value(scope, item), "tag",
                                        &scope->loader->language.tags, 0));
    }
    return tags;
}

typedef uint32_t IdReader(const Loader *loader, const Json *value);

static uint32_t read_team(const Loader *loader, const Json *value)
{
    return loader_team(loader, value, 0);
}

static uint32_t read_seat(const Loader *loader, const Json *value)
{
    (void)loader;
    return (uint32_t)json_int(value, 0, SIM_MAX_SEATS, 0);
}

static uint32_t read_type(const Loader *loader, const Json *value)
{
    return loader_type(loader, value, 0);
}

static SimIdList read_choices(const RuleScope *scope, Json *value, IdReader *read)
{
    value = parameter_value(scope, value);
    value = json_is(value, JSON_ARRAY) ? json_limit(value, MAX_CHOICES, "choices") : value;
    uint32_t *ids = arena_alloc(scope->loader->arena, json_count(value) + 1, sizeof *ids),
             count = 0;
    EACH_OF(item, value)
    {
        ids[count++] = read(scope->loader, parameter_value(scope, item));
    }
    if (count == 0) {
        json_fail(value, "name at least one");
    }
    return (SimIdList){ids, count};
}

static SimIdList read_holders(const RuleScope *scope, Json *value, IdReader *read, SimRole *role)
{
    *role = role_read(scope, value, HAS_SELF | HAS_OTHER | HAS_SEAT);
    return *role ? (SimIdList){0} : read_choices(scope, value, read);
}

static SimFilter *read_kind(const RuleScope *scope, Json *object)
{
    SimFilter *filter = arena_alloc(scope->loader->arena, 1, sizeof *filter);
    Json *tags = json_get(object, "tags");
    filter->teams = read_holders(scope, json_get(object, "team"), read_team, &filter->team_of);
    filter->owners = read_holders(scope, json_get(object, "owner"), read_seat, &filter->owner_of);
    filter->types = read_choices(scope, json_get(object, "type"), read_type);
    filter->names = read_choices(scope, json_get(object, "name"), loader_unit_name);
    filter->tags = tags_read(scope, tags);
    filter->without = tags_read(scope, json_get(object, "without"));
    filter->takes_untargetable = filter->types.count || filter->names.count || tags;
    return filter;
}

const SimFilter *filter_read_kind(const RuleScope *scope, Json *object)
{
    return object ? read_kind(scope, object) : NULL;
}

static void read_place(const RuleScope *scope, Json *object, SimFilter *filter)
{
    Json *within = json_get(object, "within"), *around = json_get(object, "around");
    Json *area = json_get(object, "area"), *view = json_get(object, "in_view");
    filter->has_within = within;
    filter->within = (float)parameter_number(scope, within, 0, LARGEST_DISTANCE, 0);
    filter->has_around = around;
    filter->around = place_read(scope, around);
    filter->has_view = view;
    filter->in_view = json_bool(parameter_value(scope, view), true);
    filter->has_area = area;
    if (area) {
        filter->corner = area_read(parameter_value(scope, area), &filter->size);
    }
    if (!around && !(scope->has & HAS_SELF)) {
        json_fail(within ? within : view, "there is no \"$self\" in %s, so this needs \"around\"",
                  scope->where);
    }
    if (!filter->around.role && around) {
        loader_point(scope->loader, parameter_value(scope, around));
    }
}

SimFilter *filter_read(const RuleScope *scope, Json *object)
{
    static const char *const SIDES[] = {"any", "enemy", "ally"};
    static const char *const PICKS[] = {"nearest", "weakest", "random"};
    if (!object) {
        return NULL;
    }
    SimFilter *filter = read_kind(scope, object);
    Json *side = parameter_value(scope, json_get(object, "side")),
         *health = json_get(object, "health");
    filter->side = (SimSide)json_choice(side, "side", SIDES, COUNT_OF(SIDES), SIM_SIDE_ANY);
    if (filter->side != SIM_SIDE_ANY && !(scope->has & (HAS_SELF | HAS_SEAT))) {
        json_fail(side, "there is no \"$self\" in %s to have a side: name a \"team\"",
                  scope->where);
    }
    read_place(scope, object, filter);
    filter->has_health = health;
    if (health) {
        Comparison range = comparison_read(scope, health, (Scale){.most = 1});
        filter->least_health = (float)range.least;
        filter->most_health = (float)range.most;
    }
    filter->most =
        (uint32_t)json_int(parameter_value(scope, json_get(object, "most")), 1, SIM_MAX_UNITS, 0);
    filter->pick = (SimPick)json_choice(parameter_value(scope, json_get(object, "order")), "order",
                                        PICKS, COUNT_OF(PICKS), SIM_PICK_NEAREST);
    return filter;
}
