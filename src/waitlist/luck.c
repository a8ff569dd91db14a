#include "waitlist/luck.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef enum { DEAL_STAY, DEAL_PATIENCE, DEAL_NO_SHOW } Deal;

enum { DECKS = 256 };

/* What is overdue is not done yet. */
static const float least_left = 0.5F;

/* The log-logistic tail grows with the stay, but no table lingers without end. */
static const float longest_overstay = 3;

/* Orders of the outcomes, shuffled once and for all. */
static uint8_t decks[DECKS][PLAYS];

static void *shuffle_decks(void *unused)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int deck = 0; deck < DECKS; deck++)
        for (uint8_t card = 0; card < (uint8_t)PLAYS; card++) {
            guint32 place = g_rand_int(random) % (card + 1U);
            decks[deck][card] = decks[deck][place];
            decks[deck][place] = card;
        }
    return unused;
}

static const uint8_t *deck_of(const Party *party, Deal deal)
{
    guint32 hash = 0;
    for (size_t i = 0; i < sizeof(Id); i++)
        hash = hash * 31 + party->row.id.bytes[i];
    return decks[(hash + deal) % DECKS];
}

/* The share of outcomes that lie below this one. */
static float share_below(int outcome)
{
    return ((float)outcome + 0.5F) / PLAYS;
}

static float minutes_since(const Luck *luck, Time time)
{
    return (float)MAX(luck->now - time, 0) / MINUTES(1);
}

/* The stay of a party that has outlasted others with these odds, over the usual stay. */
static float stay_factor(float odds, int outcome, float scale)
{
    return powf((1 + odds) / (1 - share_below(outcome)) - 1, scale);
}

Luck luck_new(Txn *txn)
{
    static GOnce shuffled = G_ONCE_INIT;
    g_once(&shuffled, shuffle_decks, NULL);
    Luck luck = {.guests = guests_expect(txn), .now = txn_now(txn)};
    for (int i = 0; i < PLAYS; i++) {
        luck.tempos[i] = stay_factor(0, i, luck.guests.tempo_scale);
        luck.stays[i] = stay_factor(0, i, luck.guests.stay_scale);
        luck.resolve[i] = -logf(share_below(i));
    }
    return luck;
}

void luck_seated(const Luck *luck, const Party *party, float *free_in)
{
    const uint8_t *deck = deck_of(party, DEAL_STAY);
    float usual = guests_usual_stay(&luck->guests, party->size), scale = luck->guests.stay_scale;
    float sat = MIN(minutes_since(luck, party->seated_at) / usual, longest_overstay);
    for (int play = 0; play < PLAYS; play++) {
        float odds = powf(sat / luck->tempos[play], 1 / scale);
        float left = (stay_factor(odds, deck[play], scale) * luck->tempos[play] - sat) * usual;
        free_in[play] = MAX(left, least_left) + luck->guests.cleaning;
    }
}

/* The longer a page goes unanswered, the likelier it is that nobody comes. */
static float no_show_share(const Guests *guests, const Party *party, float since_page)
{
    float share = guests->no_show_share;
    if (party->coming || share <= 0)
        return 0;
    return share / (share + (1 - share) * expf(-since_page / guests->arrival));
}

void luck_turn(const Luck *luck, const Party *party, float *minutes)
{
    const Guests *guests = &luck->guests;
    const uint8_t *stays = deck_of(party, DEAL_STAY), *shows = deck_of(party, DEAL_NO_SHOW);
    float since_page = party->state == PARTY_PAGED ? minutes_since(luck, party->paged_at) : 0;
    float usual = guests_usual_stay(guests, party->size);
    float around = MAX(guests->arrival - since_page, least_left) + guests->cleaning;
    float kept = MAX(guests->no_show - since_page, least_left);
    int no_shows = (int)lroundf(no_show_share(guests, party, since_page) * PLAYS);
    for (int play = 0; play < PLAYS; play++) {
        float turn = around + usual * luck->tempos[play] * luck->stays[stays[play]];
        minutes[play] = shows[play] < no_shows ? kept : turn;
    }
}

/* The urge to leave builds up at each band's rate, and uses up a party's resolve. */
void luck_patience(const Luck *luck, const Party *party, float *leaves_in)
{
    const uint8_t *deck = deck_of(party, DEAL_PATIENCE);
    float waited = minutes_since(luck, party->joined_at), resolve[PLAYS], lasts[PLAYS] = {0};
    for (int play = 0; play < PLAYS; play++)
        resolve[play] = luck->resolve[deck[play]];
    for (int band = 0; band < HABIT_BANDS; band++) {
        float end = band + 1 < HABIT_BANDS ? habit_bands[band + 1] : FLT_MAX;
        float length = MAX(end - MAX(waited, habit_bands[band]), 0);
        float rate = party->state == PARTY_PAGED ? 0 : luck->guests.leaving[band];
        float minutes_each = 1 / MAX(rate, 1e-12F);
        for (int play = 0; play < PLAYS; play++) {
            float minutes = MAX(resolve[play], 0) * minutes_each;
            lasts[play] += MIN(minutes, length);
            resolve[play] -= length * rate;
        }
    }
    memcpy(leaves_in, lasts, sizeof lasts);
}

float luck_mean_turn(const Luck *luck, int64_t size)
{
    float factor = 0;
    for (int i = 0; i < PLAYS; i++)
        factor += luck->stays[i] / PLAYS;
    return luck->guests.arrival + guests_usual_stay(&luck->guests, size) * factor +
           luck->guests.cleaning;
}

float luck_cleaning(const Luck *luck, const DiningTable *table)
{
    return MAX(luck->guests.cleaning - minutes_since(luck, table->since), least_left);
}
