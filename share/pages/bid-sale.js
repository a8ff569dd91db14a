// What the server has said of a sale and of one bidder in it, kept up to date from its events.

import { backOff, call, pause, request, sitePath } from "./api.js";

const PAGE = 1000;
const MOST_LOTS = 20000;
const SILENCE_MS = 40000; // more than two of the server's heartbeats
const BETWEEN_READS_MS = 1000;

// Calls `onEvent` with the fields of each server-sent event, and with none for a heartbeat.
async function readEvents(body, onEvent) {
  const reader = body.getReader(), decoder = new TextDecoder();
  for (let rest = ""; ;) {
    const { done, value } = await reader.read().catch(() => ({ done: true }));
    if (done) return;
    const blocks = (rest + decoder.decode(value, { stream: true })).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      const fields = block.split("\n").map((line) => /^(\w+): ?([^]*)/.exec(line)).filter(Boolean);
      await onEvent(Object.fromEntries(fields.map(([, name, text]) => [name, text])));
    }
  }
}

export class Sale {
  // `onChange` gets the lot that changed and how it was before, or nothing.
  constructor(token, onChange) {
    Object.assign(this, { token, onChange, lots: new Map(), bids: new Map(), me: null, isLive: false });
  }

  get(path) {
    return call(sitePath(this.token) + path, { token: this.token, tries: 1 });
  }

  // "leading", "outbid", "won", "lost", "selling" or null. A paddle can pass to another bidder once
  // its lots have closed, so only the statement says who has won.
  standing(lot) {
    const isIn = (list) => list.some(({ id }) => id === lot.id);
    if (isIn(this.me.selling)) return "selling";
    if (lot.state === "closed") return isIn(this.me.won) ? "won" : isIn(this.me.lost) ? "lost" : null;
    if (lot.leader_paddle === this.me.paddle) return "leading";
    return this.bids.has(lot.id) && lot.bid_count ? "outbid" : null;
  }

  // Only closed lots are taken from here: they are final, so no event can be newer.
  async readMe() {
    const me = this.me = await this.get("/my/bidder");
    this.bids = new Map(me.bids.map(({ lot, amount }) => [lot, amount]));
    for (const lot of [...me.won, ...me.lost, ...me.selling]) {
      if (lot.state === "closed") this.lots.set(lot.id, lot);
    }
  }

  // However many events ask for it, one read is under way at a time, and one follows the last.
  async readMeSoon() {
    this.isMeStale = true;
    if (this.isReadingMe) return;
    this.isReadingMe = true;
    while (this.isMeStale) {
      this.isMeStale = false;
      await this.readMe().then(() => this.onChange(), () => this.reconnect());
      await pause(BETWEEN_READS_MS);
    }
    this.isReadingMe = false;
  }

  async readLots() {
    const lots = new Map();
    for (let cursor = ""; cursor !== null && lots.size < MOST_LOTS;) {
      const page = await this.get(`/auctions?state=open&limit=${PAGE}${cursor && `&cursor=${encodeURIComponent(cursor)}`}`);
      for (const lot of page.items) lots.set(lot.id, lot);
      cursor = page.next;
    }
    this.lots = lots;
  }

  take(lot) {
    const before = this.lots.get(lot.id);
    if (!before && this.lots.size >= MOST_LOTS) return;
    this.lots.set(lot.id, lot);
    const wasOrIsLed = [lot, before].some((each) => each && each.leader_paddle === this.me.paddle);
    if (wasOrIsLed || this.bids.has(lot.id) || this.standing(lot)) this.readMeSoon();
    this.onChange(lot, before);
  }

  setLive(isLive) {
    this.isLive = isLive;
    this.onChange();
  }

  reconnect() {
    if (this.connection) this.connection.abort();
  }

  // One connection, to its end. Events wait while the lots are read, and so are never lost under them.
  async listen() {
    const { signal } = this.connection = new AbortController();
    let watchdog = setTimeout(() => this.reconnect(), SILENCE_MS);
    try {
      const headers = this.lastId ? { "Last-Event-ID": this.lastId } : {};
      const response = await request(`${sitePath(this.token)}/events`, { token: this.token, headers, signal });
      if (this.lastId) await this.readMe().then(() => this.setLive(true));
      await readEvents(response.body, async ({ event, id, data }) => {
        clearTimeout(watchdog);
        watchdog = setTimeout(() => this.reconnect(), SILENCE_MS);
        if (event === "reset") await this.readLots().then(() => this.readMe()).then(() => this.setLive(true));
        else if (data) this.take(JSON.parse(data));
        this.lastId = id || this.lastId;
      });
    } finally {
      clearTimeout(watchdog);
      this.reconnect();
    }
  }

  // Ends only by rejecting, as when the link no longer works. A phone that has slept may hold a
  // connection that is dead, so coming back to the page makes a new one.
  async follow(onTrouble) {
    document.addEventListener("visibilitychange", () => document.hidden || this.reconnect());
    for (let failures = 0; ;) {
      const problem = await this.listen().then(() => null, (error) => error);
      if (problem && !problem.isPassing) throw problem;
      failures = problem ? failures + 1 : 0;
      this.setLive(false);
      if (problem) onTrouble(problem);
      await pause(backOff(problem || {}, failures), !(problem && problem.retryMs));
    }
  }
}
