#include "tracks.h"

#include "common/hash.h"
#include "common/integer.h"

#include <stdlib.h>

static const float RADIANS_PER_STEP = 6.28318531f / FACING_STEPS;

/* Finding units */

static size_t row_size(const Tracks *tracks)
{
    return sizeof(Track) + tracks->depth * sizeof(UnitSample);
}

Track *tracks_at(const Tracks *tracks, uint32_t row)
{
    return (Track *)(tracks->rows.data + row * row_size(tracks));
}

static uint32_t home_of(const Tracks *tracks, uint32_t id)
{
    return (uint32_t)hash_mix(0, id) & (tracks->table_size - 1);
}

/* The table's entry for an id, or the empty one where it would go. */
static uint32_t *entry_for(const Tracks *tracks, uint32_t id)
{
    uint32_t place = home_of(tracks, id);
    while (tracks->table[place] && tracks_at(tracks, tracks->table[place] - 1)->id != id) {
        place = (place + 1) & (tracks->table_size - 1);
    }
    return &tracks->table[place];
}

Track *tracks_find(const Tracks *tracks, uint32_t id)
{
    uint32_t entry = tracks->table ? *entry_for(tracks, id) : 0;
    return entry ? tracks_at(tracks, entry - 1) : NULL;
}

static bool grow_table(Tracks *tracks)
{
    uint32_t size = tracks->table ? 2 * tracks->table_size : 256;
    uint32_t *table = calloc(size, sizeof *table);
    if (!table) {
        return false;
    }
    free(tracks->table);
    tracks->table = table;
    tracks->table_size = size;
    for (uint32_t row = 0; row < tracks->count; row++) {
        *entry_for(tracks, tracks_at(tracks, row)->id) = row + 1;
    }
    return true;
}

static Track *add(Tracks *tracks, uint32_t id)
{
    bool has_room = 2 * tracks->count < tracks->table_size || grow_table(tracks);
    Track *track = has_room ? (Track *)write_space(&tracks->rows, row_size(tracks)) : NULL;
    if (track) {
        memset(track, 0, row_size(tracks));
        track->id = id;
        *entry_for(tracks, id) = ++tracks->count;
        tracks->departed++;
    }
    return track;
}

/* Moves later entries back into the hole, so that no search stops short. */
static void erase_entry(Tracks *tracks, uint32_t hole)
{
    uint32_t mask = tracks->table_size - 1;
    for (uint32_t place = (hole + 1) & mask; tracks->table[place]; place = (place + 1) & mask) {
        uint32_t home = home_of(tracks, tracks_at(tracks, tracks->table[place] - 1)->id);
        if (((place - home) & mask) >= ((place - hole) & mask)) {
            tracks->table[hole] = tracks->table[place];
            hole = place;
        }
    }
    tracks->table[hole] = 0;
}

static void erase(Tracks *tracks, uint32_t row)
{
    free(tracks_at(tracks, row)->details);
    erase_entry(tracks, (uint32_t)(entry_for(tracks, tracks_at(tracks, row)->id) - tracks->table));
    const Track *last = tracks_at(tracks, --tracks->count);
    if (row != tracks->count) {
        *entry_for(tracks, last->id) = row + 1;
        memcpy(tracks_at(tracks, row), last, row_size(tracks));
    }
    tracks->rows.size -= row_size(tracks);
    tracks->departed--;
}

void tracks_sweep(Tracks *tracks, double shown_tick)
{
    for (uint32_t row = tracks->count; row-- > 0 && tracks->departed > 0;) {
        const Track *track = tracks_at(tracks, row);
        if (track->holders == 0 && track->gone <= shown_tick) {
            erase(tracks, row);
        }
    }
}

void tracks_release_all(Tracks *tracks, uint32_t tick)
{
    for (uint32_t row = 0; row < tracks->count; row++) {
        Track *track = tracks_at(tracks, row);
        track->gone = track->holders ? tick : track->gone;
        track->holders = 0;
    }
    tracks->departed = tracks->count;
}

void tracks_free(Tracks *tracks)
{
    for (uint32_t row = 0; row < tracks->count; row++) {
        free(tracks_at(tracks, row)->details);
    }
    writer_free(&tracks->rows);
    free(tracks->table);
    *tracks = (Tracks){.depth = tracks->depth};
}

/* Showing them */

static double sample_time(const UnitSample *sample)
{
    return (double)sample->tick + sample->lag;
}

/* The last sample that the unit has reached, or the first. */
static uint32_t reached_sample(const Track *track, double now)
{
    uint32_t index = 0;
    while (index + 1 < track->sample_count && sample_time(&track->samples[index + 1]) <= now) {
        index++;
    }
    return index;
}

/* Place and facing are blended. The rest changes on its tick, even if the walk there is late. */
static UnitSample blend(const Track *track, double now, float *facing)
{
    uint32_t index = reached_sample(track, now);
    const UnitSample *from = &track->samples[index];
    *facing = from->facing;
    if (index + 1 == track->sample_count || now <= sample_time(from)) {
        return *from;
    }
    const UnitSample *to = from + 1;
    float share = (float)((now - sample_time(from)) / (sample_time(to) - sample_time(from)));
    int turn = (to->facing - from->facing + FACING_STEPS * 3 / 2) % FACING_STEPS - FACING_STEPS / 2;
    *facing += (float)turn * share;
    UnitSample sample = to->tick <= now ? *to : *from;
    sample.position =
        vec2_add_scaled(from->position, vec2_sub(to->position, from->position), share);
    return sample;
}

bool track_show(const Track *track, double shown_tick, MusterUnit *unit)
{
    float facing;
    UnitSample sample = blend(track, shown_tick, &facing);
    *unit = (MusterUnit){.x = sample.position.x,
                         .y = sample.position.y,
                         .facing = facing * RADIANS_PER_STEP,
                         .as_of = track_newest(track)->tick,
                         .stance = sample.flags >> UNIT_STANCE_SHIFT & UNIT_STANCE_MASK,
                         .flags = (sample.flags & UNIT_FLAG_DEAD ? MUSTER_UNIT_DEAD : 0) |
                                  (sample.coarse ? MUSTER_UNIT_COARSE : 0)};
#define SHOW(column, bits, Type, member, flags) unit->member = track->member;
    UNIT_PLAIN_FIELDS(SHOW)
    unit->hp = sample.hp;
    unit->state = sample.state;
    return track->samples[0].tick <= shown_tick;
}

/* Taking in blocks */

static void drop_passed_samples(Track *track, double now)
{
    uint32_t passed = reached_sample(track, now);
    track->sample_count -= passed;
    memmove(track->samples, track->samples + passed, track->sample_count * sizeof(UnitSample));
}

/*
 * A sample normally comes well before it is shown. One that comes late, or after a long wait, gets
 * the time that the walk takes, counted from where the unit is shown now, so that nothing jumps.
 */
static void schedule(Track *track, UnitSample sample, uint32_t depth, const SnapshotTiming *timing)
{
    double now = timing->shown_tick;
    drop_passed_samples(track, now);
    UnitSample *last = &track->samples[track->sample_count - 1];
    const UnitType *type = definitions_type(timing->definitions, track->type);
    float speed = type && type->step > 0 ? type->step : INFINITY;
    float walk = vec2_distance(last->position, sample.position) / speed;
    float duration =
        float_min(float_max(walk, (float)timing->interval), (float)(sample.tick - last->tick));
    sample.lag = float_max((float)(now - sample.tick) + duration, 0);

    if (sample_time(last) >= sample_time(&sample)) {
        float facing;
        track->samples[0] = blend(track, now, &facing);
        track->samples[0].lag = (float)(now - track->samples[0].tick);
        track->sample_count = 1;
    } else if (sample_time(last) < now) {
        last->lag = (float)(sample_time(&sample) - duration - last->tick);
    }
    track->sample_count = u32_min(track->sample_count + 1, depth);
    track->samples[track->sample_count - 1] = sample;
}

/* False when out of memory. */
static bool keep_details(Track *track, const Block *block, uint32_t i)
{
    uint16_t count = block->details;
    while (count > 0 && block->fields[FIELD_COUNT + count - 1][i] == 0) {
        count--;
    }
    if (count > track->detail_count) {
        uint32_t *details = realloc(track->details, count * sizeof *details);
        if (!details) {
            return false;
        }
        track->details = details;
    }
    track->detail_count = count;
    for (uint32_t column = 0; column < count; column++) {
        track->details[column] = block->fields[FIELD_COUNT + column][i];
    }
    return true;
}

static bool add_sample(Track *track, const Block *block, uint32_t i, uint32_t depth,
                       const SnapshotTiming *timing)
{
    UnitSample sample = {.tick = timing->tick,
                         .position = vec2((float)block->fields[FIELD_X][i] / POSITION_STEPS,
                                          (float)block->fields[FIELD_Y][i] / POSITION_STEPS),
                         .hp = (int32_t)block->fields[FIELD_HP][i],
                         .facing = (uint8_t)block->fields[FIELD_FACING][i],
                         .state = (uint8_t)block->fields[FIELD_STATE][i],
                         .flags = (uint8_t)block->fields[FIELD_FLAGS][i],
                         .coarse = block->coarse};
    bool is_new = track->sample_count == 0;
    track->sample_count += is_new;
    UnitSample *last = &track->samples[track->sample_count - 1];
    if (!is_new && (sample.tick < last->tick || (sample.tick == last->tick && sample.coarse))) {
        return true;
    }
    sample.facing = sample.coarse ? last->facing : sample.facing;
#define KEEP(column, bits, Type, member, flags) track->member = (Type)block->fields[column][i];
    UNIT_PLAIN_FIELDS(KEEP)
    if (is_new || depth == 1 || sample.tick == last->tick) {
        sample.lag = last->lag;
        *last = sample;
    } else {
        schedule(track, sample, depth, timing);
    }
    return keep_details(track, block, i);
}

static void release(Tracks *tracks, const Block *old, uint32_t tick)
{
    for (uint32_t i = 0; i < old->count; i++) {
        Track *track = tracks_find(tracks, old->fields[FIELD_ID][i]);
        if (track && track->holders > 0 && --track->holders == 0) {
            track->gone = tick;
            tracks->departed++;
        }
    }
}

bool tracks_update(Tracks *tracks, const Block *old, const Block *block,
                   const SnapshotTiming *timing)
{
    const uint32_t *ids = block->fields[FIELD_ID];
    bool same_units = old && old->count == block->count &&
                      memcmp(old->fields[FIELD_ID], ids, block->count * sizeof *ids) == 0;
    for (uint32_t i = 0; i < block->count; i++) {
        Track *track = tracks_find(tracks, ids[i]);
        track = track ? track : add(tracks, ids[i]);
        if (!track) {
            return false;
        }
        if (!same_units) {
            tracks->departed -= track->holders++ == 0;
        }
        if (!add_sample(track, block, i, tracks->depth, timing)) {
            return false;
        }
    }
    if (old && !same_units) {
        release(tracks, old, timing->tick);
    }
    return true;
}
