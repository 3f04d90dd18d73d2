/* Commands as a player sends them, and what comes of them. */
#pragma once

#include "common/integer.h"
#include "sim/effects.h"
#include "sim/fog.h"
#include "sim/standing.h"
#include "sim/state.h"
#include "support/units.h"

#include <criterion/criterion.h>

/* Teams are listed in this order in every scene. */
enum {
    BLUE,
    RED,
    GREEN
};

/* From the first seat of the blue team. */
SimCommand from_blue(SimCommandKind kind);

/* Runs a tick with this command, and returns why it was refused. */
SimRefusal send_command(Scene *scene, SimCommand command);
/* The same, to the first unit of a name. */
SimRefusal send_to(Scene *scene, const char *name, SimCommand command);
SimRefusal build(Scene *scene, const char *type, float x, float y);
SimRefusal sell_at(Scene *scene, float x, float y);
void set_seat(Scene *scene, SimTeamId team, SimSeat seat, bool taken);

SimTeamView team_view(const Scene *scene, SimTeamId team);

/* The events of a kind so far, as "tick tick ..." or "amount amount ...", in one buffer. */
const char *ticks_of(const Scene *scene, SimEventKind kind);
const char *amounts_of(const Scene *scene, SimEventKind kind);

SimResult run_to_the_end(Scene *scene, double most_seconds);

/* Single quotes stand for double ones. Loading must fail, or warn, with a text that has `words`. */
void expect_mistake(const char *text, const char *words);
void expect_warning(const Scene *scene, const char *words);

#define expect_refusal(call, expected)                                                 \
    do {                                                                               \
        SimRefusal refusal_ = (call);                                                  \
        cr_assert_eq(refusal_, expected, "%s: %s", #call, sim_refusal_name(refusal_)); \
    } while (0)

#define expect_accepted(call) expect_refusal(call, SIM_ACCEPTED)

/* Zero where there is no such thing on the unit, the seat, the team or the match. */
int32_t unit_var(const Scene *scene, const char *unit, const char *var);
int32_t shared_var(const Scene *scene, const char *var, SimTeamId team, SimSeat seat);
uint32_t stacks_on(const Scene *scene, const char *unit, const char *status);

/* From blue's first seat, with no units yet. */
SimCommand cast_of(const Scene *scene, const char *ability, Vec2 point);
