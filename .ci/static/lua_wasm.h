/* Included before each of Lua's files, since WebAssembly has no setjmp: see common/escape.h. */
#pragma once

__attribute__((import_module("host"), import_name("try"))) void
host_try_lua(void *escape, void *work, void *state, void *argument);
__attribute__((import_module("host"), import_name("throw"))) _Noreturn void
host_throw(void *escape);

/* Its one use, in luaD_rawrunprotected, calls f(L, ud). */
#define LUAI_TRY(L, escape, call) host_try_lua(escape, (void *)f, L, ud)
#define LUAI_THROW(L, escape) host_throw(escape)
#define luai_jmpbuf int
#define l_signalT int
#define l_randomizePivot() 0u
