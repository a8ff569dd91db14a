/* All that can happen to an order once it is made. */
#pragma once

#include "model/action.h"

extern const Domain after_sale_domain;
