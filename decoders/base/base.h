/* What every file above this folder uses. */
#pragma once

#include "decoders/base/dict.h"
#include "decoders/base/heap.h"
#include "decoders/base/limits.h"
#include "decoders/base/list.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
