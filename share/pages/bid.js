// A bidder's own page: the lots, one lot with its form, and the statement.

import { fragment, sitePath, writer } from "./api.js";
import { lotDetails, lotSummary, statement, tick } from "./bid-cards.js";
import { Sale } from "./bid-sale.js";
import { money, parseMoney, plainMoney } from "./format.js";
import { offerPush } from "./push.js";
import { action, byId, confirmed, el, fill, nameSite, setText, showSection, showTrouble, start } from "./view.js";

const LOTS_AT_A_TIME = 50;
const TICK_MS = 250;
const DRAW_MS = 50;

const token = fragment();
const write = writer();
const sale = new Sale(token, onChange);

let tab = "all";
let mostShown = LOTS_AT_A_TIME;
let cards = new Map();
let isAmountTyped = false;
let drawing = null;
let hasStarted = false;

const openLot = () => sale.lots.get(history.state && history.state.lot);
const plain = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

// By number, and not by price or time, so that nothing moves under a finger.
function wantedLots() {
  const words = plain(byId("search").value).split(/\s+/).filter(Boolean);
  const matches = (lot) => words.every((word) =>
    word === String(lot.number) || plain(`${lot.title} ${lot.description || ""}`).includes(word));
  return [...sale.lots.values()]
    .filter((lot) => (tab === "all" || sale.standing(lot) || sale.bids.has(lot.id)) && matches(lot))
    .sort((a, b) => a.number - b.number);
}

// A card stays the same element while it is listed, and so keeps the focus.
function drawList() {
  const wanted = wantedLots(), list = byId("lots");
  cards = new Map(wanted.slice(0, mostShown).map((lot) => {
    const card = cards.get(lot.id) || el("button.card.tight", { onclick: () => choose(lot.id) });
    fill(card, lotSummary(sale, lot));
    return [lot.id, card];
  }));
  const listed = [...cards.values()];
  if (listed.length !== list.children.length || listed.some((card, i) => card !== list.children[i])) fill(list, listed);
  byId("more").hidden = wanted.length <= mostShown;
  byId("none").hidden = wanted.length > 0;
  setText(byId("none"), byId("search").value ? "No lot matches."
    : tab === "all" ? "No lots are open just now." : "You have not bid yet.");
}

function drawLot(lot) {
  const { currency } = sale.me, standing = sale.standing(lot), isProxy = lot.bidding === "proxy";
  const isRaise = standing === "leading";
  byId("lot").dataset.id = lot.id;
  fill(byId("details"), lotDetails(sale, lot));
  byId("bid").hidden = lot.state === "closed" || standing === "selling" || (isRaise && !isProxy && !lot.below_reserve);
  setText(byId("amount-label"), `${!isProxy ? "Your bid" : isRaise ? "A higher maximum" : "Your maximum"} in ${currency}`);
  setText(byId("amount-hint"), (isRaise && isProxy ? "" : `At least ${money(lot.minimum, currency)}. `) +
    (isProxy ? "We bid for you, only as much as it takes, up to this." : ""));
  // A new value would undo the selection of someone who is about to type.
  const isInUse = isAmountTyped || document.activeElement === byId("amount");
  if (!isInUse) byId("amount").value = isRaise && isProxy ? "" : plainMoney(lot.minimum, currency);
}

function draw() {
  drawing = null;
  if (!hasStarted) return;
  const lot = openLot();
  nameSite(sale.me.site_name);
  setText(byId("eyebrow"), `Paddle ${sale.me.paddle} · ${sale.isLive ? "Live" : "Not live"}`);
  byId("browse").hidden = tab === "statement";
  byId("statement").hidden = tab !== "statement";
  if (lot) drawLot(lot);
  else if (tab === "statement") fill(byId("statement"), statement(sale.me));
  else drawList();
  showSection(lot ? "lot" : "sale");
}

function onChange(lot, before) {
  if (sale.isLive) showTrouble(null);
  if (sale.isLive && !hasStarted) offerPush(byId("push"), token);
  hasStarted = hasStarted || sale.isLive;
  if (before && before.leader_paddle === sale.me.paddle && lot.leader_paddle !== sale.me.paddle) {
    setText(byId("news"), `You no longer lead lot ${lot.number}, now at ${money(lot.price, sale.me.currency)}.`);
    if (lot === openLot()) tell();
  }
  drawing = drawing || setTimeout(draw, DRAW_MS);
}

function tell(tone, text) {
  fill(byId("outcome"), text && el(`p.notice.${tone}`, text));
}

function choose(id) {
  history.pushState({ lot: id }, "");
  isAmountTyped = false;
  tell();
  draw();
}

function question(lot, amount) {
  const sum = money(amount, sale.me.currency), what = `Lot ${lot.number}: ${lot.title}.`;
  return lot.bidding === "proxy"
    ? { title: `Bid up to ${sum}?`, text: `${what} You may have to pay that much.`, yes: `Bid up to ${sum}` }
    : { title: `Bid ${sum}?`, text: `${what} You cannot take a bid back.`, yes: `Bid ${sum}` };
}

// The answer says only what became of this bid. Who leads now is for the events to say.
async function bid() {
  const lot = openLot(), { currency } = sale.me;
  const amount = parseMoney(byId("amount").value, currency);
  if (!amount) return tell("bad", `Give an amount such as ${plainMoney(lot.minimum, currency)}.`);
  if (amount < lot.minimum && sale.standing(lot) !== "leading") return tell("bad", `The least bid is ${money(lot.minimum, currency)}.`);
  if (!await confirmed(question(lot, amount))) return;
  const ofBid = `Your bid of ${money(amount, currency)} on lot ${lot.number}`;
  tell("warn", `${ofBid} is being sent, and is not placed yet.`);
  try {
    await write(`${sitePath(token)}/auctions/${lot.id}/bids`, { token, body: { amount } });
    tell("plain", `${ofBid} was placed.`);
    isAmountTyped = false;
  } catch (problem) {
    if (!problem.detail) throw problem;
    if (problem.isPassing) tell("warn", `${ofBid} got no answer, and may have been placed. Sent again from here, it counts once.`);
    else if (problem.code === "outbid") tell("bad", `${ofBid} was placed, but another bidder's maximum is as high or higher.`);
    else tell("bad", `${ofBid} was not placed. ${problem.detail}`);
    isAmountTyped = problem.isPassing;
  }
  sale.readMeSoon();
}

function turnTo(button) {
  tab = button.value;
  for (const each of byId("tabs").children) each.setAttribute("aria-pressed", each === button);
  if (tab === "statement") sale.readMeSoon();
  draw();
}

// Coming back from a lot finds its card again.
function onBack() {
  const left = byId("lot").hidden ? null : byId("lot").dataset.id;
  draw();
  if (cards.has(left)) cards.get(left).focus();
}

start(async () => {
  for (const button of byId("tabs").children) button.addEventListener("click", () => turnTo(button));
  byId("search").addEventListener("input", draw);
  byId("more").addEventListener("click", () => {
    mostShown += LOTS_AT_A_TIME;
    draw();
  });
  byId("amount").addEventListener("input", () => { isAmountTyped = true; });
  byId("bid").addEventListener("submit", action(bid));
  byId("back").addEventListener("click", () => history.back());
  window.addEventListener("popstate", onBack);
  setInterval(() => document.querySelectorAll("time").forEach(tick), TICK_MS);
  try {
    await sale.follow(showTrouble);
  } finally {
    hasStarted = false;
  }
}, "Ask the auction desk for a new one.");
