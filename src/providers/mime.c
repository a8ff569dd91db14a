#include "providers/mime.h"

#include "base/text.h"

#include <string.h>

enum { LINE_LENGTH = 76, PLAIN_LENGTH = 66, WORD_BYTES = 39 };

static bool is_plain(const char *words)
{
    return g_str_is_ascii(words) && strlen(words) <= PLAIN_LENGTH && !strpbrk(words, "\"\\") &&
           !strstr(words, "=?");
}

/* Each encoded word has whole characters, and a line of its own. */
static void write_words(GString *out, const char *text, const char *quote)
{
    g_autofree char *words = g_strstrip(text_printable(text));
    if (is_plain(words)) {
        g_string_append_printf(out, "%s%s%s", quote, words, quote);
        return;
    }
    for (const char *start = words, *end = words; *start; start = end) {
        while (*end && g_utf8_next_char(end) - start <= WORD_BYTES)
            end = g_utf8_next_char(end);
        g_autofree char *encoded = g_base64_encode((const guchar *)start, (gsize)(end - start));
        g_string_append_printf(out, "=?UTF-8?B?%s?=%s", encoded, *end ? "\r\n " : "");
    }
}

static void write_quoted_printable(GString *out, const char *body)
{
    size_t line = out->len;
    for (const char *at = body; *at; at++) {
        bool is_inner_space = *at == ' ' && at[1] && at[1] != '\n';
        bool is_literal = is_inner_space || (g_ascii_isgraph(*at) && *at != '=');
        if (*at == '\n' || out->len - line + (is_literal ? 1 : 3) >= LINE_LENGTH)
            line = g_string_append(out, *at == '\n' ? "\r\n" : "=\r\n")->len;
        if (is_literal)
            g_string_append_c(out, *at);
        else if (*at != '\n')
            g_string_append_printf(out, "=%02X", (guchar)*at);
    }
    g_string_append(out, "\r\n");
}

/* In English, whatever the locale. */
static void write_date(GString *out, Time time)
{
    static const char months[][4] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                     "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(time / SECONDS(1));
    g_autofree char *rest = g_date_time_format(date, "%Y %H:%M:%S");
    g_string_append_printf(out, "Date: %d %s %s +0000\r\n", g_date_time_get_day_of_month(date),
                           months[g_date_time_get_month(date) - 1], rest);
}

const char *mime_write(Mime mail, Pool *pool)
{
    GString *out = g_string_new(NULL);
    write_date(out, mail.date);
    g_string_append(out, "From: ");
    write_words(out, mail.sender, "\"");
    g_string_append_printf(out, "\r\n <%s>\r\nTo: <%s>\r\nSubject: ", mail.from, mail.to);
    write_words(out, mail.subject, "");
    g_string_append_printf(out,
                           "\r\nMessage-ID: <%s%s>\r\n"
                           "Auto-Submitted: auto-generated\r\n"
                           "MIME-Version: 1.0\r\n"
                           "Content-Type: text/plain; charset=UTF-8\r\n"
                           "Content-Transfer-Encoding: quoted-printable\r\n\r\n",
                           id_text(mail.id).text, strchr(mail.from, '@'));
    write_quoted_printable(out, mail.body);
    return pool_adopt(pool, g_string_free(out, FALSE));
}
