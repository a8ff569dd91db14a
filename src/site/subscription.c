#include "site/subscription.h"

#include "site/push_service.h"
#include "site/site.h"

#define SUBSCRIBERS (ROLE_SET(ROLE_DINER) | ROLE_SET(ROLE_BIDDER))
#define ENDPOINT FIELD(Subscription, endpoint, TEXT, .required = true, .max = 2000, PERSONAL)

enum { UNCOMPRESSED_POINT = 4 };

static const Reason no_push = {409, "no_push", "Web Push is not set up"};
static const Reason unknown_service = {422, "unknown_push_service",
                                       "The push service is not known"};

typedef struct {
    Row row;
    List subscriptions;
    Time forget_at; /* 0 when it has none */
} Subscriber;

static const Field subscription_fields[] = {
    ENDPOINT,
    FIELD(Subscription, p256dh, BYTES, .required = true, .min = SUBSCRIPTION_KEY_SIZE,
          .max = SUBSCRIPTION_KEY_SIZE, PERSONAL),
    FIELD(Subscription, auth, BYTES, .required = true, .min = SUBSCRIPTION_AUTH_SIZE,
          .max = SUBSCRIPTION_AUTH_SIZE, PERSONAL),
};
const Shape subscription_shape = SHAPE(Subscription, subscription_fields);

static const Field subscriber_fields[] = {
    ROW_ID,
    FIELD(Subscriber, subscriptions, LIST, .shape = &subscription_shape),
    FIELD(Subscriber, forget_at, TIME),
};
static const Shape subscriber_shape = SHAPE(Subscriber, subscriber_fields);

const Table subscriber_table = {
    .name = "subscribers", .noun = "subscriber", .shape = &subscriber_shape};

Id subscription_owner(Role role, Id guest)
{
    return id_of_text(guest, role_name(role));
}

static Id acting_owner(Txn *txn)
{
    return subscription_owner(txn_actor(txn)->role, txn_actor(txn)->id);
}

List subscription_list(Txn *txn, Id subscriber)
{
    const Subscriber *row = txn_get(txn, &subscriber_table, subscriber);
    return row ? row->subscriptions : (List){0};
}

const Subscription *subscription_find(Txn *txn, Id subscriber, const char *endpoint)
{
    List all = subscription_list(txn, subscriber);
    for (size_t i = 0; i < all.count; i++)
        if (g_str_equal(((const Subscription *)all.items[i])->endpoint, endpoint))
            return all.items[i];
    return NULL;
}

/* A row to put, with room for one more. Without an endpoint it keeps none. */
static Subscriber *edit_without(Txn *txn, Id id, const char *endpoint)
{
    const Subscriber *old = txn_get(txn, &subscriber_table, id);
    Subscriber *row = txn_edit(txn, &subscriber_table, old ? old : &(Subscriber){.row.id = id});
    List all = row->subscriptions, *kept = &row->subscriptions;
    *kept = (List){POOL_NEW(txn_pool(txn), const void *, all.count + 1), 0};
    for (size_t i = 0; endpoint && i < all.count; i++)
        if (!g_str_equal(((const Subscription *)all.items[i])->endpoint, endpoint))
            kept->items[kept->count++] = all.items[i];
    row->forget_at = kept->count ? row->forget_at : 0;
    return row;
}

void subscription_end(Txn *txn, Id subscriber, const char *endpoint)
{
    if (subscription_list(txn, subscriber).count)
        txn_put(txn, &subscriber_table, edit_without(txn, subscriber, endpoint));
}

static const PushSetup *need_setup(Txn *txn)
{
    const PushSetup *setup = txn_push_setup(txn);
    return setup ? setup : txn_refuse(txn, &no_push, "This venue sends no notifications.");
}

const void *subscription_add(Txn *txn, const Subscription *subscription)
{
    const PushSetup *setup = need_setup(txn);
    const Site *site = site_get(txn);
    if (!setup || !site)
        return NULL;
    if (!push_service_origin(setup, subscription->endpoint, txn_pool(txn)))
        return txn_refuse(txn, &unknown_service,
                          "This browser uses a push service that the venue does not send to.");
    if (subscription->p256dh.at[0] != UNCOMPRESSED_POINT)
        return txn_refuse(txn, &reason_invalid, "\"p256dh\" must be an uncompressed P-256 point.");
    Subscriber *row = edit_without(txn, acting_owner(txn), subscription->endpoint);
    List *all = &row->subscriptions;
    all->items[all->count++] = shape_copy(&subscription_shape, subscription, txn_pool(txn));
    if (all->count > SUBSCRIPTIONS_EACH)
        *all = (List){all->items + 1, all->count - 1};
    row->forget_at = txn_now(txn) + DAYS(site->phone_days);
    return txn_put(txn, &subscriber_table, row);
}

static const void *cancel(Txn *txn, const void *args)
{
    subscription_end(txn, acting_owner(txn), ((const Subscription *)args)->endpoint);
    return args;
}

static const Field cancel_fields[] = {ENDPOINT};
static const Shape cancel_shape = SHAPE(Subscription, cancel_fields);

const MutationType subscription_cancel = {
    .action = {.name = "push.cancel",
               .method = "POST",
               .route = "/my/push/cancel",
               .roles = SUBSCRIBERS,
               .args = &cancel_shape,
               .result = &shape_empty,
               .run = cancel},
};

static const void *get_key(Txn *txn, const void *args G_GNUC_UNUSED)
{
    const PushSetup *setup = txn_push_setup(txn);
    return setup ? setup : TXN_NEW(txn, PushSetup);
}

static const Field key_fields[] = {FIELD(PushSetup, public_key, TEXT)};
static const Shape key_shape = SHAPE(PushSetup, key_fields);

const Action subscription_key_query = {.name = "push.key",
                                       .method = "GET",
                                       .route = "/my/push",
                                       .roles = SUBSCRIBERS,
                                       .args = &shape_empty,
                                       .result = &key_shape,
                                       .server_only = true,
                                       .run = get_key};

static const void *forget(Txn *txn, const void *args)
{
    Id id = ((const ById *)args)->id;
    const Subscriber *row = txn_need(txn, &subscriber_table, id);
    if (row && row->forget_at <= txn_now(txn))
        subscription_end(txn, id, NULL);
    return row;
}

static const MutationType subscriber_forget = {
    .action = {.name = "push.forget", .args = &shape_by_id, .result = &shape_empty, .run = forget},
};

static const Index subscribers_due = {.table = &subscriber_table,
                                      .name = "subscribers_due",
                                      .where = "forget_at IS NOT NULL",
                                      .order = "forget_at",
                                      .all_sites = true};

const Deadline subscription_deadline = {&subscribers_due, &subscriber_forget};
