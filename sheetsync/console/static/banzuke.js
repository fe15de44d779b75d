// The banzuke board: choosing, dragging and keys. The server works out what each move does.
import { offerPicture } from "./banzuke-picture.js";
import { redo, send, start, type, undo } from "./banzuke-work.js";

const $ = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const tileOf = (who) => all(".tile").find((tile) => tile.dataset.who === who);
const [panel, note] = [$("#chosen"), $("#field-note")];
let chosen; // The name of the rikishi whom the panel is about.
let held; // While they are picked up: the seat that they are over.

function say(text, isRefusal = false) {
  $("#said").textContent = text;
  $("#said").classList.toggle("down", isRefusal);
}

function draw({ html, said, refused }, isTyping) {
  const [focused, hadClash] = [document.activeElement, $("#clash section")];
  const tops = new Map(all(".tile").map((tile) => [tile.dataset.who, tile.getBoundingClientRect()]));
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  for (const each of all("#board details")) fresh.getElementById(each.id)?.toggleAttribute("open", each.open);
  const scrolled = $("#review").scrollTop;
  for (const part of [...fresh.children]) swap(document.getElementById(part.id), part);
  $("#review").scrollTop = scrolled;
  $("#state").textContent = $("#clash").dataset.state;
  $("#state").classList.toggle("good", $("#state").textContent === "Saved");
  if (!isTyping || said) say(said, refused);
  showChosen();
  if (held) hold(all(".seat").find((seat) => seat.dataset.rank === held.dataset.rank));
  if ($("#clash section") && !hadClash) $("#clash").focus();
  else if (focused.matches(".tile")) tileOf(focused.dataset.who)?.focus();
  else if (!focused.isConnected) (document.getElementById(focused.id) ?? $("#undo")).focus();
  else if (focused.hidden) panel.querySelector(".actions button:not([hidden])").focus();
  if (!isTyping) slide(tops);
}

// Only the seats that have changed, if the ranks are the same, as a large board is slow to lay out.
function swap(old, fresh) {
  const [were, are] = [old, fresh].map((each) => [...each.querySelectorAll(".seat")]);
  for (const seat of are) seat.source = seat.innerHTML;
  const isAlike = were.length && were.length === are.length && were.every((seat, at) => seat.dataset.rank === are[at].dataset.rank);
  if (!isAlike) return old.replaceWith(fresh);
  for (const [at, seat] of were.entries()) if (seat.source !== are[at].source) seat.replaceWith(are[at]);
}

function slide(from) {
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  const moves = all(".tile").map((tile) => [tile, from.get(tile.dataset.who), tile.getBoundingClientRect()]);
  for (const [tile, was, now] of moves) {
    if (!was || was.x === now.x || now.bottom < 0 || now.top > innerHeight) continue;
    tile.animate({ translate: [`${was.x - now.x}px ${was.y - now.y}px`, "0 0"] }, { duration: 180, easing: "ease-out" });
  }
}

function choose(who) {
  note.blur();
  chosen = who;
  showChosen();
}

// Only one tile is a stop for Tab, and the arrows go between them.
function showChosen() {
  const tile = tileOf(chosen);
  for (const [place, each] of all(".tile").entries()) {
    const stop = (tile ? each === tile : place === 0) ? 0 : -1;
    if (each.tabIndex !== stop) each.tabIndex = stop;
    each.classList.toggle("chosen", each === tile);
  }
  panel.hidden = !tile;
  if (!tile) return;
  const made = (tag, { textContent, className = "" }) => Object.assign(document.createElement(tag), { textContent, className });
  const rank = tile.parentElement.dataset.rank;
  $("#chosen-name").replaceChildren(tile.querySelector("b").textContent, " ", made("small", { textContent: rank || "Off" }));
  $("#chosen-facts").replaceChildren(...[...tile.querySelectorAll(".fact")].map((each) => made("li", each)));
  const is = rank ? ["on", tile.dataset.title, tile.matches(".pinned") ? "pinned" : "unpinned"] : ["off"];
  for (const each of all("[data-if]")) each.hidden = !each.dataset.if.split(" ").some((word) => is.includes(word));
  if (document.activeElement !== note) note.value = tile.dataset.note;
}

function hold(seat) {
  held?.classList.remove("target");
  held = seat;
  held?.classList.add("target");
  $("#board").classList.toggle("holding", Boolean(seat));
}

function pickUp(how) {
  hold(tileOf(chosen).parentElement);
  say(`${tileOf(chosen).querySelector("b").textContent} is picked up. ${how}`);
}

function putDown(seat) {
  hold();
  if (!seat || seat === tileOf(chosen).parentElement) return say("Left in place.");
  send(seat.dataset.rank ? "move" : "off", chosen, seat.dataset.rank);
}

// Keyboard

function beside(element, key, among) {
  const row = all(among);
  const sideways = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (sideways) return row[row.indexOf(element) + sideways];
  const far = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -1e4, End: 1e4 }[key];
  const { left } = element.getBoundingClientRect();
  const side = row.filter((each) => Math.abs(each.getBoundingClientRect().left - left) < 40 || each.matches(".off"));
  const next = side[Math.min(Math.max(side.indexOf(element) + far, 0), side.length - 1)];
  return next === element && Math.abs(far) === 1 ? row[row.indexOf(element) + far] : next;
}

function keyOnTile(tile, { key, shiftKey }) {
  if (chosen !== tile.dataset.who) choose(tile.dataset.who);
  if (/^(Arrow|Page)|^(Home|End)$/.test(key)) {
    if (held) {
      hold(beside(held, key, ".seat") ?? held);
      held.scrollIntoView({ block: "nearest" });
      const holder = held.dataset.rank && held.querySelector("b")?.textContent;
      say(`${held.dataset.rank || "Off the banzuke"}${holder ? `, where ${holder} is` : ""}. Space puts down.`);
    } else if (shiftKey) {
      send(/Up|Left|Home/.test(key) ? "up" : "down", chosen);
    } else {
      const next = beside(tile, key, ".tile") ?? tile;
      choose(next.dataset.who);
      next.focus();
    }
  } else if (held && (key === " " || key === "Enter")) putDown(held);
  else if (key === " ") pickUp("The arrows pick a place, Space puts down, and Esc cancels.");
  else if (key === "Enter") panel.querySelector(".actions button:not([hidden])").focus();
  else if (key.toLowerCase() === "p") send(tile.matches(".pinned") ? "unpin" : "pin", chosen);
  else return false;
  return true;
}

addEventListener("keydown", (event) => {
  const { target, key } = event;
  if ($("#picture").open) return;
  if (key === "Escape") {
    if (held) putDown();
    else if (panel.contains(target)) tileOf(chosen).focus();
    else choose();
  } else if (event.ctrlKey || event.metaKey) {
    if (target.matches("input, textarea") || !/^[zy]$/i.test(key)) return;
    event.preventDefault();
    (key.toLowerCase() === "y" || event.shiftKey ? redo : undo)();
  } else if (!event.altKey && target.matches(".tile") && keyOnTile(target, event)) event.preventDefault();
});
addEventListener("keyup", (event) => event.key === " " && event.target.matches(".tile") && event.preventDefault());

// Mouse and touch. A finger drags only by the grip, so that the page can still be scrolled.

let hasDragged = false;

addEventListener("pointerdown", (down) => {
  const tile = down.target.closest(".tile");
  hasDragged = false;
  if (!tile || held || down.button || (down.pointerType === "touch" && !down.target.matches(".grip"))) return;
  const over = new AbortController();
  const on = (name, act) => addEventListener(name, act, { signal: over.signal });
  const ghost = Object.assign(document.createElement("div"), { id: "ghost" });
  let [at, framesAtEdge] = [down, 0];
  function follow() {
    if (over.signal.aborted) return;
    if (!held) return end(); // By Esc.
    hold(seatAt(at) ?? tileOf(chosen).parentElement);
    ghost.textContent = `${tile.querySelector("b").textContent} → ${held.dataset.rank || "off"}`;
    ghost.style.translate = `${at.clientX}px ${at.clientY}px`;
    const top = $("#tools").getBoundingClientRect().bottom + 20;
    const beyond = Math.min(at.clientY - top, 0) + Math.max(at.clientY - innerHeight + 50, 0);
    framesAtEdge = beyond ? framesAtEdge + 1 : 0;
    if (framesAtEdge > 15) scrollBy(0, beyond / 3); // Not at once, as they may be dropping there.
    requestAnimationFrame(follow);
  }
  function end(seat) {
    over.abort();
    ghost.remove();
    if (hasDragged && held) putDown(seat);
  }
  on("pointermove", (event) => {
    at = event;
    if (hasDragged || Math.hypot(at.clientX - down.clientX, at.clientY - down.clientY) < 5) return;
    hasDragged = true;
    choose(tile.dataset.who);
    pickUp("");
    document.body.append(ghost);
    follow();
  });
  on("pointerup", (event) => {
    end(seatAt(event));
    if (hasDragged && down.pointerType === "touch") panel.hidden = true;
  });
  on("pointercancel", () => end());
});

// Anywhere on a line will do, such as on its rank.
function seatAt({ clientX, clientY }) {
  const under = document.elementFromPoint(clientX, clientY);
  const line = under?.closest(".line");
  const middle = line && line.getBoundingClientRect().x + line.offsetWidth / 2;
  return under?.closest(".seat") ?? line?.querySelectorAll(".seat")[clientX < middle ? 0 : 1];
}

addEventListener("click", ({ target }) => {
  const [tile, { move, of, to, show }] = [target.closest(".tile"), target.dataset];
  if (hasDragged) hasDragged = false;
  else if (held && target.closest(".seat")) putDown(target.closest(".seat"));
  else if (move) send(move, of ?? chosen, to);
  else if (show || tile) {
    choose(show ?? tile.dataset.who);
    tileOf(chosen).focus();
    tileOf(chosen).scrollIntoView({ block: show ? "center" : "nearest" });
  }
});

addEventListener("change", ({ target }) => target.dataset.of && send("resize", target.dataset.of, target.value));
note.addEventListener("input", () => type(chosen, note.value));
$("#undo").addEventListener("click", undo);
$("#redo").addEventListener("click", redo);
$("#close").addEventListener("click", () => {
  tileOf(chosen).focus({ preventScroll: true });
  choose();
});
$("#lift").addEventListener("click", () => {
  tileOf(chosen).focus();
  pickUp("Choose their new place.");
});
$("#move-to").addEventListener("submit", (event) => {
  event.preventDefault();
  send("move", chosen, event.target.elements.to.value).then(() => tileOf(chosen)?.scrollIntoView({ block: "nearest" }));
  event.target.reset();
});

if (matchMedia("(max-width: 62rem)").matches) for (const each of all("#board details")) each.open = false;
showChosen();
offerPicture();
start(draw, say);
