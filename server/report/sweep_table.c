#include "sweep_labels.h"

#include "common/integer.h"
#include "common/text.h"
#include "output.h"

const MeasureLabel measure_labels[SWEEP_MEASURE_COUNT] = {
    [SWEEP_WINS] = {"win rate (%)", "win_rate", 100},
    [SWEEP_SECONDS] = {"match length (s)", "seconds", 1},
    [SWEEP_LOSSES] = {"losses", "losses", 1},
    [SWEEP_DAMAGE] = {"damage dealt", "damage", 1},
};

void put_sweep_heading(ByteWriter *out, const Sweep *sweep)
{
    write_format(out, "%s, for team %s, over %u seed%s", sweep->title,
                 sweep->rows[0].defs->teams[sweep->team].name, sweep->seeds,
                 sweep->seeds == 1 ? "" : "s");
}

void put_row_label(ByteWriter *out, const SweepRow *row)
{
    write_format(out, "%s%s%s", row->key, row->value[0] ? "=" : "", row->value);
}

/* The measures follow the label. */
enum {
    LABEL_COLUMN = 0,
    DRAWS_COLUMN = 1 + SWEEP_MEASURE_COUNT,
    UNFINISHED_COLUMN,
    COLUMN_COUNT
};

static void put_measure(ByteWriter *out, const SweepRow *row, SweepMeasure measure)
{
    Estimate estimate = row->measures[measure];
    double scale = measure_labels[measure].scale;
    int places = measure == SWEEP_WINS || measure == SWEEP_DAMAGE ? 0 : 1;
    write_format(out, "%.*f", places, estimate.value * scale);
    if (!isnan(estimate.low)) {
        write_format(out, " [%.*f, %.*f]", places, estimate.low * scale, places,
                     estimate.high * scale);
    }
    put(out, sweep_differs(row, measure) ? "*" : " ");
}

/* A NULL row is the headings. */
static void put_cell(ByteWriter *out, const SweepRow *row, int column)
{
    if (column == LABEL_COLUMN) {
        ByteWriter label = {0};
        if (row) {
            put_row_label(&label, row);
        }
        write_plain_text(out, label.data ? (char *)label.data : "");
        writer_free(&label);
    } else if (column < DRAWS_COLUMN && row) {
        put_measure(out, row, (SweepMeasure)(column - 1));
    } else if (column < DRAWS_COLUMN) {
        write_format(out, "%s ", measure_labels[column - 1].heading);
    } else if (row) {
        put_integer(out, column == DRAWS_COLUMN ? row->draws : row->unfinished);
    } else {
        put(out, column == DRAWS_COLUMN ? "draws" : "unfinished");
    }
}

static int cell_width(const SweepRow *row, int column)
{
    ByteWriter text = {0};
    put_cell(&text, row, column);
    int width = 0;
    for (size_t i = 0; i < text.size; i++) {
        /* From U+3000, where the scripts of East Asia begin, most characters take two columns. */
        width += (text.data[i] & 0xc0) == 0x80 ? 0 : text.data[i] >= 0xe3 ? 2 : 1;
    }
    writer_free(&text);
    return width;
}

static void put_table_line(ByteWriter *out, const SweepRow *row, const int *widths)
{
    put_cell(out, row, LABEL_COLUMN);
    write_format(out, "%*s", widths[LABEL_COLUMN] - cell_width(row, LABEL_COLUMN), "");
    for (int column = LABEL_COLUMN + 1; column < COLUMN_COUNT; column++) {
        write_format(out, "  %*s", widths[column] - cell_width(row, column), "");
        put_cell(out, row, column);
    }
    put(out, "\n");
}

void sweep_write_table(const Sweep *sweep, ByteWriter *out)
{
    ByteWriter heading = {0};
    put_sweep_heading(&heading, sweep);
    write_plain_text(out, heading.failed ? "" : (char *)heading.data);
    writer_free(&heading);
    put(out, "\n\n");

    int widths[COLUMN_COUNT];
    for (int column = 0; column < COLUMN_COUNT; column++) {
        widths[column] = cell_width(NULL, column);
        for (uint32_t i = 0; i < sweep->row_count; i++) {
            widths[column] = int_max(widths[column], cell_width(&sweep->rows[i], column));
        }
    }
    put_table_line(out, NULL, widths);
    for (uint32_t i = 0; i < sweep->row_count; i++) {
        put_table_line(out, &sweep->rows[i], widths);
    }
    put(out, "\n[ ] 95% confidence interval    * differs from the baseline on the same seeds\n");
}

static void put_csv_estimate(ByteWriter *out, Estimate estimate)
{
    const double values[] = {estimate.value, estimate.low, estimate.high};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        put(out, ",");
        if (!isnan(values[i])) {
            put_scaled(out, llround(values[i] * 1e4), 4);
        }
    }
}

/* A number stays one, even if it is negative. */
static void put_csv_value(ByteWriter *out, const char *value)
{
    const char *digits = value + (value[0] == '-');
    if (digits[strspn(digits, "0123456789.")] == '\0') {
        put(out, value);
    } else {
        write_csv_text(out, value);
    }
}

static void put_csv_headings(ByteWriter *out)
{
    put(out, "key,value,team,seeds,draws,unfinished");
    for (int changes = 0; changes <= 1; changes++) {
        for (SweepMeasure measure = 0; measure < SWEEP_MEASURE_COUNT; measure++) {
            const char *name = measure_labels[measure].column, *kind = changes ? "_change" : "";
            write_format(out, ",%s%s,%s%s_low,%s%s_high", name, kind, name, kind, name, kind);
        }
    }
    put(out, "\n");
}

void sweep_write_csv(const Sweep *sweep, ByteWriter *out)
{
    put_csv_headings(out);
    for (uint32_t i = 0; i < sweep->row_count; i++) {
        const SweepRow *row = &sweep->rows[i];
        write_csv_text(out, row->key);
        put(out, ",");
        put_csv_value(out, row->value);
        put(out, ",");
        write_csv_text(out, row->defs->teams[sweep->team].name);
        write_format(out, ",%u,%u,%u", sweep->seeds, row->draws, row->unfinished);
        for (SweepMeasure measure = 0; measure < SWEEP_MEASURE_COUNT; measure++) {
            put_csv_estimate(out, row->measures[measure]);
        }
        for (SweepMeasure measure = 0; measure < SWEEP_MEASURE_COUNT; measure++) {
            put_csv_estimate(out, i > 0 ? row->changes[measure] : (Estimate){NAN, NAN, NAN});
        }
        put(out, "\n");
    }
}
