#include "files/plan_words.h"

#include <string.h>

/* Lists of patterns for whole words in lower case. Stars catch compounds such as "etupermanto". */
static const char *const side_words[PLAN_SIDES] = {
    [PLAN_LEFT] = "left vasen links linke linker linkes gauche izquierda izquierdo sinistra "
                  "vänster venstre esquerda lewa",
    [PLAN_CENTRE] = "centre center central middle keski mitte midden centro",
    [PLAN_RIGHT] = "right oikea rechts rechte rechter rechtes droite droit derecha derecho destra "
                   "höger højre høyre direita prawa",
};
static const char *const tier_words[] = {
    [PLAN_STALLS] = "stalls orchestra orchestre *parkett *permanto parterre platea",
    [PLAN_BOXES] = "box boxes *aitio *loge logen loges palco palchi",
    [PLAN_CIRCLE] = "circle mezzanine corbeille",
    [PLAN_BALCONY] = "balcon* *balkon* *parvi *parveke rang empore",
    [PLAN_GALLERY] = "gallery galerie galleria",
};
#define FRONT_WORDS "front lower etu* vorn vorne vorder* avant"
#define REAR_WORDS "rear back upper taka* hinten hinter* arrière"
#define STAGE_WORDS                                                                                   \
    "stage *bühne scène scene scen lava näyttämö podium escenario palcoscenico screen leinwand " \
    "pitch field court rink spielfeld kenttä"
#define PLAIN_WORDS "s row reihe rivi rang rangée fila rij rad seat platz sitz paikka place stoel"

static GStrv words_of(const char *text)
{
    g_autofree char *lower = g_utf8_strdown(text, -1);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (const char *at = lower; *at;) {
        const char *start = at;
        while (g_unichar_isalnum(g_utf8_get_char(at)))
            at = g_utf8_next_char(at);
        g_autofree char *word = g_strndup(start, (size_t)(at - start));
        if (*word)
            g_strv_builder_add(words, word);
        else
            at = g_utf8_next_char(at);
    }
    return g_strv_builder_end(words);
}

static bool fits(const char *word, const char *pattern, size_t size)
{
    bool open_start = pattern[0] == '*', open_end = pattern[size - 1] == '*';
    size_t core = size - open_start - open_end, length = strlen(word);
    for (size_t at = 0; at + core <= length && (open_start || at == 0); at++)
        if ((open_end || at + core == length) && memcmp(word + at, pattern + open_start, core) == 0)
            return true;
    return false;
}

static bool listed(const char *word, const char *list)
{
    while (*list) {
        size_t size = strcspn(list, " ");
        if (fits(word, list, size))
            return true;
        list += size + (list[size] == ' ');
    }
    return false;
}

static bool mentions(const char *text, const char *list)
{
    g_auto(GStrv) words = words_of(text);
    for (char **word = words; *word; word++)
        if (listed(*word, list))
            return true;
    return false;
}

static PlanSide side_named(const char *word)
{
    PlanSide side = PLAN_LEFT;
    while (side < PLAN_SIDES && !listed(word, side_words[side]))
        side++;
    return side;
}

char *plan_words_stem(const char *name, PlanSide *side)
{
    g_auto(GStrv) words = words_of(name);
    GString *stem = g_string_new(NULL);
    *side = PLAN_CENTRE;
    for (char **word = words; *word; word++) {
        PlanSide named = side_named(*word);
        if (named == PLAN_SIDES)
            g_string_append(g_string_append(stem, stem->len ? " " : ""), *word);
        else if (named != PLAN_CENTRE)
            *side = named;
    }
    return g_string_free(stem, FALSE);
}

PlanTier plan_words_tier(const char *name)
{
    PlanTier tier = PLAN_GALLERY;
    while (tier > PLAN_TIER_UNKNOWN && !mentions(name, tier_words[tier]))
        tier--;
    return tier;
}

int plan_words_depth(const char *name)
{
    return mentions(name, REAR_WORDS) - mentions(name, FRONT_WORDS);
}

bool plan_words_is_stage(const char *text)
{
    return mentions(text, STAGE_WORDS) && !mentions(text, "door exit entrance left right");
}

bool plan_words_is_plain(const char *pattern)
{
    g_auto(GStrv) words = words_of(pattern);
    for (char **word = words; *word; word++)
        if (!listed(*word, PLAIN_WORDS))
            return false;
    return !*pattern || g_str_equal(pattern, "%s") || g_str_has_suffix(pattern, " %s");
}
