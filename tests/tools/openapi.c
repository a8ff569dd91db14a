/* Writes share/openapi.json. Runs from the top of the source tree. */
#include "tests/support/openapi.h"

#include <glib.h>

int main(void)
{
    g_autofree char *text = openapi_text();
    g_autoptr(GError) error = NULL;
    if (g_file_set_contents("share/openapi.json", text, -1, &error))
        return 0;
    g_printerr("%s\n", error->message);
    return 1;
}
