// What the pages of a purchase share.
import { call, pause, serverNow } from "./api.js";
import { countdown, dayAndTime, money } from "./format.js";
import { el, fill, setText, showProblem } from "./view.js";

export const indexLink = (where) => `/#${new URLSearchParams(where)}`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const priceText = (amount, { currency }) => (amount ? money(amount, currency) : "Free");
export const msUntil = (time) => Date.parse(time) - serverNow();

export const billingLines = (billing) => el("p.billing",
  el("strong", dayAndTime(billing.starts_at, billing.timezone)),
  el("span.hint", [billing.cinema_name, billing.screen].filter(Boolean).join(" · ")));

// Counts down for as long as it is on the page.
export function timer(until) {
  const span = el("span.amount", { role: "timer" });
  const tick = () => {
    setText(span, countdown(msUntil(until)));
    setTimeout(() => span.isConnected && tick(), 500);
  };
  tick();
  return span;
}

// Replaces the page's content, and takes a screen reader to its heading.
export function present(title, ...content) {
  const heading = el("h1", { tabindex: -1 }, title);
  document.title = title;
  fill(document.querySelector("main"), heading, ...content);
  heading.focus({ preventScroll: true });
  scrollTo(0, 0);
}

// Runs show(visit) for the address, and again whenever that changes, without loading the page anew.
// A visit's `call` and `pause` never return once the guest has moved on, which ends its work.
export function follow(show) {
  let current;
  function begin() {
    const visit = current = { again: begin };
    const bound = (step) => (...args) => new Promise((resolve, reject) => step(...args).then(
      (value) => visit === current && resolve(value), (why) => visit === current && reject(why)));
    Object.assign(visit, { call: bound(call), pause: bound(pause) });
    showProblem(null);
    show(visit).catch((problem) => {
      present("That did not work", el("button", { onclick: begin }, "Try again"),
        el("a.button.secondary", { href: "/" }, "See what is on"));
      showProblem(problem);
    });
  }
  addEventListener("hashchange", begin);
  addEventListener("pageshow", (event) => event.persisted && begin());
  begin();
}
