#include "ui/guard.h"

#include "site/sign_in.h"
#include "ui/pin_pad.h"

/* A request that has no answer yet, or one that the screens have not heard. */
typedef struct {
    Request request;
    Answer refusal; /* has a status while it waits for a supervisor */
} Pending;

struct Guard {
    Id staff;
    bool locked, awaited;
    GPtrArray *pending;
    PinPad sign_in, approval;
};

static void free_pending(void *pending)
{
    pool_free(((Pending *)pending)->request.pool);
}

Guard *guard_new(void)
{
    Guard *guard = g_new0(Guard, 1);
    guard->pending = g_ptr_array_new_with_free_func(free_pending);
    guard->approval.approving = true;
    return guard;
}

void guard_free(Guard *guard)
{
    g_ptr_array_unref(guard->pending);
    g_free(guard);
}

static Pending *first_refused(const Guard *guard)
{
    for (guint i = 0; i < guard->pending->len; i++)
        if (((Pending *)guard->pending->pdata[i])->refusal.verdict.status)
            return guard->pending->pdata[i];
    return NULL;
}

void guard_tick(App *app)
{
    Guard *guard = app->guard;
    if (!guard_signed_in(app))
        guard->staff = ID_NONE;
    /* A display is left running in public, so the way back from it is through a PIN. */
    guard->locked |= app_top(app).screen->is_bare;
    guard->awaited = staff_awaited(app->txn, guard->locked ? ID_NONE : guard->staff);
    const Pending *refused = first_refused(guard);
    guard->approval.need =
        refused ? verdict_refusal(refused->refusal.verdict, txn_pool(app->txn))->detail : NULL;
}

const char *guard_signed_in(const App *app)
{
    Id id = app->guard->staff;
    const Staff *staff = id_is_none(id) ? NULL : txn_get(app->txn, &staff_table, id);
    return staff && !staff->retired ? staff->name : NULL;
}

void guard_lock(App *app, void *self G_GNUC_UNUSED, Press press G_GNUC_UNUSED)
{
    app->guard->locked = true;
}

bool guard_is_locked(const App *app)
{
    return app->guard->awaited && !app_top(app).screen->is_bare;
}

Layer guard_front(const App *app)
{
    if (first_refused(app->guard))
        return (Layer){&pin_pad_approval, &app->guard->approval};
    return guard_is_locked(app) ? (Layer){&pin_pad_sign_in, &app->guard->sign_in} : app_top(app);
}

static Request copy_request(Request request)
{
    request.pool = pool_new();
    request.args = shape_copy(request.type->action.args, request.args, request.pool);
    return request;
}

static void post(App *app, Request request)
{
    request = copy_request(request);
    mailbox_post(app->setup.requests, pool_copy(request.pool, &request, sizeof request));
}

static unsigned send_as(App *app, Id staff, const MutationType *type, const void *args)
{
    Pending pending = {.request = copy_request(
                           (Request){NULL, ++app->requests_made, type, args, {staff, ID_NONE}})};
    g_ptr_array_add(app->guard->pending, pool_copy(pending.request.pool, &pending, sizeof pending));
    post(app, pending.request);
    return pending.request.number;
}

unsigned guard_request(App *app, const MutationType *type, const void *args)
{
    return send_as(app, app->guard->staff, type, args);
}

unsigned guard_request_unsigned(App *app, const MutationType *type, const void *args)
{
    return send_as(app, ID_NONE, type, args);
}

static bool wants_supervisor(App *app, Answer answer)
{
    return answer.kind == ANSWER_FINAL && !verdict_is_accepted(answer.verdict) &&
           g_str_equal(verdict_refusal(answer.verdict, txn_pool(app->txn))->code,
                       reason_supervisor_needed.code);
}

bool guard_hear(App *app, unsigned number, Answer answer)
{
    Guard *guard = app->guard;
    for (guint i = 0; i < guard->pending->len; i++) {
        Pending *pending = guard->pending->pdata[i];
        if (pending->request.number != number)
            continue;
        if (!app->kiosk && id_is_none(pending->request.crew.approver) &&
            wants_supervisor(app, answer)) {
            pending->refusal = answer;
            pending->refusal.verdict.body = pool_text(pending->request.pool, answer.verdict.body);
            return true;
        }
        g_ptr_array_remove_index(guard->pending, i);
        break;
    }
    return pin_pad_hear(app, &guard->sign_in, number, answer) ||
           pin_pad_hear(app, &guard->approval, number, answer);
}

void guard_sign_in(App *app, Id staff)
{
    app->guard->staff = staff;
    app->guard->locked = false;
}

void guard_approve(App *app, Id supervisor)
{
    Pending *refused = first_refused(app->guard);
    refused->refusal = (Answer){0};
    refused->request.crew.approver = supervisor;
    post(app, refused->request);
}

void guard_cancel(App *app)
{
    Pending *refused = first_refused(app->guard);
    unsigned number = refused->request.number;
    Answer answer = refused->refusal;
    answer.verdict.body = pool_text(txn_pool(app->txn), answer.verdict.body);
    g_ptr_array_remove(app->guard->pending, refused);
    app_deliver(app, number, answer);
}
