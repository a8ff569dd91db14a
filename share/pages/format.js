// Money and times as a guest reads them. The words are English, in the guest's own variety of it.

const LOCALE = navigator.languages.find((language) => /^en-[A-Z]{2}$/.test(language)) || "en-GB";

// These follow the server, whose amounts are in ISO 4217's minor units. A browser's differ.
function decimals(currency) {
  if ("BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF".includes(currency)) return 0;
  return "BHD IQD JOD KWD LYD OMR TND".includes(currency) ? 3 : 2;
}

const moneyFormats = {};

// "€12.50"
export function money(amount, currency) {
  const places = decimals(currency);
  moneyFormats[currency] = moneyFormats[currency] || new Intl.NumberFormat(LOCALE, {
    style: "currency", currency, minimumFractionDigits: places, maximumFractionDigits: places,
  });
  return moneyFormats[currency].format(amount / 10 ** places);
}

// "12.50", for a field.
export const plainMoney = (amount, currency) => (amount / 10 ** decimals(currency)).toFixed(decimals(currency));

// Reads "20", "20.5" or "20,50". Anything else, thousands' separators included, gives null.
export function parseMoney(text, currency) {
  const places = decimals(currency);
  const [, whole, fraction = ""] = /^(\d{1,12})(?:[.,](\d*))?$/.exec(text.trim()) || [];
  return whole && fraction.length <= places ? Number(whole + fraction.padEnd(places, "0")) : null;
}

const inZone = (parts) => (time, timeZone) => new Date(time).toLocaleString(LOCALE, { ...parts, timeZone });
const DAY = { weekday: "short", day: "numeric", month: "short" };
const CLOCK = { hour: "numeric", minute: "2-digit" };

// Each takes a time and the site's zone: "19:30", "Fri 5 Mar", and both.
export const clockTime = inZone(CLOCK);
export const day = inZone(DAY);
export const dayAndTime = inZone({ ...DAY, ...CLOCK });

export const counted = (count, one, many = `${one}s`) => `${count.toLocaleString(LOCALE)} ${count === 1 ? one : many}`;

// "4:05" within the hour, then "2 h 10 min", then "3 days".
export function countdown(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const minutes = Math.floor(seconds / 60), hours = Math.floor(minutes / 60);
  if (hours >= 48) return counted(Math.floor(hours / 24), "day");
  return hours ? `${hours} h ${minutes % 60} min` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}
