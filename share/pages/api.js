// Calls to the API.

import { solveProof } from "./proof.js";

const TRIES = 5;
const MOST_PROOFS = 3;
const PATIENCE_MS = 15000;
const LONGEST_RETRY_MS = 30000;

// A refusal, with all its members. Status 0 means that no answer came: a write may have been done.
export class Problem extends Error {
  constructor(body) {
    super(body.detail);
    Object.assign(this, body);
  }

  // Whether asking again later may go better.
  get isPassing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

export const fragment = () => location.hash.slice(1);

// The path of a site's routes, from its slug or from a token of its guests, which starts with that.
export const sitePath = (slugOrToken) => `/v1/sites/${encodeURIComponent(slugOrToken.split(".")[0])}`;

export const newKey = () => crypto.randomUUID();

// Ends early when the guest comes back to the page, or the network does, if `isWakeful`.
export function pause(ms, isWakeful = false) {
  return new Promise((resolve) => {
    const listening = new AbortController();
    const end = () => {
      clearTimeout(timer);
      listening.abort();
      resolve();
    };
    const timer = setTimeout(end, ms);
    if (!isWakeful) return;
    document.addEventListener("visibilitychange", () => document.hidden || end(), listening);
    window.addEventListener("online", end, listening);
  });
}

// The server's clock less this device's lies between these. A Date header is up to a second behind
// the clock, and was written between asking and hearing, so each answer narrows them.
let leastSkew = -Infinity;
let mostSkew = Infinity;

function noteClock(response, askedAt) {
  const date = Date.parse(response.headers.get("Date"));
  if (!date || response.headers.get("Cache-Control") !== "no-store") return;
  const least = date - Date.now(), most = date + 1000 - askedAt;
  const wasReset = least > mostSkew || most < leastSkew;
  leastSkew = wasReset ? least : Math.max(leastSkew, least);
  mostSkew = wasReset ? most : Math.min(mostSkew, most);
}

// The latest that the server's clock can be, so that a countdown never promises too much.
export const serverNow = () => Date.now() + (mostSkew < Infinity ? mostSkew : 0);

const unanswered = () => new Problem({
  status: 0,
  code: "unreachable",
  detail: "There is no answer. Check your connection and try again.",
});

// One try. Resolves to the Response if it is a success.
export async function request(path, { token, headers, ...options }) {
  const askedAt = Date.now();
  const response = await fetch(path, {
    ...options,
    headers: { ...headers, ...(token && { Authorization: `Bearer ${token}` }) },
  }).catch(() => Promise.reject(unanswered()));
  noteClock(response, askedAt);
  if (response.ok) return response;
  const body = await response.json().catch(() => ({ detail: "The server is in trouble. Try again soon." }));
  const retryMs = 1000 * Number(response.headers.get("Retry-After")) || 0;
  throw new Problem({ ...body, status: response.status, retryMs });
}

async function tryOnce(path, { token, method, body, key }) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const response = await request(path, {
      token,
      method,
      signal: giveUp.signal,
      body: body && JSON.stringify(body),
      headers: method === "GET" ? {} : { "Content-Type": "application/json", "Idempotency-Key": key },
    });
    return await response.json().catch(() => Promise.reject(unanswered()));
  } finally {
    clearTimeout(timer);
  }
}

// How long to wait after so many failures in a row. The spread keeps a crowd from coming back as one.
export function backOff(problem, failures) {
  return Math.max(problem.retryMs || 0, Math.min(250 * 2 ** failures, 15000)) * (1 + Math.random() / 2);
}

// Resolves to the answer's JSON, or rejects with a Problem. With a `body` it is a POST. Every try of
// a write has the same `key`, so it is done once; pass your own to keep that up across calls.
export async function call(path, { token, body, method = body ? "POST" : "GET", key = newKey(), tries = TRIES } = {}) {
  for (let failures = 0, proofs = 0; ;) {
    try {
      return await tryOnce(path, { token, method, body, key });
    } catch (problem) {
      if (problem.code === "proof_needed" && proofs++ < MOST_PROOFS) {
        body = { ...body, proof: await solveProof(problem) };
      } else if (problem.isPassing && ++failures < tries && !(problem.retryMs > LONGEST_RETRY_MS)) {
        await pause(backOff(problem, failures));
      } else {
        throw problem;
      }
    }
  }
}

// Returns a function like call() for one form. While the fate of a write is unknown, sending the
// same again reuses its key.
export function writer() {
  let doubt = {};
  return async (path, options) => {
    const what = JSON.stringify([path, options]);
    const key = doubt.what === what ? doubt.key : newKey();
    doubt = {};
    return call(path, { ...options, key }).catch((problem) => {
      if (problem.isPassing) doubt = { what, key };
      throw problem;
    });
  };
}

// Runs `step` again after the milliseconds that it resolves to, until it resolves to nothing. A
// passing Problem goes to `onTrouble`, which gets null after each success; any other rejects.
export async function poll(step, onTrouble) {
  for (let failures = 0; ;) {
    try {
      const ms = await step();
      failures = 0;
      onTrouble(null);
      if (!ms) return;
      await pause(ms, true);
    } catch (problem) {
      if (!problem.isPassing) throw problem;
      onTrouble(problem);
      await pause(backOff(problem, ++failures), !problem.retryMs);
    }
  }
}
