// What each key and press does.

import * as box from "./box.js";
import * as channel from "./channel.js";
import { ask, connect } from "./connection.js";
import { become, me, notePings } from "./people.js";
import { personNamedBy, sendLines } from "./sending.js";

const byId = (id) => document.getElementById(id);
const dialog = byId("form");
let unanswered = 0;

async function thinking(work) {
  unanswered++;
  byId("thinking").hidden = false;
  const result = await work;
  byId("thinking").hidden = --unanswered === 0;
  return result;
}

function report(person, answer) {
  box.tell(person, answer);
  if (!answer.form || person !== me) return;
  dialog.innerHTML = answer.form;
  dialog.showModal();
}

function playAs(name) {
  become(name);
  channel.clear();
  box.draw();
  thinking(ask({ do: "view", person: me }));
}

async function send(text, { isFromACard = false } = {}) {
  if (personNamedBy(text)) return playAs(personNamedBy(text));
  channel.follow();
  if (!text) return;
  const person = me;
  box.tell(person);
  const { answer, unsent } = await thinking(sendLines(person, text));
  report(person, answer);
  if (!unsent.length) return;
  if (isFromACard && person === me) box.take(); // the draft has nothing to do with it
  box.putBack(person, unsent);
}

// Buttons, menus and forms

// A second tap does nothing until the first is answered.
async function once(control, act) {
  if (control.ariaBusy === "true") return;
  control.ariaBusy = true;
  await act();
  control.ariaBusy = false;
}

function askAndShow(request) {
  return thinking(channel.awaitingReply(ask({ ...request, person: me })));
}

async function use(control, values) {
  const { message } = control.closest("[data-message]").dataset;
  const person = me;
  report(person, await askAndShow({ ...control.dataset, message, values }));
}

async function submit(form) {
  const answer = await askAndShow({ do: "submit", entered: Object.fromEntries(new FormData(form)) });
  if (answer.problem) form.querySelector(".problem").textContent = answer.problem;
  else dialog.close();
}

function choose(form, submitter) {
  const values = new FormData(form, submitter).getAll("values");
  const most = Number(form.dataset.most);
  if (values.length < 1 || values.length > most) return box.tell(me, { problem: `Choose from 1 to ${most}.` });
  // As on Discord, the menu shows the choice until its message is drawn again.
  const chosen = submitter?.name ? [submitter] : [...form.querySelectorAll(":checked")];
  form.previousElementSibling.textContent = chosen.map((entry) => entry.dataset.label).join(", ");
  closeMenu(form.parentElement);
  return use(form, values);
}

function closeMenu(menu) {
  menu.open = false;
  menu.querySelector("summary").focus();
}

function moveInMenu(menu, step) {
  const entries = [...menu.querySelectorAll("summary, button, input")];
  entries[entries.indexOf(document.activeElement) + step]?.focus();
}

function showPinned(shown) {
  byId("show-pinned").ariaExpanded = shown;
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("button");
  if (button?.id === "show-pinned") return showPinned(button.ariaExpanded !== "true");
  if (button?.dataset.do || !event.target.closest("#pinned")) showPinned(false);
  if (!button || event.detail > 1) return; // a double click's second could land on a new card
  if (button.closest("#ready-fights")) byId("ready-fights").hidePopover();
  if (button.closest("#people")) playAs(button.value);
  else if (button.dataset.lines) await once(button, () => send(button.dataset.lines, { isFromACard: true }));
  else if (button.dataset.do) await once(button, () => use(button));
  const isByKeyboard = event.detail === 0;
  const hasLostItsPlace = document.activeElement === document.body || !document.activeElement.checkVisibility();
  if (isByKeyboard && (button.dataset.lines || hasLostItsPlace)) byId("box").focus();
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (submitter?.formMethod === "dialog") return;
  event.preventDefault();
  if (form.id === "composer") send(box.take());
  else once(form, () => (dialog.contains(form) ? submit(form) : choose(form, submitter)));
});

document.addEventListener("keydown", (event) => {
  const { key } = event;
  if (key === "Enter" && event.repeat) event.preventDefault(); // held down, it would press a button again and again
  if (dialog.open || event.defaultPrevented) return;
  const menu = event.target.closest("details[open]");
  const isTyping = event.ctrlKey || event.metaKey ? key === "v" : /^\S$/.test(key);
  if (menu && (key === "ArrowUp" || key === "ArrowDown")) {
    event.preventDefault();
    moveInMenu(menu, key === "ArrowUp" ? -1 : 1);
  } else if (key === "PageUp" || key === "PageDown") {
    event.preventDefault();
    channel.scrollByPages(key === "PageUp" ? -1 : 1);
  } else if (menu && key === "Escape") {
    closeMenu(menu);
  } else if (key === "Escape" || isTyping) {
    showPinned(false);
    byId("box").focus();
  }
});

// Light and dark

byId("theme").addEventListener("click", () => {
  const isDark = localStorage.theme ? localStorage.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.style.colorScheme = localStorage.theme = isDark ? "light" : "dark";
});
document.documentElement.style.colorScheme = localStorage.theme ?? "";

become(me);
box.draw();
connect({
  opened() {
    byId("offline").hidden = true;
    thinking(ask({ do: "view", person: me }));
  },
  closed() {
    byId("offline").hidden = false;
  },
  changed(changes) {
    if (changes.person !== me) return;
    channel.show(changes);
    notePings(changes.pings);
  },
});
