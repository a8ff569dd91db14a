// Building a page from text, and telling the guest what went wrong.

import { Problem } from "./api.js";

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat().filter((child) => child || child === 0);

// el("p.hint", { role: "status", onclick }, "text", child, [more]). The attributes may be left out.
// A string is always text; a child or an attribute that is null or false is skipped.
export function el(tagAndClasses, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  const attributes = children[0] && children[0].constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

export const fill = (element, ...children) => element.replaceChildren(...present(children));

// Leaves the same text alone, so that a live region speaks only of changes.
export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

// Shows one <section> of <main>, and takes the reader to it if another was showing.
export function showSection(id) {
  const wanted = byId(id);
  if (!wanted.hidden) return;
  for (const section of document.querySelectorAll("main > section")) section.hidden = section !== wanted;
  wanted.tabIndex = -1;
  wanted.focus({ preventScroll: true });
  window.scrollTo(0, 0);
}

// Puts a Problem or a sentence in the page's live region; null empties it. Any other error is a
// fault of the page, and is thrown on.
export function showProblem(problem) {
  const isFault = problem instanceof Error && !(problem instanceof Problem);
  const text = isFault ? "Something went wrong. Reload the page." : problem ? problem.detail || problem : "";
  if (byId("problem").textContent !== text) fill(byId("problem"), text && el("p.notice.bad", text));
  if (isFault) throw problem;
}

// For poll(): says that the page is out of date, and takes that back, but no other problem.
export function showTrouble(problem) {
  const words = "The connection is lost, so this page may be out of date. Trying again.";
  if (problem) showProblem(problem.isPassing ? words : problem);
  else if (byId("problem").textContent === words) showProblem(null);
}

// Fills in the heading with the id "site", and the tab's title.
export function nameSite(name, news) {
  setText(byId("site"), name);
  document.title = news ? `${news} · ${name}` : name;
}

// A handler for a click or a submit. It runs one `work` at a time, with its button marked busy, and
// shows the Problem that it ends in.
export function action(work) {
  let isBusy = false;
  return async (event) => {
    event.preventDefault();
    if (isBusy) return;
    const button = event.submitter || event.currentTarget;
    isBusy = true;
    button.setAttribute("aria-busy", "true");
    showProblem(null);
    try {
      await work(event);
    } catch (problem) {
      showProblem(problem);
    } finally {
      isBusy = false;
      button.removeAttribute("aria-busy");
    }
  };
}

// Resolves to whether the guest chose `yes`.
export function confirmed({ title, text, yes, no = "Go back" }) {
  const dialog = el("dialog", { "aria-labelledby": "question" },
    el("form", { method: "dialog" },
      el("h2", { id: "question" }, title),
      el("p", text),
      el("button", { value: "yes" }, yes),
      el("button.secondary", { autofocus: true }, no)));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => {
    dialog.remove();
    resolve(dialog.returnValue === "yes");
  }));
}

// What this browser keeps for the guest. One that forbids storage keeps nothing; null forgets.
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(name);
    else localStorage.setItem(name, JSON.stringify(value));
  } catch (forbidden) {
    return;
  }
}

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(name));
  } catch (forbidden) {
    return null;
  }
}

// Runs a page whose fragment says what it is about. Another link opened in its tab starts it anew.
// With `remedy`, a link that the server turns away empties the page, which then gives that advice.
export function start(main, remedy) {
  window.addEventListener("hashchange", () => location.reload());
  main().catch((problem) => {
    if (!remedy || ![401, 403, 404].includes(problem.status)) return showProblem(problem);
    setText(document.querySelector("h1"), "This link does not work");
    showProblem(null);
    for (const part of document.querySelectorAll("main > *, .eyebrow")) part.hidden = true;
    document.querySelector("main").append(el("p.card", `It may be cut short, or no longer in use. ${remedy}`));
  });
}
