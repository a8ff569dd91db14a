/* A site is one place of business. Its slug is in `row.site`. */
#pragma once

#include "base/money.h"
#include "model/action.h"

enum { SITE_MIN_REPLICA_DAYS = 8 };

typedef enum { LISTING_UNSET, LISTING_PUBLIC, LISTING_HIDDEN } SiteListing;

typedef enum { SWITCH_UNSET, SWITCH_OFF, SWITCH_ON } Switch;

typedef struct {
    Row row;
    Bytes ticket_key; /* the public key of the server's signature on a ticket */
    Bytes code_key;   /* from which sellers work out orders' collection codes */
    const char *name, *city, *timezone, *currency, *country;
    int64_t allotment_seats; /* that each till is stocked with for a show; 0 for none */
    int64_t allotment_shows; /* how many of the next shows that goes for */
    int64_t day_ends_hour;   /* local; what happens before it belongs to the day before */
    int64_t phone_days;      /* how long a guest's number is kept */
    int64_t replica_days;    /* how long terminals keep what is finished */
    int64_t recopies;        /* rises when they must all take a fresh copy */
    Time founded_at;
    int64_t kiosk_idle_seconds;        /* after which a kiosk starts over */
    SiteListing listing;               /* in the catalogue */
    Switch public_sales, public_joins; /* to guests on their own devices */
    Id city_key;                       /* id_of_name() of the city */
    Time showing_until;                /* when its last show starts */
} Site;

extern const Table site_table;
extern const Index sites_all;
extern const MutationType site_create, site_change;
extern const Action site_query, sites_query;

extern const Domain site_domain;

/* The Txn's site, or NULL when there is no such site. */
const Site *site_get(Txn *txn);

/* The name of its time zone, and its currency. Never NULL. */
const char *site_zone(Txn *txn);
const char *site_currency(Txn *txn);

/* An amount in that currency, as text in the Txn's pool. */
const char *site_money(Txn *txn, Money amount);

/* When the business day that holds `time` began, or the one so many days from it. */
Time site_day_start(const Site *site, Time time, int days_later);

/* Reads a day such as "2027-03-05". */
bool site_parse_day(const char *text, GDate *day);

bool site_is_slug(const char *text);
