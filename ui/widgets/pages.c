#include "ui/widgets/pages.h"

#include "ui/frame.h"

enum { BUTTON_WIDTH = 7 };

void pages_start(Pages *pages, const Index *index, List (*heading)(App *app))
{
    pages_clear(pages);
    *pages = (Pages){.index = index,
                     .trail = g_array_new(FALSE, FALSE, sizeof(Place)),
                     .selection.shown = MAX(pages->selection.shown, 1),
                     .heading = heading};
}

void pages_clear(Pages *pages)
{
    g_clear_pointer(&pages->trail, g_array_unref);
}

static void turn_back(Pages *pages)
{
    pages->start = g_array_index(pages->trail, Place, pages->trail->len - 1);
    g_array_set_size(pages->trail, pages->trail->len - 1);
}

static void turn_on(Pages *pages, Place start)
{
    g_array_append_val(pages->trail, pages->start);
    pages->start = start;
    pages->selection = (Selection){.shown = pages->selection.shown};
}

void pages_turn_to(Pages *pages, const void *row)
{
    Place start = table_place(pages->index, row);
    /* The id that is one less. */
    for (size_t i = sizeof start.id.bytes; i > 0 && start.id.bytes[i - 1]-- == 0; i--)
        ;
    turn_on(pages, start);
}

static List read_page(App *app, Pages *pages)
{
    size_t length = pages->selection.shown;
    List above = pages->heading && !pages->trail->len ? pages->heading(app) : (List){0};
    List rows = txn_list(app->txn,
                         (Scan){.index = pages->index, .after = pages->start, .limit = length + 1});
    above.count = MIN(above.count, length - 1);
    pages->has_more = above.count + rows.count > length;
    List page = {POOL_NEW(txn_pool(app->txn), const void *, length),
                 MIN(above.count + rows.count, length)};
    for (size_t i = 0; i < page.count; i++)
        page.items[i] = i < above.count ? above.items[i] : rows.items[i - above.count];
    return page;
}

List pages_rows(App *app, Pages *pages)
{
    List page = read_page(app, pages);
    while (!page.count && pages->trail->len) {
        turn_back(pages);
        page = read_page(app, pages);
    }
    selection_find(&pages->selection, page);
    return page;
}

const void *pages_chosen(App *app, Pages *pages)
{
    return selection_find(&pages->selection, pages_rows(app, pages));
}

const void *pages_aim(App *app, Pages *pages)
{
    return selection_aim(&pages->selection, pages_rows(app, pages), app->tapped);
}

void pages_move(App *app, Pages *pages, Press press)
{
    List page = pages_rows(app, pages);
    bool up = selection_goes_up(press);
    bool leaves = selection_would_leave(&pages->selection, page, press);
    if (press.key == PRESS_HOME) {
        pages_start(pages, pages->index, pages->heading);
    } else if (leaves && up && pages->trail->len) {
        turn_back(pages);
        selection_choose(&pages->selection, pages_rows(app, pages), SIZE_MAX);
    } else if (leaves && !up && pages->has_more) {
        turn_on(pages, table_place(pages->index, page.items[page.count - 1]));
    } else {
        selection_move(&pages->selection, page, press);
    }
}

void pages_draw_buttons(App *app, const Pages *pages, Canvas *canvas, int right, int y)
{
    if (pages->trail->len)
        frame_button(app, canvas, right - 2 * BUTTON_WIDTH, y, "PgUp", PRESS_PAGE_UP);
    if (pages->has_more)
        frame_button(app, canvas, right - BUTTON_WIDTH, y, "PgDn", PRESS_PAGE_DOWN);
}
