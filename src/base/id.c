#include "base/id.h"

#include "base/text.h"

#include <sodium.h>
#include <string.h>

enum { TIME_BYTES = 6, ID_LENGTH = 36 };

static Id as_version_7(Id id)
{
    id.bytes[6] = (id.bytes[6] & 0x0f) | 0x70;
    id.bytes[8] = (id.bytes[8] & 0x3f) | 0x80;
    return id;
}

Id id_stamp(Id bytes, Time time)
{
    uint64_t stamp = GUINT64_TO_BE((uint64_t)time << 16);
    memcpy(bytes.bytes, &stamp, TIME_BYTES);
    return as_version_7(bytes);
}

Id id_new(RandomFill *fill, Time time)
{
    Id id;
    fill(id.bytes, sizeof id.bytes);
    return id_stamp(id, time);
}

static Id hash(Id scope, const void *bytes, size_t size)
{
    Id id;
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof id.bytes);
    crypto_generichash_update(&state, scope.bytes, sizeof scope.bytes);
    crypto_generichash_update(&state, bytes, size);
    crypto_generichash_final(&state, id.bytes, sizeof id.bytes);
    return id;
}

Id id_of_text(Id scope, const char *text)
{
    return hash(scope, text, strlen(text));
}

Id id_of_name(const char *name)
{
    g_autofree char *key = name ? text_key(name) : NULL;
    return key ? id_of_text(ID_NONE, key) : ID_NONE;
}

Id id_derive(Id scope, Id parent, uint32_t n)
{
    struct {
        Id parent;
        uint32_t n;
    } source = {parent, GUINT32_TO_BE(n)};
    Id id = hash(scope, &source, sizeof source);
    memcpy(id.bytes, parent.bytes, TIME_BYTES);
    return as_version_7(id);
}

bool id_equal(Id a, Id b)
{
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

bool id_is_none(Id id)
{
    return id_equal(id, ID_NONE);
}

/* Where each byte's two digits stand in the text. */
static const uint8_t places[sizeof(Id)] = {0,  2,  4,  6,  9,  11, 14, 16,
                                           19, 21, 24, 26, 28, 30, 32, 34};

IdText id_text(Id id)
{
    static const char digits[] = "0123456789abcdef";
    IdText out = {"00000000-0000-0000-0000-000000000000"};
    for (size_t i = 0; i < sizeof id.bytes; i++) {
        out.text[places[i]] = digits[id.bytes[i] >> 4];
        out.text[places[i] + 1] = digits[id.bytes[i] & 15];
    }
    return out;
}

/* Without a branch, which random digits would mispredict. */
static unsigned digit_value(char digit)
{
    return ((unsigned)digit & 15) + ((unsigned)digit >> 6 & 1) * 9;
}

bool id_parse(const char *text, Id *id)
{
    if (strnlen(text, sizeof(IdText)) != ID_LENGTH || text[8] != '-' || text[13] != '-' ||
        text[18] != '-' || text[23] != '-')
        return false;
    Id read;
    for (size_t i = 0; i < sizeof read.bytes; i++) {
        const char *pair = text + places[i];
        if (!g_ascii_isxdigit(pair[0]) || !g_ascii_isxdigit(pair[1]))
            return false;
        read.bytes[i] = (uint8_t)(digit_value(pair[0]) << 4 | digit_value(pair[1]));
    }
    *id = read;
    return true;
}

guint id_hash(const void *id)
{
    uint64_t halves[2];
    memcpy(halves, id, sizeof halves);
    uint64_t mixed = (halves[0] * 0x9e3779b97f4a7c15U) ^ halves[1];
    return (guint)((mixed ^ (mixed >> 32)) * 0x9e3779b97f4a7c15U >> 32);
}

gboolean id_equal_at(const void *a, const void *b)
{
    return id_equal(*(const Id *)a, *(const Id *)b);
}
