/* The members in a save. Each is a blob, so that later releases can add to it. */
#include "internal.h"

#include "common/coder.h"

enum {
    MEMBERS_FORMAT = 1
};

static void code_member(Coder coder, Member *member, MemberId last_id)
{
    CODE_UP_TO(coder, member->id, last_id);
    CODE_U8(coder, member->role);
    CODE_U8(coder, member->team);
    CODE_U8(coder, member->seat);
    CODE_U8(coder, member->ready);
    CODE_TEXT(coder, member->name);
}

void match_save_members(const Match *match, ByteWriter *out)
{
    write_varint(out, MEMBERS_FORMAT);
    write_varint(out, match->last_id);
    write_varint(out, match->members.count);
    for (uint32_t i = 0; i < match->members.count; i++) {
        uint8_t buffer[2 * NAME_SIZE];
        ByteWriter record = writer_over(buffer, sizeof buffer);
        code_member((Coder){.out = &record}, &match->members.items[i], match->last_id);
        write_blob(out, record.data, record.size);
    }
}

static bool has_place(const Match *match, const Member *member, Seating *seating)
{
    const SimDefs *defs = sim_defs(match->world);
    if (member->role != ROLE_PLAYER) {
        return member->role < ROLE_COUNT && member->team == SIM_NO_TEAM && member->seat == 0;
    }
    if (member->team >= defs->team_count || member->seat == 0 ||
        member->seat > defs->teams[member->team].seats ||
        seating->taken[member->team][member->seat]) {
        return false;
    }
    seating->taken[member->team][member->seat] = true;
    return true;
}

static bool load_member(Match *match, ByteReader record, Seating *seating)
{
    Member member = {0};
    code_member((Coder){.in = &record}, &member, match->last_id);
    member.quota = quota_full(member.role);
    uint32_t count = match->members.count;
    MemberId previous = count ? match->members.items[count - 1].id : 0;
    if (record.failed || member.id <= previous || !has_place(match, &member, seating)) {
        return false;
    }
    ARRAY_PUSH(&match->members, member);
    return true;
}

bool match_load_members(Match *match, ByteReader *in, Error *err)
{
    if (read_number(in) != MEMBERS_FORMAT) {
        return FAIL(err, "the list of players is damaged, or from a newer release");
    }
    Seating seating;
    members_count_seating(match, &seating);
    match->last_id = (MemberId)read_varint(in, INT32_MAX);
    bool sound = true;
    for (uint32_t left = read_number(in); left > 0 && sound; left--) {
        sound = load_member(match, read_blob(in), &seating);
    }
    if (!sound || in->failed) {
        match->members.count = 0;
        return FAIL(err, "the list of players is damaged, or does not fit the teams");
    }
    return true;
}
