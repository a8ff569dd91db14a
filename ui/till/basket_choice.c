#include "ui/till/basket_choice.h"

void basket_choice_clear(Choice *choice)
{
    g_clear_pointer(&choice->seats, g_array_unref);
    g_clear_pointer(&choice->types, g_ptr_array_unref);
}

void basket_choice_reset(Choice *choice, Id show)
{
    basket_choice_clear(choice);
    *choice = (Choice){.show = show,
                       .seats = g_array_new(FALSE, FALSE, sizeof(int32_t)),
                       .types = g_ptr_array_new()};
}

void basket_choice_copy(Choice *to, const Choice *from)
{
    basket_choice_clear(to);
    *to = *from;
    to->seats = g_array_copy(from->seats);
    to->types = g_ptr_array_copy(from->types, NULL, NULL);
}

Seats basket_choice_seats(const Choice *choice)
{
    return (Seats){(const int32_t *)choice->seats->data, choice->seats->len};
}

/* Where the seat is or would go. */
static guint place_of(const Choice *choice, int32_t seat)
{
    Seats seats = basket_choice_seats(choice);
    guint place = 0;
    while (place < seats.count && seats.at[place] < seat)
        place++;
    return place;
}

bool basket_choice_has(const Choice *choice, int32_t seat)
{
    guint place = place_of(choice, seat);
    return place < choice->seats->len && basket_choice_seats(choice).at[place] == seat;
}

Wish basket_choice_wish(const Choice *choice)
{
    int64_t quantity = choice->count - choice->standing - choice->seats->len;
    return (Wish){.show = choice->show,
                  .hall = choice->hall,
                  .seats = basket_choice_seats(choice),
                  .quantity = quantity ? quantity : INT_NONE,
                  .standing = choice->standing};
}

Terms basket_choice_terms(const Choice *choice)
{
    List types = {(const void **)choice->types->pdata, choice->types->len};
    while (types.count && g_str_equal(types.items[types.count - 1], PRICE_ADULT))
        types.count--;
    return (Terms){types, choice->discount};
}

/* Makes the run of `old` places from `first` on `wanted` long. */
static void resize(Choice *choice, int64_t first, int64_t old, int64_t wanted)
{
    if (wanted < old)
        g_ptr_array_remove_range(choice->types, (guint)(first + wanted), (guint)(old - wanted));
    for (int64_t place = first + old; place < first + wanted; place++)
        g_ptr_array_insert(choice->types, (int)place, PRICE_ADULT);
    choice->count += wanted - old;
    choice->discount = choice->count ? choice->discount : 0;
}

void basket_choice_toggle(Choice *choice, int32_t seat)
{
    if (!choice->seats->len)
        basket_choice_set_quantity(choice, 0);
    guint place = place_of(choice, seat);
    bool had = basket_choice_has(choice, seat);
    resize(choice, place, had, !had);
    if (had)
        g_array_remove_index(choice->seats, place);
    else
        g_array_insert_val(choice->seats, place, seat);
}

void basket_choice_set_quantity(Choice *choice, int64_t quantity)
{
    g_array_set_size(choice->seats, 0);
    resize(choice, 0, choice->count - choice->standing, quantity);
}

void basket_choice_set_standing(Choice *choice, int64_t standing)
{
    resize(choice, choice->count - choice->standing, choice->standing, standing);
    choice->standing = standing;
}

void basket_choice_settle(Choice *choice, Seats granted)
{
    g_array_set_size(choice->seats, 0);
    if (granted.count)
        g_array_append_vals(choice->seats, granted.at, (guint)(choice->count - choice->standing));
}
