#include "report/statistics.h"

#include "common/integer.h"

#include <math.h>

#define Z 1.959963984540054 /* 95% of a normal distribution lies within this many deviations */

/* The same for Student's distribution: a table, then a series that is good to 0.001. */
static double student_quantile(uint32_t freedom)
{
    static const double few[] = {NAN, 12.7062, 4.3027, 3.1824, 2.7764};
    if (freedom < COUNT_OF(few)) {
        return few[freedom];
    }
    const double z2 = Z * Z, n = freedom;
    double first = (z2 + 1) / 4;
    double second = ((5 * z2 + 16) * z2 + 3) / 96;
    double third = (((3 * z2 + 19) * z2 + 17) * z2 - 15) / 384;
    double fourth = ((((79 * z2 + 776) * z2 + 1482) * z2 - 1920) * z2 - 945) / 92160;
    return Z * (1 + (first + (second + (third + fourth / n) / n) / n) / n);
}

void running_mean_add(RunningMean *running, double sample)
{
    double step = sample - running->mean;
    running->mean += step / ++running->count;
    running->squares += step * (sample - running->mean);
}

Estimate estimate_mean(RunningMean running)
{
    if (running.count < 2) {
        return (Estimate){running.mean, NAN, NAN};
    }
    double variance = running.squares / (running.count - 1);
    double margin = student_quantile(running.count - 1) * sqrt(variance / running.count);
    return (Estimate){running.mean, running.mean - margin, running.mean + margin};
}

Estimate estimate_share(uint32_t successes, uint32_t trials)
{
    double n = trials, share = successes / n;
    double centre = (successes + Z * Z / 2) / (n + Z * Z);
    double margin = Z * sqrt(n * share * (1 - share) + Z * Z / 4) / (n + Z * Z);
    return (Estimate){share, successes == 0 ? 0 : centre - margin,
                      successes == trials ? 1 : centre + margin};
}

Estimate estimate_share_change(uint32_t gained, uint32_t lost, uint32_t trials)
{
    double net = (double)gained - lost, n = trials + 2.0;
    double margin = Z * sqrt(gained + lost + 1 - net * net / n) / n;
    return (Estimate){net / trials, fmax(net / n - margin, -1), fmin(net / n + margin, 1)};
}
