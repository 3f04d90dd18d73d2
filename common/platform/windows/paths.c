#include "paths.h"

#include <errno.h>
#include <string.h>

bool windows_widen(const char *text, wchar_t wide[PATH_UNITS])
{
    errno = strlen(text) < PATH_UNITS ? EILSEQ : ENAMETOOLONG;
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, PATH_UNITS) > 0;
}

bool windows_fail(void)
{
    static const struct {
        DWORD code;
        int cause;
    } causes[] = {{ERROR_FILE_NOT_FOUND, ENOENT},
                  {ERROR_PATH_NOT_FOUND, ENOENT},
                  {ERROR_INVALID_NAME, ENOENT},
                  {ERROR_ACCESS_DENIED, EACCES},
                  {ERROR_SHARING_VIOLATION, EBUSY},
                  {ERROR_FILE_EXISTS, EEXIST},
                  {ERROR_DISK_FULL, ENOSPC},
                  {ERROR_WRITE_PROTECT, EROFS},
                  {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
                  {ERROR_LOCK_VIOLATION, EWOULDBLOCK}};
    DWORD code = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < sizeof causes / sizeof *causes; i++) {
        errno = causes[i].code == code ? causes[i].cause : errno;
    }
    return false;
}
