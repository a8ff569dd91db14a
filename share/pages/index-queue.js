// The waiting room. The place is kept by show, so every tab and every refresh has the same one.
import { backOff, newKey } from "./api.js";
import { counted } from "./format.js";
import { timer } from "./shop.js";
import { el, fill, recall, remember, showProblem } from "./view.js";

const placeName = (sale) => `place.${sale.offer.id}`;

// The key is kept before it is sent, so a join whose answer is lost gives the same place again.
async function askPlace(sale, kept) {
  if (kept.token) {
    return sale.call(`${sale.path}/queue/${kept.token}`, { tries: 1 }).catch(
      (problem) => (problem.status === 404 ? { state: "expired" } : Promise.reject(problem)));
  }
  remember(placeName(sale), kept);
  const place = await sale.call(`${sale.path}/queue`, { body: {}, key: kept.key, tries: 1 });
  kept.token = place.token;
  remember(placeName(sale), kept);
  return place;
}

export function rejoin(sale) {
  remember(placeName(sale), null);
  sale.again();
}

export function endTurn(sale, order, why = "Your turn has run out.") {
  sale.present(el("p.notice.warn", { role: "alert" }, why),
    order && el("a.button", { href: order.link }, "Pay for the tickets I hold"),
    el(order ? "button.secondary" : "button", { onclick: () => rejoin(sale) }, "Start again"));
}

function estimateText(seconds) {
  if (seconds === null) return "";
  if (seconds < 60) return "Less than a minute to go.";
  return `About ${seconds < 5400 ? counted(Math.round(seconds / 60), "minute")
    : counted(Math.round(seconds / 3600), "hour")} to go.`;
}

function describe(place) {
  if (place.state === "early") {
    return ["The sale opens in", timer(place.opens_at),
      "Everyone who is here by then gets a place in random order."];
  }
  const news = {
    paused: "The queue is paused for now. You keep your place.",
    held: "Others are holding all the seats that are left. Some may come back.",
  };
  return ["Your place in the queue", place.position ? counted(place.position, "", "").trim() : "…",
    news[place.state] || estimateText(place.estimate_seconds)];
}

// Resolves to the answer that has the pass, or to nothing once it has said why there is none.
export async function waitForTurn(sale, order) {
  const kept = recall(placeName(sale)) || { key: newKey() };
  const lines = [el("p"), el("p.big"), el("p", { role: "status" }, "Finding your place…")];
  sale.present(el("div.card.tight.centre", lines),
    el("p.hint.centre", "Keep this page open. Refreshing it does not change your place."));
  for (let failures = 0; ;) {
    let place;
    try {
      place = await askPlace(sale, kept);
    } catch (problem) {
      if (!problem.isPassing) throw problem;
      showProblem(kept.token ? "No answer just now. You keep your place." : "It is busy. Still trying…");
      await sale.pause(backOff(problem, ++failures));
      continue;
    }
    failures = 0;
    showProblem(null);
    if (place.state === "admitted") return place;
    if (place.state === "expired") return endTurn(sale, order);
    if (place.state === "sold_out") {
      return sale.present(el("p.notice.warn", { role: "alert" }, "This show is sold out."));
    }
    describe(place).forEach((content, i) => content === lines[i].textContent || fill(lines[i], content));
    await sale.pause(place.poll_ms, true);
  }
}
