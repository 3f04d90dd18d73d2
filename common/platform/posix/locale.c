#include "platform/locale.h"

#include <locale.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

void *platform_use_c_locale(void)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    return plain ? uselocale(plain) : NULL;
}

void platform_restore_locale(void *previous)
{
    if (previous) {
        freelocale(uselocale(previous));
    }
}
