/* Events that wait for the caller. */
#pragma once

#include "list.h"
#include "muster.h"

/* Zero is empty. A caller that never takes any costs a bounded amount: the oldest are dropped. */
typedef struct EventQueue {
    ByteWriter records;
    size_t start;
} EventQueue;

/* Copies event->data. False when out of memory. */
bool events_push(EventQueue *queue, const MusterEvent *event);

/* The first, unless its tick is after `latest`. Its data is valid until the next push. */
bool events_pop(EventQueue *queue, double latest, MusterEvent *event);

void events_free(EventQueue *queue);
