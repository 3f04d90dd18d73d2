/* What a team may know. SIM_NO_TEAM sees everything, and is everybody's friend. */
#pragma once

#include "sim/fog.h"

static inline SimTeamMask friends_of(const SimWorld *world, SimTeamId team)
{
    return team == SIM_NO_TEAM ? UINT32_MAX : sim_defs(world)->teams[team].friends;
}

static inline bool is_friend(const SimWorld *world, SimTeamId team, SimTeamId other)
{
    return team == SIM_NO_TEAM || (other != SIM_NO_TEAM && friends_of(world, team) >> other & 1);
}

/* Whose vars, cooldowns, stances and plans it is told. Without fog, only hidden units are secret.
 */
static inline SimTeamMask known_teams(const SimWorld *world, SimTeamId team)
{
    return sim_defs(world)->fog ? friends_of(world, team) : UINT32_MAX;
}

static inline bool may_know(const SimWorld *world, SimTeamId team, SimTeamId other)
{
    return !sim_defs(world)->fog || is_friend(world, team, other);
}

static inline bool can_hide(const SimDefs *defs)
{
    return sim_tags_have(&defs->language.tags_in_use, SIM_TAG_HIDDEN);
}

static inline SimUnitId id_if_seen(const SimWorld *world, SimTeamId team, SimUnitId id)
{
    SimSlot slot = id ? sim_unit_slot(world, id) : 0;
    return slot && sim_team_sees_unit(world, team, slot) ? id : 0;
}
