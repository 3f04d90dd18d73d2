/* setjmp and longjmp. WebAssembly has neither, so there its host throws and catches. */
#pragma once

#ifdef __wasm__

#include "common/wasm.h"

typedef int Escape;

HOST_IMPORT(try) void host_try(void *escape, void (*work)(void *argument), void *argument);
HOST_IMPORT(throw) _Noreturn void host_throw(void *escape);

#define ESCAPE_TRY(escape, work, argument) host_try(escape, work, argument)
#define ESCAPE_THROW(escape) host_throw(escape)

#else

#include <setjmp.h>

typedef jmp_buf Escape;

/* `escape` points at a local variable. A throw to it from within `work` returns here. */
#define ESCAPE_TRY(escape, work, argument) \
    do {                                   \
        if (setjmp(*(escape)) == 0) {      \
            (work)(argument);              \
        }                                  \
    } while (0)
#define ESCAPE_THROW(escape) longjmp(*(escape), 1)

#endif
