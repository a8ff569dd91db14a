/* The box office's reports, from the replica once it is as fresh as it can be made. */
#include "site/site.h"
#include "terminal/commands.h"
#include "terminal/listing.h"
#include "terminal/pins.h"
#include "terminal/session.h"
#include "ui/paint/tty.h"
#include "ui/till/books.h"

#include <stdio.h>

static char *from, *to;
static gboolean by_show_date, as_csv;

static bool read_kind(const char *name, int *kind, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (*kind = 0; *kind < BOOK_KINDS; ++*kind) {
        if (!name || command_means(name, books_name(*kind)))
            return !by_show_date || *kind < GROUPINGS ||
                   error_set(error, ERROR_USAGE, "only sales can go by --show-date");
        g_string_append_printf(names, " %s", books_name(*kind));
    }
    return error_set(error, ERROR_USAGE, "there is no report \"%s\"; there are:%s", name,
                     names->str);
}

static void draw_next(const Book *book, const BookLine *line, GString *out)
{
    g_autoptr(Canvas) canvas = canvas_new(books_width(book), 1, tty_wants_ascii());
    books_draw_line(book, line, canvas, (Rect){0, 0, canvas->width, 1});
    g_autofree char *text = canvas_to_text(canvas);
    g_string_append_printf(out, "%s\n", g_strchomp(text));
}

static bool write_table(Txn *txn, BookArgs args, GString *out)
{
    const Book *book = books_make(txn, args, txn_pool(txn));
    if (!book)
        return false;
    g_string_append_printf(out, "%s\n\n", book->title);
    draw_next(book, &book->heading, out);
    for (size_t i = 0; i < book->lines.count; i++)
        draw_next(book, book->lines.items[i], out);
    draw_next(book, &book->total, out);
    for (size_t i = 0; i < book->warnings.count; i++)
        g_string_append_printf(out, "%s%s\n", i ? "" : "\n", (const char *)book->warnings.items[i]);
    return true;
}

static bool write_csv(Txn *txn, BookArgs args, GString *out)
{
    SalesArgs given = books_query_args(args);
    Verdict sheet = txn_run(txn, books_sheet(args.kind), 200, &given, txn_pool(txn));
    g_string_append_printf(out, "%s\n", sheet.body);
    return verdict_is_accepted(sheet);
}

static void warn_of_age(Txn *txn, const GError *link_error)
{
    ReplicaStatus status = replica_status(txn);
    g_autofree char *time = clock_local(status.synced_at, site_zone(txn), "%F %R");
    g_printerr("usher: the data is from %s, and %" G_GINT64_FORMAT " of this terminal's changes "
               "are queued: %s\n",
               status.synced_at ? time : "no sync", status.queued, link_error->message);
}

static bool report(const char *folder, char **operands, GError **error)
{
    BookArgs args = {.date = by_show_date ? BASIS_SHOW : BASIS_SALE, .period = {from, to}};
    g_autoptr(Identity) identity =
        read_kind(operands[0], &args.kind, error) ? identity_load(folder, error) : NULL;
    g_autoptr(Session) session = identity ? session_open(identity, 1, NULL, NULL, error) : NULL;
    if (!session)
        return false;
    g_autoptr(GError) link_error = NULL;
    session_sync(session, &link_error);
    Replica replica = *session_replica(session);
    Crew crew;
    if (!pins_sign_in(session_client(session), &replica, &crew, error))
        return false;
    if (!link_error && !client_is_level(session_client(session)))
        session_sync(session, &link_error);
    replica.actor.staff = crew.staff;
    replica.actor.approver = crew.approver;

    Txn *txn = replica_begin(&replica, DB_READ);
    g_autoptr(GString) out = g_string_new(NULL);
    bool made = (as_csv ? write_csv : write_table)(txn, args, out);
    g_autofree char *refusal = made ? NULL : g_strdup(books_refusal(txn));
    if (made && link_error)
        warn_of_age(txn, link_error);
    if (!store_end(replica.store, error))
        return false;
    if (!made)
        return error_set(error, ERROR_INPUT, "%s", refusal);
    fputs(out->str, stdout);
    return listing_flush(error);
}

const Command report_command = {
    .name = "report",
    .operands = "[KIND]",
    .summary = "Print sales by film, show, day, type, tender or clerk; occupancy; or shifts",
    .max_operands = 1,
    .options =
        (const GOptionEntry[]){
            {"from", 0, 0, G_OPTION_ARG_STRING, &from,
             "The first business day, such as 2027-03-05 or yesterday (today)", "DAY"},
            {"to", 0, 0, G_OPTION_ARG_STRING, &to, "The last one (the same)", "DAY"},
            {"show-date", 0, 0, G_OPTION_ARG_NONE, &by_show_date,
             "Go by the date of the show, not of the sale", NULL},
            {"csv", 0, 0, G_OPTION_ARG_NONE, &as_csv, "Print CSV", NULL},
            {0}},
    .more_options = pins_options,
    .run = report,
};
