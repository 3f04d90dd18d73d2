/* Against the C library's long doubles. MinGW's sinl and cosl are too rough for large angles. */
#include "common/hash.h"
#include "sandbox/real.h"

#include <criterion/criterion.h>
#include <math.h>

static void expect_close(const char *name, double x, double ours, long double exact)
{
    double last_place = nextafter(fabs(ours), INFINITY) - fabs(ours);
    cr_expect(fabsl(ours - exact) <= 3 * (long double)last_place, "%s(%a) is %a, not %La", name, x,
              ours, exact);
}

Test(lua_maths, it_is_within_three_units_of_the_last_place)
{
    for (uint64_t i = 0; i < 2000; i++) {
        double unit = (double)(hash_mix(1, i) >> 11) * 0x1p-52 - 1;
        double x = ldexp(unit, (int)(i % 40) - 20), y = 20 * hash_fraction(hash_mix(2, i)) - 10;
        expect_close("sin", x, real_sin(x), sinl(x));
        expect_close("cos", x, real_cos(x), cosl(x));
        expect_close("tan", x, real_tan(x), tanl(x));
        expect_close("asin", unit, real_asin(unit), asinl(unit));
        expect_close("acos", unit, real_acos(unit), acosl(unit));
        expect_close("atan", x, real_atan2(x, y), atan2l(x, y));
        expect_close("exp", 700 * unit, real_exp(700 * unit), expl(700 * unit));
        expect_close("log", x, real_log(fabs(x)), logl(fabs(x)));
        expect_close("pow", x, real_pow(fabs(x), y), powl(fabs(x), y));
    }
}
