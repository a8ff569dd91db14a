/* Phone numbers as people type them. The library's data ages, so any possible number passes. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The number in E.164, or NULL. `country`, such as "FI", may be NULL. The caller frees the text. */
char *phone_e164(const char *typed, const char *country);

/* The country of a number in E.164, or NULL. The caller frees the text. */
char *phone_country(const char *e164);

/* Whether a text to a number in E.164 is charged at a premium or shared rate. */
gboolean phone_is_premium(const char *e164);

G_END_DECLS
