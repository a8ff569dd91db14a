/* The newest event of each row that has changed lately, in order, within a bounded size. */
#pragma once

#include "server/live/news.h"

typedef struct Backlog Backlog;

/* It must be given every event after `from`. */
Backlog *backlog_new(Place from);
void backlog_free(Backlog *backlog);

/* Keeps a copy in place of the row's last, and lets the oldest go when it is full. */
void backlog_add(Backlog *backlog, const Event *event);

/* Whether it still has all that follows a place. */
bool backlog_reaches(const Backlog *backlog, Place place);

/* The first after a place, or NULL. It lasts until the next is added. */
const Event *backlog_after(const Backlog *backlog, Place place);
