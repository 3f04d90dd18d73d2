#include "platform/files.h"

#include "paths.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const DWORD SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/* NULL after a failure. Others may still replace the file, as an editor does when it saves. */
static HANDLE open_existing(const char *path, DWORD access)
{
    wchar_t wide[PATH_UNITS];
    if (!windows_widen(path, wide)) {
        return NULL;
    }
    HANDLE file =
        CreateFileW(wide, access, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return file != INVALID_HANDLE_VALUE || windows_fail() ? file : NULL;
}

FileKind platform_file_kind(const char *path, uint64_t *size)
{
    HANDLE file = open_existing(path, FILE_READ_ATTRIBUTES);
    if (!file) {
        return FILE_KIND_MISSING;
    }
    BY_HANDLE_FILE_INFORMATION info = {0};
    bool on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &info);
    CloseHandle(file);
    if (size) {
        *size = (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow;
    }
    return !on_disk                                           ? FILE_KIND_SPECIAL
           : info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_KIND_FOLDER
                                                              : FILE_KIND_REGULAR;
}

FILE *platform_open(const char *path, const char *mode)
{
    wchar_t wide[PATH_UNITS];
    const wchar_t flags[] = {(wchar_t)mode[0], L'b', L'N', 0};
    return windows_widen(path, wide) ? _wfopen(wide, flags) : NULL;
}

FILE *platform_open_regular(const char *path)
{
    HANDLE handle = open_existing(path, GENERIC_READ);
    int descriptor = handle ? _open_osfhandle((intptr_t)handle, _O_RDONLY | _O_BINARY) : -1;
    FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, "rb");
    if (!file && descriptor >= 0) {
        _close(descriptor);
    } else if (!file && handle) {
        CloseHandle(handle);
    }
    return file;
}

/* Windows enforces its locks, so this one is on a byte that no file reaches. */
bool platform_lock_file(int descriptor, bool wait)
{
    OVERLAPPED place = {.OffsetHigh = INT32_MAX};
    DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | (wait ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives the handle as a number
    return LockFileEx((HANDLE)_get_osfhandle(descriptor), flags, 0, 1, 0, &place) || windows_fail();
}

/* A folder cannot be locked, so a file in it is. */
int platform_open_folder_lock(const char *folder)
{
    char path[PATH_UNITS];
    wchar_t wide[PATH_UNITS];
    snprintf(path, sizeof path, "%s/lock", folder);
    return windows_widen(path, wide)
               ? _wopen(wide, _O_RDWR | _O_CREAT | _O_NOINHERIT, _S_IREAD | _S_IWRITE)
               : -1;
}

uint64_t platform_raise_file_limit(void)
{
    _setmaxstdio(2048);
    return (uint64_t)_getmaxstdio();
}

char *platform_real_path(const char *path)
{
    wchar_t wide[PATH_UNITS];
    HANDLE file = open_existing(path, FILE_READ_ATTRIBUTES);
    if (!file) {
        return NULL;
    }
    DWORD length = GetFinalPathNameByHandleW(file, wide, PATH_UNITS, 0);
    CloseHandle(file);
    char *real = length > 0 && length < PATH_UNITS ? malloc(3 * (size_t)length + 1) : NULL;
    if (!real) {
        return NULL;
    }
    /* It starts \\?\C: or \\?\UNC\server, and in those forms "/" is no separator. */
    bool shared = wcsncmp(wide + 4, L"UNC\\", 4) == 0;
    wide[6] = shared ? L'\\' : wide[6];
    WideCharToMultiByte(CP_UTF8, 0, wide + (shared ? 6 : 4), -1, real, 3 * (int)length + 1, 0, 0);
    for (char *slash = real; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    return real;
}

bool platform_path_is_absolute(const char *path)
{
    return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
}

size_t platform_folder_length(const char *path)
{
    size_t length = strlen(path);
    while (length > 0 && !strchr("/\\", path[length - 1])) {
        length--;
    }
    return length;
}

bool platform_names_clash(const char *a, const char *b)
{
    wchar_t first[PATH_UNITS], second[PATH_UNITS];
    return windows_widen(a, first) && windows_widen(b, second) &&
           CompareStringOrdinal(first, -1, second, -1, TRUE) == CSTR_EQUAL;
}

bool platform_is_device_name(const char *name)
{
    bool is_port = !_strnicmp(name, "COM", 3) || !_strnicmp(name, "LPT", 3);
    return (is_port && name[3] >= '0' && name[3] <= '9' && !name[4]) || !_stricmp(name, "CON") ||
           !_stricmp(name, "PRN") || !_stricmp(name, "AUX") || !_stricmp(name, "NUL");
}
