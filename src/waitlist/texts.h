/* What guests are sent. A text may have {name}, {size}, {site}, {wait}, {position}, {table} and
 * {link}, which is empty where there is none. */
#pragma once

#include "waitlist/estimate.h"

typedef enum { TEXT_JOINED, TEXT_PAGED, TEXT_PAGED_AGAIN, TEXT_WITHDRAWN } TextKind;

/* Refuses a text with any other word in braces. */
bool texts_check(Txn *txn, const char *text);

/* Posts a text to a party that is being edited, in place of any that has not gone yet. */
void texts_send(Txn *txn, Party *party, TextKind kind);
