/* Carries pointers to a thread that waits on file descriptors. Any thread may post. */
#pragma once

#include <glib.h>

typedef struct Mailbox Mailbox;

Mailbox *mailbox_new(void);

/* Frees what is still in it with `free_letter`. */
void mailbox_free(Mailbox *mailbox, GDestroyNotify free_letter);

/* Readable while there may be something to take. */
int mailbox_fd(const Mailbox *mailbox);

void mailbox_post(Mailbox *mailbox, void *letter);
void mailbox_post_all(Mailbox *mailbox, void *const *letters, size_t count);

/* All that has been posted, oldest first, in an array for the caller to unref. Never waits. */
GPtrArray *mailbox_take(Mailbox *mailbox);
