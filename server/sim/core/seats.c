/* Which seats have a player. */
#include "core/core.h"

bool seat_is_taken(const Core *core, SimTeamId team, SimSeat seat)
{
    return core->teams.items[team].seats_taken[seat / 64] >> seat % 64 & 1;
}

void team_set_seat(Core *core, SimTeamId team, SimSeat seat, bool taken)
{
    if (seat_is_taken(core, team, seat) == taken) {
        return;
    }
    core->teams.items[team].seats_taken[seat / 64] ^= (uint64_t)1 << seat % 64;
    EACH_LIVING_UNIT (slot, core) {
        if (core->units[slot].team == team) {
            unit_wake(core, slot);
        }
    }
}

bool team_has_player(const Core *core, SimTeamId team)
{
    const uint64_t *taken = core->teams.items[team].seats_taken;
    return (taken[0] | taken[1] | taken[2] | taken[3]) != 0;
}

bool unit_has_player(const Core *core, SimSlot slot)
{
    const Unit *unit = &core->units[slot];
    return unit->owner ? seat_is_taken(core, unit->team, unit->owner)
                       : team_has_player(core, unit->team);
}
