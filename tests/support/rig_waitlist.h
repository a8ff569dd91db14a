/* A restaurant on the rig, under cmocka. Parties and tables go by the texts of their ids, and a
 * NULL stand means the API. */
#pragma once

#include "tests/support/rig_outbox.h"
#include "tests/support/rig_test.h"
#include "waitlist/dining.h"
#include "waitlist/habit.h"
#include "waitlist/party.h"
#include "waitlist/settings.h"
#include "waitlist/standing.h"

#define RIG_PHONE "040 555 0199"

/* A RIG_TEST whose server can send texts. */
#define RIG_TEXTING_TEST(test) cmocka_unit_test_setup_teardown(test, rig_setup_texts, rig_teardown)
int rig_setup_texts(void **state);

/* The server's queue, with what is kept for those who are paged: "Ann@1+2 Bob@ Cy". */
#define assert_queue(names) assert_string_equal(rig_queue(NULL), names)

/* The server's tables by name, with a party that one is kept for in brackets:
 * "1=Ann 2=(Bob) 3=free". */
#define assert_floor(tables) assert_string_equal(rig_floor(), tables)

/* Sends the queued messages, which must be these, by name: "Ann:paged Bob:joined". */
#define assert_sends(texts) assert_string_equal(rig_send_texts(), texts)

#define assert_party(party, path, text) assert_field(rig_party(party), path, text)

const char *rig_queue(RigTill *stand);
const char *rig_floor(void);
const char *rig_send_texts(void);
Habits rig_habits(void);

/* These must be accepted. `more` is further JSON members, each after a comma. A party has
 * RIG_PHONE, and the text on its joining is sent. */
const char *rig_table(const char *name, int capacity, const char *more);
const char *rig_join(RigTill *stand, const char *name, int size);
const char *rig_walk_in(RigTill *stand, const char *name, int size, const char *table);
void rig_set(const char *members);

/* A new table that a walk-in called Sam has. */
const char *rig_taken_table(const char *name, int capacity);

Answer rig_step(RigTill *stand, const MutationType *type, const char *party);
Answer rig_step_at(RigTill *stand, const MutationType *type, const char *party, const char *table);
Answer rig_turn(RigTill *stand, const MutationType *type, const char *table);
Answer rig_reply(const char *party, const char *text);
Answer rig_party(const char *party);

/* Lets time pass on the server, which fires each deadline when it comes. */
void rig_pass(Time span);

/* Sets the clock to an RFC 3339 time, and fires nothing. */
void rig_jump_to(const char *time);
