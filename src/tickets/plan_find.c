/* What is typed and what it is compared with are both read as words: runs of letters or of digits,
 * so that "F7" is "f 7" and "1 12" is not "11 2". A match goes from the end: the seat's number, the
 * row's label, and what is left must be in the section's name. */
#include "tickets/plan.h"

#include <string.h>

enum { MAX_WORDS = 16, MAX_TYPED = 4 * PLAN_MAX_LABEL, NO_MATCH = -1 };

typedef struct {
    const char *start, *end;
} Word;

typedef struct {
    const Plan *plan;
    Word words[MAX_WORDS];
    int count;
    uint8_t *section_fits; /* a Fit for each section and number of words */
} Query;

typedef enum { FIT_UNKNOWN, FIT_NOT, FIT_START, FIT_WHOLE } Fit;
typedef enum { OTHER, DIGIT, LETTER } Kind;

static Kind kind_at(const char *text)
{
    char byte = *text;
    if (byte & 0x80)
        return g_unichar_isalnum(g_utf8_get_char(text)) ? LETTER : OTHER;
    if (byte >= '0' && byte <= '9')
        return DIGIT;
    return g_ascii_isalpha(byte) ? LETTER : OTHER;
}

/* Moves `word` to the next one, from its end on. Leading zeros are no part of it. */
static bool next_word(Word *word)
{
    const char *at = word->end;
    while (*at && kind_at(at) == OTHER)
        at = g_utf8_next_char(at);
    while (at[0] == '0' && kind_at(at + 1) == DIGIT)
        at++;
    word->start = at;
    for (Kind kind = kind_at(at); *at && kind_at(at) == kind;)
        at = g_utf8_next_char(at);
    word->end = at;
    return at > word->start;
}

/* Without case or accent. */
static gunichar plain_at(const char *text)
{
    if (!(*text & 0x80))
        return (gunichar)(*text | 0x20);
    gunichar base;
    g_unichar_fully_decompose(g_unichar_tolower(g_utf8_get_char(text)), FALSE, &base, 1);
    return base;
}

static Fit word_fit(Word typed, Word word)
{
    const char *a = typed.start, *b = word.start;
    for (; a < typed.end; a = g_utf8_next_char(a), b = g_utf8_next_char(b))
        if (b == word.end || plain_at(a) != plain_at(b))
            return FIT_NOT;
    if (b == word.end)
        return FIT_WHOLE;
    return kind_at(typed.start) == LETTER ? FIT_START : FIT_NOT;
}

/* Words that plan_describe() adds, and that a label may or may not have. */
static bool is_filler(Word word)
{
    size_t size = (size_t)(word.end - word.start);
    return (size == 3 && g_ascii_strncasecmp(word.start, "row", size) == 0) ||
           (size == 4 && g_ascii_strncasecmp(word.start, "seat", size) == 0);
}

/* Returns how many words there are, or NO_MATCH when there are too many. */
static int split(const char *text, Word words[MAX_WORDS])
{
    int count = 0;
    for (Word word = {text, text}; next_word(&word);) {
        if (count == MAX_WORDS)
            return NO_MATCH;
        if (!is_filler(word))
            words[count++] = word;
    }
    return count;
}

/* If the first `count` typed words end in the label, how many come before it. */
static int words_before(const Query *query, int count, const char *label)
{
    Word words[MAX_WORDS];
    int length = split(label, words);
    if (length == NO_MATCH || length > count)
        return NO_MATCH;
    for (int i = 0; i < length; i++)
        if (word_fit(query->words[count - length + i], words[i]) != FIT_WHOLE)
            return NO_MATCH;
    return count - length;
}

/* The first `count` typed words must be in the name, in order. */
static Fit name_fit(const Query *query, int count, const char *name)
{
    Fit worst = FIT_WHOLE;
    int found = 0;
    for (Word word = {name, name}; found < count && next_word(&word);) {
        Fit fit = word_fit(query->words[found], word);
        if (fit != FIT_NOT) {
            worst = MIN(worst, fit);
            found++;
        }
    }
    return found == count ? worst : FIT_NOT;
}

static Fit section_fit(const Query *query, int count, int32_t section)
{
    uint8_t *known = &query->section_fits[section * MAX_WORDS + count];
    if (*known == FIT_UNKNOWN)
        *known = (uint8_t)name_fit(query, count, query->plan->sections[section].name);
    return (Fit)*known;
}

/* How well the first `count` typed words name the row: 0 for not at all. Naming the row counts for
 * more than naming only its section, and whole words for more than their starts. */
static int row_rank(const Query *query, int count, const PlanRow *row)
{
    int before = words_before(query, count, row->label);
    Fit fit = before == NO_MATCH ? FIT_NOT : section_fit(query, before, row->section);
    if (fit != FIT_NOT)
        return FIT_WHOLE + (int)fit;
    fit = section_fit(query, count, row->section);
    return fit == FIT_NOT ? 0 : (int)fit;
}

/* Most seats fail on their last digit, which is quicker to see than their words. */
static bool may_end_alike(const Query *query, const char *number)
{
    size_t size = strlen(number);
    return size > 0 && (!g_ascii_isdigit(number[size - 1]) ||
                        number[size - 1] == query->words[query->count - 1].end[-1]);
}

static int seat_rank(const Query *query, const PlanSeat *seat)
{
    if (!may_end_alike(query, seat->number))
        return 0;
    int before = words_before(query, query->count, seat->number);
    if (before == NO_MATCH || before == query->count)
        return 0;
    return row_rank(query, before, &query->plan->rows[seat->row]);
}

int32_t plan_find(const Plan *plan, const char *typed, int32_t after)
{
    if (strlen(typed) > MAX_TYPED || !g_utf8_validate(typed, -1, NULL))
        return -1;
    g_autofree uint8_t *section_fits = g_new0(uint8_t, plan->section_count * MAX_WORDS);
    Query query = {.plan = plan, .section_fits = section_fits};
    query.count = split(typed, query.words);
    if (query.count <= 0)
        return -1;
    int32_t count = (int32_t)plan->seat_count, best = -1;
    int32_t seat = after >= 0 && after < count ? after : -1;
    for (int best_rank = 0, left = count; left > 0 && best_rank < 2 * FIT_WHOLE; left--) {
        seat = seat + 1 < count ? seat + 1 : 0;
        int rank = seat_rank(&query, &plan->seats[seat]);
        if (rank > best_rank) {
            best_rank = rank;
            best = seat;
        }
    }
    return best;
}
