#include "door/scan.h"

#include "site/inbox.h"
#include "site/staff.h"
#include "tickets/admission.h"
#include "tickets/show.h"
#include "tickets/ticket.h"

/* How long a till has to report a ticket that was let in unseen, before the inbox hears of it. */
static const Time patience = HOURS(12);

/* The id is the show's. */
typedef struct {
    Row row;
    int64_t admitted;
} Turnout;

static const Field turnout_fields[] = {ROW_ID, FIELD(Turnout, admitted, INT)};
static const Shape turnout_shape = SHAPE(Turnout, turnout_fields);
const Table turnout_table = {
    .name = "turnouts",
    .noun = "turnout",
    .shape = &turnout_shape,
    .pulled_by = ROLES_USHERS,
    .changes = TABLE_CHANGES(turnout_table, "turnouts"),
};

int64_t scan_turnout(Txn *txn, Id show)
{
    const Turnout *turnout = txn_get(txn, &turnout_table, show);
    return turnout ? turnout->admitted : 0;
}

static const Field scanned_fields[] = {
    FIELD(Scanned, verdict, ENUM, .names = finding_names, .required = true),
    FIELD(Scanned, ticket, ID),
    FIELD(Scanned, show, ID),
    FIELD(Scanned, show_name, TEXT),
    FIELD(Scanned, label, TEXT),
    FIELD(Scanned, type, TEXT),
};
const Shape scanned_shape = SHAPE(Scanned, scanned_fields);

static const Scanned *tell(Txn *txn, Stub stub, Finding finding)
{
    const Ticket *ticket = txn_get(txn, &ticket_table, stub.ticket);
    const Show *show = txn_get(txn, &show_table, stub.show);
    Scanned *scanned = TXN_NEW(txn, Scanned);
    *scanned = (Scanned){.verdict = finding,
                         .ticket = stub.ticket,
                         .show = stub.show,
                         .show_name = show ? show_name(txn, stub.show) : NULL,
                         .label = ticket && show ? ticket_label(txn, show, ticket) : NULL,
                         .type = ticket ? ticket->charge.type : NULL};
    return scanned;
}

static void report(Txn *txn, Id door, Stub stub, const char *why)
{
    const Ticket *ticket = txn_get(txn, &ticket_table, stub.ticket);
    const char *label = tell(txn, stub, FINDING_VALID)->label;
    const char *which =
        ticket && label
            ? pool_printf(txn_pool(txn), "%s, ticket %s", label, ticket->code)
            : pool_printf(txn_pool(txn), "signed by %s",
                          id_is_none(stub.signer) ? "the server" : staff_name(txn, stub.signer));
    inbox_add(txn, INBOX_CLASH, "%s admitted a ticket for %s (%s) that was not good. %s",
              staff_name(txn, door), show_name(txn, stub.show), which, why);
}

static void admit(Txn *txn, Stub stub)
{
    if (id_is_none(stub.ticket) || txn_get(txn, &admission_table, stub.ticket))
        return;
    const Ticket *known = txn_get(txn, &ticket_table, stub.ticket);
    Admission *admission = TXN_NEW(txn, Admission);
    *admission = (Admission){.row.id = stub.ticket,
                             .show = stub.show,
                             .issue = stub.issue,
                             .signer = stub.signer,
                             .at = txn_made_at(txn),
                             .door = txn_actor(txn)->id,
                             .check_at = known ? 0 : txn_now(txn) + patience};
    txn_put(txn, &admission_table, admission);
    if (known) {
        Ticket *ticket = txn_edit(txn, &ticket_table, known);
        ticket->admitted_at = admission->at;
        txn_put(txn, &ticket_table, ticket);
    }
    Turnout *turnout = TXN_NEW(txn, Turnout);
    *turnout = (Turnout){.row.id = stub.show, .admitted = scan_turnout(txn, stub.show) + 1};
    txn_put(txn, &turnout_table, turnout);
}

/* What a door found. It let the ticket in all the same. */
typedef struct {
    Stub stub;
    Finding verdict;
} Passage;

static const Field stub_fields[] = {
    FIELD(Stub, ticket, ID, .names_row_of = &ticket_table),
    FIELD(Stub, show, ID),
    FIELD(Stub, issue, INT, .required = true, .max = UINT32_MAX),
    FIELD(Stub, signer, ID),
};
static const Shape stub_shape = SHAPE(Stub, stub_fields);
static const Field passage_fields[] = {
    FIELD(Passage, verdict, ENUM, .names = finding_names, .required = true)};
static const Shape passage_shape = SHAPE(Passage, passage_fields, .base = &stub_shape);

static const void *record(Txn *txn, const void *given)
{
    const Passage *passage = given;
    if (id_is_none(passage->stub.ticket) != id_is_none(passage->stub.show))
        return txn_refuse(txn, &reason_invalid, "Give both \"ticket\" and \"show\", or neither.");
    if (!judge_admits(passage->verdict))
        txn_mark_sensitive(txn);
    Judgement now = judge_stub(txn, passage->stub);
    if (!id_is_none(now.stub.ticket) && !judge_admits(now.finding) &&
        now.finding != passage->verdict)
        report(txn, txn_actor(txn)->id, now.stub, now.why);
    admit(txn, now.stub);
    return tell(txn, now.stub, passage->verdict);
}

static const char *describe(Txn *txn, const void *given)
{
    const Passage *passage = given;
    bool overruled = !judge_admits(passage->verdict);
    return pool_printf(txn_pool(txn), "An admission to %s%s%s", show_name(txn, passage->stub.show),
                       overruled ? ", overruling " : "",
                       overruled ? finding_names[passage->verdict] : "");
}

static const MutationType scan_record = {
    .action = {.name = "scan.record",
               .roles = ROLES_USHERS,
               .args = &passage_shape,
               .result = &scanned_shape,
               .run = record},
    .offline = CLASS_FACT,
    .creates = true,
    .describe = describe,
};

static const Field scan_fields[] = {
    FIELD(ScanArgs, code, TEXT, .required = true, .min = 1, .max = SCAN_MAX_CODE),
    FIELD(ScanArgs, shows, LIST, .max = SCAN_MAX_SHOWS),
    FIELD(ScanArgs, override, BOOL),
};
static const Shape scan_shape = SHAPE(ScanArgs, scan_fields);

/* Refuses unless they may come in. */
static bool decide(Txn *txn, const ScanArgs *args, Passage *passage)
{
    Id show;
    for (size_t i = 0; i < args->shows.count; i++)
        if (!id_parse(args->shows.items[i], &show))
            return txn_refuse(txn, &reason_invalid, "\"shows\" must be a list of shows' ids.");
    Judgement judgement = judge_code(txn, args->code, args->shows);
    *passage = (Passage){judgement.stub, judgement.finding};
    if (judge_admits(judgement.finding))
        return true;
    if (args->override)
        return staff_need_supervisor(txn, "Letting them in anyway");
    Reason reason = {409, finding_names[judgement.finding], "The ticket does not admit"};
    txn_refuse(txn, &reason, "%s", judgement.why);
    txn_refused_with(txn, &scanned_shape, tell(txn, judgement.stub, judgement.finding));
    return false;
}

static const void *scan(Txn *txn, const void *args)
{
    Passage passage = {0};
    return decide(txn, args, &passage) ? record(txn, &passage) : NULL;
}

static bool prepare(Txn *txn, const void *args, bool online G_GNUC_UNUSED)
{
    Passage passage = {0};
    if (!decide(txn, args, &passage))
        return false;
    txn_then(txn, &scan_record, &passage);
    return true;
}

const MutationType ticket_scan = {
    .action = {.name = "ticket.scan",
               .method = "POST",
               .route = "/scans",
               .roles = ROLES_USHERS,
               .args = &scan_shape,
               .result = &scanned_shape,
               .run = scan},
    .creates = true,
    .prepare = prepare,
};

static const void *check(Txn *txn, const void *args)
{
    const Admission *old = txn_need(txn, &admission_table, ((const ById *)args)->id);
    if (!old || !old->check_at || old->check_at > txn_now(txn))
        return old ? args : NULL;
    Judgement now = judge_ticket(txn, (Stub){old->row.id, old->show, old->issue, old->signer});
    if (now.finding != FINDING_VALID)
        report(txn, old->door, now.stub,
               now.finding == FINDING_UNSEEN ? "Its sale has still not reached the server."
                                             : now.why);
    Admission *admission = txn_edit(txn, &admission_table, old);
    admission->check_at = 0;
    txn_put(txn, &admission_table, admission);
    return args;
}

static const MutationType scan_check = {
    .action = {.name = "scan.check", .args = &shape_by_id, .result = &shape_by_id, .run = check}};
static const Deadline unseen_check = {&admissions_due, &scan_check};

const Domain door_domain = {
    .tables = (const Table *const[]){&admission_table, &turnout_table, NULL},
    .mutations = (const MutationType *const[]){&ticket_scan, &scan_record, NULL},
    .queries = (const Action *const[]){NULL},
    .deadlines = (const Deadline *const[]){&unseen_check, NULL},
};
