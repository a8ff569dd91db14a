#include "terminal/pins.h"

#include "base/error.h"
#include "base/text.h"
#include "site/sign_in.h"

#include <unistd.h>

static char *staff_option, *supervisor_option;

const GOptionEntry pins_options[] = {
    {"staff", 0, 0, G_OPTION_ARG_STRING, &staff_option,
     "Who does this; the PIN is asked for, or in USHER_PIN", "NAME"},
    {"supervisor", 0, 0, G_OPTION_ARG_STRING, &supervisor_option,
     "Who allows it; the PIN is asked for, or in USHER_SUPERVISOR_PIN", "NAME"},
    {0},
};

static const char *ask(const char *variable, const char *question, Pool *pool, GError **error)
{
    g_autofree char *prompt = text_printable(pool_printf(pool, "%s: ", question));
    const char *pin = g_getenv(variable);
    if (!pin && isatty(STDIN_FILENO))
        pin = getpass(prompt);
    if (!pin)
        error_set(error, ERROR_USAGE, "there is no keyboard to ask for the PIN; set %s", variable);
    return pin ? pool_adopt(pool, text_printable(pin)) : NULL;
}

static bool find(const Replica *replica, const char *name, Id *id, GError **error)
{
    const Staff *staff = staff_named(replica_begin(replica, DB_READ), name);
    *id = staff ? staff->row.id : ID_NONE;
    return store_end(replica->store, error) &&
           (staff || error_set(error, ERROR_INPUT, "No member of staff is called %s.", name));
}

static bool check(Client *client, const Replica *replica, bool approving, Id *id, GError **error)
{
    const char *name = approving ? supervisor_option : staff_option;
    if (!name)
        return true;
    if (!find(replica, name, id, error))
        return false;
    g_autoptr(Pool) pool = pool_new();
    const char *pin = ask(approving ? "USHER_SUPERVISOR_PIN" : "USHER_PIN",
                          pool_printf(pool, "PIN for %s", name), pool, error);
    if (!pin)
        return false;
    Answer answer = client_submit(client, &sign_in_try, &(PinTry){*id, pin, approving}, pool);
    const char *trouble = sign_in_trouble(answer.verdict, pool);
    return !trouble || error_set(error, ERROR_INPUT, "%s", trouble);
}

bool pins_sign_in(Client *client, const Replica *replica, Crew *crew, GError **error)
{
    *crew = (Crew){0};
    return check(client, replica, false, &crew->staff, error) &&
           check(client, replica, true, staff_option ? &crew->approver : &crew->staff, error);
}

bool pins_add_new(const MutationType *type, json_t *args, GError **error)
{
    static const char variable[] = "USHER_NEW_PIN";
    if (!shape_field(type->action.args, "pin"))
        return true;
    if (json_object_get(args, "pin"))
        return error_set(error, ERROR_USAGE,
                         "others can read a command line, so leave \"pin\" out: it is asked for, "
                         "or read from %s",
                         variable);
    g_autoptr(Pool) pool = pool_new();
    const char *pin = ask(variable, "The new PIN to set", pool, error);
    const char *again = pin ? ask(variable, "The same again", pool, error) : NULL;
    if (!again)
        return false;
    json_object_set_new(args, "pin", json_string(pin));
    return g_str_equal(pin, again) || error_set(error, ERROR_INPUT, "The two PINs differ.");
}
