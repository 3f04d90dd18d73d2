#pragma once

/*
 * Has this thread read and write numbers with a point, whatever locale the program has chosen.
 * Pass the result to platform_restore_locale.
 */
void *platform_use_c_locale(void);
void platform_restore_locale(void *previous);
