/* The owner's subcommands, which need no terminal. */
#include "base/folder.h"
#include "base/text.h"
#include "site/site.h"
#include "terminal/commands.h"
#include "terminal/errand.h"
#include "terminal/listing.h"
#include "terminal/owner.h"

#include <stdio.h>
#include <string.h>

static const Time start_patience = SECONDS(3), start_pause = 50;

static OwnerWay way;
static char *slug, *currency, *zone_name, *city, *country, *terminal_called = "Manager";
static gboolean as_json;

static const GOptionEntry way_options[] = {
    {"server", 0, 0, G_OPTION_ARG_FILENAME, &way.folder, "The data folder of usherd", "DIR"},
    {"address", 0, 0, G_OPTION_ARG_STRING, &way.address, "Where it listens", "HOST:PORT"},
    {"certificate", 0, 0, G_OPTION_ARG_FILENAME, &way.certificate, "Its cert.pem", "FILE"},
    {"token-file", 0, 0, G_OPTION_ARG_FILENAME, &way.token_file, "Its owner.token", "FILE"},
    {0},
};

/* Waits a moment for a server that was started just before. */
static Https *connect_as_owner(Pool *pool, GError **error)
{
    way.folder = pool_adopt(pool, folder_choose(pool_adopt(pool, (char *)way.folder), "usherd"));
    g_autoptr(Https) https = owner_connect(way, POOL_NEW(pool, Link, 1), pool, error);
    for (Time until = clock_steady() + start_patience; https;) {
        bool is_last = clock_steady() >= until;
        if (https_post(https, (HttpsPost){.path = "/healthz"}, is_last ? error : NULL))
            return g_steal_pointer(&https);
        if (is_last)
            break;
        g_usleep((gulong)start_pause * 1000);
    }
    return NULL;
}

/* A GET without a body, which is taken over. */
static json_t *ask(Https *https, const char *path, json_t *body, GError **error)
{
    g_autofree char *text = json_dumps(body, JSON_COMPACT);
    json_decref(body);
    const char *reply = https_post(https, (HttpsPost){.path = path, .body = text}, error);
    return reply ? json_parse(reply, strlen(reply), error) : NULL;
}

static const char *member(json_t *object, const char *name, Pool *pool)
{
    const char *text = json_string_value(json_object_get(object, name));
    return pool_text(pool, text ? text : "");
}

/* "Café Rex" gives "cafe-rex". */
static const char *slug_of(const char *name, Pool *pool)
{
    g_autofree char *plain = g_str_to_ascii(name, "C");
    g_autofree char *lower = g_ascii_strdown(plain, -1);
    if (site_is_slug(name))
        return name;
    g_auto(GStrv) words =
        g_strsplit(g_strstrip(g_strcanon(lower, G_CSET_a_2_z G_CSET_DIGITS, ' ')), " ", -1);
    GString *joined = g_string_new(NULL);
    for (char **word = words; *word; word++)
        g_string_append_printf(joined, "%s%s", joined->len && **word ? "-" : "", *word);
    return pool_adopt(pool, g_string_free(joined, FALSE));
}

static const char *invite(Https *https, const char *site, Pool *pool, GError **error)
{
    g_autoptr(json_t) made = ask(
        https, pool_printf(pool, "/v1/sites/%s/terminals", site),
        json_pack("{s:s,s:s}", "name", terminal_called, "role", role_name(ROLE_MANAGER)), error);
    return made ? member(made, "link", pool) : NULL;
}

static void print_link(const char *site, const char *link, Pool *pool)
{
    listing_print_outcome(
        (Outcome){.headline = pool_printf(pool, "Made a link for a manager of %s.", site),
                  .secret = link,
                  .secret_use = TASK_LINK_USE});
}

static bool become_manager(const char *folder, const char *link, GError **error)
{
    g_autoptr(Identity) identity =
        identity_enrol(folder, link, error) ? identity_load(folder, error) : NULL;
    if (!identity || !errand_sync(identity, error))
        return false;
    printf("This machine is its manager's terminal, in %s.\n"
           "Next, \"usher\" opens the screens; or see \"usher hall add --help\".\n",
           folder);
    return true;
}

static char *capitals(const char *text, Pool *pool)
{
    return text ? pool_adopt(pool, g_ascii_strup(text, -1)) : NULL;
}

static bool add(const char *folder, char **operands, GError **error)
{
    g_autoptr(Pool) pool = pool_new();
    if (!currency)
        return error_set(error, ERROR_USAGE,
                         "give --currency, such as EUR, USD or JPY; it cannot be changed later");
    const char *name = pool_adopt(pool, text_printable(operands[0]));
    const char *site = slug ? slug : slug_of(name, pool);
    if (!site_is_slug(site))
        return error_set(error, ERROR_USAGE,
                         "give --id: up to 63 small letters, digits and dashes");
    const char *zone = zone_name ? zone_name : pool_adopt(pool, owner_zone());
    g_autoptr(Https) https = connect_as_owner(pool, error);
    g_autoptr(json_t) made =
        https ? ask(https, "/v1/sites",
                    json_pack("{s:s,s:s,s:s,s:s,s:s?,s:s?}", "id", site, "name", name, "currency",
                              capitals(currency, pool), "timezone", zone, "city", city, "country",
                              capitals(country, pool)),
                    error)
              : NULL;
    if (!made)
        return false;
    bool has_terminal = identity_exists(folder);
    fprintf(has_terminal ? stderr : stdout,
            "Made the site \"%s\", with prices in %s and times in %s.\n", site,
            capitals(currency, pool), zone);
    const char *link = invite(https, site, pool, error);
    if (link && has_terminal)
        print_link(site, link, pool);
    if (link && (has_terminal || become_manager(folder, link, error)))
        return true;
    g_prefix_error(error, "it has no manager yet; \"usher site link %s\" makes a link. ", site);
    return false;
}

const Command site_add_command = {
    .name = "site add",
    .operands = "NAME",
    .summary = "As the owner: make a site, with this machine as its manager",
    .min_operands = 1,
    .max_operands = 1,
    .options =
        (const GOptionEntry[]){
            {"currency", 0, 0, G_OPTION_ARG_STRING, &currency, "Such as EUR; it is final", "CODE"},
            {"timezone", 0, 0, G_OPTION_ARG_STRING, &zone_name, "Instead of this machine's",
             "ZONE"},
            {"city", 0, 0, G_OPTION_ARG_STRING, &city, "For the public catalogue", "NAME"},
            {"country", 0, 0, G_OPTION_ARG_STRING, &country, "For phone numbers, such as FI",
             "CODE"},
            {"id", 0, 0, G_OPTION_ARG_STRING, &slug, "Instead of one from the name", "SLUG"},
            {0}},
    .more_options = way_options,
    .run = add,
};

static bool make_link(const char *folder G_GNUC_UNUSED, char **operands, GError **error)
{
    g_autoptr(Pool) pool = pool_new();
    const char *site = slug_of(pool_adopt(pool, text_printable(operands[0])), pool);
    g_autoptr(Https) https = connect_as_owner(pool, error);
    const char *link = https ? invite(https, site, pool, error) : NULL;
    if (link)
        print_link(site, link, pool);
    return link;
}

const Command site_link_command = {
    .name = "site link",
    .operands = "SITE",
    .summary = "As the owner: make an enrolment link for a site's manager",
    .min_operands = 1,
    .max_operands = 1,
    .options = (const GOptionEntry[]){{"name", 0, 0, G_OPTION_ARG_STRING, &terminal_called,
                                       "Of the terminal (Manager)", "NAME"},
                                      {0}},
    .more_options = way_options,
    .run = make_link,
};

static void print_sites(json_t *sites, Pool *pool)
{
    static const char *const names[] = {"id", "name", "city", "timezone", "currency"};
    static const char *const labels[] = {"Site", "Name", "City", "Time zone", "Currency"};
    size_t columns = G_N_ELEMENTS(names);
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    for (size_t i = 0; i < (json_array_size(sites) + 1) * columns; i++)
        g_ptr_array_add(cells, (void *)(i < columns ? labels[i]
                                                    : member(json_array_get(sites, i / columns - 1),
                                                             names[i % columns], pool)));
    if (as_json)
        printf("{\"items\":%s}\n", (char *)pool_adopt(pool, json_dumps(sites, JSON_COMPACT)));
    else
        listing_print(cells, columns);
}

static bool list(const char *folder G_GNUC_UNUSED, char **operands G_GNUC_UNUSED, GError **error)
{
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(Https) https = connect_as_owner(pool, error);
    g_autoptr(json_t) sites = json_array();
    for (const char *path = "/v1/sites"; path;) {
        g_autoptr(json_t) page = https ? ask(https, path, NULL, error) : NULL;
        if (!page)
            return false;
        json_array_extend(sites, json_object_get(page, "items"));
        g_autofree char *next = g_uri_escape_string(member(page, "next", pool), NULL, FALSE);
        path = next[0] ? pool_printf(pool, "/v1/sites?cursor=%s", next) : NULL;
    }
    print_sites(sites, pool);
    return listing_flush(error);
}

const Command site_list_command = {
    .name = "site list",
    .operands = "",
    .summary = "As the owner: list the sites",
    .options =
        (const GOptionEntry[]){{"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON", NULL},
                               {0}},
    .more_options = way_options,
    .run = list,
};
