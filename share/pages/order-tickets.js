// A sold order's tickets, for the door's scanner and for paper.
import { billingLines, capitalised, priceText } from "./shop.js";
import { el } from "./view.js";

const SVG = "http://www.w3.org/2000/svg";
const QUIET_MODULES = 4;

function svg(tag, attributes, ...children) {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function drawQr({ qr_width: width, qr_modules: modules }) {
  const bits = atob(modules.replace(/-/g, "+").replace(/_/g, "/"));
  const side = width + 2 * QUIET_MODULES;
  let d = "";
  for (let i = 0; i < width * width; i++) {
    if ((bits.charCodeAt(i >> 3) << (i & 7)) & 0x80) {
      d += `M${i % width + QUIET_MODULES} ${Math.floor(i / width) + QUIET_MODULES}h1v1h-1z`;
    }
  }
  return svg("svg", { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": "QR code", "shape-rendering": "crispEdges" },
    svg("rect", { width: side, height: side, fill: "#fff" }), svg("path", { d, fill: "#000" }));
}

function drawTicket(order, ticket, i) {
  const kind = `${capitalised(ticket.type)} · ${priceText(ticket.price, order)}`;
  return el("li.card.ticket",
    el("div.stack.tight",
      el("div.on-paper", el("strong", order.title), billingLines(order)),
      el("h2", capitalised(ticket.label)),
      el("p.hint", `Ticket ${i + 1} of ${order.tickets.length} · ${kind}`),
      ticket.is_used && el("p.notice.warn", "Already scanned"),
      !ticket.is_valid && el("p.notice.bad", "Refunded or exchanged")),
    ticket.is_valid && el("div", drawQr(ticket),
      el("p.code", ticket.code.match(/.{1,4}/g).join("-"))));
}

export function drawTickets(order) {
  const isValid = order.tickets.some((ticket) => ticket.is_valid);
  return [
    isValid && el("p.notice.good.off-paper", "Show each code at the door. Keep this page's link: whoever has it has the tickets."),
    el("ul.list", order.tickets.map((ticket, i) => drawTicket(order, ticket, i))),
    isValid && order.collection_code && el("p.off-paper", "To collect paper tickets at a kiosk, type ",
      el("strong.code", order.collection_code)),
    isValid && el("button.secondary", { onclick: () => print() }, "Print"),
  ];
}
