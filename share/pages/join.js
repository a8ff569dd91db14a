// The page behind the code at the door: the present wait, and a form to join the list.

import { call, fragment, poll, sitePath, writer } from "./api.js";
import { counted } from "./format.js";
import { action, byId, el, fill, nameSite, recall, remember, setText, showSection, showTrouble, start } from "./view.js";

const REFRESH_MS = 20000;
const FIRST_SIZE = 2;

const site = fragment();
const write = writer();
const size = () => Number(byId("size").value) || FIRST_SIZE;

function showClosed(why) {
  setText(byId("why-closed"), why);
  showSection("closed");
}

function showOffer(offer) {
  nameSite(offer.site_name);
  if (offer.closed) return showClosed(offer.closed);
  if (!byId("size").length) {
    fill(byId("size"), Array.from({ length: offer.max_size }, (_, i) =>
      el("option", { value: i + 1, selected: i + 1 === FIRST_SIZE }, counted(i + 1, "person", "people"))));
  }
  setText(byId("wait-for"), `The wait for ${offer.size} is likely to be`);
  setText(byId("wait"), offer.wait || "not known");
  setText(byId("ahead"), !offer.wait ? "We have no table of that size just now. Please see the host."
    : offer.parties ? `${counted(offer.parties, "party is", "parties are")} on the list.` : "You would be first in line.");
  byId("phone-field").hidden = !offer.sends_texts;
  showSection("open");
}

async function refresh() {
  try {
    const offer = await call(`${sitePath(site)}/join?size=${size()}`, { tries: 1 });
    if (offer.size === size()) showOffer(offer);
  } catch (problem) {
    if (problem.code !== "list_closed" && problem.code !== "not_found") throw problem;
    nameSite("Please see the host");
    showClosed(problem.code === "list_closed" ? problem.detail : "This code does not lead to a waitlist.");
  }
  return REFRESH_MS;
}

async function join() {
  const body = { name: byId("name").value.trim(), size: size(), phone: byId("phone").value.trim() || null };
  if (!body.name) throw "Please give a name for the host to call.";
  const { token } = await write(`${sitePath(site)}/join`, { body });
  remember(`party ${site}`, token);
  location.replace(`/wait#${token}`);
}

// Someone who scans the code again is more likely to want their place than a second one.
async function offerKnownPlace() {
  const token = recall(`party ${site}`);
  const party = token && await call(`${sitePath(site)}/my/party`, { token }).catch(() => null);
  if (!party || !party.position) return;
  byId("known-link").href = `/wait#${token}`;
  byId("known").hidden = false;
}

start(async () => {
  byId("size").addEventListener("change", () => refresh().catch(showTrouble));
  byId("join").addEventListener("submit", action(join));
  await Promise.all([offerKnownPlace(), poll(refresh, showTrouble)]);
});
