// City, film and time, from the catalogue.
import { clockTime, counted, day } from "./format.js";
import { indexLink, present } from "./shop.js";
import { el, fill, setText, showProblem } from "./view.js";

const TYPING_PAUSE_MS = 250;
const MOST_UNSEARCHED = 8;

function choice(where, name, ...details) {
  return el("li", el(where ? "a.card.tight" : "div.card.tight.barred", { href: where && indexLink(where) },
    el("strong", name), el("span.hint", details.filter(Boolean).join(" · "))));
}

// One of the catalogue's lists, a page at a time. draw(item, previous) gives its <li>s.
async function listing(visit, name, query, { draw, search, none }) {
  const list = el("ul.list"), status = el("p.hint", { role: "status" });
  const more = el("button.secondary", "Show more");
  let items = [], asked = 0, typing;

  async function load(q, cursor) {
    const mine = ++asked;
    const page = await visit.call(
      `/v1/catalogue/${name}?${new URLSearchParams({ ...query, ...q && { q }, ...cursor && { cursor } })}`);
    if (mine !== asked) return;
    items = cursor ? items.concat(page.items) : page.items;
    fill(list, items.flatMap((item, i) => draw(item, items[i - 1])));
    setText(status, items.length ? "" : q ? "Nothing matches." : none);
    more.hidden = !page.next;
    more.onclick = () => load(q, page.next).catch(showProblem);
  }

  function oninput({ target }) {
    clearTimeout(typing);
    typing = setTimeout(() => load(target.value.trim()).catch(showProblem), TYPING_PAUSE_MS);
  }

  await load("");
  const box = search && items.length > MOST_UNSEARCHED &&
    el("label", search, el("input", { type: "search", maxlength: 100, oninput }));
  return { first: items[0], content: [box, list, status, more] };
}

const backLink = (where, words) => el("a.button.quiet", { href: indexLink(where) }, words);

export async function chooseCity(visit) {
  const { content } = await listing(visit, "cities", {}, {
    search: "Search for a city",
    none: "Nothing is on just now.",
    draw: ({ name, cinemas }) => choice({ city: name }, name, counted(cinemas, "venue")),
  });
  present("Choose a city", content);
}

export async function chooseFilm(visit, where) {
  const { content } = await listing(visit, "productions", where, {
    search: "Search for a title",
    none: "Nothing is on here just now.",
    draw: (film) => choice({ ...where, film: film.id }, film.title, film.year, film.rating,
      film.minutes && `${film.minutes} min`, where.city && counted(film.cinemas, "venue")),
  });
  present(where.city ? `What is on in ${where.city}` : "What is on", content,
    where.city && backLink({}, "Another city"));
}

// The catalogue gives the venue's own time, which these read as if it were in UTC.
const local = (format, show) => format(`${show.local_time.replace(" ", "T")}Z`, "UTC");

function drawShow(show, previous) {
  const bar = show.sold_out ? "Sold out" : !show.on_sale && "At the box office only";
  return [
    (!previous || local(day, previous) !== local(day, show)) && el("li.day", el("h2", local(day, show))),
    choice(!bar && { site: show.cinema, show: show.id }, local(clockTime, show),
      show.cinema_name, show.screen, bar),
  ];
}

export async function chooseTime(visit, where, production) {
  const { first, content } = await listing(visit, "shows", { ...where, production },
    { none: "It has no more shows here.", draw: drawShow });
  present(first ? first.title : "Choose a time", content, backLink(where, "Something else"));
}
