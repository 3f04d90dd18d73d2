/* A forest plot: a row for each variant, a panel for each measure, and the baseline as a band. */
#include "sweep_labels.h"

#include "output.h"
#include "svg.h"

#include <stdio.h>

#define PLAIN_COLOUR "#6b7280"
#define DIFFERENT_COLOUR "#1f6fd0"

enum {
    MARGIN = 16,
    TOP = 96,
    ROW_HEIGHT = 24,
    GROUP_GAP = 10,
    PANEL_WIDTH = 210,
    PANEL_GAP = 44,
    PADDING = 8,
    MAX_MARKS = 4
};

typedef struct Panel {
    SweepMeasure measure;
    double left;
    double low, high, step; /* of its axis, as shown */
} Panel;

/* Rows that change the same key stand together. */
static double row_middle(const Sweep *sweep, uint32_t number)
{
    double y = TOP + ROW_HEIGHT / 2.0;
    for (uint32_t i = 1; i <= number; i++) {
        y += ROW_HEIGHT + (strcmp(sweep->rows[i].key, sweep->rows[i - 1].key) != 0) * GROUP_GAP;
    }
    return y;
}

static double rows_bottom(const Sweep *sweep)
{
    return row_middle(sweep, sweep->row_count - 1) + ROW_HEIGHT / 2.0;
}

static Estimate shown(const SweepRow *row, SweepMeasure measure)
{
    Estimate estimate = row->measures[measure];
    double scale = measure_labels[measure].scale;
    /* Where there is no interval, fmin and fmax give the value. */
    return (Estimate){estimate.value * scale, fmin(estimate.low, estimate.value) * scale,
                      fmax(estimate.high, estimate.value) * scale};
}

/* The next of 1, 2 or 5 times a power of ten. */
static double round_step(double least)
{
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static Panel lay_out_panel(const Sweep *sweep, SweepMeasure measure, double left)
{
    if (measure == SWEEP_WINS) {
        return (Panel){measure, left, 0, 100, 25};
    }
    double low = INFINITY, high = 0;
    for (uint32_t i = 0; i < sweep->row_count; i++) {
        low = fmin(low, shown(&sweep->rows[i], measure).low);
        high = fmax(high, shown(&sweep->rows[i], measure).high);
    }
    double step = round_step(fmax(high - low, fmax(high / 100, 2)) / MAX_MARKS);
    low = floor(low / step) * step;
    return (Panel){measure, left, low, fmax(ceil(high / step) * step, low + step), step};
}

static double place(Panel panel, double value)
{
    return panel.left + (value - panel.low) / (panel.high - panel.low) * PANEL_WIDTH;
}

static void draw_axis(ByteWriter *out, Panel panel, double bottom)
{
    svg_text(out, panel.left + PANEL_WIDTH / 2.0, TOP - 12,
             "text-anchor=\"middle\" font-weight=\"bold\"", measure_labels[panel.measure].heading);
    write_format(out, "<path d=\"M%.1f %dh%dV%.1fh-%dz\" fill=\"#f3f5f8\"/>", panel.left - PADDING,
                 TOP, PANEL_WIDTH + 2 * PADDING, bottom, PANEL_WIDTH + 2 * PADDING);
    long marks = lround((panel.high - panel.low) / panel.step);
    for (long mark = 0; mark <= marks; mark++) {
        double value = panel.low + (double)mark * panel.step;
        write_format(out, "<path d=\"M%.1f %dV%.1f\" stroke=\"#dcdfe4\"/>", place(panel, value),
                     TOP, bottom);
        char text[32];
        if (panel.step >= 1e5) {
            snprintf(text, sizeof text, "%gM", value / 1e6);
        } else if (panel.step >= 1e3) {
            snprintf(text, sizeof text, "%gk", value / 1e3);
        } else {
            snprintf(text, sizeof text, "%g", value);
        }
        svg_text(out, place(panel, value), bottom + 16, "text-anchor=\"middle\" font-size=\"11\"",
                 value > 0 ? text : "0");
    }
}

static void draw_baseline(ByteWriter *out, Panel panel, Estimate baseline, double bottom)
{
    write_format(out,
                 "<path d=\"M%.1f %dH%.1fV%.1fH%.1fz\" fill=\"#000\" opacity=\".06\"/>"
                 "<path d=\"M%.1f %dV%.1f\" stroke=\"" PLAIN_COLOUR "\" stroke-dasharray=\"3\"/>\n",
                 place(panel, baseline.low), TOP, place(panel, baseline.high), bottom,
                 place(panel, baseline.low), place(panel, baseline.value), TOP, bottom);
}

static void draw_estimate(ByteWriter *out, Panel panel, const SweepRow *row, double y)
{
    Estimate estimate = shown(row, panel.measure);
    bool differs = sweep_differs(row, panel.measure);
    write_format(out,
                 "<g stroke=\"%s\" stroke-width=\"2\"><title>%.1f [%.1f, %.1f]</title>"
                 "<path d=\"M%.1f %.1fH%.1f\"/><circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\" "
                 "fill=\"%s\"/></g>\n",
                 differs ? DIFFERENT_COLOUR : PLAIN_COLOUR, estimate.value, estimate.low,
                 estimate.high, place(panel, estimate.low), y, place(panel, estimate.high),
                 place(panel, estimate.value), y, differs ? DIFFERENT_COLOUR : "#fff");
}

static void draw_panel(ByteWriter *out, const Sweep *sweep, Panel panel)
{
    draw_axis(out, panel, rows_bottom(sweep));
    draw_baseline(out, panel, shown(&sweep->rows[0], panel.measure), rows_bottom(sweep));
    for (uint32_t i = 0; i < sweep->row_count; i++) {
        draw_estimate(out, panel, &sweep->rows[i], row_middle(sweep, i));
    }
}

static const char *text_of(const ByteWriter *text)
{
    return text->failed ? "" : (const char *)text->data;
}

static const char *label_of(const SweepRow *row, ByteWriter *scratch)
{
    scratch->size = 0;
    put_row_label(scratch, row);
    return text_of(scratch);
}

static void draw_caption(ByteWriter *out, const Sweep *sweep, ByteWriter *scratch)
{
    scratch->size = 0;
    put_sweep_heading(scratch, sweep);
    svg_text(out, MARGIN, 28, "font-size=\"16\" font-weight=\"bold\"", text_of(scratch));

    uint32_t unfinished = 0;
    for (uint32_t i = 0; i < sweep->row_count; i++) {
        unfinished += sweep->rows[i].unfinished;
    }
    scratch->size = 0;
    write_format(scratch, "Means with 95%% confidence intervals. A filled dot differs from the "
                          "baseline on the same seeds.");
    if (unfinished > 0) {
        write_format(scratch, " Stopped unfinished at %g s: %u of %u runs.", sweep->most_seconds,
                     unfinished, sweep->row_count * sweep->seeds);
    }
    svg_text(out, MARGIN, 50, "fill=\"#555\"", text_of(scratch));
}

void sweep_write_chart(const Sweep *sweep, ByteWriter *out)
{
    ByteWriter scratch = {0};
    double labels_width = 0;
    for (uint32_t i = 0; i < sweep->row_count; i++) {
        labels_width = fmax(labels_width, svg_text_width(label_of(&sweep->rows[i], &scratch)));
    }
    double left = 2 * MARGIN + labels_width, pitch = PANEL_WIDTH + PANEL_GAP;
    svg_begin(out, left + SWEEP_MEASURE_COUNT * pitch, rows_bottom(sweep) + 2 * MARGIN);
    draw_caption(out, sweep, &scratch);
    for (uint32_t i = 0; i < sweep->row_count; i++) {
        svg_text(out, MARGIN, row_middle(sweep, i) + 4, "", label_of(&sweep->rows[i], &scratch));
    }
    for (SweepMeasure measure = 0; measure < SWEEP_MEASURE_COUNT; measure++) {
        draw_panel(out, sweep, lay_out_panel(sweep, measure, left + measure * pitch));
    }
    svg_end(out);
    writer_free(&scratch);
}
