// What the guest has chosen so far: seats with their ticket types, and numbers of places.
import { seatName } from "./index-plan.js";
import { capitalised, priceText } from "./shop.js";
import { el, fill } from "./view.js";

const STANDING = "Standing";
const MOST_BANDS = 4;

function rangeText(amounts, offer) {
  const ends = new Set([Math.min(...amounts), Math.max(...amounts)]);
  return [...ends].map((amount) => priceText(amount, offer)).join(" to ");
}

// A number for each ticket type. places() gives a { type, price } for each place; the price is NaN
// where it depends on the seat.
function counters(legend, prices, offer, onchange) {
  const types = [...new Set(prices.map(({ type }) => type))].map((type) => {
    const own = prices.filter((price) => price.type === type);
    const numbers = Array.from({ length: offer.ticket_limit + 1 }, (_, n) => el("option", n));
    const price = own.every((other) => other.price === own[0].price) ? own[0].price : NaN;
    return { type, price, own, select: el("select", { onchange }, numbers) };
  });
  return {
    node: el("fieldset", { hidden: !types.length }, el("legend", legend),
      types.map(({ type, own, select }) => el("label.row",
        el("span.grow", `${capitalised(type)} `, el("span.hint", rangeText(own.map(({ price }) => price), offer))), select))),
    places: () => types.flatMap((kind) => Array(kind.select.selectedIndex).fill(kind)),
  };
}

// Sorts the categories into a few bands by their first price, for the map's colours.
function priceBands(byCategory, offer) {
  const firsts = byCategory.map((prices) => prices.map(({ price }) => price)[0]);
  const amounts = [...new Set(firsts)].filter((amount) => amount !== undefined).sort((a, b) => a - b);
  const count = Math.min(amounts.length, MOST_BANDS);
  const tint = (amount) => `band${Math.floor(amounts.indexOf(amount) * count / amounts.length)}`;
  return {
    tints: firsts.map(tint),
    key: [...new Set(amounts.map(tint))].map((name) => (
      [name, rangeText(amounts.filter((amount) => tint(amount) === name), offer)])),
  };
}

// `plan` is null for general admission.
export function newBasket(offer, plan, onChange) {
  const pricesIn = (name) => offer.prices.filter(
    ({ category }) => !offer.priced_by_category || (category || "") === name);
  const byCategory = plan ? plan.categories.map(pricesIn) : [offer.prices];
  const pricesOf = (seat) => byCategory[plan.category[seat]];
  const best = counters(plan ? "How many seats?" : "How many tickets?", byCategory.flat(), offer, onChange);
  const standing = counters("Standing places", offer.standing ? pricesIn(STANDING) : [], offer, onChange);
  const picks = new Map(); // from a seat to one of its prices
  const list = el("ul.list", { "aria-label": "Chosen seats" });

  function drawPick(seat) {
    const prices = pricesOf(seat), name = seatName(plan, seat);
    const options = prices.map((price) => el("option", { selected: price === picks.get(seat) },
      `${capitalised(price.type)} ${priceText(price.price, offer)}`));
    const onchange = ({ target }) => {
      picks.set(seat, prices[target.selectedIndex]);
      onChange();
    };
    return el("li.row", el("span.grow", name),
      prices.length > 1 ? el("select", { "aria-label": `Ticket for ${name}`, onchange }, options)
        : el("span.amount", priceText(prices[0].price, offer)),
      el("button.secondary", { type: "button", "aria-label": `Remove ${name}`, onclick: () => drop(seat) }, "×"));
  }

  function redraw() {
    fill(list, [...picks.keys()].map(drawPick));
    onChange();
  }

  function drop(seat) {
    picks.delete(seat);
    redraw();
  }

  function pick(seat, type) {
    const prices = pricesOf(seat);
    if (prices.length) picks.set(seat, prices.find((price) => price.type === type) || prices[0]);
    redraw();
  }

  // The places of a hold, in its order, and the body of its request.
  function wish(isByNumber) {
    const seated = isByNumber ? best.places() : [...picks.values()], upright = standing.places();
    const places = [...seated, ...upright];
    return {
      places,
      body: {
        ...plan && { hall: plan.hall },
        ...seated.length && (isByNumber ? { quantity: seated.length } : { seats: [...picks.keys()] }),
        standing: upright.length,
        types: places.map(({ type }) => type),
      },
    };
  }

  const bands = priceBands(byCategory, offer);
  return { picks, list, best: best.node, standing: standing.node, bands, pricesOf, pick, drop, wish };
}
