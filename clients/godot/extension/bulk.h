/* The methods that hand over many units or cells at once, which GDScript would be slow at. */
#pragma once

#include "native.h"

extern const NativeMethod BULK_METHODS[];
