// A guest's turn: choosing places, and holding them.
import { counted } from "./format.js";
import { newBasket } from "./index-basket.js";
import { openLists } from "./index-lists.js";
import { openMap } from "./index-map.js";
import { readFree, readPlan, seatName } from "./index-plan.js";
import { endTurn } from "./index-queue.js";
import { msUntil, priceText, timer } from "./shop.js";
import { action, el, remember, setText, showProblem } from "./view.js";

const SNAPSHOT_MS = 2000;

function mapPanel(plan, seating, bands) {
  const canvas = el("canvas", { role: "img", "aria-label": "Seat map. Lists has the same seats." });
  const hint = el("p");
  const placeOf = (seat) => (plan.sections.length > 1 ? `${plan.row[seat].section.name}: ` : "");
  const map = openMap(canvas, plan, {
    onSeat: seating.onSeat,
    onView: (canPick, seat) => setText(hint, canPick ? `${placeOf(seat)}Tap a seat.` : "Tap the map to zoom in."),
    tintOf(seat) {
      const state = seating.stateOf(seat);
      return state === "free" ? bands.tints[plan.category[seat]] : state;
    },
  });
  const zoom = (sign, name, factor) => el("button.secondary",
    { type: "button", "aria-label": name, onclick: () => map.zoom(factor) }, sign);
  const key = el("p.key", [...bands.key, ["picked", "Chosen"], ["taken", "Taken"]].map(
    ([tint, words]) => el(`span.${tint}`, words)));
  return {
    refresh: map.draw,
    node: el("div.stack.tight.map", canvas, el("div.row",
      el("div.grow.hint", { "aria-hidden": "true" }, hint, key),
      zoom("−", "Zoom out", 1 / 2), zoom("+", "Zoom in", 2))),
  };
}

// `order` is the hold that the guest has come back to change, or null.
export async function chooseSeats(sale, turn, order) {
  const { offer } = sale;
  const first = await sale.call(`${sale.path}/map`);
  const plan = first.layout && readPlan(await sale.call(first.layout));
  const own = new Set(order ? order.seats : []);
  const limit = counted(offer.ticket_limit, "ticket"), limitText = `You can buy up to ${limit}.`;
  const sum = el("strong.grow", { role: "status" }), submit = el("button", "Continue");
  const basket = newBasket(offer, plan, refresh);
  let isFree = plan && readFree(first), isHolding = false;

  const isOpen = (seat) => own.has(seat) || isFree(seat);
  const seating = {
    stateOf: (seat) => (basket.picks.has(seat) ? "picked"
      : isOpen(seat) && basket.pricesOf(seat).length ? "free" : "taken"),
    priceOf: (seat) => basket.pricesOf(seat).map(({ price }) => priceText(price, offer))[0],
    onSeat(seat) {
      const state = seating.stateOf(seat), isFull = basket.wish(false).places.length >= offer.ticket_limit;
      const bar = state === "taken" ? `${seatName(plan, seat)} is taken.` : state === "free" && isFull && limitText;
      showProblem(bar);
      if (bar) refresh();
      else (state === "free" ? basket.pick : basket.drop)(seat);
    },
  };
  const byNumber = { name: "Best available", node: basket.best, refresh() {} };
  const ways = !plan ? [byNumber]
    : [{ name: "Map", ...mapPanel(plan, seating, basket.bands) }, byNumber,
      { name: "Lists", ...openLists(plan, seating) }];
  let [way] = ways;
  const tabs = ways.map((other) => el("button", {
    type: "button",
    onclick() {
      way = other;
      refresh();
    },
  }, other.name));

  function refresh() {
    const { places } = basket.wish(way === byNumber);
    const total = places.reduce((amount, { price }) => amount + price, 0);
    const isOver = places.length > offer.ticket_limit;
    ways.forEach((other, i) => {
      other.node.hidden = other !== way;
      tabs[i].setAttribute("aria-pressed", other === way);
    });
    way.refresh();
    basket.list.hidden = way === byNumber || !basket.picks.size;
    setText(sum, isOver ? limitText : !places.length ? "Nothing chosen yet"
      : counted(places.length, "ticket") + (Number.isNaN(total) ? "" : ` · ${priceText(total, offer)}`));
    submit.disabled = isOver || !places.length;
  }

  function lose(seats) {
    const wasFree = isFree;
    isFree = (seat) => !seats.includes(seat) && wasFree(seat);
    seats.forEach((seat) => own.delete(seat));
    seats.forEach(basket.drop);
    showProblem(`No longer free: ${seats.map((seat) => seatName(plan, seat)).join("; ")}. Choose again.`);
  }

  async function hold() {
    isHolding = true;
    try {
      const { token } = await sale.call(`${sale.path}/holds`,
        { token: turn.pass, body: basket.wish(way === byNumber).body });
      remember(`hold.${offer.id}`, token);
      location.assign(`/order#${token}`);
    } catch (problem) {
      isHolding = false;
      if (problem.status === 401) endTurn(sale, order);
      else if (problem.code === "pass_used") endTurn(sale, order, problem.detail);
      else if (problem.code === "plan_changed") sale.again();
      else if (problem.code === "seats_gone") lose(problem.seats);
      else throw problem;
    }
  }

  sale.present(
    el("p", `Choose up to ${limit} within `, timer(turn.expires_at), ".",
      !offer.takes_cards && " Only free tickets can be had online."),
    order && el("div.notice.row", el("span.grow", `You hold ${counted(order.quantity, "ticket")}.`),
      el("a.button.secondary", { href: order.link }, "Pay now")),
    el("form", { onsubmit: action(hold) },
      plan && el("div.tabs", { role: "group", "aria-label": "How to choose seats" }, tabs),
      ways.map(({ node }) => node), basket.list, basket.standing, el("div.bar.row", sum, submit)));
  if (order && plan) {
    const types = order.lines.flatMap(({ type, count }) => Array(count).fill(type));
    order.seats.forEach((seat, i) => seat < plan.count && basket.pick(seat, types[i]));
  }
  refresh();

  // The guest's own new hold would look like a loss, so a snapshot that overlaps it is ignored.
  while (sum.isConnected && (isHolding || msUntil(turn.expires_at) > 0)) {
    await sale.pause(SNAPSHOT_MS);
    const snapshot = plan && !document.hidden && await sale.call(`${sale.path}/map`).catch(() => null);
    if (!snapshot || isHolding) continue;
    if (snapshot.layout !== first.layout) return sale.again();
    isFree = readFree(snapshot);
    const gone = [...basket.picks.keys()].filter((seat) => !isOpen(seat));
    if (gone.length) lose(gone);
    refresh();
  }
  return sum.isConnected && endTurn(sale, order);
}
