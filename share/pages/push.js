// Offers a diner or a bidder notifications, which reach a phone that sleeps. A browser has one
// subscription, whatever the number of links that it has opened. Which of those are to wake it, and
// the page that each opens, is kept in a cache that worker.js can read too.

import { Problem, call, sitePath } from "./api.js";
import { el, fill, setText } from "./view.js";

const isSupported = "serviceWorker" in navigator && "PushManager" in window && "caches" in window;

// Only Safari on an iPhone or iPad has this member.
const needsHomeScreen = !isSupported && navigator.standalone === false;

const words = {
  off: "Get a notification even when your phone is asleep.",
  on: "Notifications are on.",
  blocked: "Notifications are blocked for this site in your browser's settings.",
  failed: "Notifications could not be changed. Keep this page open, or try again.",
  homeScreen: "For notifications, tap Share, then Add to Home Screen, and open it from there.",
};

const ask = (token, path, body) => call(sitePath(token) + path, { token, body });

const workerUrl = window.trustedTypes
  ? window.trustedTypes
      .createPolicy("worker", { createScriptURL: () => "/worker.js" })
      .createScriptURL("")
  : "/worker.js";

async function pushManager() {
  await navigator.serviceWorker.register(workerUrl);
  return (await navigator.serviceWorker.ready).pushManager;
}

// The cache's entry for this link, if notifications are on for it.
async function entryOf(token) {
  const links = await caches.open("links");
  for (const entry of await links.keys())
    if ((await (await links.match(entry)).text()).endsWith(`#${token}`)) return entry;
  return null;
}

async function turnOn(token, key) {
  const manager = await pushManager();
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const subscription = await manager.subscribe(options).catch(async (error) => {
    // One that was made for another key stands in the way.
    const old = error.name === "InvalidStateError" && (await manager.getSubscription());
    if (!old) throw error;
    await old.unsubscribe();
    return manager.subscribe(options);
  });
  const { endpoint, keys } = subscription.toJSON();
  const path = token.includes(".d.") ? "/my/party/push" : "/my/bidder/push";
  const { id } = await ask(token, path, { endpoint, p256dh: keys.p256dh, auth: keys.auth });
  await (await caches.open("links")).put(`/links/${id}`, new Response(location.href));
}

async function turnOff(token) {
  const subscription = await (await pushManager()).getSubscription();
  if (subscription) await ask(token, "/my/push/cancel", { endpoint: subscription.endpoint });
  const entry = await entryOf(token);
  if (entry) await (await caches.open("links")).delete(entry);
}

async function offer(element, token) {
  const key = (await ask(token, "/my/push")).public_key;
  if (!key || !(isSupported || needsHomeScreen)) return;
  const button = el("button.secondary", { onclick: () => turn(!isOn) });
  const status = el("p.hint", { role: "status" });
  let isOn = false;

  function show(text) {
    const isBlocked = isSupported && Notification.permission === "denied";
    button.hidden = isBlocked || needsHomeScreen;
    setText(button, isOn ? "Turn notifications off" : "Notify me");
    setText(status, isBlocked ? words.blocked : text || (isOn ? words.on : words.off));
  }

  async function turn(on) {
    button.disabled = true;
    try {
      // Safari asks only straight from a tap, so nothing may be awaited before this.
      isOn = on && (await Notification.requestPermission()) === "granted";
      if (!on || isOn) await (on ? turnOn(token, key) : turnOff(token));
      show();
    } catch (error) {
      isOn = !on;
      show(error instanceof Problem ? error.message : words.failed);
    }
    button.disabled = false;
  }

  show(needsHomeScreen && words.homeScreen);
  fill(element, button, status);
  element.hidden = false;
  // The server may have lost the subscription, or the browser changed it.
  if (isSupported && Notification.permission === "granted" && (await entryOf(token)))
    await turn(true);
}

// Fills the element, or leaves it hidden where there is no Web Push. Never fails.
export function offerPush(element, token) {
  element.hidden = true;
  return offer(element, token).catch(() => {});
}
