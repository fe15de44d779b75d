// Spares the planner a page load for each click. The server works out every number.
"use strict";

const find = (id) => document.getElementById(id);
let turn = Promise.resolve();

// One at a time, as each button carries the answer that follows from the page as it then stands.
function inTurn(act) {
  turn = turn.then(act).catch(() => location.reload());
}

async function show(answer) {
  const asked = new URLSearchParams(new FormData(find("steps")));
  asked.set("answer", answer);
  asked.set("degeiko", find("degeiko").value || 0);
  const address = `${find("steps").action}?${asked}`;
  history.replaceState(null, "", address);
  const fresh = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
  const focused = document.activeElement.id;
  find("result").replaceChildren(...fresh.getElementById("result").childNodes);
  // In place, so that a click which has begun on a button still ends on it.
  for (const id of ["steps", "answer"]) update(find(id), fresh.getElementById(id));
  if (focused && document.activeElement.id !== focused) (find(focused) ?? find("save")).focus();
}

function update(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.nodeType !== Node.ELEMENT_NODE) return old.replaceWith(fresh);
  if (old.getAttribute("id") !== fresh.getAttribute("id")) return old.replaceWith(fresh);
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  const [olds, news] = [[...old.childNodes], [...fresh.childNodes]];
  news.forEach((each, place) => (olds[place] ? update(olds[place], each) : old.append(each)));
  olds.slice(news.length).forEach((each) => each.remove());
}

function press(selector) {
  inTurn(() => {
    const button = document.querySelector(selector);
    if (!button || button.disabled || button.ariaDisabled) return;
    return button.id === "save" ? find("answer").submit() : show(button.value);
  });
}

if (find("planner")) {
  document.querySelector(".keys").hidden = false;
  find("planner").addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    event.preventDefault();
    press(`#${button.id}`);
  });
  find("degeiko").addEventListener("input", () => inTurn(() => show(find("answer").elements.answer.value)));
  addEventListener("keydown", ({ key, target, ctrlKey, altKey, metaKey }) => {
    if (ctrlKey || altKey || metaKey || target.matches("input") || !/^\w$/.test(key)) return;
    press(`#planner [aria-keyshortcuts="${key.toUpperCase()}"]`);
  });
}
