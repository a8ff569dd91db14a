/* What watchers of a lot, or of all of a site's lots, are told. */
#pragma once

#include "model/action.h"

extern const Stream lot_stream;
