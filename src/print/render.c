#include "print/render.h"

#include "print/printout.h"

#include <qrencode.h>
#include <string.h>

#define ESC "\x1b"
#define GS "\x1d"
#define SEND(out, literal) g_string_append_len(out, literal, sizeof(literal) - 1)

/* A ticket's code is 49 modules wide. With its margin that is 342 of a 58 mm roll's 384 dots. */
enum { MODULE_DOTS = 6, QUIET_MODULES = 4, TEXT_COLUMNS = 49 + 2 * QUIET_MODULES };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(QRcode, QRcode_free)

typedef struct {
    GString *out;
    const Printer *printer;
    bool is_text;
    int columns;
    char charset[8];
} Paper;

static char code_page_number(const Printer *printer)
{
    static const struct {
        const char *name;
        char number;
    } pages[] = {{"850", 2}, {"1252", 16}, {"866", 17}, {"852", 18}, {"858", 19}};
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++)
        if (printer_is(printer, PRINTER_CODE_PAGE, pages[i].name))
            return pages[i].number;
    return 0;
}

/* Puts the nearest ASCII, or '?', for each character that the code page lacks. */
static char *fit_code_page(const Paper *paper, const char *text)
{
    g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    GString *fitted = g_string_new(NULL);
    for (const char *at = composed; at && *at; at = g_utf8_next_char(at)) {
        g_autofree char *one = g_utf8_substring(at, 0, 1);
        g_autofree char *byte = g_convert(one, -1, paper->charset, "UTF-8", NULL, NULL, NULL);
        bool fits = paper->is_text || (byte && ((uint8_t)*byte >= ' ' || *one == '\t'));
        g_autofree char *nearest = fits ? NULL : g_str_to_ascii(one, "C");
        g_string_append(fitted, fits ? one : nearest);
    }
    return g_string_free(fitted, FALSE);
}

static int width_of(const char *text, const char *end)
{
    int width = 0;
    for (const char *at = text; at < end; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        width += g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
    }
    return width;
}

static void put_line(Paper *paper, int indent, const char *text, const char *end)
{
    g_autofree char *bytes = g_convert(text, end - text, paper->is_text ? "UTF-8" : paper->charset,
                                       "UTF-8", NULL, NULL, NULL);
    g_string_append_printf(paper->out, "%*s%s\n", MAX(indent, 0), "", bytes ? bytes : "?");
}

/* Breaks at spaces where it can. A printer centres by itself. */
static void put_wrapped(Paper *paper, const char *text, bool centred)
{
    while (*text) {
        const char *end = text, *space = NULL;
        for (; *end && width_of(text, g_utf8_next_char(end)) <= paper->columns;
             end = g_utf8_next_char(end))
            space = *end == ' ' ? end : space;
        end = *end && *end != ' ' && space ? space : end;
        put_line(paper, centred && paper->is_text ? (paper->columns - width_of(text, end)) / 2 : 0,
                 text, end);
        text = end + strspn(end, " ");
    }
}

static void put_pair(Paper *paper, char *text)
{
    char *tab = strchr(text, '\t');
    if (!tab)
        return;
    *tab = '\0';
    const char *right = tab + 1;
    int room = paper->columns - width_of(right, strchr(right, 0));
    if (width_of(text, tab) >= room) {
        put_wrapped(paper, text, false);
        text = tab;
    }
    g_autofree char *line =
        g_strdup_printf("%s%*s%s", text, MAX(0, room - width_of(text, tab)), "", right);
    put_line(paper, 0, line, strchr(line, 0));
}

/* The coordinates include the margin. */
static bool is_dark(const QRcode *code, int x, int y)
{
    x -= QUIET_MODULES;
    y -= QUIET_MODULES;
    return x >= 0 && y >= 0 && x < code->width && y < code->width &&
           code->data[y * code->width + x] & 1;
}

/* `trim` is how many modules to take off the quiet zone on each side. */
static void put_blocks(GString *out, const QRcode *code, int trim)
{
    static const char *const blocks[] = {" ", "▀", "▄", "█"};
    int end = code->width + 2 * QUIET_MODULES - trim;
    for (int y = trim; y < end; y += 2) {
        for (int x = trim; x < end; x++)
            g_string_append(out, blocks[is_dark(code, x, y) + 2 * is_dark(code, x, y + 1)]);
        g_string_append_c(out, '\n');
    }
}

char *render_screen_code(const char *text)
{
    GString *out = g_string_new(NULL);
    g_autoptr(QRcode) code = QRcode_encodeString(text, 0, QR_ECLEVEL_L, QR_MODE_8, 1);
    if (code)
        put_blocks(out, code, QUIET_MODULES / 2);
    return g_string_free(out, FALSE);
}

static void put_word(GString *out, size_t number)
{
    g_string_append_c(out, (char)(number & 0xff));
    g_string_append_c(out, (char)(number >> 8));
}

static void put_image(GString *out, const QRcode *code)
{
    int dots = (code->width + 2 * QUIET_MODULES) * MODULE_DOTS, row_bytes = (dots + 7) / 8;
    SEND(out, GS "v0\0");
    put_word(out, (size_t)row_bytes);
    put_word(out, (size_t)dots);
    for (int y = 0; y < dots; y++)
        for (int x = 0; x < row_bytes * 8; x += 8) {
            int byte = 0;
            for (int bit = 0; bit < 8; bit++)
                byte = byte << 1 | is_dark(code, (x + bit) / MODULE_DOTS, y / MODULE_DOTS);
            g_string_append_c(out, (char)byte);
        }
}

static void put_qr_command(GString *out, const char *function, const char *data, size_t size)
{
    SEND(out, GS "(k");
    put_word(out, 1 + strlen(function) + size);
    g_string_append_printf(out, "1%s", function);
    g_string_append_len(out, data, (gssize)size);
}

static void put_qr(Paper *paper, const char *text)
{
    GString *out = paper->out;
    if (paper->is_text || printer_is(paper->printer, PRINTER_QR, "image")) {
        g_autoptr(QRcode) code = QRcode_encodeString(text, 0, QR_ECLEVEL_M, QR_MODE_8, 1);
        if (code && paper->is_text)
            put_blocks(out, code, 0);
        else if (code)
            put_image(out, code);
        return;
    }
    SEND(out, "\n");
    put_qr_command(out, "A", "2", 2); /* model 2 */
    put_qr_command(out, "C", (char[]){MODULE_DOTS}, 1);
    put_qr_command(out, "E", "1", 1); /* correction level M */
    put_qr_command(out, "P0", text, strlen(text));
    put_qr_command(out, "Q0", "", 0);
    SEND(out, "\n");
}

static void put_rule(Paper *paper, char sign)
{
    g_autofree char *rule = g_strnfill((gsize)paper->columns, sign);
    put_wrapped(paper, rule, false);
}

static void set_heading(Paper *paper, bool on)
{
    if (!paper->is_text)
        g_string_append_len(paper->out, (char[]){*ESC, 'E', (char)on, *GS, '!', (char)on}, 6);
}

static void put(Paper *paper, PrintoutLine kind, const char *line)
{
    g_autofree char *text = fit_code_page(paper, line);
    if (kind == PRINTOUT_HEADING)
        set_heading(paper, true);
    if (kind == PRINTOUT_HEADING || kind == PRINTOUT_CENTRE)
        put_wrapped(paper, text, true);
    else if (kind == PRINTOUT_PAIR)
        put_pair(paper, text);
    else if (kind == PRINTOUT_RULE)
        put_rule(paper, '-');
    else if (kind == PRINTOUT_QR)
        put_qr(paper, text);
    if (kind == PRINTOUT_HEADING)
        set_heading(paper, false);
}

void render_drawer(GString *out, const Printer *printer)
{
    if (printer_is(printer, PRINTER_FORMAT, "escpos") && printer_is(printer, PRINTER_DRAWER, "yes"))
        SEND(out, ESC "p\0\x19\xfa");
}

void render_slip(GString *out, const Printer *printer, const char *lines, bool is_fresh)
{
    Paper paper = {.out = out,
                   .printer = printer,
                   .is_text = printer_is(printer, PRINTER_FORMAT, "text"),
                   .columns = printer_columns(printer)};
    g_snprintf(paper.charset, sizeof paper.charset, "CP%s", printer->values[PRINTER_CODE_PAGE]);
    if (paper.is_text) {
        paper.columns = TEXT_COLUMNS;
    } else {
        SEND(out, ESC "@" ESC "a\1" ESC "t");
        g_string_append_c(out, code_page_number(printer));
    }
    g_auto(GStrv) each = g_strsplit(lines, "\n", -1);
    for (char **line = each; *line && **line; line++)
        if (**line != PRINTOUT_DRAWER)
            put(&paper, (PrintoutLine)(*line)[0], *line + 1);
        else if (is_fresh)
            render_drawer(out, printer);
    if (paper.is_text) {
        put_rule(&paper, '=');
        return;
    }
    SEND(out, "\n\n\n\n\n"); /* the cutter is above the head */
    if (printer_is(printer, PRINTER_CUT, "yes"))
        SEND(out, GS "V\0");
}
