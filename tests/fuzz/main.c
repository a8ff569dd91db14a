/* libFuzzer's entry points. FUZZ_TARGET names the target, and FUZZ_FOLDER, if it is set, is where
 * its seeds and its dictionary are written first. */
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/stage.h"

#include <signal.h>
#include <string.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

static const FuzzTarget *target;
static GPtrArray *seeds;
static GPtrArray *values; /* of JSON */
static GRand *dice;

static void write_file(const char *folder, const char *name, const char *text)
{
    GError *error = NULL;
    g_file_set_contents_full(pool_printf(rig.pool, "%s/%s", folder, name), text, -1,
                             G_FILE_SET_CONTENTS_NONE, 0644, &error);
    g_assert_no_error(error);
}

/* The dictionary has every word of the seeds and of the values. */
static void write_files(const char *folder)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) dictionary = g_string_new(NULL);
    for (guint i = 0; i < seeds->len + values->len; i++) {
        const char *text = i < seeds->len ? seeds->pdata[i] : values->pdata[i - seeds->len];
        if (i < seeds->len)
            write_file(folder, pool_printf(rig.pool, "corpus/seed-%u", i), text);
        g_auto(GStrv) words = g_strsplit_set(text, " \t\r\n\"\\,;:{}[]&=?/", -1);
        for (char **word = words; *word; word++) {
            if (strlen(*word) < 2 || strlen(*word) > 40 || !g_hash_table_add(seen, g_strdup(*word)))
                continue;
            g_string_append_c(dictionary, '"');
            for (const char *at = *word; *at; at++)
                g_string_append_printf(dictionary, "\\x%02x", (guchar)*at);
            g_string_append(dictionary, "\"\n");
        }
    }
    write_file(folder, "dictionary", dictionary->str);
}

/* g_error() traps, and libFuzzer would not save the input. */
static void on_trap(int number G_GNUC_UNUSED)
{
    abort();
}

int LLVMFuzzerInitialize(int *count G_GNUC_UNUSED, char ***arguments G_GNUC_UNUSED)
{
    for (const FuzzTarget *const *each = fuzz_targets; *each; each++)
        target = g_strcmp0((*each)->name, g_getenv("FUZZ_TARGET")) == 0 ? *each : target;
    if (!target)
        g_error("FUZZ_TARGET must name a target");
    signal(SIGTRAP, on_trap);
    fuzz_open();
    dice = g_rand_new();
    seeds = fuzz_seeds(target);
    values = g_ptr_array_new();
    g_auto(GStrv) lines = fuzz_read_lines("values.txt");
    for (char **line = lines; *line; line++)
        g_ptr_array_add(values, g_strdup(*line));
    g_autoptr(GList) names = stage_names();
    for (GList *name = names; name; name = name->next)
        g_ptr_array_add(values, g_strdup_printf("\"$%s\"", (char *)name->data));
    if (g_getenv("FUZZ_FOLDER"))
        write_files(g_getenv("FUZZ_FOLDER"));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_run(target, bytes, size);
    return 0;
}

static int roll(size_t sides)
{
    return g_rand_int_range(dice, 0, (gint32)sides);
}

static const char *pick(const GPtrArray *texts)
{
    return texts->pdata[roll(texts->len)];
}

/* Where the value of some member starts, or NULL. */
static const char *pick_member(const char *text)
{
    const char *picked = NULL;
    size_t seen = 0;
    for (const char *at = text; (at = strstr(at, "\":")); at++)
        picked = roll(++seen) ? picked : at + 2;
    return picked;
}

/* Changes that keep JSON whole, which libFuzzer's own seldom do. */
static bool change_whole(GString *text)
{
    const char *value = pick_member(text->str);
    if (target->takes_steps && roll(3) == 0) {
        g_string_append(g_string_append_c(text, '\n'), pick(seeds));
        return true;
    }
    if (!value)
        return false;
    json_error_t end;
    gssize at = value - text->str;
    g_autoptr(json_t) old = json_loads(value, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &end);
    if (old)
        g_string_insert(g_string_erase(text, at, end.position), at, pick(values));
    return old;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    g_rand_set_seed(dice, seed);
    g_autoptr(GString) text = g_string_new_len((const char *)bytes, (gssize)size);
    if (roll(3) == 0 || !change_whole(text) || text->len > room)
        return LLVMFuzzerMutate(bytes, size, room);
    memcpy(bytes, text->str, text->len);
    return text->len;
}
