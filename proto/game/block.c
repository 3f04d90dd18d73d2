#include "proto/block.h"

#include "common/integer.h"
#include "proto/column.h"

enum {
    INDEX_ORDER = 5,
    MAX_COLUMNS = 255,
    COARSE_SHIFT = 3,
    RATIO_ONE = 256,
    MAX_RATIO = 16 * RATIO_ONE,
    WORTHWHILE_RATIO = 4 * RATIO_ONE /* further ahead than this, old motion says nothing */
};

_Static_assert((int)FIELD_COUNT <= (int)BLOCK_FIRST_DETAIL, "fields come before details");

static const Block no_units;

static uint32_t columns_of(const Block *block)
{
    return FIELD_COUNT + block->details;
}

static const uint32_t *column_of(const Block *block, uint32_t field)
{
    return field < columns_of(block) ? block->fields[field] : no_units.fields[0];
}

uint32_t block_safe_units(const uint8_t *widths, uint32_t details)
{
    uint32_t bits = BLOCK_UNIT_BITS, gap = details ? BLOCK_FIRST_DETAIL - FIELD_COUNT : 0;
    for (uint32_t i = 0; i < details; i++) {
        bits += widths[i] + 2;
    }
    return (BLOCK_ROOM_BITS - details * BLOCK_COLUMN_BITS - 2 * gap) / bits;
}

/* Which of the baseline's units are still there. They lead the block, in the same order. */
typedef struct Survivors {
    uint32_t count;
    uint8_t places[BLOCK_MAX_UNITS];
} Survivors;

/* What both ends know before the columns of a block. */
typedef struct Prediction {
    BlockBaseline baseline;
    Survivors survivors;
    uint32_t ratio; /* how much of its last motion a unit is expected to repeat */
    bool coarse;
} Prediction;

static bool is_position(uint32_t field)
{
    return field == FIELD_X || field == FIELD_Y;
}

static uint32_t field_shift(uint32_t field, bool coarse)
{
    return coarse && is_position(field) ? COARSE_SHIFT : 0;
}

static uint64_t motion_ratio(uint32_t age, uint32_t span)
{
    return ((uint64_t)age * RATIO_ONE + span / 2) / span;
}

/* The survivors' entries of a baseline's column. Usually that is the column itself. */
static const uint32_t *surviving(const Prediction *prediction, const uint32_t *column,
                                 uint32_t *spare)
{
    const Survivors *survivors = &prediction->survivors;
    if (survivors->count == prediction->baseline.block->count) {
        return column;
    }
    for (uint32_t i = 0; i < survivors->count; i++) {
        spare[i] = column[survivors->places[i]];
    }
    return spare;
}

/* What each survivor's value is expected to be, in the steps that are coded. */
static const uint32_t *predict(const Prediction *prediction, uint32_t field, uint32_t *spare)
{
    const uint32_t *old =
        surviving(prediction, column_of(prediction->baseline.block, field), spare);
    if (!is_position(field)) {
        return old;
    }
    static const uint32_t at_rest[BLOCK_MAX_UNITS];
    uint32_t gathered[BLOCK_MAX_UNITS];
    const uint32_t *steps = at_rest;
    if (prediction->ratio) {
        const int32_t *all = prediction->baseline.motion->steps[field];
        steps = surviving(prediction, (const uint32_t *)all, gathered);
    }
    uint32_t shift = field_shift(field, prediction->coarse);
    uint32_t count = prediction->survivors.count, ratio = prediction->ratio;
    for (uint32_t i = 0; i < count; i++) {
        int32_t ahead = (int32_t)(old[i] * RATIO_ONE + steps[i] * ratio + RATIO_ONE / 2);
        spare[i] = (uint32_t)int_max(ahead, 0) / RATIO_ONE >> shift;
    }
    return spare;
}

static void measure_motion(const Prediction *prediction, const Block *block, uint32_t age,
                           BlockMotion *motion)
{
    memset(motion, 0, sizeof *motion);
    motion->span = age;
    for (uint32_t axis = FIELD_X; axis <= FIELD_Y; axis++) {
        uint32_t spare[BLOCK_MAX_UNITS];
        const uint32_t *old =
            surviving(prediction, prediction->baseline.block->fields[axis], spare);
        uint32_t count = prediction->survivors.count;
        for (uint32_t i = 0; i < count; i++) {
            motion->steps[axis][i] = (int32_t)(block->fields[axis][i] - old[i]);
        }
    }
}

/* Writing */

/* Facing takes the short way round. */
static uint32_t difference(uint32_t field, uint32_t value, uint32_t expected)
{
    uint32_t change = value - expected;
    if (field == FIELD_FACING) {
        change = (change + FACING_STEPS / 2) % FACING_STEPS - FACING_STEPS / 2;
    }
    return zigzag(change);
}

static void write_departures(BitWriter *out, Prediction *prediction, const Block *block)
{
    const Block *old = prediction->baseline.block;
    const uint32_t *old_ids = old->fields[FIELD_ID], *ids = block->fields[FIELD_ID];
    if (old->count <= block->count && memcmp(old_ids, ids, old->count * sizeof *ids) == 0) {
        prediction->survivors.count = old->count;
        column_write(out, NULL, 0);
        return;
    }
    uint32_t left[BLOCK_MAX_UNITS], kept = 0;
    for (uint32_t place = 0; place < old->count; place++) {
        left[place] = kept == block->count || old_ids[place] != ids[kept];
        if (!left[place]) {
            prediction->survivors.places[kept++] = (uint8_t)place;
        }
    }
    prediction->survivors.count = kept;
    column_write(out, left, old->count);
}

/* Columns after the last that differs are left out, so one that is not in use costs nothing. */
static void write_column_count(BitWriter *out, uint32_t fields)
{
    write_golomb(out, fields > FIELD_COUNT ? fields - FIELD_COUNT + BLOCK_FIRST_DETAIL : fields, 2);
}

static void write_field(BitWriter *out, uint32_t field, const uint32_t *residuals, uint32_t count)
{
    if (field == FIELD_COUNT) {
        write_bits(out, 0, BLOCK_FIRST_DETAIL - FIELD_COUNT); /* a bit is a column of zeros */
    }
    column_write(out, residuals, count);
}

static bool survivors_differ(const Prediction *prediction, const Block *block, uint32_t field)
{
    uint32_t spare[BLOCK_MAX_UNITS];
    return field != FIELD_ID && (field_shift(field, block->coarse) ||
                                 memcmp(predict(prediction, field, spare), column_of(block, field),
                                        prediction->survivors.count * sizeof *spare) != 0);
}

static void write_survivors(BitWriter *out, const Prediction *prediction, const Block *block)
{
    uint32_t fields = u32_max(columns_of(block), columns_of(prediction->baseline.block));
    while (fields > 0 && !survivors_differ(prediction, block, fields - 1)) {
        fields--;
    }
    write_column_count(out, fields);
    for (uint32_t field = 0; field < fields; field++) {
        uint32_t spare[BLOCK_MAX_UNITS], residuals[BLOCK_MAX_UNITS];
        const uint32_t *expected = predict(prediction, field, spare),
                       *values = column_of(block, field);
        uint32_t shift = field_shift(field, block->coarse), count = prediction->survivors.count;
        count = shift || memcmp(expected, values, count * sizeof *values) != 0 ? count : 0;
        for (uint32_t i = 0; i < count; i++) {
            residuals[i] = difference(field, values[i] >> shift, expected[i]);
        }
        write_field(out, field, residuals, count);
    }
}

/* Each is expected to be like the one before it. Returns whether any is not. */
static bool arrivals_differ(const Block *block, uint32_t first, uint32_t field, uint32_t *residuals)
{
    uint32_t shift = field_shift(field, block->coarse), any = 0;
    const uint32_t *values = block->fields[field];
    for (uint32_t i = first; i < block->count; i++) {
        residuals[i - first] =
            difference(field, values[i] >> shift, i ? values[i - 1] >> shift : 0);
        any |= residuals[i - first];
    }
    return any;
}

static void write_arrivals(BitWriter *out, const Block *block, uint32_t first)
{
    write_golomb(out, block->count - first, 0);
    if (first == block->count) {
        return;
    }
    uint32_t residuals[BLOCK_MAX_UNITS], fields = columns_of(block);
    while (fields > 0 && !arrivals_differ(block, first, fields - 1, residuals)) {
        fields--;
    }
    write_column_count(out, fields);
    for (uint32_t field = 0; field < fields; field++) {
        arrivals_differ(block, first, field, residuals);
        write_field(out, field, residuals, block->count - first);
    }
}

void block_write(BitWriter *out, BlockHeader header, BlockBaseline baseline, const Block *block,
                 BlockMotion *motion)
{
    Prediction prediction = {.baseline = {.block = &no_units}, .coarse = block->coarse};
    write_golomb(out, header.index, INDEX_ORDER);
    write_golomb(out, header.age, 1);
    write_bits(out, block->coarse, 1);
    if (header.age > 0) {
        uint32_t span = baseline.motion->span;
        bool moving = span > 0 && motion_ratio(header.age, span) <= WORTHWHILE_RATIO;
        prediction.baseline = baseline;
        prediction.ratio = moving ? (uint32_t)motion_ratio(header.age, span) : 0;
        write_bits(out, moving, 1);
        write_departures(out, &prediction, block);
        write_survivors(out, &prediction, block);
    }
    write_arrivals(out, block, prediction.survivors.count);
    bit_writer_finish(out);
    measure_motion(&prediction, block, header.age, motion);
}

/* Reading */

static uint32_t restore(BitReader *in, uint32_t field, bool coarse, uint32_t expected,
                        uint32_t residual)
{
    uint32_t value = expected + unzigzag(residual);
    if (field == FIELD_FACING) {
        return value % FACING_STEPS;
    }
    uint32_t shift = field_shift(field, coarse);
    if (is_position(field) && value > (uint32_t)POSITION_MAX >> shift) {
        return bit_reader_fail(in);
    }
    return shift ? value << shift | POSITION_STEPS / 2 : value;
}

static uint32_t read_ratio(BitReader *in, uint32_t age, uint32_t span)
{
    if (!read_bits(in, 1)) {
        return 0;
    }
    bool usable = span > 0 && motion_ratio(age, span) <= MAX_RATIO;
    return usable ? (uint32_t)motion_ratio(age, span) : bit_reader_fail(in);
}

static void read_departures(BitReader *in, Prediction *prediction)
{
    uint32_t left[BLOCK_MAX_UNITS];
    column_read(in, left, prediction->baseline.block->count);
    for (uint32_t place = 0; place < prediction->baseline.block->count; place++) {
        if (!left[place]) {
            prediction->survivors.places[prediction->survivors.count++] = (uint8_t)place;
        }
    }
}

/* The columns of the survivors or of the arrivals. */
typedef struct ColumnReader {
    BitReader *in;
    uint32_t rows, sent, next;
} ColumnReader;

/* Gives the block the details that are coming, as zeros. */
static ColumnReader columns_begin(BitReader *in, Block *block, uint32_t rows)
{
    uint32_t sent = read_golomb(in, 2, MAX_COLUMNS);
    while (block->details < BLOCK_MAX_DETAILS &&
           BLOCK_FIRST_DETAIL + (uint32_t)block->details < sent) {
        memset(block->fields[FIELD_COUNT + block->details++], 0, sizeof block->fields[0]);
    }
    return (ColumnReader){in, rows, sent, 0};
}

static void columns_skip_to(ColumnReader *columns, uint32_t column)
{
    for (uint32_t unknown[BLOCK_MAX_UNITS]; columns->next < u32_min(column, columns->sent);
         columns->next++) {
        column_read(columns->in, unknown, columns->rows);
    }
}

/* One that was not sent is all zeros. */
static void columns_read(ColumnReader *columns, uint32_t field, uint32_t *residuals)
{
    columns_skip_to(columns,
                    field < FIELD_COUNT ? field : field - FIELD_COUNT + BLOCK_FIRST_DETAIL);
    if (columns->next++ < columns->sent) {
        column_read(columns->in, residuals, columns->rows);
    } else {
        memset(residuals, 0, columns->rows * sizeof *residuals);
    }
}

static void read_survivors(BitReader *in, const Prediction *prediction, Block *block)
{
    block->count = prediction->survivors.count;
    block->details = prediction->baseline.block->details;
    ColumnReader columns = columns_begin(in, block, block->count);
    for (uint32_t field = 0; field < columns_of(block); field++) {
        uint32_t spare[BLOCK_MAX_UNITS], residuals[BLOCK_MAX_UNITS];
        const uint32_t *expected = predict(prediction, field, spare);
        columns_read(&columns, field, residuals);
        for (uint32_t i = 0; i < block->count; i++) {
            block->fields[field][i] = restore(in, field, block->coarse, expected[i], residuals[i]);
        }
    }
    columns_skip_to(&columns, MAX_COLUMNS);
}

static void read_arrivals(BitReader *in, Block *block)
{
    uint32_t first = block->count;
    block->count += read_golomb(in, 0, BLOCK_MAX_UNITS - first);
    if (block->count == first) {
        return;
    }
    ColumnReader columns = columns_begin(in, block, block->count - first);
    for (uint32_t field = 0; field < columns_of(block); field++) {
        uint32_t *values = block->fields[field], residuals[BLOCK_MAX_UNITS];
        columns_read(&columns, field, residuals);
        for (uint32_t i = first; i < block->count; i++) {
            uint32_t expected = i ? values[i - 1] >> field_shift(field, block->coarse) : 0;
            values[i] = restore(in, field, block->coarse, expected, residuals[i - first]);
        }
    }
    columns_skip_to(&columns, MAX_COLUMNS);
}

BlockHeader block_read_header(BitReader *in)
{
    BlockHeader header = {.index = read_golomb(in, INDEX_ORDER, BLOCK_MAX_INDEX)};
    header.age = read_golomb(in, 1, UINT32_MAX);
    return header;
}

void block_read(BitReader *in, BlockHeader header, BlockBaseline baseline, Block *block,
                BlockMotion *motion)
{
    block->count = block->details = 0;
    block->coarse = read_bits(in, 1);
    Prediction prediction = {.baseline = {.block = &no_units}, .coarse = block->coarse};
    if (header.age > 0) {
        prediction.baseline = baseline;
        prediction.ratio = read_ratio(in, header.age, baseline.motion->span);
        read_departures(in, &prediction);
        read_survivors(in, &prediction, block);
    }
    read_arrivals(in, block);
    bit_reader_align(in);
    measure_motion(&prediction, block, header.age, motion);
}

void block_coarsen(const Block *fine, Block *coarse)
{
    block_copy(coarse, fine);
    coarse->coarse = true;
    for (uint32_t i = 0; i < fine->count; i++) {
        for (uint32_t axis = FIELD_X; axis <= FIELD_Y; axis++) {
            uint32_t cell = fine->fields[axis][i] >> COARSE_SHIFT;
            coarse->fields[axis][i] = cell << COARSE_SHIFT | POSITION_STEPS / 2;
        }
        coarse->fields[FIELD_FACING][i] = 0;
    }
}

bool blocks_equal(const Block *a, const Block *b)
{
    bool equal = a->count == b->count && a->coarse == b->coarse;
    for (uint32_t field = 0; equal && field < u32_max(columns_of(a), columns_of(b)); field++) {
        equal = memcmp(column_of(a, field), column_of(b, field), a->count * sizeof(uint32_t)) == 0;
    }
    return equal;
}
