#include "ui/widgets/selection.h"

void selection_choose(Selection *selection, List rows, size_t index)
{
    if (!rows.count)
        return;
    selection->index = MIN(index, rows.count - 1);
    selection->id = ((const Row *)rows.items[selection->index])->id;
}

static bool is_at(const Selection *selection, List rows, size_t index)
{
    return index < rows.count && id_equal(((const Row *)rows.items[index])->id, selection->id);
}

const void *selection_find(Selection *selection, List rows)
{
    bool has_moved = !is_at(selection, rows, selection->index) && !id_is_none(selection->id);
    for (size_t i = 0; has_moved && i < rows.count; i++)
        if (is_at(selection, rows, i))
            selection->index = i;
    selection_choose(selection, rows, selection->index);
    return rows.count ? rows.items[selection->index] : NULL;
}

const void *selection_aim(Selection *selection, List rows, Id tapped)
{
    if (id_is_none(tapped))
        return selection_find(selection, rows);
    selection->id = tapped;
    const Row *found = selection_find(selection, rows);
    return found && id_equal(found->id, tapped) ? found : NULL;
}

bool selection_goes_up(Press press)
{
    gunichar key = press.key;
    return key == PRESS_UP || key == PRESS_WHEEL_UP || key == PRESS_PAGE_UP || key == PRESS_HOME;
}

bool selection_would_leave(const Selection *selection, List rows, Press press)
{
    if (press.key == PRESS_PAGE_UP || press.key == PRESS_PAGE_DOWN)
        return true;
    return selection_goes_up(press) ? selection->index == 0 : selection->index + 1 >= rows.count;
}

void selection_move(Selection *selection, List rows, Press press)
{
    gunichar key = press.key;
    size_t step = key == PRESS_HOME || key == PRESS_END            ? rows.count
                  : key == PRESS_PAGE_UP || key == PRESS_PAGE_DOWN ? selection->shown
                                                                   : 1;
    bool up = selection_goes_up(press);
    selection_find(selection, rows);
    selection_choose(selection, rows,
                     up ? selection->index - MIN(step, selection->index) : selection->index + step);
}

void selection_steer(Selection *selection, List rows, Press press, Id tapped)
{
    if (id_is_none(tapped))
        selection_move(selection, rows, press);
    else
        selection_aim(selection, rows, tapped);
}

bool selection_click(Selection *selection, List rows, Rect area, Press click)
{
    size_t index = selection->top + (size_t)(click.y - area.y);
    if (!canvas_rect_has(area, click.x, click.y) || index >= rows.count)
        return false;
    selection_choose(selection, rows, index);
    return true;
}

size_t selection_reveal(Selection *selection, List rows, size_t shown)
{
    selection_find(selection, rows);
    selection->shown = shown;
    selection->top = (size_t)selection_scroll((int)selection->top, (int)shown, (int)rows.count,
                                              (int)selection->index);
    return MIN(rows.count, selection->top + shown);
}

int selection_scroll(int first, int shown, int all, int wanted)
{
    if (wanted >= 0)
        first = CLAMP(first, wanted - shown + 1, wanted);
    return CLAMP(first, 0, MAX(0, all - shown));
}
