/* A terminal's printer, as the file printer.ini in its folder describes it. */
#pragma once

#include "base/error.h"
#include "base/pool.h"

typedef enum {
    PRINTER_TO, /* HOST:PORT, a path, "-" for standard output, or "none" */
    PRINTER_FORMAT,
    PRINTER_PAPER,
    PRINTER_CODE_PAGE,
    PRINTER_QR,
    PRINTER_CUT,
    PRINTER_DRAWER,
    PRINTER_RECEIPT,
    PRINTER_SETTINGS
} PrinterSetting;

typedef struct {
    const char *name, *label, *help;
    const char *choices[7]; /* the first is the default; none for free text */
} PrinterOption;

extern const PrinterOption printer_options[PRINTER_SETTINGS];

typedef struct {
    const char *values[PRINTER_SETTINGS];
} Printer;

Printer printer_defaults(void);

/* The defaults when there is no file. Texts are in the pool. */
bool printer_load(const char *folder, Pool *pool, Printer *printer, GError **error);
bool printer_save(const char *folder, const Printer *printer, GError **error);

/* Fails with ERROR_INPUT, saying what the setting takes. */
bool printer_set(Printer *printer, PrinterSetting setting, const char *value, Pool *pool,
                 GError **error);

bool printer_is(const Printer *printer, PrinterSetting setting, const char *value);

/* Whether it is anything but "none" and standard output. */
bool printer_is_spooled(const Printer *printer);

/* Characters in a line. */
int printer_columns(const Printer *printer);

/* False when it is not on the network. The texts are in the pool. */
bool printer_address(const char *to, Pool *pool, const char **host, const char **port);
