/* Makes a program behave as it does elsewhere. Its manifest makes arguments and paths UTF-8. */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

static UINT console_code_page;

/* The console outlives the program. */
static void restore_console(void)
{
    fflush(NULL);
    SetConsoleOutputCP(console_code_page);
}

__attribute__((constructor)) static void prepare_program(void)
{
    /* Libraries that are loaded later come from beside the program or the system, and no further.
     */
    SetDefaultDllDirectories(LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    timeBeginPeriod(1); /* timers otherwise fire every 15.6 ms, half a tick */

    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    console_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_console);
    }
    DWORD mode;
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    if (GetConsoleMode(errors, &mode)) {
        SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING); /* for progress bars */
    }
}
