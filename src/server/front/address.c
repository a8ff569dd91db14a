#include "server/front/address.h"

#include <arpa/inet.h>
#include <sodium.h>
#include <string.h>

enum { MAPPED_BYTES = 12, HOUSEHOLD_BYTES = 8, LONGEST_TEXT = 64 };

static const Address mapped = {{[10] = 0xff, [11] = 0xff}};

static bool parse_bare(const char *text, Address *address)
{
    *address = mapped;
    return inet_pton(AF_INET, text, address->bytes + MAPPED_BYTES) == 1 ||
           inet_pton(AF_INET6, text, address->bytes) == 1;
}

/* Some proxies write a port too: 192.0.2.7:443, [2001:db8::7]:443. */
static bool parse_span(const char *start, const char *end, Address *address)
{
    char copy[LONGEST_TEXT];
    if (end - start >= LONGEST_TEXT)
        return false;
    g_strlcpy(copy, start, (size_t)(end - start) + 1);
    char *text = g_strstrip(copy), *bracket = strchr(text, ']'), *colon = strchr(text, ':');
    if (text[0] == '[' && bracket) {
        *bracket = '\0';
        text++;
    } else if (colon && !strchr(colon + 1, ':')) {
        *colon = '\0';
    }
    return parse_bare(text, address);
}

char *address_split_host(const char *text, int *port)
{
    g_autofree char *uri = g_strconcat("https://", text, NULL);
    char *host = NULL;
    g_uri_split_network(uri, G_URI_FLAGS_NONE, NULL, &host, port, NULL);
    return host;
}

Address address_of_peer(int fd)
{
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } peer = {.v6 = {0}};
    Address address = mapped;
    if (getpeername(fd, &peer.any, &(socklen_t){sizeof peer}) != 0)
        return (Address){{0}};
    if (peer.any.sa_family == AF_INET)
        memcpy(address.bytes + MAPPED_BYTES, &peer.v4.sin_addr, sizeof peer.v4.sin_addr);
    else
        memcpy(address.bytes, &peer.v6.sin6_addr, sizeof address.bytes);
    return address;
}

static bool parse_network(char *text, Network *network)
{
    const char *base = strsep(&text, "/");
    unsigned most = strchr(base, ':') ? 128 : 32;
    guint64 bits = most;
    bool is_sound = parse_bare(base, &network->base) &&
                    (!text || g_ascii_string_to_unsigned(text, 10, 1, most, &bits, NULL));
    network->bits = 128 - most + (unsigned)bits;
    return is_sound;
}

bool address_parse_networks(const char *text, Pool *pool, Networks *networks)
{
    g_auto(GStrv) entries = g_strsplit(text ? text : "", ",", -1);
    Network *all = POOL_NEW(pool, Network, g_strv_length(entries));
    *networks = (Networks){all, g_strv_length(entries)};
    for (size_t i = 0; i < networks->count; i++)
        if (!parse_network(g_strstrip(entries[i]), &all[i]))
            return false;
    return true;
}

bool address_is_in(Address address, Networks networks)
{
    for (size_t i = 0; i < networks.count; i++) {
        const uint8_t *base = networks.at[i].base.bytes;
        unsigned whole = networks.at[i].bits / 8, rest = networks.at[i].bits % 8;
        if (memcmp(address.bytes, base, whole) == 0 &&
            (!rest || (address.bytes[whole] ^ base[whole]) >> (8 - rest) == 0))
            return true;
    }
    return false;
}

Address address_of_client(Address peer, const char *forwarded, Networks proxies)
{
    Address client = peer, next;
    const char *end = forwarded ? forwarded + strlen(forwarded) : NULL;
    while (end && address_is_in(client, proxies)) {
        const char *comma = memrchr(forwarded, ',', (size_t)(end - forwarded));
        if (!parse_span(comma ? comma + 1 : forwarded, end, &next))
            break;
        client = next;
        end = comma;
    }
    return client;
}

Id address_key(Address address, const uint8_t *secret)
{
    if (memcmp(address.bytes, mapped.bytes, MAPPED_BYTES) != 0)
        memset(address.bytes + HOUSEHOLD_BYTES, 0, sizeof address.bytes - HOUSEHOLD_BYTES);
    Id key;
    crypto_shorthash_siphashx24(key.bytes, address.bytes, sizeof address.bytes, secret);
    return key;
}
