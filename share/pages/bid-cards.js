// How a lot and a statement look.

import { serverNow } from "./api.js";
import { countdown, counted, dayAndTime, money } from "./format.js";
import { el, setText } from "./view.js";

// The words, the tone, and the words for when the page may have missed something.
const BADGES = {
  leading: ["Leading", "good", "Was leading"],
  outbid: ["Outbid", "bad"],
  won: ["Won", "good"],
  lost: ["Not won", ""],
  selling: ["Your lot", ""],
};
const OUTCOMES = { sold: "Sold", unsold: "Not sold", withdrawn: "Withdrawn" };

function badge(sale, lot) {
  const [words, tone, doubt] = BADGES[sale.standing(lot)] || [];
  return words && (doubt && !sale.isLive ? el("span.badge.warn", doubt) : el(`span.badge.${tone}`, words));
}

// A late bid can move the end, so only the server says that a lot has closed.
export function tick(clock) {
  const left = Date.parse(clock.dateTime) - serverNow();
  setText(clock, left > 0 ? `${countdown(left)} left` : "Closing");
}

function clock(lot) {
  if (lot.state === "closed") return el("span.hint", OUTCOMES[lot.outcome]);
  const element = el("time.hint", { datetime: lot.ends_at });
  tick(element);
  return element;
}

const bids = (lot) => (lot.bid_count ? counted(lot.bid_count, "bid") : "no bids yet");

const heading = (sale, lot) => el("span.row", el("span.eyebrow", `Lot ${lot.number}`), badge(sale, lot));

export const lotSummary = (sale, lot) => [
  heading(sale, lot),
  el("strong", el("bdi", lot.title)),
  el("span.row",
    el("span.grow", el("span.amount", money(lot.price, sale.me.currency)), " ", el("span.hint", bids(lot))),
    clock(lot)),
];

const facts = (pairs) => el("dl.facts", pairs.filter(Boolean).flatMap(([name, value]) => [el("dt", name), el("dd", value)]));

export function lotDetails(sale, lot) {
  const { currency, timezone } = sale.me;
  const isOpen = lot.state === "open", mine = sale.bids.get(lot.id);
  return [
    heading(sale, lot),
    el("h2", lot.title),
    lot.description && el("p", lot.description),
    el("p.big", money(lot.price, currency)),
    el("p.row", el("span.hint", bids(lot)), clock(lot)),
    facts([
      isOpen ? ["Ends", dayAndTime(lot.ends_at, timezone)] : ["Closed", dayAndTime(lot.closed_at, timezone)],
      isOpen && lot.leader_paddle && ["Top bid", sale.standing(lot) === "leading" ? "Yours" : `Paddle ${lot.leader_paddle}`],
      mine && [lot.bidding === "proxy" ? "Your maximum" : "Your bid", money(mine, currency)],
      lot.below_reserve && ["Reserve", "Not met"],
    ]),
    isOpen && lot.soft_close_seconds > 0 && el("p.hint", "A late bid may extend the time."),
  ];
}

export function statement({ name, currency, won, leading, selling, total, proceeds }) {
  const line = (lot) => [`${lot.number}. ${lot.title}`,
    lot.state === "closed" && lot.outcome !== "sold" ? OUTCOMES[lot.outcome] : money(lot.price, currency)];
  const part = (title, lots, sumName, sum) => el("div.card",
    el("h3", title),
    lots.length ? facts(lots.map(line)) : el("p.hint", "Nothing yet."),
    sumName && el("p.row", el("strong", sumName), el("span.amount", money(sum, currency))));
  return [
    el("h2", name),
    part("Won", won, "Total", total),
    leading.length > 0 && part("Leading, not yet won", leading),
    selling.length > 0 && part("Your own lots", selling, "Sold for", proceeds),
  ];
}
