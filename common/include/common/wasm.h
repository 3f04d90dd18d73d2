/* Declares a function that JavaScript gives to WebAssembly, in clients/js/src/instance.ts. */
#pragma once

#ifdef __wasm__
#define HOST_IMPORT(name) __attribute__((import_module("host"), import_name(#name)))
#else
#define HOST_IMPORT(name)
#endif
