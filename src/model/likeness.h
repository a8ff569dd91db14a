/* Whether two structs of one shape are the same, in all that a role may see. */
#pragma once

#include "model/shape.h"

bool likeness_of_field(const Field *field, const void *a, const void *b, Role role);
bool likeness_of_all(const Shape *shape, const void *a, const void *b, Role role);
