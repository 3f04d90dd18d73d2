/* Who is in a match, and in which seat. */
#include "internal.h"

#include "common/integer.h"
#include "sim/standing.h"

uint32_t members_seat_count(const Match *match)
{
    const SimDefs *defs = sim_defs(match->world);
    uint32_t seats = 0;
    for (uint32_t team = 0; team < defs->team_count; team++) {
        seats += defs->teams[team].seats;
    }
    return seats;
}

static uint32_t players_to_start(const Match *match)
{
    if (match->options.local) {
        return match->members.count == 0 || match->members.items[0].role == ROLE_PLAYER;
    }
    return u32_min(sim_defs(match->world)->rules.min_players, members_seat_count(match));
}

uint32_t members_still_needed(const Match *match)
{
    const SimRules *rules = &sim_defs(match->world)->rules;
    uint32_t needed = match->started ? 0 : players_to_start(match);
    for (uint32_t i = 0; i < match->members.count && needed > 0; i++) {
        const Member *member = &match->members.items[i];
        needed -= member->role == ROLE_PLAYER && member->viewer &&
                  (member->ready || !rules->wait_for_ready);
    }
    return needed;
}

/* A director is a program that is always there, so it counts only where no player is needed. */
bool members_keep_running(const Match *match)
{
    for (uint32_t i = 0; i < match->members.count; i++) {
        const Member *member = &match->members.items[i];
        if (member->viewer && (member->role != ROLE_DIRECTOR || players_to_start(match) == 0)) {
            return true;
        }
    }
    return false;
}

MatchPhase match_phase(const Match *match)
{
    if (sim_result(match->world).over) {
        return MATCH_OVER;
    }
    if (!match->started) {
        return MATCH_WAITING;
    }
    return members_keep_running(match) ? MATCH_RUNNING : MATCH_PAUSED;
}

/* At once rather than at the next tick, so that an order right behind "ready" is not refused. */
static void start_if_ready(Match *match)
{
    match->started = members_still_needed(match) == 0;
}

void member_set_ready(Match *match, Member *member, bool ready)
{
    if (member->ready != ready) {
        member->ready = ready;
        member->changed = true;
        start_if_ready(match);
    }
}

/* Telling clients */

static void write_player(ByteWriter *out, const Member *member, bool seated)
{
    PlayerMessage player = {.team = member->team, .seat = member->seat};
    if (seated) {
        player.flags = PLAYER_SEATED | (member->viewer ? PLAYER_CONNECTED : 0) |
                       (member->ready ? PLAYER_READY : 0);
        memcpy(player.name, member->name, sizeof player.name);
    }
    if (member->role == ROLE_PLAYER) {
        player_write(out, &player);
    }
}

static void write_phase(ByteWriter *out, const Match *match)
{
    size_t begun = message_begin(out, MESSAGE_PHASE);
    write_varint(out, match_phase(match));
    write_varint(out, members_still_needed(match));
    message_end(out, begun);
}

static void broadcast(Match *match, const ByteWriter *messages)
{
    for (uint32_t i = 0; i < match->members.count && messages->size > 0; i++) {
        if (match->members.items[i].viewer) {
            viewer_post(match->members.items[i].viewer, messages);
        }
    }
}

void members_announce(Match *match)
{
    ByteWriter *messages = match_scratch(match);
    for (uint32_t i = 0; i < match->members.count; i++) {
        Member *member = &match->members.items[i];
        if (member->changed) {
            write_player(messages, member, true);
            member->changed = false;
        }
    }
    MatchPhase phase = match_phase(match);
    uint32_t needed = members_still_needed(match);
    if (phase != match->announced_phase || needed != match->announced_need) {
        write_phase(messages, match);
        match->announced_phase = phase;
        match->announced_need = needed;
    }
    broadcast(match, messages);
}

/* Coming and going */

void member_disconnect(Member *member)
{
    if (member->viewer) {
        viewer_destroy(member->viewer);
        member->viewer = NULL;
        member->changed = true;
    }
    free(member->selection.ids.items);
    member->selection = (PendingSelection){0};
    member->inspected = 0;
    /* A hero that was on the move still has to be stopped. */
    member->steering = (InputQueue){.unit = member->steering.unit, .held = member->steering.held};
}

static void connect_member(Match *match, Member *member)
{
    ViewerSeat seat = {member->id, member->role, member->team, member->seat};
    member->viewer = viewer_create(match->replicator, match->world, seat);
    member->changed = true;
    start_if_ready(match);

    ByteWriter *messages = match_scratch(match);
    for (uint32_t i = 0; i < match->members.count; i++) {
        write_player(messages, &match->members.items[i], true);
    }
    write_phase(messages, match);
    viewer_post(member->viewer, messages);
}

void members_count_seating(const Match *match, Seating *seating)
{
    memset(seating, 0, sizeof *seating);
    for (uint32_t i = 0; i < match->members.count; i++) {
        const Member *member = &match->members.items[i];
        if (member->role == ROLE_PLAYER) {
            seating->taken[member->team][member->seat] = true;
            seating->players[member->team]++;
        }
    }
}

void members_report_seats(Match *match)
{
    if (!match->seats_changed) {
        return;
    }
    const SimDefs *defs = sim_defs(match->world);
    Seating seating;
    members_count_seating(match, &seating);
    for (uint32_t team = 0; team < defs->team_count; team++) {
        for (uint32_t seat = 1; seat <= defs->teams[team].seats; seat++) {
            SimCommand command = sim_command(SIM_COMMAND_SEAT);
            command.subject_team = (SimTeamId)team;
            command.subject_seat = (SimSeat)seat;
            command.value = seating.taken[team][seat];
            if (command.value != sim_seat_is_taken(match->world, (SimTeamId)team, (SimSeat)seat)) {
                commands_queue(match, command, 0, 0);
            }
        }
    }
    match->seats_changed = false;
}

static Reason find_seat(const Match *match, const char *wanted_team, Member *member)
{
    const SimDefs *defs = sim_defs(match->world);
    Seating seating;
    members_count_seating(match, &seating);
    bool exists = false;
    for (uint32_t team = 0; team < defs->team_count; team++) {
        bool suits = !*wanted_team || strcmp(wanted_team, defs->teams[team].name) == 0;
        bool emptier =
            member->team == SIM_NO_TEAM || seating.players[team] < seating.players[member->team];
        exists |= suits && defs->teams[team].seats > 0;
        if (suits && emptier && seating.players[team] < defs->teams[team].seats) {
            member->team = (SimTeamId)team;
        }
    }
    if (member->team == SIM_NO_TEAM) {
        return exists ? REASON_MATCH_FULL : REASON_NO_SUCH_TEAM;
    }
    for (member->seat = 1; seating.taken[member->team][member->seat]; member->seat++) {
    }
    return REASON_NONE;
}

static Reason find_room_to_watch(const Match *match, Role role, bool invited)
{
    Spectators policy = match->options.spectators;
    bool could_tell = sim_defs(match->world)->fog && members_seat_count(match) > 0;
    bool refused = policy == SPECTATORS_REFUSED || (policy == SPECTATORS_UNLESS_FOG && could_tell);
    if (role == ROLE_SPECTATOR && refused && !invited) {
        return REASON_ROLE_FORBIDDEN;
    }
    uint32_t watchers = 0;
    for (uint32_t i = 0; i < match->members.count; i++) {
        watchers += match->members.items[i].role == role;
    }
    return watchers < match->options.max_watchers ? REASON_NONE : REASON_MATCH_FULL;
}

Reason match_join(Match *match, const JoinRequest *request, MemberId *member)
{
    const char *wanted_team = request->team ? request->team : "";
    Member joiner = {.role = request->role, .team = SIM_NO_TEAM};
    if (joiner.role == ROLE_PLAYER && !*wanted_team && members_seat_count(match) == 0) {
        joiner.role = ROLE_SPECTATOR;
    }
    Reason reason = joiner.role == ROLE_PLAYER
                        ? find_seat(match, wanted_team, &joiner)
                        : find_room_to_watch(match, joiner.role, request->invited);
    if (reason != REASON_NONE) {
        return reason;
    }
    *member = joiner.id = ++match->last_id;
    joiner.quota = quota_full(joiner.role);
    copy_clipped(joiner.name, sizeof joiner.name, request->name ? request->name : "");
    ARRAY_PUSH(&match->members, joiner);
    match->seats_changed = true;
    if (!request->away) {
        connect_member(match, &match->members.items[match->members.count - 1]);
    }
    return REASON_NONE;
}

/* The same seat if it still exists, else one of the same team, else any. */
static bool find_seat_again(const Match *match, const Member *old, const char *team, Member *member)
{
    if (find_seat(match, team, member) != REASON_NONE) {
        return find_seat(match, "", member) == REASON_NONE;
    }
    Seating seating;
    members_count_seating(match, &seating);
    if (old->seat <= sim_defs(match->world)->teams[member->team].seats &&
        !seating.taken[member->team][old->seat]) {
        member->seat = old->seat;
    }
    return true;
}

void match_take_members(Match *match, const Match *from)
{
    const SimTeam *teams = sim_defs(from->world)->teams;
    match->last_id = from->last_id;
    for (uint32_t i = 0; i < from->members.count; i++) {
        const Member *old = &from->members.items[i];
        Member member = {.id = old->id,
                         .role = old->role,
                         .team = SIM_NO_TEAM,
                         .ready = old->ready,
                         .quota = quota_full(old->role)};
        memcpy(member.name, old->name, sizeof member.name);
        if (old->role != ROLE_PLAYER ||
            find_seat_again(match, old, teams[old->team].name, &member)) {
            ARRAY_PUSH(&match->members, member);
        }
    }
}

void match_disconnect(Match *match, MemberId member)
{
    Member *found = member_find(match, member);
    if (found) {
        member_disconnect(found);
    }
}

bool match_rejoin(Match *match, MemberId member)
{
    Member *found = member_find(match, member);
    if (found) {
        member_disconnect(found);
        connect_member(match, found);
    }
    return found != NULL;
}

void match_leave(Match *match, MemberId member)
{
    Member *found = member_find(match, member);
    if (!found) {
        return;
    }
    member_disconnect(found);
    steering_apply(match, found);
    ByteWriter *message = match_scratch(match);
    write_player(message, found, false);
    broadcast(match, message);

    Member *end = match->members.items + match->members.count--;
    memmove(found, found + 1, (size_t)(end - found - 1) * sizeof *found);
    match->seats_changed = true;
}

bool match_find_member(const Match *match, MemberId member, MemberView *view)
{
    const Member *found = member_find(match, member);
    if (found) {
        *view = (MemberView){.id = found->id,
                             .role = found->role,
                             .team = found->team,
                             .seat = found->seat,
                             .connected = found->viewer != NULL,
                             .ready = found->ready,
                             .budget = found->viewer ? viewer_budget(found->viewer) : 0};
        memcpy(view->name, found->name, sizeof view->name);
    }
    return found != NULL;
}
