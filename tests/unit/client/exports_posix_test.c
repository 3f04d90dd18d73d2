#include "support/process.h"

#include <criterion/criterion.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

Test(interface, the_library_exports_only_its_own_names_and_never_calls_exit)
{
    Process *nm = PROCESS_RUN("/usr/bin/env", "nm", "--dynamic", "--format=posix", LIBRARY_FILE);
    cr_assert_eq(process_status(nm), 0);
    uint32_t exported = 0;
    char name[200], kind;
    for (const char *line = process_stdout(nm); sscanf(line, "%199s %c", name, &kind) == 2;
         line = strchr(line, '\n') + 1) {
        /* The linker adds these where a library that we use has them, as an older ENet does. */
        bool is_linkers = strstr("__bss_start _edata _end", name) != NULL;
        cr_assert(strchr("Uw", kind) || is_linkers || !strncmp(name, "muster_", 7), "%s", name);
        cr_assert(strncmp(name, "exit", 4) != 0, "%s", name);
        exported += kind == 'T';
    }
    cr_assert_gt(exported, 30);
}
