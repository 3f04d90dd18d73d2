/* Each unit's list of statuses. */
#include "stats/stats.h"

ActiveStatus *status_find(const Stats *stats, SimSlot slot, SimStatusId status)
{
    EACH_STATUS(node, stats, slot)
    {
        if (node->status == status) {
            return node;
        }
    }
    return NULL;
}

ActiveStatus *status_make(Stats *stats, SimSlot slot, SimStatusId status)
{
    ActiveStatus *node = status_find(stats, slot, status);
    if (node) {
        return node;
    }
    if (stats->statuses.count == 0) {
        ARRAY_PUSH(&stats->statuses, (ActiveStatus){0});
    }
    uint32_t *first = &stats->bearers[slot].statuses;
    ARRAY_PUSH(&stats->statuses, (ActiveStatus){*first, status, .since = stats->core->tick});
    *first = stats->statuses.count - 1;
    stats->due[slot] = 0;
    return &stats->statuses.items[*first];
}

void statuses_prune(Stats *stats, SimSlot slot)
{
    uint32_t known = stats->defs->language.statuses.count;
    for (uint32_t *link = &stats->bearers[slot].statuses; *link;) {
        ActiveStatus *node = &stats->statuses.items[*link];
        if (node->status < known && (node->own_stacks || node->team_stacks)) {
            link = &node->next;
        } else {
            *link = node->next;
        }
    }
}

TeamStatus *team_status_find(const Stats *stats, SimTeamId team, SimStatusId status)
{
    for (uint32_t i = 0; i < stats->team_statuses.count; i++) {
        TeamStatus *row = &stats->team_statuses.items[i];
        if (row->team == team && row->status == status) {
            return row;
        }
    }
    return NULL;
}
