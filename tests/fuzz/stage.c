#include "tests/fuzz/stage.h"

#include "site/guest.h"
#include "site/replies.h"
#include "sync/registry.h"
#include "tests/support/rig_kiosk.h"
#include "tests/support/rig_outbox.h"
#include "tests/support/rig_prices.h"

#include <string.h>

enum { LONGEST_NAME = 16 };

static struct {
    GHashTable *values;
    RigTill *tills[ROLE_MANAGER + 1];
    Time now;
} stage;

static void name(const char *word, const char *value)
{
    g_hash_table_insert(stage.values, (char *)word, pool_text(rig.pool, value));
}

const char *stage_value(const char *word)
{
    return g_hash_table_lookup(stage.values, word);
}

GList *stage_names(void)
{
    return g_hash_table_get_keys(stage.values);
}

GString *stage_expand(const char *text, size_t size)
{
    GString *out = g_string_sized_new(size);
    for (size_t at = 0; at < size;) {
        char word[LONGEST_NAME + 1] = "";
        size_t length = 0;
        for (; text[at] == '$' && length < LONGEST_NAME && at + 1 + length < size; length++) {
            char letter = text[at + 1 + length];
            if (!g_ascii_islower(letter) && letter != '_')
                break;
            word[length] = letter;
        }
        const char *value = length ? stage_value(word) : NULL;
        g_string_append_len(out, value ? value : text + at, value ? -1 : 1);
        at += value ? length + 1 : 1;
    }
    return out;
}

/* At a terminal, or else as the owner. `word`, unless it is NULL, then names the answer's id. */
static Answer make(const char *word, RigTill *till, const char *mutation, const char *json)
{
    g_autoptr(GString) args = stage_expand(json, strlen(json));
    const MutationType *type = registry_mutation(mutation);
    Answer answer = till ? rig_do(till, type, "%s", args->str) : rig_call(type, "%s", args->str);
    if (!verdict_is_accepted(answer.verdict))
        g_error("%s: %s", mutation, answer.verdict.body);
    if (word)
        name(word, rig_text(answer, "id"));
    return answer;
}

static void furnish_box_office(void)
{
    name("hall", rig_mixed_hall(10));
    make("production", NULL, "production.create", "{'title':'Dune','minutes':155}");
    make("price_list", NULL, "prices.create",
         "{'name':'Evening','prices':[{'type':'adult','price':900},{'type':'child','price':500}]}");
    make("show", NULL, "show.create",
         "{'production':'$production','starts_at':'2027-03-01T13:00:00Z','price':1250,"
         "'hall':'$hall','price_list':'$price_list'}");
    name("gig", rig_show(50));
    make("held", NULL, "order.hold", "{'show':'$show','seats':[0,1]}");
    Answer sale =
        make("order", NULL, "order.sell", "{'show':'$show','seats':[2,3],'tender':'cash'}");
    name("ticket", rig_text(sale, "tickets.0.id"));
    name("code", rig_text(sale, "tickets.0.code"));
    name("qr", rig_text(sale, "tickets.0.qr"));
    name("collection", rig_code(stage_value("order")));
    make("allotment", NULL, "allotment.create",
         "{'show':'$show','terminal':'$till','seats':[90,91,92]}");
    make(NULL, NULL, "kiosk.till", "{'id':'$kiosk','till':'$till'}");
    make(NULL, NULL, "reader.set", "{'id':'$till','reader':'tmr_1'}");
    make("paying", NULL, "order.hold", "{'show':'$gig','quantity':2}");
    make("card", NULL, "card.checkout", "{'order':'$paying','success_url':'" STAGE_URL "'}");
    make("token", NULL, "token.create", "{'name':'Shop','role':'box-office'}");
}

static void furnish_restaurant_and_auction(void)
{
    make("table", NULL, "table.create", "{'name':'1','capacity':4}");
    make("booth", NULL, "table.create", "{'name':'2','capacity':2}");
    make("seated", NULL, "party.join", "{'name':'Sam','size':2,'table':'$booth'}");
    make("party", NULL, "party.join", "{'name':'Ann','size':3,'phone':'" STAGE_PHONE "'}");
    make("bidder", NULL, "bidder.create", "{'name':'Bob','contact':'bob@example.com'}");
    make("rival", NULL, "bidder.create", "{'name':'Cy'}");
    make("fresh", NULL, "lot.create",
         "{'title':'Jug','starting_price':500,'ends_at':'2027-03-01T13:00:00Z'}");
    make("lot", NULL, "lot.create",
         "{'title':'Vase','starting_price':100,'ends_at':'2027-03-01T13:00:00Z',"
         "'bidding':'proxy','increments':'standard'}");
    make("bid", NULL, "lot.bid", "{'lot':'$lot','bidder':'$rival','amount':500}");
}

static void send_text(void)
{
    List queued = rig_outbox_queued();
    for (size_t i = 0; i < queued.count; i++) {
        const Message *message = queued.items[i];
        if (message->channel != CHANNEL_SMS)
            continue;
        const Message *claimed =
            rig_outbox_claim(message->row.id, replies_address(&rig.key, STAGE_PHONE));
        name("message", id_text(claimed->row.id).text);
        name("claim", id_text(claimed->claim).text);
    }
}

static void sync_all(void)
{
    for (Role role = 0; role <= ROLE_MANAGER; role++)
        rig_sync(stage.tills[role]);
}

static void use_terminals(void)
{
    RigTill *till = stage.tills[ROLE_BOX_OFFICE], *kiosk = stage.tills[ROLE_KIOSK];
    sync_all();
    make("shift", till, "shift.open", "{'opening_float':5000}");
    Answer slip = make(NULL, kiosk, "slip.reserve", "{'show':'$show','quantity':1}");
    name("slip", rig_slip_text(kiosk, slip.verdict.body, true));
    name("slip_letters", rig_slip_text(kiosk, slip.verdict.body, false));
    sync_all();
    sync_all();
    rig_cut(till);
    Answer sale = make(NULL, till, "order.sell", "{'show':'$show','seats':[90],'tender':'cash'}");
    name("queued", id_text(sale.mutation).text);
}

void stage_open(void)
{
    static const PushSetup push = {.public_key = "key"};
    rig_open(1);
    stage.values = g_hash_table_new(g_str_hash, g_str_equal);
    rig.public_url = STAGE_URL;
    rig.push = &push;
    rig_outbox_open(CHANNEL_SET(CHANNEL_COUNT) - 1);
    make(NULL, NULL, "site.change", "{'allotment_seats':4,'city':'Turku'}");
    for (Role role = 0; role <= ROLE_MANAGER; role++)
        stage.tills[role] = rig_enrol(role);
    name("till", stage.tills[ROLE_BOX_OFFICE]->id);
    name("terminal", stage.tills[ROLE_BOX_OFFICE]->id);
    name("kiosk", stage.tills[ROLE_KIOSK]->id);
    furnish_box_office();
    furnish_restaurant_and_auction();
    send_text();
    use_terminals();
    name("pass", guest_token(&rig.key, RIG_SITE,
                             (Guest){ROLE_VISITOR, stage_actor(ROLE_BUYER).id,
                                     stage_actor(ROLE_VISITOR).show, rig.now + MINUTES(5)},
                             rig.pool));
    stage.now = rig.now;
}

void stage_reset(void)
{
    rig.now = stage.now;
    g_rand_set_seed(rig.random, 2);
    g_ptr_array_set_size(rig.json, 0);
    rig.faults.take++;
    for (Role role = 0; role <= ROLE_MANAGER; role++)
        stage.tills[role]->faults.take++;
}

RigTill *stage_till(Role role)
{
    return stage.tills[role];
}

Actor stage_actor(Role role)
{
    static const char *const holders[ROLE_OWNER] = {[ROLE_INVITED] = "till",
                                                    [ROLE_BIDDER] = "bidder",
                                                    [ROLE_VISITOR] = "token",
                                                    [ROLE_BUYER] = "held",
                                                    [ROLE_DINER] = "party"};
    if (role <= ROLE_MANAGER)
        return stage.tills[role]->replica.actor;
    if (role == ROLE_OWNER || role == ROLE_ANYONE)
        return role == ROLE_OWNER ? ACTOR_OWNER : ACTOR_ANYONE;
    Actor actor = {.role = role};
    id_parse(stage_value(holders[role]), &actor.id);
    if (role == ROLE_VISITOR)
        id_parse(stage_value("show"), &actor.show);
    return actor;
}

Role stage_role(const char *word)
{
    Role role = 0;
    while (role < ROLE_OWNER && !g_str_equal(role_name(role), word))
        role++;
    return role;
}
