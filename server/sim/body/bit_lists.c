#include "bit_lists.h"

/* Each doubles the table: first without its bit, then with that before the higher ones. */
#define WITH_0(list) (list), (list) << 8
#define WITH_1(list) WITH_0(list), WITH_0((list) << 8 | 1)
#define WITH_2(list) WITH_1(list), WITH_1((list) << 8 | 2)
#define WITH_3(list) WITH_2(list), WITH_2((list) << 8 | 3)
#define WITH_4(list) WITH_3(list), WITH_3((list) << 8 | 4)
#define WITH_5(list) WITH_4(list), WITH_4((list) << 8 | 5)
#define WITH_6(list) WITH_5(list), WITH_5((list) << 8 | 6)

const uint64_t bit_lists[256] = {WITH_6(UINT64_C(0)), WITH_6(UINT64_C(7))};
