/*
 * A worker's part in its job: walking there, and standing for as long as the work takes. It changes
 * nothing else. It reports to the rules, which move the goods and choose its next job.
 */
#include "thinker.h"

static Job *job_of(const Thinker *self)
{
    return &self->brains->orders->jobs[self->slot];
}

static void report(Thinker *self, bool done)
{
    ARRAY_PUSH(&self->buffer->intents, (Intent){INTENT_WORK, self->slot, .amount = done});
}

void job_drop_if_stale(Thinker *self)
{
    Job *job = job_of(self);
    if (job->stage != JOB_NONE && (self->order->fresh || !order_is_work(self->order))) {
        *job = (Job){0};
        report(self, false);
    }
}

uint32_t job_facts(const Thinker *self)
{
    const Job *job = unit_job(self->brains->orders, self->slot);
    return !job ? 0
                : fact(SIM_FACT_GATHERING, job->arrived && job->stage == JOB_GATHERING) |
                      fact(SIM_FACT_DELIVERING, job->stage == JOB_DELIVERING) |
                      fact(SIM_FACT_BUILDING, job->arrived && job->stage >= JOB_BUILDING);
}

Approach job_approach(const SimType *worker, const Hitbox *goal)
{
    /* At least from the middle of the next cell, where a hopper stands. */
    float range = float_max(worker->radius, 0.45f) + CROWD_TOUCHING_GAP;
    return goal->square ? (Approach){goal->at, goal->radius, range}
                        : (Approach){goal->at, 0, range + goal->radius};
}

/* False if its team knows that there is nothing left to go to. */
static bool find_goal(const Thinker *self, const Job *job, Hitbox *goal)
{
    const Brains *brains = self->brains;
    if (!job->target) {
        *goal = hitbox_of_cell(self->order->point);
        return cell_kind(team_cell_at(brains->vision, self->unit->team, goal->at)) == CELL_OBSTACLE;
    }
    SimSlot slot = unit_if_alive(self->core, job->target);
    if (slot) {
        *goal = hitbox_of_unit(brains->combat, slot);
        return job->stage != JOB_BUILDING || unit_is_site(brains->stats, slot);
    }
    const RememberedBuilding *building =
        team_recalls(brains->vision, self->unit->team, job->target);
    if (building) {
        float side = (float)self->core->defs->types[building->type].economy.footprint;
        *goal = (Hitbox){.at = building->at, .radius = side / 2, .square = true};
    }
    return building;
}

/* A gatherer passes through others, so it needs no free side. */
static void walk(Thinker *self, const Job *job, const Hitbox *goal)
{
    bool has_place = goal->square &&
                     (self->order->kind == ORDER(GATHER) || self->behaviour->gait != SIM_GAIT_WALK);
    Approach approach = job_approach(self->type, goal);
    if (has_place ? gait_go_to(self, job->place, 0) : gait_approach(self, approach)) {
        report(self, false);
    }
    wake_before_closing(self, approach_gap(approach, self->position), self->stats->speed);
    wake_later(self);
}

/* What keeps it from attacking keeps it from working. */
static void work(Thinker *self, Job *job, const Hitbox *goal)
{
    wake_within(self, 1);
    if (job->stage == JOB_DELIVERING) {
        gait_halt(self, false);
        report(self, true);
        return;
    }
    gait_halt(self, true);
    facing_set(self->mind, vec2_sub(goal->at, self->position));
    if (self->stats->disables & SIM_DISABLE_ATTACK) {
        return;
    }
    const SimGathering *gathering =
        job->stage == JOB_GATHERING ? sim_gathering(&self->type->economy, job->var) : NULL;
    if (++job->worked >= (gathering ? gathering->time : 1)) {
        report(self, true);
    }
}

void job_carry_out(Thinker *self)
{
    Job *job = job_of(self);
    Hitbox goal;
    bool has_goal = job->stage >= JOB_GATHERING && find_goal(self, job, &goal);
    job->arrived = has_goal && approach_gap(job_approach(self->type, &goal), self->position) <=
                                   DISTANCE_TOLERANCE;
    if (job->arrived) {
        work(self, job, &goal);
    } else if (has_goal) {
        walk(self, job, &goal);
    } else {
        gait_halt(self, false);
        report(self, false);
        wake_later(self);
    }
}
