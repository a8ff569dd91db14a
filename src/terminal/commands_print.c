/* The subcommands for the printer. Only "qr" needs the server; "statement" tries it. */
#include "auction/bidder_page.h"
#include "auction/numbers.h"
#include "auction/winners.h"
#include "base/text.h"
#include "print/render.h"
#include "print/spool.h"
#include "terminal/commands.h"
#include "terminal/errand.h"
#include "terminal/identity.h"
#include "terminal/listing.h"
#include "terminal/pins.h"
#include "waitlist/diner.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static gboolean as_text, also_send, today_only;

#define TEXT_OPTION                                                                                \
    {                                                                                              \
        "text", 0, 0, G_OPTION_ARG_NONE, &as_text, "Write text to standard output instead", NULL   \
    }

static bool print_to_output(Printer printer, const GPtrArray *slips, GError **error)
{
    if (!printer_is(&printer, PRINTER_TO, "-") || as_text || isatty(STDOUT_FILENO))
        printer.values[PRINTER_FORMAT] = "text";
    g_autoptr(GString) bytes = g_string_new(NULL);
    for (guint i = 0; i < slips->len; i++) {
        const Printout *slip = slips->pdata[i];
        if (!slip->is_receipt || printer_is(&printer, PRINTER_RECEIPT, "yes"))
            render_slip(bytes, &printer, slip->lines->str, false);
    }
    /* A scanner wants dark on light, whatever the terminal's own colours. */
    if (isatty(STDOUT_FILENO))
        g_string_append(g_string_prepend(bytes, "\x1b[30;107m"), "\x1b[0m\x1b[K");
    fwrite(bytes->str, 1, bytes->len, stdout);
    return listing_flush(error);
}

static bool run_spool(Spool *spool, const Printer *printer, GError **error)
{
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(GError) fault = NULL;
    spool_run(spool, printer, NULL, &fault);
    const char *summary = spool_state(spool, fault, pool).summary;
    return !summary ||
           error_set(error, ERROR_SYSTEM,
                     "%s Sales stand. \"usher printer again\" prints what is left, and \"usher "
                     "printer drop\" gives it up.",
                     summary);
}

static bool print_slips(const Identity *identity, const GPtrArray *slips, GError **error)
{
    Printer printer;
    if (!printer_load(identity->folder, identity->pool, &printer, error))
        return false;
    if (as_text || !printer_is_spooled(&printer))
        return print_to_output(printer, slips, error);
    g_autoptr(Spool) spool = spool_open(identity->folder, error);
    size_t added = 0;
    if (!spool || !spool_add(spool, &printer, slips, &added, error) ||
        !run_spool(spool, &printer, error))
        return false;
    spool_tidy(spool);
    if (added)
        printf("Printed %zu slip%s.\n", added, text_plural((gint64)added));
    else
        puts("Nothing new: each ticket prints once. Reprint one that is lost.");
    return true;
}

static GPtrArray *slips_of_order(Txn *txn, const char *text, GError **error)
{
    Id id;
    const Order *order = id_parse(text, &id) ? txn_get(txn, &order_table, id) : NULL;
    if (!order) {
        error_set(error, ERROR_INPUT,
                  "this terminal has no order \"%s\"; \"usher sync\" fetches new ones", text);
        return NULL;
    }
    g_autoptr(GPtrArray) slips = printout_sale(txn, ticket_stored_sale(txn, order), false);
    if (slips->len)
        return g_steal_pointer(&slips);
    error_set(error, ERROR_INPUT, "the order has no valid ticket");
    return NULL;
}

/* Without an order, a test print. */
static bool print_order(const Identity *identity, const char *order, GError **error)
{
    Replica replica;
    if (!identity_open_replica(identity, DB_OPEN_WRITER, &replica, error))
        return false;
    g_autoptr(Store) store = replica.store;
    Txn *txn = replica_begin(&replica, DB_READ);
    g_autoptr(GPtrArray) slips =
        order ? slips_of_order(txn, order, error) : printout_test(txn, store_new_id(store));
    return store_end(store, slips ? error : NULL) && slips && print_slips(identity, slips, error);
}

static bool print(const char *folder, char **operands, GError **error)
{
    g_autoptr(Identity) identity = identity_load(folder, error);
    return identity && print_order(identity, operands[0], error);
}

const Command print_command = {
    .name = "print",
    .operands = "ORDER",
    .summary = "Print an order's tickets and receipt",
    .min_operands = 1,
    .max_operands = 1,
    .options = (const GOptionEntry[]){TEXT_OPTION, {0}},
    .run = print,
};

static const Bidder *bidder_of(Txn *txn, const char *operand, GError **error)
{
    gint64 paddle = 0;
    g_ascii_string_to_signed(operand, 10, 1, AUCTION_MAX_NUMBER, &paddle, NULL);
    const Bidder *bidder = numbers_find_bidder(txn, paddle);
    if (!bidder)
        error_set(error, ERROR_INPUT, "nobody has paddle %s", operand);
    return bidder;
}

/* Finds the bidder whom an operand names; "door" names none. */
static bool find_bidder(Replica *replica, const char *operand, Id *id, GError **error)
{
    if (g_str_equal(operand, "door") && !also_send)
        return true;
    if (!g_ascii_string_to_signed(operand, 10, 1, AUCTION_MAX_NUMBER, NULL, NULL))
        return error_set(error, ERROR_USAGE, "usage: usher qr door | [--send] PADDLE");
    const Bidder *bidder = bidder_of(replica_begin(replica, DB_READ), operand, error);
    *id = bidder ? bidder->row.id : ID_NONE;
    return store_end(replica->store, bidder ? error : NULL) && bidder;
}

static bool print_link(const char *folder, char **operands, GError **error)
{
    g_autoptr(Identity) identity = identity_load(folder, error);
    Replica replica;
    if (!identity || !identity_open_replica(identity, DB_OPEN_WRITER, &replica, error))
        return false;
    g_autoptr(Store) store = replica.store;
    BidderLinkArgs args = {.send = also_send};
    if (!find_bidder(&replica, operands[0], &args.id, error))
        return false;
    const MutationType *type = id_is_none(args.id) ? &diner_door_link : &bidder_link;
    const char *answer = errand_run(identity, type, &args, identity->pool, error);
    const LinkCard *card =
        answer ? json_read_text(&link_card_shape, answer, JSON_LENIENT, identity->pool, error)
               : NULL;
    if (!card)
        return false;
    g_autoptr(GPtrArray) slips = printout_link(replica_begin(&replica, DB_READ), card);
    if (!store_end(store, error) || !print_slips(identity, slips, error))
        return false;
    fprintf(stderr, "%s\n", card->link);
    return true;
}

const Command qr_command = {
    .name = "qr",
    .operands = "door|PADDLE",
    .summary = "Print the QR code for the door, or a bidder's",
    .min_operands = 1,
    .max_operands = 1,
    .options = (const GOptionEntry[]){TEXT_OPTION,
                                      {"send", 0, 0, G_OPTION_ARG_NONE, &also_send,
                                       "Send the link to the bidder's contact too", NULL},
                                      {0}},
    .more_options = pins_options,
    .run = print_link,
};

/* Without a paddle, those of all who have won. */
static GPtrArray *statements_of(Txn *txn, const char *paddle, GError **error)
{
    StatementArgs args = {.since = statement_since(txn, today_only)};
    if (paddle) {
        const void *bidder = bidder_of(txn, paddle, error);
        return bidder ? printout_statements(txn, (List){&bidder, 1}, args.since) : NULL;
    }
    const Winnings *winnings = winners_query.run(txn, &args);
    if (winnings && winnings->sold)
        return printout_statements(txn, winnings->winners, args.since);
    error_set(error, ERROR_INPUT, "this terminal knows of no lot that was sold");
    return NULL;
}

static bool print_statements(const char *folder, char **operands, GError **error)
{
    g_autoptr(Identity) identity = identity_load(folder, error);
    g_autoptr(GError) link_error = NULL;
    if (identity && !errand_sync(identity, &link_error))
        g_printerr("usher: lots may have closed since the last sync: %s\n", link_error->message);
    Replica replica;
    if (!identity || !identity_open_replica(identity, DB_OPEN_WRITER, &replica, error))
        return false;
    g_autoptr(Store) store = replica.store;
    g_autoptr(GPtrArray) slips =
        statements_of(replica_begin(&replica, DB_READ), operands[0], error);
    return store_end(store, slips ? error : NULL) && slips && print_slips(identity, slips, error);
}

const Command statement_command = {
    .name = "statement",
    .operands = "[PADDLE]",
    .summary = "Print a bidder's statement, or those of all who have won",
    .max_operands = 1,
    .options = (const GOptionEntry[]){TEXT_OPTION,
                                      {"today", 0, 0, G_OPTION_ARG_NONE, &today_only,
                                       "Leave out lots that closed on earlier days", NULL},
                                      {0}},
    .run = print_statements,
};

static bool set_one(Printer *printer, const char *word, Pool *pool, GError **error)
{
    const char *equals = word[0] == '/' ? NULL : strchr(word, '=');
    if (!equals)
        return printer_set(printer, PRINTER_TO, word, pool, error);
    const char *name = pool_printf(pool, "%.*s", (int)(equals - word), word);
    for (PrinterSetting setting = 0; setting < PRINTER_SETTINGS; setting++)
        if (g_str_equal(printer_options[setting].name, name))
            return printer_set(printer, setting, equals + 1, pool, error);
    return error_set(error, ERROR_USAGE, "there is no setting \"%s\"; \"usher printer\" lists them",
                     name);
}

static bool show_settings(const Identity *identity, const Printer *printer, GError **error)
{
    for (PrinterSetting setting = 0; setting < PRINTER_SETTINGS; setting++)
        printf("%-24s %s\n",
               pool_printf(identity->pool, "%s=%s", printer_options[setting].name,
                           printer->values[setting]),
               printer_options[setting].help);
    g_autoptr(Spool) spool = spool_open(identity->folder, error);
    const char *summary = spool ? spool_state(spool, NULL, identity->pool).summary : NULL;
    if (summary)
        puts(summary);
    return spool;
}

static bool settle(const Identity *identity, const Printer *printer, bool again, GError **error)
{
    g_autoptr(Spool) spool = spool_open(identity->folder, error);
    if (!spool || !again)
        return spool && spool_drop(spool, error);
    if (!printer_is_spooled(printer))
        return error_set(error, ERROR_INPUT, "no printer is set");
    return spool_again(spool, error) && run_spool(spool, printer, error);
}

static bool manage(const char *folder, char **operands, GError **error)
{
    g_autoptr(Identity) identity = identity_load(folder, error);
    Printer printer;
    if (!identity || !printer_load(folder, identity->pool, &printer, error))
        return false;
    const char *verb = operands[0];
    if (!verb)
        return show_settings(identity, &printer, error);
    if (g_str_equal(verb, "set") && operands[1]) {
        for (char **word = operands + 1; *word; word++)
            if (!set_one(&printer, *word, identity->pool, error))
                return false;
        return printer_save(folder, &printer, error) && show_settings(identity, &printer, error);
    }
    if (!operands[1] && g_str_equal(verb, "test"))
        return print_order(identity, NULL, error);
    if (!operands[1] && (g_str_equal(verb, "again") || g_str_equal(verb, "drop")))
        return settle(identity, &printer, g_str_equal(verb, "again"), error);
    return error_set(error, ERROR_USAGE,
                     "usage: usher printer [set [PRINTER] NAME=VALUE... | test | again | drop]");
}

const Command printer_command = {
    .name = "printer",
    .operands = "[ACTION]",
    .summary = "Show the printer; ACTION is set, test, again or drop",
    .max_operands = PRINTER_SETTINGS + 1,
    .run = manage,
};
