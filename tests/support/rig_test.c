#include "tests/support/rig_test.h"

int rig_setup(void **state G_GNUC_UNUSED)
{
    rig_open(1);
    return 0;
}

int rig_check_afterwards(void **state G_GNUC_UNUSED)
{
    const char *wrong = rig_check_server();
    if (wrong)
        print_error("afterwards, %s\n", wrong);
    return wrong ? -1 : 0;
}

int rig_teardown(void **state)
{
    int failed = rig_check_afterwards(state);
    rig_close();
    return failed;
}

const char *rig_outcome(Answer answer)
{
    return verdict_is_accepted(answer.verdict) ? "accepted" : rig_text(answer, "detail");
}

const char *rig_find(const char *text, const char *words)
{
    return strstr(text, words) ? words : text;
}

const char *rig_or(const char *text, const char *otherwise)
{
    return text ? text : otherwise;
}

const char *rig_counts(const char *show)
{
    Answer counts = rig_query(&show_query, "{'id':'%s'}", show);
    return pool_printf(rig.pool, "%s %s %s %s", rig_text(counts, "available"),
                       rig_text(counts, "held"), rig_text(counts, "sold"),
                       rig_text(counts, "allotted"));
}

Answer rig_hold(const char *show, const char *what)
{
    return rig_call(&order_hold, "{'show':'%s',%s}", show, what);
}

Answer rig_sell(const char *show, const char *what)
{
    return rig_call(&order_sell, "{'show':'%s','tender':'cash',%s}", show, what);
}

Answer rig_pay(Answer order)
{
    return rig_call(&order_pay, "{'order':'%s','tender':'cash'}", rig_text(order, "id"));
}

Answer rig_order(Answer order)
{
    return rig_query(&order_query, "{'order':'%s'}", rig_text(order, "id"));
}

Answer rig_inbox(void)
{
    return rig_query(&inbox_query, "{}");
}

Answer rig_till_sell(RigTill *till, const char *show, const char *what)
{
    return rig_do(till, &order_sell, "{'show':'%s','tender':'cash',%s}", show, what);
}

const char *rig_seat(int seat)
{
    return pool_printf(rig.pool, "'seats':[%d]", seat);
}

RigTill *rig_till_with(const char *show, const char *what, Answer *allotment)
{
    assert_accepted(rig_call(&site_change, "{'allotment_seats':0}"));
    RigTill *till = rig_enrol(ROLE_BOX_OFFICE);
    Answer made =
        rig_call(&allotment_create, "{'show':'%s','terminal':'%s',%s}", show, till->id, what);
    assert_accepted(made);
    if (allotment)
        *allotment = made;
    rig_sync(till);
    return till;
}

const char *rig_unsigned(Answer sale)
{
    g_autoptr(GRegex) code = g_regex_new(",\"qr\":\"[^\"]+\"", 0, 0, NULL);
    return pool_adopt(rig.pool,
                      g_regex_replace_literal(code, sale.verdict.body, -1, 0, "", 0, NULL));
}
