#include "platform/locale.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

typedef struct PreviousLocale {
    int mode;
    char name[];
} PreviousLocale;

/* msvcrt.dll has no locale for one thread. Engines use another C library, and leave it at "C". */
void *platform_use_c_locale(void)
{
    const char *name = setlocale(LC_ALL, NULL);
    size_t size = strlen(name) + 1;
    PreviousLocale *previous = strcmp(name, "C") != 0 ? malloc(sizeof *previous + size) : NULL;
    if (!previous) {
        return NULL;
    }
    memcpy(previous->name, name, size);
    previous->mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    if (previous->mode == -1) {
        free(previous);
        return NULL;
    }
    setlocale(LC_ALL, "C");
    return previous;
}

void platform_restore_locale(void *previous)
{
    PreviousLocale *locale = previous;
    if (locale) {
        setlocale(LC_ALL, locale->name);
        _configthreadlocale(locale->mode);
        free(locale);
    }
}
