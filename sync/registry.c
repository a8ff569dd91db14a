#include "sync/registry.h"

#include "auction/rows.h"
#include "cards/card.h"
#include "catalogue/catalogue.h"
#include "door/scan.h"
#include "kiosk/kiosk.h"
#include "recovery/recovery.h"
#include "room/room.h"
#include "shop/shop.h"
#include "site/site.h"
#include "sync/receipt.h"
#include "takings/shift.h"
#include "tickets/after_sale.h"
#include "tickets/rows.h"
#include "waitlist/rows.h"

#include <string.h>

static const Domain *const domains[] = {&site_domain,      &tickets_domain,
                                        &catalogue_domain, &after_sale_domain,
                                        &cards_domain,     &shop_domain,
                                        &door_domain,      &takings_domain,
                                        &waitlist_domain,  &auction_domain,
                                        &room_domain,      &kiosk_domain,
                                        &recovery_domain,  NULL};

typedef struct {
    GPtrArray *mutations, *queries, *pulled_tables;
} Lists;

static void *gather(void *unused G_GNUC_UNUSED)
{
    static Lists lists;
    lists = (Lists){g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new()};
    for (const Domain *const *domain = domains; *domain; domain++) {
        for (const MutationType *const *type = (*domain)->mutations; *type; type++)
            g_ptr_array_add(lists.mutations, (void *)*type);
        for (const Action *const *query = (*domain)->queries; *query; query++)
            g_ptr_array_add(lists.queries, (void *)*query);
        for (const Table *const *table = (*domain)->tables; *table; table++)
            if ((*table)->pulled_by)
                g_ptr_array_add(lists.pulled_tables, (void *)*table);
    }
    g_ptr_array_add(lists.pulled_tables, (void *)&receipt_table);
    g_ptr_array_add(lists.mutations, NULL);
    g_ptr_array_add(lists.queries, NULL);
    g_ptr_array_add(lists.pulled_tables, NULL);
    return &lists;
}

static const Lists *lists(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, gather, NULL);
}

const Domain *const *registry_domains(void)
{
    return domains;
}

const MutationType *const *registry_mutations(void)
{
    return (const MutationType *const *)lists()->mutations->pdata;
}

const Action *const *registry_queries(void)
{
    return (const Action *const *)lists()->queries->pdata;
}

const Table *const *registry_pulled_tables(void)
{
    return (const Table *const *)lists()->pulled_tables->pdata;
}

/* Every kind of descriptor starts with its name. */
static const void *named(const GPtrArray *list, const char *name)
{
    for (void **item = list->pdata; *item; item++)
        if (strcmp(*(const char **)*item, name) == 0)
            return *item;
    return NULL;
}

const MutationType *registry_mutation(const char *name)
{
    return named(lists()->mutations, name);
}

const Action *registry_query(const char *name)
{
    return named(lists()->queries, name);
}

const Table *registry_pulled_table(const char *name)
{
    return named(lists()->pulled_tables, name);
}
