#include "files/heading.h"

#include <string.h>

enum { MAX_BYTES = 200 };

static char *key_of(const char *text)
{
    GString *key = g_string_new(NULL);
    for (; *text; text = g_utf8_next_char(text))
        if (*text == '#')
            g_string_append(key, "no");
        else if (g_unichar_isalnum(g_utf8_get_char(text)))
            g_string_append_unichar(key, g_unichar_tolower(g_utf8_get_char(text)));
    return g_string_free(key, FALSE);
}

static Heading read_heading(const char *cell)
{
    static GRegex *remarked;
    if (g_once_init_enter(&remarked))
        g_once_init_leave(&remarked,
                          g_regex_new("^(.+?)(?|[(\\[](?:optional|required|(?:in )?(.+))[)\\]]|"
                                      "[ _-]?(seconds|minutes)|[ _](eur|usd|gbp|utc))[ *:]*$",
                                      G_REGEX_CASELESS, 0, NULL));
    if (strlen(cell) > MAX_BYTES)
        return (Heading){.key = g_strdup("")};
    Heading heading = {.key = key_of(cell)};
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(remarked, cell, 0, &match)) {
        g_autofree char *stem = g_match_info_fetch(match, 1);
        heading.stem = key_of(stem);
        heading.unit =
            g_match_info_get_match_count(match) > 2 ? g_match_info_fetch(match, 2) : NULL;
    }
    return heading;
}

static void clear(void *data)
{
    const Heading *heading = data;
    g_free(heading->key);
    g_free(heading->stem);
    g_free(heading->unit);
}

GArray *heading_read_all(const GPtrArray *cells)
{
    GArray *headings = g_array_sized_new(FALSE, FALSE, sizeof(Heading), cells->len);
    g_array_set_clear_func(headings, clear);
    for (guint i = 0; i < cells->len; i++) {
        Heading heading = read_heading(cells->pdata[i]);
        g_array_append_val(headings, heading);
    }
    return headings;
}

static int find(const GArray *headings, const char *key, bool by_stem, int from)
{
    for (int i = from; i < (int)headings->len; i++) {
        const Heading *heading = &g_array_index(headings, Heading, i);
        if (g_strcmp0(by_stem ? heading->stem : heading->key, key) == 0)
            return i;
    }
    return HEADING_ABSENT;
}

int heading_find(const GArray *headings, const TableColumn *column)
{
    g_auto(GStrv) names = g_strsplit(column->names, "|", -1);
    int place = HEADING_ABSENT;
    for (char **name = names; *name && place == HEADING_ABSENT; name++) {
        g_autofree char *key = key_of(*name);
        place = find(headings, key, false, 0);
        if (place == HEADING_ABSENT)
            place = find(headings, key, true, 0);
    }
    return place;
}

bool heading_has_twin(const GArray *headings, int place)
{
    const char *key = g_array_index(headings, Heading, place).key;
    return find(headings, key, false, place + 1) != HEADING_ABSENT;
}
