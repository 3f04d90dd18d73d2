/* How near the match is to its endings, and when the next wave comes. */
#include "viewer.h"

#include "common/integer.h"
#include "replicate/fog.h"
#include "sim/standing.h"

/* Under fog an enemy's count is a secret, unless the ending is described for the players. */
static void count_named(Progress *progress, const SimWorld *world, SimTeamId team, uint32_t index)
{
    const SimEnding *ending = &sim_defs(world)->rules.endings[index];
    uint32_t counts[SIM_MAX_TEAMS];
    sim_count_for_ending(world, ending, counts);
    for (uint32_t other = 0; other < sim_defs(world)->team_count; other++) {
        if (counts[other] > 0 && progress->count < PROGRESS_MAX_COUNTS &&
            (*ending->description || may_know(world, team, (SimTeamId)other))) {
            progress->counts[progress->count++] = (NamedCount){index, other, counts[other]};
        }
    }
}

void progress_update(Perspective *perspective, const SimWorld *world)
{
    const SimRules *rules = &sim_defs(world)->rules;
    Progress progress = {.next_wave = sim_next_wave_tick(world)};
    for (uint32_t i = 0; i < u32_min(rules->ending_count, WIRE_MAX_ENDINGS); i++) {
        if (rules->endings[i].kind == SIM_ENDING_DEATH) {
            count_named(&progress, world, perspective->snapshot.team, i);
        }
    }
    if (memcmp(&progress, &perspective->progress, sizeof progress) != 0) {
        perspective->progress = progress;
        progress_write(&perspective->value_changes, &progress);
    }
}

void progress_post(Viewer *viewer)
{
    const Progress *progress = &viewer->perspective->progress;
    if (progress->next_wave || progress->count > 0) {
        progress_write(&viewer->reliable.queue, progress);
    }
}
