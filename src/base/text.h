/* Users' text. Everything here takes valid UTF-8. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Whether a character could steer a terminal or reorder a line instead of being shown. */
bool text_is_control(gunichar character);

/* A copy, from any bytes, that is safe to print on one line. The caller frees it. */
char *text_printable(const char *bytes);

/* In lower case and without accents. The caller frees it. */
char *text_fold(const char *text);

/* Whether each word of `search` is somewhere in `text`, whatever the case and the accents. */
bool text_matches(const char *text, const char *search);

/* What a name is known by: its letters and digits, without case or accents. A name with none keeps
 * its signs. The caller frees it. */
char *text_key(const char *name);

/* Whether two texts have the same letters and digits, whatever the case. */
bool text_same(const char *a, const char *b);

/* NULL in place of a text that is empty or all spaces. */
const char *text_or_null(const char *text);

/* "s" unless count is 1. */
const char *text_plural(gint64 count);
