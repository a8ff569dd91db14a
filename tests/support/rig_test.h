/* The rig under cmocka. The assertions are macros so that a failure names the test's own line. */
#pragma once

#include "site/inbox.h"
#include "site/site.h"
#include "tests/support/rig_check.h"
#include "tickets/allotment.h"
#include "tickets/refund.h"
#include "tickets/show.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

/* A test on a fresh rig, after which rig_check_server() must hold. */
#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_setup, rig_teardown)
int rig_setup(void **state);
int rig_check_afterwards(void **state);
int rig_teardown(void **state);

#define assert_field(answer, path, text) assert_string_equal(rig_text(answer, path), text)
#define assert_refused(answer, code) assert_field(answer, "code", code)
#define assert_accepted(answer) assert_string_equal(rig_outcome(answer), "accepted")
#define assert_says(answer, path, words)                                                           \
    assert_string_equal(rig_find(rig_text(answer, path), words), words)
#define assert_sound(wrong) assert_string_equal(rig_or(wrong, "sound"), "sound")

/* The server has the order as the answer gave it, with no contact and nothing owed. */
#define assert_stored(answer)                                                                      \
    assert_string_equal(rig_unsigned(rig_order(answer)),                                           \
                        pool_printf(rig.pool, "%.*s,\"contact\":null,\"owed\":0}",                 \
                                    (int)strlen(rig_unsigned(answer)) - 1, rig_unsigned(answer)))

/* Available, held, sold and allotted on the server, as in "97 2 1 0". */
#define assert_counts(show, counts) assert_string_equal(rig_counts(show), counts)

/* A sale without its QR codes, which each program signs with its own key. */
const char *rig_unsigned(Answer sale);

const char *rig_outcome(Answer answer);
const char *rig_find(const char *text, const char *words);
const char *rig_or(const char *text, const char *otherwise);
const char *rig_counts(const char *show);

/* Through the API. `what` is the JSON for the seats or the quantity. */
Answer rig_hold(const char *show, const char *what);
Answer rig_sell(const char *show, const char *what);
Answer rig_pay(Answer order);
Answer rig_order(Answer order);
Answer rig_inbox(void);

/* At a till. */
Answer rig_till_sell(RigTill *till, const char *show, const char *what);

/* The `what` for one seat. */
const char *rig_seat(int seat);

/* A box-office till whose only stock is a manager's allotment; `allotment` may be NULL. */
RigTill *rig_till_with(const char *show, const char *what, Answer *allotment);
