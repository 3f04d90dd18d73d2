#include "output.h"

#include "common/hash.h"
#include "common/integer.h"
#include "report/statistics.h"
#include "report/summary.h"

#include <criterion/criterion.h>

Test(numbers, are_written_without_needless_digits)
{
    static const struct {
        int64_t scaled;
        int places;
        const char *text;
    } cases[] = {
        {0, 3, "0"},        {5, 3, "0.005"},
        {-5, 2, "-0.05"},   {9600, 3, "9.6"},
        {12000, 3, "12"},   {100, 0, "100"},
        {1001, 3, "1.001"}, {INT64_MIN, 0, "-9223372036854775808"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[32] = "";
        ByteWriter out = writer_over(text, sizeof text);
        put_scaled(&out, cases[i].scaled, cases[i].places);
        cr_expect_str_eq(text, cases[i].text);
    }
}

Test(numbers, tick_times_are_ranks_of_the_samples)
{
    float samples[200];
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        samples[i] = (float)(i * 7 % 200 + 1);
    }
    TickTimes times = tick_times(samples, COUNT_OF(samples));
    cr_assert(times.p50 == 100 && times.p99 == 198 && times.max == 200);
    cr_assert_eq(tick_times(NULL, 0).max, 0);
}

Test(statistics, a_mean_has_students_interval)
{
    static const struct {
        uint32_t count;
        double quantile;
    } tabled[] = {{2, 12.706}, {5, 2.776}, {6, 2.571}, {11, 2.228}, {31, 2.042}, {101, 1.984}};
    for (size_t i = 0; i < COUNT_OF(tabled); i++) {
        /* One sample of n among zeroes has a mean of 1 and a standard error of 1. */
        RunningMean running = {0};
        for (uint32_t sample = 0; sample < tabled[i].count; sample++) {
            running_mean_add(&running, sample == 0 ? tabled[i].count : 0);
        }
        Estimate mean = estimate_mean(running);
        cr_expect_float_eq(mean.value, 1, 1e-9);
        cr_expect_float_eq(mean.high - 1, tabled[i].quantile, 0.001);
        cr_expect_float_eq(1 - mean.low, tabled[i].quantile, 0.001);
    }
    cr_assert(isnan(estimate_mean((RunningMean){.count = 1, .mean = 4}).low));
}

Test(statistics, a_share_has_wilsons_interval)
{
    cr_expect_float_eq(estimate_share(50, 100).low, 0.4038, 1e-4);
    cr_expect_float_eq(estimate_share(50, 100).high, 0.5962, 1e-4);
    cr_expect_eq(estimate_share(0, 10).low, 0);
    cr_expect_float_eq(estimate_share(0, 10).high, 0.2775, 1e-4);
    cr_expect_float_eq(estimate_share(10, 10).low, 0.7225, 1e-4);
}

Test(statistics, the_interval_of_a_change_holds_the_truth_nineteen_times_in_twenty)
{
    int held = 0;
    for (uint64_t experiment = 0; experiment < 2000; experiment++) {
        uint32_t gained = 0, lost = 0;
        for (uint64_t trial = 0; trial < 60; trial++) {
            float random = hash_fraction(hash_mix(hash_mix(0, experiment), trial));
            gained += random < 0.3f;
            lost += random >= 0.9f;
        }
        Estimate change = estimate_share_change(gained, lost, 60);
        held += change.low <= 0.2 && change.high >= 0.2;
    }
    cr_assert(held > 1860 && held < 1940, "%d of 2000", held);
}
