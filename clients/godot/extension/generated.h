#pragma once

#include "native.h"

extern const NativeMethod GENERATED_METHODS[];

/* Sets the properties of a Muster.Unit. */
void put_unit(const Variant *to, const MusterUnit *from);
