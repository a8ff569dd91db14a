/* Saving what a query gives as a CSV file. */
#pragma once

#include "ui/app.h"

/* Writes SITE-LABEL.csv in the working folder, never over another file. No key waits for it, and a
 * notice tells how it went. */
void export_csv(App *app, const Action *query, const void *args, const char *label);
