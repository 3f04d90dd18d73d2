/* Nothing here can have chosen another. */
#include "platform/locale.h"

#include <stddef.h>

void *platform_use_c_locale(void)
{
    return NULL;
}

void platform_restore_locale(void *previous)
{
    (void)previous;
}
