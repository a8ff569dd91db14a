/* Passes over JSON that is still text. They take any bytes, and leave syntax to the parser. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A parsed value takes up to eighty times the room of its text. The largest seat plan has half of
 * these. */
enum { JSON_MAX_VALUES = 2000000, JSON_MAX_GROUPS = 500000 /* objects and lists */ };

/* Fails with ERROR_TOO_LARGE. */
bool json_scan_size(const char *text, size_t size, GError **error);

/* Puts "?" in place of each character in a string that text_is_control(), escaped or not. */
void json_scan_make_printable(GString *json);
