/* The turn of the business day: leftovers expire and old phone numbers go. The
 * settings' `sweep_at` is never later than the next such thing is due. */
#pragma once

#include "waitlist/rows.h"

/* Takes no arguments. The scheduler runs it, and a stand may when it sees leftovers. */
extern const MutationType night_sweep;

/* As site_day_start(). */
Time night_start(Txn *txn, Time time, int days_later);

/* When a party becomes a leftover. */
Time night_expiry(Txn *txn, const Party *party);

bool night_has_leftovers(Txn *txn);
void night_sweep_if_due(Txn *txn);

/* Makes sure that a sweep comes in time for a party that has become live. */
void night_watch(Txn *txn, const Party *party);

/* Erases the phone numbers and the replies of parties that joined up to this time. */
void night_forget(Txn *txn, Time before);

/* The parties that joined in the business day that starts then, by when they joined: all of them,
 * and only those that have ended. */
List night_parties(Txn *txn, Time start);
List night_ended(Txn *txn, Time start);
