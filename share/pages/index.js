// The fragment says where the guest is, so the back button and bookmarks work.
import { fragment, sitePath } from "./api.js";
import { chooseCity, chooseFilm, chooseTime } from "./index-browse.js";
import { rejoin, waitForTurn } from "./index-queue.js";
import { chooseSeats } from "./index-seats.js";
import { billingLines, follow, present } from "./shop.js";
import { el, recall, remember } from "./view.js";

// The order that this browser last held for the show, if it is still held or was sold.
async function lastOrder(visit, show) {
  const token = recall(`hold.${show}`);
  if (!token) return null;
  try {
    const order = await visit.call(`${sitePath(token)}/my/order`, { token });
    return ["held", "sold"].includes(order.state) ? { ...order, link: `/order#${token}` } : null;
  } catch (problem) {
    if (problem.status === 401 || problem.status === 404) return null;
    throw problem;
  }
}

function offerTickets(sale, order) {
  const buyMore = () => {
    remember(`hold.${sale.offer.id}`, null);
    rejoin(sale);
  };
  sale.present(el("p.notice.good", "You have tickets for this show."),
    el("a.button", { href: order.link }, "See my tickets"),
    el("button.secondary", { onclick: buyMore }, "Buy more"));
}

async function buy(visit, path, order) {
  const offer = await visit.call(`${path}/offer`);
  const sale = {
    ...visit, path, offer, present: (...content) => present(offer.title, billingLines(offer), ...content),
  };
  if (order && order.state === "sold") return offerTickets(sale, order);
  if (offer.sold_out) return sale.present(el("p.notice.warn", "This show is sold out."));
  if (!offer.takes_cards) offer.prices = offer.prices.filter(({ price }) => !price);
  if (!offer.prices.length) {
    return sale.present(el("p.notice.warn",
      "These tickets cannot be paid for online. Please buy them at the box office."));
  }
  const turn = await waitForTurn(sale, order);
  return turn && chooseSeats(sale, turn, order);
}

async function openShow(visit, site, show) {
  const order = await lastOrder(visit, show);
  await buy(visit, `${sitePath(site)}/shows/${encodeURIComponent(show)}`, order).catch((problem) => {
    if (problem.code !== "not_on_sale") throw problem;
    present("Not on sale", el("p.notice.warn", problem.detail),
      order && el("a.button", { href: order.link }, "See my order"),
      el("a.button.secondary", { href: "/" }, "See what is on"));
  });
}

follow((visit) => {
  const { city, cinema, film, site, show } = Object.fromEntries(new URLSearchParams(fragment()));
  const where = cinema ? { cinema } : { city };
  if (site && show) return openShow(visit, site, show);
  if (!city && !cinema) return chooseCity(visit);
  return film ? chooseTime(visit, where, film) : chooseFilm(visit, where);
});
