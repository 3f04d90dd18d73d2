#pragma once

#include <stdbool.h>
#include <windows.h>

enum {
    PATH_UNITS = 4096
};

/* From UTF-8. A failure sets errno. */
bool windows_widen(const char *text, wchar_t wide[PATH_UNITS]);

/* Sets errno from GetLastError, and returns false. */
bool windows_fail(void);
