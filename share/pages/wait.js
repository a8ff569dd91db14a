// A party's own page: its place and wait, the call to its table, and its answer.

import { call, fragment, poll, sitePath, writer } from "./api.js";
import { counted } from "./format.js";
import { offerPush } from "./push.js";
import { action, byId, confirmed, nameSite, remember, setText, showSection, showTrouble, start } from "./view.js";

const LIVE_MS = 3000;
const ENDED_MS = 30000; // a host can undo a step
const BUZZ_MS = [300, 150, 300, 150, 600];

const token = fragment();
const path = `${sitePath(token)}/my/party`;
const write = writer();

let shown = {};
let answers = 0;

function wordsForWaiting(party) {
  const headline = party.position === 1 ? "First in line" : `Number ${party.position}`;
  if (!party.wait) return [headline, "We have no table of your size just now. Please see the host.", "warn"];
  if (party.after_closing) return [headline, "We may close before your turn. Please see the host.", "warn"];
  if (shown.state === "paged" || shown.wasWithdrawn) {
    party.wasWithdrawn = true;
    return [headline, "Sorry, your table is not ready after all. You keep your place.", "warn"];
  }
  return [headline, "Tables differ in size, so parties are not always called in order."];
}

// The headline, a sentence and the card's tone.
function wordsFor(party) {
  switch (party.state) {
    case "waiting":
      return wordsForWaiting(party);
    case "paged":
      return ["Your table is ready", party.coming ? "The host knows that you are coming."
        : party.pages > 1 ? "We can keep it only a little longer." : "Please come to the host now.", "good"];
    case "seated":
      return ["Enjoy your visit", "You have been seated."];
    case "no_show":
      return ["We missed you", party.may_return ? "Still coming? Say so, and you go to the head of the list."
        : "You are no longer on the list.", "warn"];
    default:
      return ["Off the list", "You are no longer waiting. We hope to see you another time."];
  }
}

function show(party) {
  const [headline, advice, tone = ""] = wordsFor(party);
  const isWaiting = party.state === "waiting", isPaged = party.state === "paged";
  nameSite(party.site_name, headline);
  byId("state").className = `card centre ${tone}`;
  byId("who").hidden = !party.name;
  setText(byId("who"), party.name || "");
  setText(byId("headline"), headline);
  setText(byId("advice"), advice);
  byId("facts").hidden = byId("reach").hidden = !isWaiting;
  setText(byId("wait"), party.wait || "not known");
  setText(byId("size"), party.size ? counted(party.size, "person", "people") : "");
  setText(byId("reach"), party.gets_texts ? "We will text you when your table is ready."
    : "Keep this page on your screen, or stay near the host: you will get no text.");
  byId("coming").hidden = !(isPaged && !party.coming) && !party.may_return;
  byId("leave").hidden = !party.position;
  if (!party.position) byId("push").hidden = true;
  else if (!shown.position) offerPush(byId("push"), token);
  const mayBuzz = navigator.vibrate && navigator.userActivation && navigator.userActivation.hasBeenActive;
  if (isPaged && party.pages !== shown.pages && mayBuzz) navigator.vibrate(BUZZ_MS);
  remember(`party ${token.split(".")[0]}`, party.position ? token : null);
  showSection("party");
  shown = party;
}

// A page in a pocket has told nobody, so only a visible one says that the call was seen.
async function refresh() {
  const answersBefore = answers;
  const party = await call(path, { token, tries: 1 });
  if (answers === answersBefore) show(party);
  if (shown.state === "paged" && !shown.was_told && !document.hidden) {
    await call(`${path}/seen`, { token, body: {}, tries: 1 });
  }
  return party.position ? LIVE_MS : ENDED_MS;
}

async function answer(word) {
  const party = await write(`${path}/answer`, { token, body: { answer: word } });
  answers++;
  show(party);
}

async function leave() {
  const question = { title: "Leave the list?", text: "You will lose your place.", yes: "Yes, leave", no: "Stay" };
  if (await confirmed(question)) await answer("leaving");
}

start(async () => {
  byId("coming").addEventListener("click", action(() => answer("coming")));
  byId("leave").addEventListener("click", action(leave));
  await poll(refresh, showTrouble);
}, "Ask the host about your place.");
