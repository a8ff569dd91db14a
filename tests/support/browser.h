/* Headless Chromium at the size of a phone, one for a whole test program, which reaches nothing but
 * 127.0.0.1. A script's error or a breach of the content security policy fails the running test.
 *
 * Texts last until browser_stop(). "The page's text" is what is visible, with each run of white
 * space as one space, and with capitals as the style makes them. */
#pragma once

#include "tests/support/venue.h"

/* The set-up and tear-down of a cmocka group. */
int browser_start(void **state);
int browser_stop(void **state);

/* Loads a path of the venue's, such as "/join#kino", afresh. A whole URL loses its own origin. */
void browser_go(Venue *venue, const char *path);

/* Checks for errors a last time, and leaves for a blank page. Call it before the server stops. */
void browser_leave(void);

/* Wait until the page's text has this, or no longer does, and print the text if it never comes. */
void browser_expect(const char *text);
void browser_expect_gone(const char *text);

/* Waits for the first visible, enabled button or link whose text has this, and clicks it; then
 * waits for the `outcome`, unless that is NULL. In front of a dialog, only the dialog counts. */
void browser_tap(const char *text, const char *outcome);

/* Clicks so many CSS pixels from the top left of what the selector finds. */
void browser_tap_at(const char *selector, int x, int y);

/* Replaces what is in the field whose label has this text. In a list, typing chooses. */
void browser_type(const char *label, const char *text);

/* The value of a JavaScript expression, or of its promise, as text. */
const char *browser_ask(const char *expression);

/* A command of the DevTools protocol. Takes the parameters over. */
json_t *browser_devtools(const char *name, json_t *parameters);

/* Fails if the page is wider than the phone, or a control is under 44 pixels high or has no name.
 * If $USHER_SCREENSHOTS names a folder, saves NAME.png and NAME-dark.png there. */
void browser_look(const char *name);

/* The path of a PNG of the window, in the dark scheme, styled for "screen" or "print". */
const char *browser_screenshot(const char *media);
