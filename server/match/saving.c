/* The members in a save. Each is a blob, so that later releases can add to it. */
#include "internal.h"

enum {
    MEMBERS_FORMAT = 1
};

void match_save_members(const Match *match, ByteWriter *out)
{
    write_varint(out, MEMBERS_FORMAT);
    write_varint(out, match->last_id);
    write_varint(out, match->members.count);
    for (uint32_t i = 0; i < match->members.count; i++) {
        const Member *member = &match->members.items[i];
        uint8_t buffer[2 * NAME_SIZE];
        ByteWriter record = writer_over(buffer, sizeof buffer);
        write_varint(&record, member->id);
        write_u8(&record, (uint8_t)member->role);
        write_u8(&record, member->team);
        write_u8(&record, member->seat);
        write_u8(&record, member->ready);
        write_string(&record, member->name);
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
    Member member = {.id = (MemberId)read_varint(&record, match->last_id)};
    member.role = (Role)read_u8(&record);
    member.team = read_u8(&record);
    member.seat = read_u8(&record);
    member.ready = read_u8(&record) != 0;
    read_string(&record, member.name, sizeof member.name);
    member.allowance = allowance_full(member.role);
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
