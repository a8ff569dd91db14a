#include "door/judge.h"

#include "site/site.h"
#include "site/staff.h"
#include "site/terminal.h"
#include "tickets/admission.h"
#include "tickets/old_code.h"
#include "tickets/show.h"
#include "tickets/ticket.h"

#include <string.h>

/* Anything longer was scanned and not typed. */
enum { LONGEST_TYPED = 40 };

const char *const finding_names[] = {"valid",        "unseen",       "already_in", "refunded",
                                     "wrong_show",   "cancelled",    "replaced",   "clash",
                                     "not_a_ticket", "unknown_code", NULL};

#define FOUND(finding, ...) ((Judgement){finding, pool_printf(txn_pool(txn), __VA_ARGS__), stub})

static const char *when(Txn *txn, Time time)
{
    return pool_adopt(txn_pool(txn), clock_local(time, site_zone(txn), "%a %-d %b at %H:%M"));
}

bool judge_admits(Finding finding)
{
    return finding == FINDING_VALID || finding == FINDING_UNSEEN;
}

bool judge_is_open(Txn *txn, const Show *show, List shows)
{
    for (size_t i = 0; i < shows.count; i++)
        if (g_ascii_strcasecmp(shows.items[i], id_text(show->row.id).text) == 0)
            return true;
    return !shows.count && ABS(txn_now(txn) - show->starts_at) <= JUDGE_DOORS_OPEN;
}

static const Terminal *revoked_signer(Txn *txn, Stub stub)
{
    const Terminal *signer = txn_get(txn, &terminal_table, stub.signer);
    return signer && signer->state != TERMINAL_ENROLLED ? signer : NULL;
}

static Judgement judge_unseen(Txn *txn, Stub stub)
{
    if (id_is_none(stub.ticket))
        return FOUND(FINDING_NOT_A_TICKET, "It is a test print, and it was read correctly.");
    const Terminal *signer = revoked_signer(txn, stub);
    if (signer)
        return FOUND(FINDING_NOT_A_TICKET,
                     "It comes from %s, which has been revoked, and no such sale is on record.",
                     signer->name);
    return FOUND(FINDING_UNSEEN, "Its signature is good, but its sale has not been heard of yet.");
}

Judgement judge_ticket(Txn *txn, Stub stub)
{
    const Ticket *ticket = txn_get(txn, &ticket_table, stub.ticket);
    stub.show = ticket ? ticket->show : stub.show;
    const Show *show = txn_get(txn, &show_table, stub.show);
    if (show && show->cancelled_at)
        return FOUND(FINDING_CANCELLED, "%s has been cancelled.", show_name(txn, stub.show));
    if (!ticket || (stub.issue > ticket->issue && revoked_signer(txn, stub)))
        return judge_unseen(txn, stub);
    if (ticket->state == TICKET_REFUNDED)
        return FOUND(FINDING_REFUNDED, "It was %s on %s.",
                     ticket->ending == ENDING_EXCHANGE ? "exchanged"
                     : ticket->ending == ENDING_VOID   ? "voided"
                                                       : "refunded",
                     when(txn, ticket->refunded_at));
    /* A higher issue is a reprint that has not been heard of yet. */
    if (stub.issue < ticket->issue)
        return FOUND(FINDING_REPLACED, "It has been reprinted, and only the new one counts.");
    if (ticket->state == TICKET_CLASH)
        return FOUND(FINDING_CLASH, "It is paid for, but its place was sold twice. The box office "
                                    "must find another.");
    return (Judgement){FINDING_VALID, NULL, stub};
}

static Judgement unless_used(Txn *txn, Judgement judgement)
{
    Stub stub = judgement.stub;
    const Admission *first = txn_get(txn, &admission_table, stub.ticket);
    if (!first || !judge_admits(judgement.finding))
        return judgement;
    return FOUND(FINDING_ALREADY_IN, "It was let in by %s on %s.", staff_name(txn, first->door),
                 when(txn, first->at));
}

Judgement judge_stub(Txn *txn, Stub stub)
{
    return unless_used(txn, judge_ticket(txn, stub));
}

static Judgement read_code(Txn *txn, const char *code)
{
    Stub stub = {0};
    g_autofree char *text = g_strstrip(g_strdup(code));
    if (strlen(text) > LONGEST_TYPED)
        return qr_verify(txn, text, &stub)
                   ? judge_ticket(txn, stub)
                   : FOUND(FINDING_NOT_A_TICKET,
                           "It has no signature that is known here. It may be forged, misread or "
                           "from elsewhere: try the printed code.");
    const Ticket *ticket = ticket_find(txn, text);
    const OldCode *old = ticket ? NULL : old_code_find(txn, text);
    if (old && txn_get(txn, &ticket_table, old->ticket))
        return judge_ticket(txn,
                            (Stub){.ticket = old->ticket, .show = old->show, .issue = old->issue});
    if (!ticket)
        return FOUND(FINDING_UNKNOWN_CODE,
                     "No ticket here has that code. It may be mistyped, or too new to have "
                     "arrived: try the QR code.");
    return judge_ticket(
        txn, (Stub){.ticket = ticket->row.id, .show = ticket->show, .issue = ticket->issue});
}

Judgement judge_code(Txn *txn, const char *code, List shows)
{
    Judgement judgement = unless_used(txn, read_code(txn, code));
    if (!judge_admits(judgement.finding))
        return judgement;
    Stub stub = judgement.stub;
    const Show *show = txn_get(txn, &show_table, stub.show);
    if (!show)
        return FOUND(FINDING_WRONG_SHOW, "It is for a show that has not been heard of here.");
    return judge_is_open(txn, show, shows)
               ? judgement
               : FOUND(FINDING_WRONG_SHOW, "It is for %s.", show_name(txn, stub.show));
}
