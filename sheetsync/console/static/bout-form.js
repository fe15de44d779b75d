// The one form of the Bouts page, which moves from bout to bout.
"use strict";

const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const PAIRING = ["Day", "East", "West"];

let editor; // The form. A new day brings a new one.
const field = (name) => editor.elements[name];
const rows = () => all(".bouts > li");
const boutOf = (row) => one(".bout", row);
const activeRow = () => editor?.closest(".bouts > li");
const drafts = new Map(); // What was typed for a bout that was left without saving.

function typedFields() {
  const sent = new FormData(editor);
  return Object.fromEntries(Object.keys(JSON.parse(field("was").value)).map((name) => [name, sent.get(name) ?? ""]));
}

function isChanged(names) {
  const [was, now] = [JSON.parse(field("was").value), typedFields()];
  return (names ?? Object.keys(was)).some((name) => was[name] !== now[name]);
}

// The chip of a code, or of the only name that starts with these three letters or more.
function chipFor(text) {
  const typed = text.normalize("NFKC").trim().toLowerCase();
  const chips = all(".chips button");
  const named = chips.filter((chip) => typed.length > 2 && chip.lastChild.textContent.toLowerCase().startsWith(typed));
  return chips.find((chip) => chip.value.toLowerCase() === typed) ?? (named.length === 1 ? named[0] : null);
}

function isListed(text) {
  const typed = text.trim().toLowerCase().replace(/(?<=\d)[a-z]$/, ""); // Y1a is a kind of Y1.
  return Boolean(chipFor(text)) || all("#kimarite option").some(({ value }) => value.toLowerCase() === typed);
}

// An IME gives full-width letters, and the code with the rounds in one piece.
function tidyKimarite() {
  const typed = field("Kimarite").value.normalize("NFKC");
  const runOn = [...typed].map((_, end) => [typed.slice(0, end), typed.slice(end)]);
  const [name, rounds] = runOn.find(([start, rest]) => isListed(start) && /^\d+$/.test(rest)) ?? [typed];
  field("Kimarite").value = chipFor(name)?.value ?? name;
  if (rounds) field("Rounds").value = rounds;
}

// A slip stops the form once, as a key pressed too early or too late would shift the winner too.
function isQueried() {
  const input = field("Kimarite");
  if (!input.value.trim() || isListed(input.value) || input.dataset.typed === "queried") return false;
  input.dataset.typed = "queried";
  one("#hint").textContent = `Not saved yet: "${input.value}" is not in the list. Correct it, or save again to keep it.`;
  input.focus();
  return true;
}

function markChip() {
  const meant = chipFor(field("Kimarite").value);
  for (const chip of all(".chips button")) chip.setAttribute("aria-pressed", chip === meant);
}

function takeTheForm() {
  editor = one("#editor");
  if (!editor) return;
  for (const each of all(".chips, .keys")) each.hidden = false;
  field("Kimarite").removeAttribute("list"); // The chips take its place.
  markChip();
}

function focusOn(input) {
  input.focus();
  input.select();
}

function moveTo(next) {
  const row = activeRow();
  if (row && isChanged()) drafts.set(row.id, { was: field("was").value, typed: typedFields() });
  if (row && drafts.has(row.id)) one(".result", row).textContent = "Typed, not saved";
  openBout(next);
}

function openBout(row) {
  const bout = boutOf(row);
  const was = drafts.get(row.id)?.was ?? bout.dataset.fields;
  const values = drafts.get(row.id)?.typed ?? JSON.parse(was);
  drafts.delete(row.id);
  for (const input of all("input:not([type=hidden])", editor)) {
    if (input.type === "text") input.value = values[input.name];
    else input.checked = input.value === values[input.name];
    input.removeAttribute("aria-invalid");
    delete input.dataset.typed;
  }
  [field("key").value, field("was").value, field("mends").value] = [row.id, was, ""];
  for (const old of all("#editor .notice, #editor .fault:not(#hint), .discard")) old.remove();
  for (const side of ["East", "West"]) {
    const corner = `[data-corner=${side}]`;
    one(corner, editor).replaceChildren(...all(`${corner} > :is(b, small)`, bout).map((each) => each.cloneNode(true)));
    one(`[data-name=${side}]`).textContent = values[side];
  }
  one(".odds").href = bout.dataset.odds;
  one("#clear").hidden = !(JSON.parse(was).Winner || JSON.parse(was).Kimarite);
  one("#hint").textContent = "";
  one("#extras").open = all("#extras input").some((each) => values[each.name]);
  one("#pairing").open = Boolean(one(".notice.error", bout));
  row.append(editor);
  markChip();
  (one("[name=Winner]:checked") ?? one("[name=Winner]")).focus({ preventScroll: true });
  row.scrollIntoView({ block: "nearest" });
}
