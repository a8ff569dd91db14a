/* A program in a real terminal: a tmux server of its own, in the venue's folder. What these
 * functions return belongs to the venue. */
#pragma once

#include "tests/support/venue.h"

typedef struct Window Window;

/* Runs `usher WORDS` through the shell, after `environment` such as "NO_COLOR=1". When it ends, the
 * window shows "ended with" and its status. */
Window *window_open(Venue *venue, int width, int height, const char *environment,
                    const char *words);
void window_close(Window *window);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Window, window_close)

/* Key names as tmux knows them, separated by spaces. They arrive all at once. */
void window_keys(Window *window, const char *keys);
void window_type(Window *window, const char *text);
void window_resize(Window *window, int width, int height);

/* Waits for the text, and clicks `right` columns into its last appearance. */
void window_click(Window *window, const char *text, int right);

/* A click or keys, and then a wait for the text that they should bring. */
void window_tap(Window *window, const char *target, const char *outcome);
void window_press(Window *window, const char *keys, const char *outcome);

const char *window_text(Window *window);
const char *window_text_with_styles(Window *window);

/* Wait until the window shows the text, or no longer does, and print the window if it never comes.
 */
void window_expect(Window *window, const char *text);
void window_expect_gone(Window *window, const char *text);

/* Of usher itself. */
GPid window_pid(Window *window);
