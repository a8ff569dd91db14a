/* The half of the terminal that shows canvases, for tty.c alone. */
#pragma once

/* Once ncurses has started. */
void tty_show_start(void);

/* The next canvas is shown whole. */
void tty_show_forget(void);
