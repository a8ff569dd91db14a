/* All the seats that one till holds, as when it has gone silent. */
#pragma once

#include "tickets/rows.h"

/* These take the terminal's id, and recall or revoke each of its open allotments. */
extern const MutationType stranded_recall, stranded_seize;
