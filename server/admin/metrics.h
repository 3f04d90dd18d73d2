#pragma once

#include "host/control.h"

/* Appends Prometheus's text format. */
void metrics_write(const Host *host, uint64_t unauthorized_requests, ByteWriter *out);
