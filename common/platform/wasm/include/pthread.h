/* WebAssembly has one thread here, so a mutex has nothing to do. */
#pragma once

typedef int pthread_mutex_t;

#define PTHREAD_MUTEX_INITIALIZER 0
#define pthread_mutex_lock(mutex) ((void)(mutex))
#define pthread_mutex_unlock(mutex) ((void)(mutex))
