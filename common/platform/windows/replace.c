#include "paths.h"
#include "platform/files.h"

#include <errno.h>
#include <sddl.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Another writer, a reader or a virus scanner may hold a file for a moment. */
    RETRIES = 500,
    RETRY_MS = 10
};

/* Gives this user alone all rights, and inherits none. Release with LocalFree. */
static PSECURITY_DESCRIPTOR private_descriptor(void)
{
    union {
        TOKEN_USER token;
        char room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
    } user;
    DWORD size;
    char *id, text[256];
    PSECURITY_DESCRIPTOR descriptor = NULL;
    if (GetTokenInformation(GetCurrentProcessToken(), TokenUser, &user, sizeof user, &size) &&
        ConvertSidToStringSidA(user.token.User.Sid, &id)) {
        snprintf(text, sizeof text, "D:P(A;;FA;;;%s)", id);
        LocalFree(id);
        ConvertStringSecurityDescriptorToSecurityDescriptorA(text, SDDL_REVISION_1, &descriptor, 0);
    }
    return descriptor;
}

/* NULL after a failure. Nobody else can write or delete it while it is open. */
static HANDLE create_new(const wchar_t *path, bool is_private)
{
    SECURITY_ATTRIBUTES security = {sizeof security, is_private ? private_descriptor() : NULL, 0};
    HANDLE file = INVALID_HANDLE_VALUE;
    if (!is_private || security.lpSecurityDescriptor) {
        file = CreateFileW(path, GENERIC_WRITE | DELETE, FILE_SHARE_READ, &security, CREATE_NEW,
                           FILE_ATTRIBUTE_NORMAL, NULL);
    }
    bool made = file != INVALID_HANDLE_VALUE || windows_fail();
    LocalFree(security.lpSecurityDescriptor);
    return made ? file : NULL;
}

static bool write_all(HANDLE file, const char *data, size_t size)
{
    for (DWORD written; size > 0; data += written, size -= written) {
        if (!WriteFile(file, data, size < INT32_MAX ? (DWORD)size : INT32_MAX, &written, NULL)) {
            return windows_fail();
        }
    }
    return FlushFileBuffers(file) || windows_fail();
}

static bool close_or_discard(HANDLE file, bool keep)
{
    FILE_DISPOSITION_INFO disposition = {TRUE};
    if (!keep) {
        SetFileInformationByHandle(file, FileDispositionInfo, &disposition, sizeof disposition);
    }
    CloseHandle(file);
    return keep;
}

bool platform_create_private_file(const char *path, const void *data, size_t size)
{
    wchar_t wide[PATH_UNITS];
    HANDLE file = windows_widen(path, wide) ? create_new(wide, true) : NULL;
    return file && close_or_discard(file, write_all(file, data, size));
}

/* One left by a crash is deleted. One that is being written cannot be, so its writer is awaited. */
static HANDLE create_temporary(const wchar_t *path, bool is_private)
{
    for (int tries = 0;; tries++) {
        DeleteFileW(path);
        HANDLE file = create_new(path, is_private);
        if (file || (errno != EEXIST && errno != EBUSY) || tries == RETRIES) {
            return file;
        }
        Sleep(RETRY_MS);
    }
}

/* By its handle, so that no other writer can come between the closing and the renaming. */
static bool rename_over(HANDLE file, const wchar_t *path)
{
    union {
        FILE_RENAME_INFO info;
        char room[sizeof(FILE_RENAME_INFO) + PATH_UNITS * sizeof(wchar_t)];
    } to = {.room = {0}};
    wchar_t *name = (wchar_t *)(to.room + offsetof(FILE_RENAME_INFO, FileName));
    to.info.ReplaceIfExists = TRUE;
    to.info.FileNameLength = GetFullPathNameW(path, PATH_UNITS, name, NULL) * sizeof(wchar_t);
    for (int tries = 0; !SetFileInformationByHandle(file, FileRenameInfo, &to, sizeof to);
         tries++) {
        windows_fail();
        if ((errno != EACCES && errno != EBUSY) || tries == RETRIES) {
            return false;
        }
        Sleep(RETRY_MS);
    }
    FlushFileBuffers(file);
    return true;
}

static bool write_in_place(const char *path, const void *data, size_t size)
{
    FILE *file = platform_open(path, "w");
    bool written = file && fwrite(data, 1, size, file) == size;
    return file && fclose(file) == 0 && written;
}

bool platform_replace_file(const char *path, const void *data, size_t size, bool is_private)
{
    FileKind kind = platform_file_kind(path, NULL);
    if (kind == FILE_KIND_FOLDER || kind == FILE_KIND_SPECIAL) {
        return write_in_place(path, data, size);
    }
    wchar_t target[PATH_UNITS], temporary[PATH_UNITS + 4];
    char *real = platform_real_path(path); /* keeps a link a link */
    bool named = windows_widen(real ? real : path, target);
    free(real);
    HANDLE file =
        named ? create_temporary(wcscat(wcscpy(temporary, target), L".tmp"), is_private) : NULL;
    return file && close_or_discard(file, write_all(file, data, size) && rename_over(file, target));
}
