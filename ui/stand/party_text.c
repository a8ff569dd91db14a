#include "ui/stand/party_text.h"

#include "sync/prediction.h"

#include <inttypes.h>

const char *party_text_span(App *app, Time span)
{
    int64_t minutes = MAX(span, 0) / MINUTES(1);
    return minutes < 100 ? APP_TEXT(app, "%" PRId64 "m", minutes)
                         : APP_TEXT(app, "%" PRId64 "h%02" PRId64, minutes / 60, minutes % 60);
}

Time party_text_waited(App *app, const Party *party)
{
    Time until = party_is_queued(party)         ? txn_now(app->txn)
                 : party->state == PARTY_SEATED ? party->seated_at
                                                : party->ended_at;
    return until - party->joined_at;
}

const char *party_text_quote(App *app, const Party *party)
{
    if (party->walk_in || party->quote_low == INT_NONE || party->quote_high == INT_NONE)
        return NULL;
    if (party->quote_high <= ESTIMATE_LEAST_QUOTE)
        return "0-" G_STRINGIFY(ESTIMATE_LEAST_QUOTE);
    if (party->quote_low == party->quote_high)
        return APP_TEXT(app, "%" PRId64, party->quote_high);
    return APP_TEXT(app, "%" PRId64 "-%" PRId64, party->quote_low, party->quote_high);
}

const char *party_text_wait(App *app, Estimate estimate, Problem problem)
{
    const char *range = estimate_text(estimate, txn_pool(app->txn));
    if (!range || problem == PROBLEM_NO_TABLE)
        return "no table can take this party";
    return problem == PROBLEM_AFTER_CLOSING ? APP_TEXT(app, "%s, which is after closing", range)
                                            : range;
}

const char *party_text_outcome(App *app, const Standing *standing)
{
    const Party *party = &standing->party;
    if (party->state == PARTY_WAITING)
        return APP_TEXT(app, ": number %" PRId64 ", %s", standing->position,
                        party_text_wait(app, standing->estimate, standing->problem));
    if (!party->table_names || party->ended_at)
        return "";
    return APP_TEXT(app, ": table %s", party->table_names);
}

bool party_text_is_pending(App *app, const Party *party)
{
    return prediction_touches(app->txn, &party_table, party->row.id);
}

Remark party_text_page(App *app, const Standing *standing)
{
    const Party *party = &standing->party;
    if (party->coming)
        return (Remark){"coming", STYLE_GOOD};
    /* Only the server knows whether it has a way to send. */
    if (id_is_none(party->message) && (party->phone || party->pager) &&
        party_text_is_pending(app, party))
        return app_is_online(app) ? (Remark){"sending", STYLE_WARNING}
                                  : (Remark){"CALL ALOUD", STYLE_BAD};
    const Message *message = outbox_furthest(app->txn, party->message);
    if (standing->call_aloud || !message)
        return (Remark){message && message->state == MESSAGE_FAILED ? "failed: CALL ALOUD"
                                                                    : "CALL ALOUD",
                        STYLE_BAD};
    if (outbox_is_on_its_way(message))
        return (Remark){"sending", STYLE_WARNING};
    return (Remark){message_state_names[message->state], STYLE_GOOD};
}

const char *party_text_timer(App *app, const Party *party)
{
    /* The timer of a page that failed runs out with no effect. */
    const Message *page = outbox_get(app->txn, party->message);
    bool is_idle =
        party->state == PARTY_PAGED && !outbox_was_sent(page) && !outbox_is_on_its_way(page);
    if (!party->due_at || is_idle)
        return NULL;
    if (party->due_at <= txn_now(app->txn))
        return "timer waits";
    const char *what = party->state == PARTY_WAITING ? "page in"
                       : party->pages < 2            ? "again in"
                                                     : "no-show in";
    return APP_TEXT(app, "%s %s", what, app_countdown(app, party->due_at));
}

const char *party_text_fate(App *app, const Party *party)
{
    const char *where = party->table_names ? APP_TEXT(app, " at table %s", party->table_names) : "";
    if (party->state == PARTY_SEATED && !party->ended_at)
        return APP_TEXT(app, "seated%s since %s", where, app_time(app, party->seated_at, "%H:%M"));
    const char *end = app_time(app, party->ended_at, "%H:%M");
    if (party->state == PARTY_SEATED)
        return APP_TEXT(app, "sat%s until %s", where, end);
    return APP_TEXT(app, "%s at %s",
                    party->step == STEP_EXPIRE      ? "expired"
                    : party->state == PARTY_NO_SHOW ? "no-show"
                                                    : "left",
                    end);
}
