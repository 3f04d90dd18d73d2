/*
 * Series, after the argument has been made small. Powers and logarithms are worked out with twice
 * the precision of a double, so that a result which can be exact, such as 10^15, is.
 */
#include "sandbox/real.h"

#include <math.h>
#include <stdbool.h>

/* The sum of two doubles, where `low` is what rounding left out of `high`. */
typedef struct Wide {
    double high, low;
} Wide;

static const Wide LN_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
static const Wide HALF_PI = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
static const Wide THIRD = {0x1.5555555555555p-2, 0x1.5555555555555p-56};

static Wide wide(double x)
{
    return (Wide){x, 0};
}

static Wide exact_sum(double a, double b)
{
    double sum = a + b, b_part = sum - a;
    return (Wide){sum, (a - (sum - b_part)) + (b - b_part)};
}

/* Into halves of 26 bits, whose products are exact. */
static Wide split(double x)
{
    double scaled = x * (0x1p27 + 1), high = scaled - (scaled - x);
    return (Wide){high, x - high};
}

static Wide add(Wide a, Wide b)
{
    Wide sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + a.low + b.low);
}

static Wide multiply(Wide a, Wide b)
{
    Wide x = split(a.high), y = split(b.high);
    double product = a.high * b.high;
    double error = ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low;
    return exact_sum(product, error + (a.high * b.low + a.low * b.high));
}

static Wide divide(Wide a, Wide b)
{
    double first = a.high / b.high;
    return exact_sum(first, add(a, multiply(b, wide(-first))).high / b.high);
}

/* For a finite x above zero: log(m) = 2 (s + s^3 / 3 + s^5 / 5 + ...), s = (m - 1) / (m + 1). */
static Wide wide_log(double x)
{
    int exponent;
    double m = frexp(x, &exponent);
    if (m < 0.7071) {
        m *= 2;
        exponent--;
    }
    Wide s = divide(wide(m - 1), exact_sum(m, 1)), square = multiply(s, s);
    double tail = 0;
    for (int n = 29; n >= 5; n -= 2) {
        tail = (tail + 1.0 / n) * square.high;
    }
    Wide series = add(s, multiply(multiply(s, square), add(THIRD, wide(tail))));
    return add(multiply(LN_2, wide(exponent)), add(series, series));
}

static double wide_exp(Wide x)
{
    if (x.high > 710 || x.high < -746) {
        return x.high > 0 ? INFINITY : 0;
    }
    double twos = floor(x.high / LN_2.high + 0.5), tail = 0;
    Wide r = add(x, multiply(LN_2, wide(-twos)));
    for (int n = 17; n >= 4; n--) {
        tail = (1 + tail) * (r.high * (1.0 / n));
    }
    Wide sum = multiply(multiply(r, THIRD), exact_sum(1, tail));
    sum = multiply((Wide){r.high / 2, r.low / 2}, add(wide(1), sum));
    sum = add(wide(1), multiply(r, add(wide(1), sum)));
    /* Only the second step can round. */
    return sum.high * ldexp(1, (int)twos / 2) * ldexp(1, (int)twos - (int)twos / 2);
}

double real_exp(double x)
{
    return isnan(x) ? x : wide_exp(wide(x));
}

static bool has_ordinary_log(double x)
{
    return x > 0 && x < INFINITY;
}

double real_log(double x)
{
    return has_ordinary_log(x) ? wide_log(x).high : x == 0 ? -INFINITY : x > 0 ? x : NAN;
}

double real_log_in_base(double x, double base)
{
    return has_ordinary_log(x) && has_ordinary_log(base) && base != 1
               ? divide(wide_log(x), wide_log(base)).high
               : real_log(x) / real_log(base);
}

static double power_of_size(double size, double y)
{
    if (size == 1) {
        return 1;
    }
    if (!has_ordinary_log(size) || fabs(y) > 0x1p100) {
        return (size > 1) == (y > 0) ? INFINITY : 0;
    }
    return y == 0.5 ? sqrt(size) : wide_exp(multiply(wide_log(size), wide(y)));
}

double real_pow(double x, double y)
{
    if (y == 0 || x == 1) {
        return 1;
    }
    if (isnan(x) || isnan(y) || (has_ordinary_log(-x) && y != floor(y))) {
        return NAN;
    }
    bool is_odd = y == floor(y) && y / 2 != floor(y / 2);
    double size = power_of_size(fabs(x), y);
    return signbit(x) && is_odd ? -size : size;
}

/* The linker sends Lua's calls of pow here, since `^` is an operator that nothing else reaches. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier, cert-dcl*, readability-identifier-naming) */
double __wrap_pow(double x, double y);
double __wrap_pow(double x, double y)
{
    return real_pow(x, y);
}

/* sin(x + quarters * pi / 2). Beyond 10^9 it is the same everywhere, but less and less right. */
static double sine(double x, int quarters)
{
    if (!isfinite(x)) {
        return NAN;
    }
    x = fabs(x) > 0x1p48 ? fmod(x, 4 * HALF_PI.high) : x;
    double turns = floor(x / HALF_PI.high + 0.5), tail = 0;
    Wide r = add(wide(x), multiply(HALF_PI, wide(-turns)));
    int quadrant = (int)(turns - 4 * floor(turns / 4)) + quarters;
    bool cosine = quadrant & 1;
    for (int n = cosine ? 20 : 21; n > 1; n -= 2) {
        tail = -(1 + tail) * r.high * r.high / (n * (n - 1));
    }
    double value = cosine ? 1 + (tail - r.high * r.low) : r.high + (r.high * tail + r.low);
    return quadrant & 2 ? -value : value;
}

double real_sin(double x)
{
    return x == 0 ? x : sine(x, 0);
}

double real_cos(double x)
{
    return sine(x, 1);
}

double real_tan(double x)
{
    return real_sin(x) / real_cos(x);
}

/* For t from 0 to 1. */
static Wide arctangent(double t)
{
    bool large = t > 0.4142;
    Wide u = large ? divide(exact_sum(t, -1), exact_sum(t, 1)) : wide(t);
    double tail = 0;
    for (int n = 45; n >= 3; n -= 2) {
        tail = -(tail + 1.0 / n) * u.high * u.high;
    }
    return add(multiply(HALF_PI, wide(large ? 0.5 : 0)), add(u, wide(u.high * tail)));
}

static Wide quarters_less(int quarters, Wide angle)
{
    return add(multiply(HALF_PI, wide(quarters)), (Wide){-angle.high, -angle.low});
}

double real_atan2(double y, double x)
{
    if (isnan(x) || isnan(y)) {
        return NAN;
    }
    double across = fabs(x), up = fabs(y);
    Wide angle = up > across ? quarters_less(1, arctangent(across / up))
                             : arctangent(up == 0        ? 0
                                          : up == across ? 1
                                                         : up / across);
    return copysign((signbit(x) ? quarters_less(2, angle) : angle).high, y);
}

double real_asin(double x)
{
    return real_atan2(x, sqrt((1 - x) * (1 + x)));
}

double real_acos(double x)
{
    return real_atan2(sqrt((1 - x) * (1 + x)), x);
}
