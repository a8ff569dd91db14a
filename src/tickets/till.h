/* What a till decides by itself, from its replica: whether a sale comes out of its own allotment,
 * and is a fact, or has to be asked of the server. */
#pragma once

#include "tickets/record.h"

/* Whether the till serves this wish itself. Online it prefers the open seats for a quantity, which
 * are better and leave its stock for when the link is down. */
bool till_serves(Txn *txn, House house, const Wish *wish, bool online);

/* Meets a wish from the till's own stock, or refuses, saying that the rest needs the server. */
bool till_grant(Txn *txn, House house, const Wish *wish, Seats *seats);

/* Before the server is asked: returns those of the till's own seats that the wish needs. */
void till_make_way(Txn *txn, const Wish *wish);

/* Prices and tickets an order that has its id and places, on all but the wish of `args`. False
 * after refusing. */
bool till_draw_up(Txn *txn, const Show *show, const SellArgs *args, Order order, RecordArgs *fact);

/* The `prepare` of order.sell. */
bool till_prepare_sale(Txn *txn, const void *args, bool online);
