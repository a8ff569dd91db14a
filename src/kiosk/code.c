#include "kiosk/code.h"

#include "base/letters.h"
#include "site/site.h"
#include "tickets/show.h"

#include <sodium.h>
#include <string.h>

static bool site_key(Txn *txn, Key *key)
{
    const Site *site = site_get(txn);
    return site && site->code_key.size == sizeof key->bytes &&
           memcpy(key->bytes, site->code_key.at, sizeof key->bytes);
}

static const char *letters_of(const Key *key, Id order, Pool *pool)
{
    Key secret = secret_derive(key, "code", order);
    return letters_spell(&secret, CODE_LETTERS, pool);
}

const char *code_of_order(Txn *txn, Id order)
{
    Key key;
    if (!site_key(txn, &key))
        return NULL;
    const char *code = letters_of(&key, order, txn_pool(txn));
    return pool_printf(txn_pool(txn), "%.*s-%.*s-%s", CODE_GROUP, code, CODE_GROUP,
                       code + CODE_GROUP, code + CODE_LETTERS - CODE_GROUP);
}

Key code_key(const char *code)
{
    g_autofree char *plain = letters_read(code);
    Key key;
    crypto_generichash(key.bytes, sizeof key.bytes, (const uint8_t *)plain, strlen(plain), NULL, 0);
    return key;
}

Id code_alias(const char *code)
{
    Key key = code_key(code), secret = secret_derive(&key, "alias", ID_NONE);
    Id alias;
    memcpy(alias.bytes, secret.bytes, sizeof alias.bytes);
    return alias;
}

Id code_veil(Txn *txn, Id alias, Id id)
{
    Key key;
    if (!site_key(txn, &key))
        return ID_NONE;
    Key pad = secret_derive(&key, "veil", alias);
    for (size_t i = 0; i < sizeof id.bytes; i++)
        id.bytes[i] ^= pad.bytes[i];
    return id;
}

Id code_alias_of(Txn *txn, Id order)
{
    const char *code = code_of_order(txn, order);
    return code ? code_alias(code) : ID_NONE;
}

bool code_is_whole(const char *typed)
{
    g_autofree char *plain = letters_read(typed);
    return strlen(plain) == CODE_LETTERS;
}

typedef struct {
    Key key;
    const char *letters;
    Pool *scratch;
    Id found;
} Search;

static void compare(const Table *table G_GNUC_UNUSED, const void *row, void *context)
{
    Search *search = context;
    Id order = ((const Row *)row)->id;
    if (g_str_equal(letters_of(&search->key, order, search->scratch), search->letters))
        search->found = order;
}

const Order *code_find(Txn *txn, const char *typed)
{
    g_autofree char *plain = letters_read(typed);
    g_autoptr(Pool) scratch = pool_new();
    Search search = {.letters = plain, .scratch = scratch};
    List shows = site_key(txn, &search.key) ? show_list(txn, txn_now(txn) - DAYS(1), 0) : (List){0};
    for (size_t i = 0; i < shows.count && id_is_none(search.found); i++) {
        Id show = ((const Row *)shows.items[i])->id;
        txn_scan(txn, (Scan){.index = &orders_sold_of_show, .key = show}, compare, &search);
        pool_clear(scratch);
    }
    return id_is_none(search.found) ? NULL : txn_get(txn, &order_table, search.found);
}
