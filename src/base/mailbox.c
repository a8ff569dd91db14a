#include "base/mailbox.h"

#include <errno.h>
#include <sys/eventfd.h>
#include <unistd.h>

/* The eventfd is non-zero exactly while `letters` is not empty. */
struct Mailbox {
    GMutex lock;
    GPtrArray *letters;
    int fd;
};

Mailbox *mailbox_new(void)
{
    Mailbox *mailbox = g_new0(Mailbox, 1);
    mailbox->letters = g_ptr_array_new();
    mailbox->fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (mailbox->fd < 0)
        g_error("eventfd: %s", g_strerror(errno));
    return mailbox;
}

void mailbox_free(Mailbox *mailbox, GDestroyNotify free_letter)
{
    g_ptr_array_set_free_func(mailbox->letters, free_letter);
    g_ptr_array_unref(mailbox->letters);
    close(mailbox->fd);
    g_free(mailbox);
}

int mailbox_fd(const Mailbox *mailbox)
{
    return mailbox->fd;
}

void mailbox_post(Mailbox *mailbox, void *letter)
{
    mailbox_post_all(mailbox, &letter, 1);
}

void mailbox_post_all(Mailbox *mailbox, void *const *letters, size_t count)
{
    g_mutex_lock(&mailbox->lock);
    if (count && !mailbox->letters->len)
        eventfd_write(mailbox->fd, 1);
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(mailbox->letters, letters[i]);
    g_mutex_unlock(&mailbox->lock);
}

GPtrArray *mailbox_take(Mailbox *mailbox)
{
    GPtrArray *empty = g_ptr_array_new();
    eventfd_t ignored;
    g_mutex_lock(&mailbox->lock);
    GPtrArray *letters = mailbox->letters;
    mailbox->letters = empty;
    if (letters->len)
        eventfd_read(mailbox->fd, &ignored);
    g_mutex_unlock(&mailbox->lock);
    return letters;
}
