/* An ESC/POS printer on loopback, and a reader of what it was sent. */
#pragma once

#include "tests/support/venue.h"

typedef enum {
    FAKE_READY,
    FAKE_MUTE,      /* prints, and answers no question */
    FAKE_NO_PAPER,  /* says so */
    FAKE_RUNS_OUT,  /* of paper, during the next slip */
    FAKE_UNPLUGGED, /* resets the connection during each slip */
} FakePrinterMode;

typedef struct FakePrinter FakePrinter;

FakePrinter *fake_printer_new(void);
void fake_printer_free(FakePrinter *printer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FakePrinter, fake_printer_free)

const char *fake_printer_address(const FakePrinter *printer);
void fake_printer_set(FakePrinter *printer, FakePrinterMode mode);

/* Its texts belong to the venue. */
typedef struct {
    const char *text;  /* in the printer's code page */
    const char *codes; /* a line for each QR code, as zbarimg reads it */
    int cuts, drawer_kicks, code_page;
} Printed;

/* All that it has printed. Fails the test on a command that it does not know. */
Printed fake_printer_read(FakePrinter *printer, Venue *venue);
Printed fake_printer_read_bytes(Venue *venue, const char *bytes, size_t size);

/* The lines that zbarimg reads from the codes in text mode's blocks. */
const char *fake_printer_read_blocks(Venue *venue, const char *text);

/* The same from an image file. */
const char *fake_printer_scan(Venue *venue, const char *path);
