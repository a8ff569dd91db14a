#include "print/printout.h"
#include "print/render.h"
#include "tests/support/rig_test.h"

/* The receipt for a sale to this name, with the drawer switched on. */
static GString *receipt_for(const char *name, const char *format)
{
    Sale *sale = json_read_text(&sale_shape, rig_sell(rig_show(0), "'quantity':1").verdict.body,
                                JSON_LENIENT, rig.pool, NULL);
    sale->order.name = name;
    g_autoptr(GPtrArray) slips = printout_sale(rig_begin(ACTOR_OWNER), sale, false);
    rig_end(rig.server);
    Printer printer = printer_defaults();
    printer.values[PRINTER_DRAWER] = "yes";
    printer.values[PRINTER_FORMAT] = format;
    GString *bytes = g_string_new(NULL);
    render_slip(bytes, &printer, ((const Printout *)slips->pdata[1])->lines->str, true);
    return bytes;
}

#define HAS(bytes, part) (memmem((bytes)->str, (bytes)->len, part, sizeof(part) - 1) != NULL)

static void control_bytes_in_a_name_stay_text(void **state G_GNUC_UNUSED)
{
    static const char *const formats[] = {"escpos", "text"};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autoptr(GString) bytes = receipt_for("Ann\x1bp0\x1dV1\nD\tLee\xff", formats[i]);
        assert_true(HAS(bytes, "Ann?p0?V1?D?Lee"));
        assert_false(HAS(bytes, "\x1bp"));
    }
}

static void a_late_slip_does_not_open_the_drawer(void **state G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) slips = printout_test(rig_begin(ACTOR_OWNER), ID_NONE);
    rig_end(rig.server);
    Printer printer = printer_defaults();
    printer.values[PRINTER_DRAWER] = "yes";
    for (int is_fresh = 0; is_fresh < 2; is_fresh++) {
        g_autoptr(GString) bytes = g_string_new(NULL);
        render_slip(bytes, &printer, ((const Printout *)slips->pdata[0])->lines->str, is_fresh);
        assert_int_equal(HAS(bytes, "\x1bp"), is_fresh);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(control_bytes_in_a_name_stay_text),
        RIG_TEST(a_late_slip_does_not_open_the_drawer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
