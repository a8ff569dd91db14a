/* One price list, as seat categories by ticket types. Each cell is saved as it is typed. */
#include "base/text.h"
#include "setup/prices.h"
#include "ui/frame.h"
#include "ui/manage/manage.h"
#include "ui/screens.h"
#include "ui/widgets/selection.h"
#include "ui/widgets/tile.h"

enum { NAME_WIDTH = 22, CELL_WIDTH = 13, MOST_ACROSS = 64, PRESS_CELL = PRESS_OWN };

typedef struct {
    Asking asking; /* first, so that its form leads back here */
    Id list;
    int row, column;
    int top, left;       /* the first in sight */
    Line category, type; /* of the cell that is being asked about */
    Line question;
} Grid;

static const PriceList *list_of(App *app, const Grid *self)
{
    return txn_get(app->txn, &price_list_table, self->list);
}

static void draw_cell(App *app, const PriceList *list, Price at, Canvas *canvas, Rect cell)
{
    const Price *own = prices_cell(list, at.category, at.type);
    const Price *shown = own ? own : prices_cell(list, NULL, at.type);
    const char *text = shown                               ? APP_TEXT(app, own ? "%s" : "(%s)",
                                                                      money_plain(shown->price, app->site->currency).text)
                       : g_str_equal(at.type, PRICE_ADULT) ? "(the show's)"
                                                           : "-";
    frame_text_right(canvas, cell.x + cell.width, cell.y, own ? STYLE_STRONG : STYLE_DIM, text);
}

static const Binding bindings[7];

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Grid *self = state;
    const PriceList *list = list_of(app, self);
    area = tile_bar(app, canvas, area, bindings, self);
    if (!list)
        return;
    List categories = prices_categories(app->txn, list), types = prices_types(app->txn, list);
    int down = area.height - 4, across = MIN((area.width - NAME_WIDTH) / CELL_WIDTH, MOST_ACROSS);
    self->row = CLAMP(self->row, 0, (int)categories.count - 1);
    self->column = CLAMP(self->column, 0, (int)types.count - 1);
    self->top = selection_scroll(self->top, down, (int)categories.count, self->row);
    self->left = selection_scroll(self->left, across, (int)types.count, self->column);
    canvas_printf(canvas, 2, area.y, area.width - 3, STYLE_ACCENT,
                  "%s, in %s. A price in brackets is taken from elsewhere.", list->name,
                  app->site->currency);
    for (int row = self->top; row < MIN((int)categories.count, self->top + down); row++) {
        Price at = {.category = categories.items[row]};
        Rect cell = {NAME_WIDTH, area.y + 3 + row - self->top, CELL_WIDTH - 1, 1};
        canvas_text(canvas, 2, cell.y, NAME_WIDTH - 4, STYLE_PLAIN,
                    row ? at.category : "All seats");
        for (int i = self->left; i < MIN((int)types.count, self->left + across); i++) {
            at.type = types.items[i];
            canvas_text(canvas, cell.x + MAX(0, cell.width - canvas_text_width(at.type)),
                        area.y + 2, cell.width, STYLE_DIM, at.type);
            draw_cell(app, list, at, canvas, cell);
            frame_row(canvas, (Rect){cell.x - 1, cell.y, cell.width + 1, 1},
                      row == self->row && i == self->column);
            app_button(app, cell, PRESS_CELL + (gunichar)(row * MOST_ACROSS + i - self->left));
            cell.x += CELL_WIDTH;
        }
    }
}

static const char *unless_server(App *app, void *state)
{
    Grid *self = state;
    return list_of(app, self) ? asking_why_not(app, &self->asking) : "Add a price list first.";
}

static const char *take_price(App *app, void *state, const char *text)
{
    Grid *self = state;
    Price price = {text_or_null(self->category.text), self->type.text, INT_NONE};
    g_autoptr(GError) error = NULL;
    if (unless_server(app, self))
        return unless_server(app, self);
    if (text[0] && !notation_read_amount(app->txn, text, &price.price, &error))
        return APP_TEXT(app, "That %s.", error->message);
    asking_send(app, &self->asking, &price_list_change,
                prices_with(app->txn, list_of(app, self), price), NULL);
    return NULL;
}

static void ask_price(App *app, Grid *self)
{
    g_autofree char *question = g_strdup_printf(
        "%s, %s", self->category.text[0] ? self->category.text : "All seats", self->type.text);
    line_set(&self->question, question);
    prompt_open_amount(
        app, (Prompt){"Price, or none", self->question.text, .take = take_price, .owner = self});
}

static void edit(App *app, void *state, Press press)
{
    Grid *self = state;
    if (press.key >= PRESS_CELL) {
        self->row = (int)(press.key - PRESS_CELL) / MOST_ACROSS;
        self->column = self->left + (int)(press.key - PRESS_CELL) % MOST_ACROSS;
    }
    const PriceList *list = list_of(app, self);
    List categories = prices_categories(app->txn, list), types = prices_types(app->txn, list);
    line_set(&self->category, categories.items[MIN((size_t)self->row, categories.count - 1)]);
    line_set(&self->type, types.items[MIN((size_t)self->column, types.count - 1)]);
    ask_price(app, self);
    if (press.key >= '0' && press.key <= '9')
        app_press(app, press);
}

static void send_type(App *app, Form *form)
{
    Grid *self = (Grid *)form->asking;
    form_require(app, form, 0);
    form_require(app, form, 1);
    Price price = {NULL, form_text(form, 0), form_amount(app, form, 1, INT_NONE)};
    if (!form->wrong)
        asking_send(app, &self->asking, &price_list_change,
                    prices_with(app->txn, list_of(app, self), price), NULL);
}

static void add_type(App *app, void *state, Press press G_GNUC_UNUSED)
{
    static const FormBlank blanks[] = {
        {"Type", "Such as child, student or senior.", .is_wide = false},
        {"Price", "For all seats. A category can then have its own.", .is_wide = false}};
    static const FormType form = {blanks, G_N_ELEMENTS(blanks), .send = send_type};
    form_open(app, form_new(&form, "Add a ticket type", &((Grid *)state)->asking, ID_NONE,
                            (const char *const[]){NULL, NULL}));
}

static void move(App *app G_GNUC_UNUSED, void *state, Press press)
{
    Grid *self = state;
    self->row += (press.key == PRESS_DOWN) - (press.key == PRESS_UP);
    self->column += (press.key == PRESS_RIGHT) - (press.key == PRESS_LEFT);
}

static void hear(App *app, void *self, unsigned request, Answer answer)
{
    if (asking_hear(app, &((Grid *)self)->asking, request, answer))
        app_notice(app, STYLE_GOOD, "Saved. It holds for what is sold from now on.");
}

static void close_grid(App *app G_GNUC_UNUSED, void *self)
{
    asking_end(&((Grid *)self)->asking);
}

static const Binding bindings[] = {
    {.keys = {PRESS_ENTER},
     .label = "Enter",
     .tile = "Set price",
     .help = "Set the price, or take it away; a digit or a tap does too",
     .run = edit,
     .unavailable = unless_server},
    {.keys = {'t'},
     .label = "t",
     .tile = "Add type",
     .help = "Add a ticket type",
     .run = add_type,
     .unavailable = unless_server},
    {.keys = {PRESS_UP, PRESS_DOWN, PRESS_LEFT, PRESS_RIGHT},
     .label = "Arrows",
     .name = "Move",
     .help = "Choose a price",
     .run = move},
    {.keys = {'0'}, .through = '9', .run = edit, .unavailable = unless_server},
    {.keys = {PRESS_CELL}, .through = G_MAXINT32, .run = edit, .unavailable = unless_server},
    TILE_BACK,
    {.keys = {0}},
};

static const Screen screen = {
    .title = "Prices",
    .bindings = bindings,
    .advice =
        "A ticket type goes when it has no price left. Comps are always on sale, for nothing.",
    .draw = draw,
    .hear = hear,
    .close = close_grid,
};

void manage_prices_open(App *app, Id price_list)
{
    Grid *self = g_new0(Grid, 1);
    self->list = price_list;
    app_open(app, &screen, self);
}
