// One order: paying for it while it is held, and then its tickets.
import { fragment, sitePath } from "./api.js";
import { drawTickets } from "./order-tickets.js";
import { billingLines, capitalised, follow, indexLink, msUntil, present, priceText, timer } from "./shop.js";
import { action, el, recall, remember, showProblem } from "./view.js";

const WATCH_MS = 5000;
const HURRY_MS = 700;
const CONFIRMING_MS = 60000;

// Stripe sends the guest back with the order's id, by which this browser has kept the token.
const query = new URLSearchParams(location.search);
const returned = recall(`order.${query.get("id")}`);
const confirmingUntil = query.has("paid") ? Date.now() + CONFIRMING_MS : 0;
if (returned) history.replaceState(null, "", `/order#${returned}`);

const showLink = (page, order) => indexLink({ site: page.token.split(".")[0], show: order.show });

function drawBill(order) {
  const row = (name, amount) => [el("dt", name), el("dd", priceText(amount, order))];
  const fees = order.lines.reduce((sum, { fee, count }) => sum + fee * count, 0);
  return el("div.card.tight",
    order.seat_names && el("h2", capitalised(order.seat_names)),
    el("dl.facts", order.lines.flatMap(({ count, type, category, price }) => (
      row(`${count} × ${capitalised(type)}${category ? `, ${category}` : ""}`, count * price))),
    row(fees ? `Total, with ${priceText(fees, order)} in fees` : "Total", order.total)));
}

function contactField({ sends_mail: mail, sends_texts: texts }) {
  const type = mail === texts ? "text" : mail ? "email" : "tel";
  const names = { email: "E-mail", tel: "Mobile number", text: "E-mail or mobile number" };
  return el("label", mail || texts ? names[type] : `${names.text} (optional)`,
    el("input", {
      name: "contact", type, required: mail || texts, maxlength: 254, autocapitalize: "none",
      autocomplete: type === "tel" ? "tel" : "email",
    }),
    el("span.hint", mail || texts ? "The link to your tickets is sent there." : "So that the venue can reach you."));
}

function drawForm(page, order) {
  async function pay({ target }) {
    remember(`order.${order.id}`, page.token);
    await page.call("/pay", Object.fromEntries([...new FormData(target)].map(([name, text]) => [name, text.trim()])));
    for (; ; await page.pause(HURRY_MS)) {
      const now = await page.call("");
      if (now.checkout_url) return location.assign(now.checkout_url);
      if (now.state !== "held") return page.again();
      if (now.payment !== "open") return showProblem("The payment could not be started. Nothing was charged.");
    }
  }

  const words = order.total ? `Pay ${priceText(order.total, order)}` : "Get the tickets";
  if (order.checkout_url) {
    return el("a.button",
      { href: order.checkout_url, onclick: () => remember(`order.${order.id}`, page.token) }, words);
  }
  return el("form", { onsubmit: action(pay) },
    el("label", "Name (optional)", el("input", { name: "name", autocomplete: "name", maxlength: 200 })),
    contactField(order), el("button", words));
}

const drawHeld = (page, order) => [
  el("p.notice.warn", "Held for you for ", timer(order.expires_at)),
  drawBill(order),
  drawForm(page, order),
  order.total > 0 && el("p.hint.centre", "You pay by card on Stripe's page."),
  el("div.tabs", el("a.button.secondary", { href: showLink(page, order) }, "Change tickets"),
    el("button.secondary", { onclick: action(() => page.call("/release", {}).then(page.again)) }, "Cancel")),
];

const drawEnded = (why) => (page, order) => [
  el("p.notice.warn", { role: "alert" }, `${why} Nothing was charged.`),
  !order.cancelled && el("a.button", { href: showLink(page, order) }, "Choose again"),
];

const DRAWINGS = {
  held: drawHeld,
  confirming: () => el("p.notice", { role: "status" }, "Confirming your payment…"),
  released: drawEnded("These tickets are no longer held."),
  expired: drawEnded("The hold ran out."),
  sold: (page, order) => drawTickets(order),
  refunded: (page, order) => drawTickets(order),
};

async function watch(page) {
  for (let order = await page.call(""), drawn; ; order = await page.call("").catch(() => order)) {
    const isConfirming = order.payment === "open" && Date.now() < confirmingUntil;
    const stage = isConfirming ? "confirming" : order.state;
    if (stage !== drawn) {
      present(order.title, billingLines(order), order.cancelled && el("p.notice.bad", "This show is cancelled."),
        DRAWINGS[stage](page, order));
    }
    drawn = stage;
    if (order.state !== "held") return;
    await page.pause(Math.max(isConfirming ? 0 : Math.min(WATCH_MS, msUntil(order.expires_at)), HURRY_MS), true);
  }
}

function presentLost() {
  present("No order here", el("p", query.has("id")
    ? "Go back to the browser in which you chose your tickets, or open the link in your text or e-mail."
    : "This link is not whole. Open it again from your text or e-mail."));
}

follow(async (visit) => {
  const token = fragment();
  const call = (path, body) => visit.call(`${sitePath(token)}/my/order${path}`, { token, body });
  if (!/^[\w-]+\.b\.[\w-]+$/.test(token)) return presentLost();
  return watch({ ...visit, token, call }).catch((problem) => {
    if (problem.status !== 401 && problem.status !== 404) throw problem;
    presentLost();
  });
});
