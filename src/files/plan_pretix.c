#include "base/error.h"
#include "base/pool.h"
#include "base/text.h"
#include "files/plan_formats.h"
#include "files/plan_grid.h"
#include "files/plan_words.h"
#include "files/table.h"
#include "model/json_scan.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

#define MAX_PIXELS 1e12

typedef struct {
    PlanDraft *draft;
    Pool *pool;
    GArray *points;         /* a PlanPoint for each seat */
    GArray *areas;          /* PlanArea */
    size_t zone, row, seat; /* being read, from 1; 0 outside one */
} Import;

static char *place_name(const Import *import)
{
    GString *name = g_string_new(NULL);
    g_string_printf(name, "zone %zu", import->zone);
    if (import->row)
        g_string_append_printf(name, ", row %zu", import->row);
    if (import->seat)
        g_string_append_printf(name, ", seat %zu", import->seat);
    return g_string_free(name, FALSE);
}

/* NULL for a null too. */
static const json_t *member(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

static bool need_object(const json_t *value, GError **error)
{
    return json_is_object(value) || error_set(error, ERROR_INPUT, "this is not an object");
}

/* A missing text is empty, and a number counts as its digits. */
static bool read_text(Import *import, const json_t *object, const char *key, const char **text,
                      GError **error)
{
    const json_t *value = member(object, key);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    *text = json_is_string(value) ? json_string_value(value) : "";
    if (json_is_number(value))
        *text = pool_text(import->pool, g_ascii_formatd(digits, sizeof digits, "%.15g",
                                                        json_number_value(value)));
    else if (value && !json_is_string(value))
        return error_set(error, ERROR_INPUT, "\"%s\" is not a text", key);
    if (strnlen(*text, PLAN_MAX_LABEL + 1) > PLAN_MAX_LABEL)
        return error_set(error, ERROR_TOO_LARGE, "\"%s\" is longer than %d bytes", key,
                         PLAN_MAX_LABEL);
    return true;
}

static bool read_list(const json_t *object, const char *key, const json_t **list, GError **error)
{
    *list = member(object, key);
    return !*list || json_is_array(*list) ||
           error_set(error, ERROR_INPUT, "\"%s\" is not a list", key);
}

static double pixels(const json_t *object, const char *key)
{
    double value = json_number_value(member(object, key));
    return CLAMP(value, -MAX_PIXELS, MAX_PIXELS);
}

static PlanPoint moved(PlanPoint origin, const json_t *object)
{
    const json_t *position = member(object, "position");
    return (PlanPoint){origin.x + pixels(position, "x"), origin.y + pixels(position, "y")};
}

static bool number_or_missing(const json_t *value)
{
    return !value || json_is_number(value);
}

static bool read_position(const json_t *object, PlanPoint *point, GError **error)
{
    const json_t *position = member(object, "position");
    if (position && !(json_is_object(position) && number_or_missing(member(position, "x")) &&
                      number_or_missing(member(position, "y"))))
        return error_set(error, ERROR_INPUT, "\"position\" needs the numbers \"x\" and \"y\"");
    *point = moved(*point, object);
    return true;
}

/* Usher says "row" and "seat" itself, so a pattern that says no more is dropped. */
static const char *useful_pattern(const char *pattern)
{
    return plan_words_is_plain(pattern) ? "%s" : pattern;
}

static char *apply_pattern(const char *pattern, const char *number)
{
    GString *label = g_string_new(pattern);
    g_string_replace(label, "%s", number, 0);
    return g_string_free(label, FALSE);
}

static bool read_seat(Import *import, const json_t *seat, const char *pattern, PlanPoint point,
                      GError **error)
{
    const char *number, *category;
    if (!need_object(seat, error) || !read_text(import, seat, "seat_number", &number, error) ||
        !read_text(import, seat, "category", &category, error) ||
        !read_position(seat, &point, error))
        return false;
    if (!*number)
        return error_set(error, ERROR_INPUT, "\"seat_number\" is missing");
    g_array_append_val(import->points, point);
    g_autofree char *label = apply_pattern(pattern, number);
    g_autofree char *where = place_name(import);
    return plan_draft_seat(import->draft, label, category, where, error);
}

static bool read_row(Import *import, const json_t *row, const char *zone, PlanPoint origin,
                     GError **error)
{
    const char *number, *row_pattern, *seat_pattern;
    const json_t *seats;
    if (!need_object(row, error) || !read_text(import, row, "row_number", &number, error) ||
        !read_text(import, row, "row_label", &row_pattern, error) ||
        !read_text(import, row, "seat_label", &seat_pattern, error) ||
        !read_position(row, &origin, error) || !read_list(row, "seats", &seats, error))
        return false;
    g_autofree char *label = apply_pattern(useful_pattern(row_pattern), number);
    if (!plan_draft_row(import->draft, zone, label, error))
        return false;
    seat_pattern = useful_pattern(seat_pattern);
    for (import->seat = 1; import->seat <= json_array_size(seats); import->seat++)
        if (!read_seat(import, json_array_get(seats, import->seat - 1), seat_pattern, origin,
                       error))
            return false;
    import->seat = 0;
    return true;
}

/* An area may keep the measures of shapes that it once had, so its "shape" comes first. */
static const json_t *figure_of(const json_t *area)
{
    const char *shape = json_string_value(member(area, "shape"));
    const char *keys[] = {shape ? shape : "", "rectangle", "ellipse", "circle", "polygon"};
    const json_t *figure = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(keys) && !figure; i++)
        figure = member(area, keys[i]);
    return figure;
}

/* The corners of an area's shape, relative to its position. */
static GArray *outline(const json_t *area)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(PlanPoint));
    const json_t *figure = figure_of(area);
    const json_t *radius = member(figure, "radius"), *corners = member(figure, "points");
    PlanPoint from = {0, 0}, to = {pixels(figure, "width"), pixels(figure, "height")};
    if (radius) {
        double circle = pixels(figure, "radius");
        to = (PlanPoint){circle + pixels(radius, "x"), circle + pixels(radius, "y")};
        from = (PlanPoint){-to.x, -to.y};
    }
    PlanPoint box[] = {from, {to.x, from.y}, to, {from.x, to.y}};
    if (!json_array_size(corners))
        g_array_append_vals(points, box, G_N_ELEMENTS(box));
    for (size_t i = 0; i < json_array_size(corners); i++) {
        const json_t *corner = json_array_get(corners, i);
        PlanPoint point = {pixels(corner, "x"), pixels(corner, "y")};
        g_array_append_val(points, point);
    }
    return points;
}

/* Areas are only decoration, so a faulty one is no reason to refuse the plan. */
static void read_area(Import *import, const json_t *area, PlanPoint zone_origin)
{
    const char *text;
    if (!read_text(import, member(area, "text"), "text", &text, NULL))
        return;
    PlanArea read = {.text = text, .low = {INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY}};
    PlanPoint origin = moved(zone_origin, area);
    double angle = pixels(area, "rotation") * G_PI / 180;
    g_autoptr(GArray) corners = outline(area);
    for (guint i = 0; i < corners->len; i++) {
        PlanPoint corner = g_array_index(corners, PlanPoint, i);
        plan_area_widen(&read,
                        (PlanPoint){origin.x + corner.x * cos(angle) - corner.y * sin(angle),
                                    origin.y + corner.x * sin(angle) + corner.y * cos(angle)});
    }
    g_array_append_val(import->areas, read);
}

static bool read_zone(Import *import, const json_t *zone, GError **error)
{
    const char *name;
    const json_t *rows, *areas = member(zone, "areas");
    PlanPoint origin = {0, 0};
    if (!need_object(zone, error) || !read_text(import, zone, "name", &name, error) ||
        !read_position(zone, &origin, error) || !read_list(zone, "rows", &rows, error))
        return false;
    for (size_t i = 0; i < json_array_size(areas); i++)
        read_area(import, json_array_get(areas, i), origin);
    for (import->row = 1; import->row <= json_array_size(rows); import->row++)
        if (!read_row(import, json_array_get(rows, import->row - 1), name, origin, error))
            return false;
    import->row = 0;
    return true;
}

static json_t *parse(const char *bytes, size_t size, GError **error)
{
    size_t skip = table_mark_size(bytes, size);
    if (!json_scan_size(bytes, size, error))
        return NULL;
    json_error_t fault;
    json_t *root = json_loadb(bytes + skip, size - skip, JSON_DECODE_INT_AS_REAL, &fault);
    if (!root) {
        g_autofree char *cause = text_printable(fault.text);
        error_set(error, ERROR_INPUT, "line %d: not JSON in UTF-8: %s", fault.line, cause);
    }
    return root;
}

bool plan_pretix_read(PlanDraft *draft, const char *bytes, size_t size, GError **error)
{
    json_auto_t *root = parse(bytes, size, error);
    if (!root)
        return false;
    const json_t *zones = member(root, "zones");
    if (!json_is_array(zones))
        return error_set(error, ERROR_INPUT, "not a pretix seating plan: it has no list \"zones\"");
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(PlanPoint));
    g_autoptr(GArray) areas = g_array_new(FALSE, FALSE, sizeof(PlanArea));
    Import import = {.draft = draft, .pool = pool, .points = points, .areas = areas};
    for (import.zone = 1; import.zone <= json_array_size(zones); import.zone++) {
        if (!read_zone(&import, json_array_get(zones, import.zone - 1), error)) {
            g_autofree char *where = place_name(&import);
            g_prefix_error(error, "%s: ", where);
            return false;
        }
    }
    if (!draft->plan.seat_count)
        return error_set(error, ERROR_INPUT, "the plan has no seats");
    PlanDrawing drawing = {(PlanPoint *)points->data, (PlanArea *)areas->data, areas->len};
    return plan_grid(draft, &drawing, error);
}
