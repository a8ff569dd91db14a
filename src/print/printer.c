#include "print/printer.h"

#include "base/folder.h"
#include "base/text.h"

#include <string.h>

static const char file_name[] = "printer.ini", group[] = "printer";

const PrinterOption printer_options[PRINTER_SETTINGS] = {
    [PRINTER_TO] = {"to",
                    "Printer",
                    "HOST:PORT, the full path of a device or a file, or none",
                    {0}},
    [PRINTER_FORMAT] = {"format", "Format", "ESC/POS commands, or plain text", {"escpos", "text"}},
    [PRINTER_PAPER] = {"paper", "Paper", "The roll's width in millimetres", {"80", "58"}},
    [PRINTER_CODE_PAGE] = {"code-page",
                           "Code page",
                           "858 and 1252 are Western, 852 Central European, 866 Cyrillic",
                           {"858", "437", "850", "852", "866", "1252"}},
    [PRINTER_QR] = {"qr",
                    "QR code",
                    "Made by the printer, or sent as an image to one that cannot",
                    {"native", "image"}},
    [PRINTER_CUT] = {"cut", "Cut", "Cut the paper after each slip", {"yes", "no"}},
    [PRINTER_DRAWER] = {"drawer",
                        "Cash drawer",
                        "Open it when cash moves or is counted",
                        {"no", "yes"}},
    [PRINTER_RECEIPT] = {"receipt", "Receipt", "Print a receipt after the tickets", {"yes", "no"}},
};

Printer printer_defaults(void)
{
    Printer printer = {{[PRINTER_TO] = "none"}};
    for (PrinterSetting setting = PRINTER_FORMAT; setting < PRINTER_SETTINGS; setting++)
        printer.values[setting] = printer_options[setting].choices[0];
    return printer;
}

bool printer_is(const Printer *printer, PrinterSetting setting, const char *value)
{
    return g_str_equal(printer->values[setting], value);
}

bool printer_is_spooled(const Printer *printer)
{
    return !printer_is(printer, PRINTER_TO, "none") && !printer_is(printer, PRINTER_TO, "-");
}

int printer_columns(const Printer *printer)
{
    /* Some 80 mm printers have 48, but all have 42. */
    return printer_is(printer, PRINTER_PAPER, "58") ? 32 : 42;
}

bool printer_address(const char *to, Pool *pool, const char **host, const char **port)
{
    const char *colon = strrchr(to, ':');
    if (!colon || colon == to || strpbrk(to, "/ ") ||
        !g_ascii_string_to_unsigned(colon + 1, 10, 1, UINT16_MAX, NULL, NULL))
        return false;
    int brackets = to[0] == '[' && colon[-1] == ']';
    *host = pool_printf(pool, "%.*s", (int)(colon - to) - 2 * brackets, to + brackets);
    *port = pool_text(pool, colon + 1);
    return true;
}

static bool is_place(const char *to, Pool *pool)
{
    const char *host, *port;
    g_autofree char *printable = text_printable(to);
    return g_str_equal(printable, to) &&
           (to[0] == '/' || g_str_equal(to, "none") || g_str_equal(to, "-") ||
            printer_address(to, pool, &host, &port));
}

bool printer_set(Printer *printer, PrinterSetting setting, const char *value, Pool *pool,
                 GError **error)
{
    const PrinterOption *option = &printer_options[setting];
    if (setting == PRINTER_TO && !is_place(value, pool))
        return error_set(error, ERROR_INPUT,
                         "A printer is HOST:PORT (usually port 9100), a full path such as "
                         "/dev/usb/lp0, or none.");
    if (setting != PRINTER_TO && !g_strv_contains(option->choices, value))
        return error_set(error, ERROR_INPUT, "\"%s\" must be one of: %s.", option->name,
                         (char *)pool_adopt(pool, g_strjoinv(", ", (char **)option->choices)));
    printer->values[setting] = pool_text(pool, value);
    return true;
}

bool printer_load(const char *folder, Pool *pool, Printer *printer, GError **error)
{
    *printer = printer_defaults();
    if (!folder_has(folder, file_name))
        return true;
    g_autoptr(GKeyFile) file = folder_read_settings(folder, file_name, error);
    for (PrinterSetting setting = 0; file && setting < PRINTER_SETTINGS; setting++) {
        g_autofree char *value =
            g_key_file_get_string(file, group, printer_options[setting].name, NULL);
        if (value && !printer_set(printer, setting, value, pool, error)) {
            g_prefix_error(error, "%s: ", file_name);
            return false;
        }
    }
    return file;
}

bool printer_save(const char *folder, const Printer *printer, GError **error)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    for (PrinterSetting setting = 0; setting < PRINTER_SETTINGS; setting++)
        g_key_file_set_string(file, group, printer_options[setting].name, printer->values[setting]);
    g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
    return folder_write(folder, file_name, text, error);
}
