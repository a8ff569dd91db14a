#include "tests/support/fake_printer.h"

#include "tests/support/relay.h"

#include <qrencode.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

struct FakePrinter {
    int listener;
    char address[32];
    gint mode;
    GThread *thread;
    GMutex lock;
    GString *taken;
};

static const char question[] = "\x10\x04\x04";

static void serve(FakePrinter *printer, int fd)
{
    char bytes[65536];
    for (ssize_t size; (size = read(fd, bytes, sizeof bytes)) > 0;) {
        bool asks = size >= 3 && memcmp(bytes + size - 3, question, 3) == 0;
        size -= asks ? 3 : 0;
        if (size)
            g_atomic_int_compare_and_exchange(&printer->mode, FAKE_RUNS_OUT, FAKE_NO_PAPER);
        int mode = g_atomic_int_get(&printer->mode);
        if (size && mode == FAKE_UNPLUGGED) {
            setsockopt(fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
            return;
        }
        g_mutex_lock(&printer->lock);
        g_string_append_len(printer->taken, bytes, mode == FAKE_NO_PAPER ? 0 : size);
        g_mutex_unlock(&printer->lock);
        if (asks && mode != FAKE_MUTE)
            send(fd, mode == FAKE_NO_PAPER ? "\x72" : "\x12", 1, MSG_NOSIGNAL);
    }
}

static void *run(void *context)
{
    FakePrinter *printer = context;
    for (int fd; (fd = accept4(printer->listener, NULL, NULL, SOCK_CLOEXEC)) >= 0; close(fd))
        serve(printer, fd);
    return NULL;
}

FakePrinter *fake_printer_new(void)
{
    FakePrinter *printer = g_new0(FakePrinter, 1);
    int port;
    printer->listener = relay_listen(&port);
    g_snprintf(printer->address, sizeof printer->address, "127.0.0.1:%d", port);
    printer->taken = g_string_new(NULL);
    printer->thread = g_thread_new("printer", run, printer);
    return printer;
}

void fake_printer_free(FakePrinter *printer)
{
    shutdown(printer->listener, SHUT_RDWR);
    g_thread_join(printer->thread);
    close(printer->listener);
    g_string_free(printer->taken, TRUE);
    g_free(printer);
}

const char *fake_printer_address(const FakePrinter *printer)
{
    return printer->address;
}

void fake_printer_set(FakePrinter *printer, FakePrinterMode mode)
{
    g_atomic_int_set(&printer->mode, (gint)mode);
}

const char *fake_printer_scan(Venue *venue, const char *path)
{
    const char *words[] = {"zbarimg",   "--quiet",         "--raw", "--nodbus",
                           "-Sdisable", "-Sqrcode.enable", path,    NULL};
    g_autofree char *out = NULL;
    g_autoptr(GError) error = NULL;
    g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, NULL, NULL,
                 &error);
    g_assert_no_error(error);
    return venue_text(venue, "%s", out);
}

/* `dots` has a '1' for each dark one, row by row. Appends what zbarimg finds. */
static void decode(Venue *venue, const GString *dots, size_t width, size_t scale, GString *codes)
{
    size_t margin = 4 * scale, height = dots->len / width;
    g_autoptr(GString) image = g_string_new(NULL);
    g_string_printf(image, "P1 %zu %zu\n", width * scale + 2 * margin, height * scale + 2 * margin);
    for (size_t y = 0; y < height * scale + 2 * margin; y++) {
        for (size_t x = 0; x < width * scale + 2 * margin; x++) {
            size_t column = (x - margin) / scale, row = (y - margin) / scale;
            g_string_append_c(image, x >= margin && y >= margin && column < width && row < height
                                         ? dots->str[row * width + column]
                                         : '0');
        }
        g_string_append_c(image, '\n');
    }
    g_string_append(codes, fake_printer_scan(venue, venue_write(venue, "paper.pbm", image->str)));
}

typedef struct {
    Venue *venue;
    GString *stored, *codes;
    size_t module_size;
    QRecLevel level;
} Head;

/* What follows GS ( k. Returns its length. */
static size_t read_qr_command(Head *head, const uint8_t *at)
{
    size_t size = at[0] + 256U * at[1];
    g_assert_cmpint(at[2], ==, '1');
    if (at[3] == 'C')
        head->module_size = at[4];
    if (at[3] == 'E')
        head->level = at[4] - '0';
    if (at[3] == 'P')
        g_string_append_len(g_string_truncate(head->stored, 0), (const char *)at + 5,
                            (gssize)size - 3);
    if (at[3] == 'Q') {
        QRcode *code = QRcode_encodeString(head->stored->str, 0, head->level, QR_MODE_8, 1);
        g_autoptr(GString) dots = g_string_new(NULL);
        for (int i = 0; i < code->width * code->width; i++)
            g_string_append_c(dots, code->data[i] & 1 ? '1' : '0');
        decode(head->venue, dots, (size_t)code->width, head->module_size, head->codes);
        QRcode_free(code);
    }
    return 2 + size;
}

/* What follows GS v 0 m. Returns its length. */
static size_t read_image(Head *head, const uint8_t *at)
{
    size_t row_bytes = at[0] + 256U * at[1], size = row_bytes * (at[2] + 256U * at[3]);
    g_autoptr(GString) dots = g_string_new(NULL);
    for (size_t i = 0; i < size * 8; i++)
        g_string_append_c(dots, at[4 + i / 8] & 128 >> i % 8 ? '1' : '0');
    decode(head->venue, dots, row_bytes * 8, 1, head->codes);
    return 4 + size;
}

Printed fake_printer_read_bytes(Venue *venue, const char *bytes, size_t size)
{
    g_autoptr(GString) text = g_string_new(NULL), stored = g_string_new(NULL),
                       codes = g_string_new(NULL);
    Head head = {.venue = venue, .stored = stored, .codes = codes};
    Printed printed = {0};
    for (const uint8_t *at = (const uint8_t *)bytes, *end = at + size; at < end;) {
        if (*at >= ' ' || *at == '\n') {
            g_string_append_c(text, (char)*at++);
            continue;
        }
        switch (at[0] << 8 | at[1]) {
        case 0x1b40:
            at += 2;
            break;
        case 0x1b70:
            printed.drawer_kicks++;
            at += 5;
            break;
        case 0x1d28:
            at += 3 + read_qr_command(&head, at + 3);
            break;
        case 0x1d76:
            at += 4 + read_image(&head, at + 4);
            break;
        case 0x1004:
        case 0x1b45:
        case 0x1b61:
        case 0x1b74:
        case 0x1d21:
        case 0x1d56:
            printed.cuts += at[1] == 'V';
            printed.code_page = at[1] == 't' ? at[2] : printed.code_page;
            at += 3;
            break;
        default:
            g_error("the printer was sent the unknown command %02x %02x", at[0], at[1]);
        }
    }
    printed.text = venue_text(venue, "%s", text->str);
    printed.codes = venue_text(venue, "%s", codes->str);
    return printed;
}

Printed fake_printer_read(FakePrinter *printer, Venue *venue)
{
    /* Decoding is slow, and a printer that answers late is taken for a mute one. */
    g_mutex_lock(&printer->lock);
    g_autoptr(GString) taken = g_string_new_len(printer->taken->str, (gssize)printer->taken->len);
    g_mutex_unlock(&printer->lock);
    return fake_printer_read_bytes(venue, taken->str, taken->len);
}

const char *fake_printer_read_blocks(Venue *venue, const char *text)
{
    enum { WIDTH = 80 };
    g_autoptr(GString) dots = g_string_new(NULL), codes = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        for (int half = 0; half < 2; half++) {
            const char *at = *line;
            for (int x = 0; x < WIDTH; x++, at = *at ? g_utf8_next_char(at) : at)
                g_string_append_c(dots, g_str_has_prefix(at, "█") ||
                                                g_str_has_prefix(at, half ? "▄" : "▀")
                                            ? '1'
                                            : '0');
        }
    decode(venue, dots, WIDTH, 4, codes);
    return venue_text(venue, "%s", codes->str);
}
