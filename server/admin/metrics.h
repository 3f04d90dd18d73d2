#pragma once

#include "hall/control.h"

/* Appends Prometheus's text format. */
void metrics_write(const Hall *hall, uint64_t unauthorized_requests, ByteWriter *out);
