// Entering results by key and by click, without waiting for a save. It needs bout-form.js and bout-saving.js.
"use strict";

function save() {
  const row = activeRow();
  const wasOpen = !JSON.parse(field("was").value).Winner;
  const typed = typedFields();
  if (!typed.Winner && (typed.Kimarite || !isChanged())) {
    one("#hint").textContent = "Choose the winner first.";
    return one("[name=Winner]").focus();
  }
  if (isChanged() || field("mends").value) {
    const body = new URLSearchParams(new FormData(editor));
    body.set("nonce", crypto.randomUUID());
    keep(row.id, body);
    const bout = boutOf(row);
    bout.dataset.fields = JSON.stringify(typed);
    bout.toggleAttribute("data-open", !typed.Winner);
    one("a", bout).dataset.winner = typed.Winner;
    delete one("a", bout).dataset.refused;
    const how = chipFor(typed.Kimarite)?.lastChild.textContent ?? typed.Kimarite;
    one(".result", bout).replaceChildren(`${how} `, Object.assign(document.createElement("small"), { textContent: "Saving…" }));
  }
  const place = rows().indexOf(row);
  const next = [...rows().slice(place + 1), ...rows().slice(0, place + 1)].find((each) => "open" in boutOf(each).dataset);
  if (next) return openBout(next);
  one(".discard")?.remove();
  one("#aside").append(editor);
  const onward = one("#onward[data-later]");
  if (wasOpen && onward) return goTo(onward.href);
  (wasOpen ? one("#standing") : one("a", row)).focus();
}

// The next day. Keys that are pressed while it is fetched are held, and then played on it.

let held = null;

async function goTo(address) {
  held ??= [];
  await keeping;
  const page = await pageAt(address);
  const keys = held;
  held = null;
  if (!one("#schedule", page)) return location.assign(address);
  one("#schedule").replaceWith(one("#schedule", page));
  document.title = page.title;
  history.pushState(null, "", address);
  scrollTo(0, 0);
  tell(page);
  takeTheForm();
  if (activeRow()) openBout(activeRow());
  sendSoon(); // For the counts, which were made while results were on their way.
  for (const key of keys) held ? held.push(key) : act(key) || type(key);
}

function type(key) {
  const input = document.activeElement;
  if (input.type !== "text" || !activeRow()) return;
  if (key === "Enter") return editor.requestSubmit();
  if (key === "Tab") return focusOn(field("Rounds"));
  const [start, end] = [input.selectionStart, input.selectionEnd];
  if (key === "Backspace") input.setRangeText("", start === end ? Math.max(start - 1, 0) : start, end, "end");
  else if (key.length === 1) input.setRangeText(key, start, end, "end");
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

// Keys. It gives true if the key has been dealt with.

function act(key) {
  const at = document.activeElement;
  const row = activeRow();
  const isTyping = at.type === "text" || at.type === "checkbox";
  const side = { e: "East", w: "West", l: "Neither", arrowleft: "East", arrowright: "West" }[key.toLowerCase()];
  const isQuick = !isTyping || at.name === "Kimarite" || at.name === "Rounds";
  const step = { ArrowUp: -1, ArrowDown: 1 }[key];
  const from = row ?? at.closest(".bouts > li");
  if (step && from && isQuick && (from.contains(at) || at === document.body)) {
    const usable = rows().filter((each) => each === from || !one("[data-refused]", each));
    const next = usable[usable.indexOf(from) + step];
    if (next) moveTo(next);
  } else if (!row || !(editor.contains(at) || at === document.body || at.id === "main")) {
    return false;
  } else if (side && (!isTyping || (key.length > 1 && at.name === "Kimarite" && !at.value))) {
    field("Winner").value = side;
    one("#hint").textContent = "";
    focusOn(field("Kimarite"));
  } else if (key === "+" && isQuick) {
    one("#extras").open = true;
    row.scrollIntoView({ block: "nearest" });
    focusOn(field("East Focus Dice"));
  } else if (at.name === "Kimarite" && /^\d$/.test(key) && isListed(at.value)) {
    field("Rounds").value = key;
    field("Rounds").focus();
    field("Rounds").setSelectionRange(1, 1);
  } else if (at.name === "Winner" && /^[a-z]$/i.test(key) && field("Winner").value) {
    focusOn(field("Kimarite")); // The winner was clicked.
    type(key);
  } else if (key === "Escape" && isQuick) {
    (one("[name=Winner]:checked") ?? one("[name=Winner]")).focus();
  } else if (key === "Enter" && (at.name === "Winner" || at === document.body)) {
    editor.requestSubmit();
  } else {
    return false;
  }
  return true;
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || !editor) return;
  // A keyboard may be set to another script than the Latin.
  const isForeign = event.target.type !== "text" && /^(Process|\p{L})$/u.test(event.key) && !/^[a-z]$/i.test(event.key);
  const key = isForeign ? event.code.replace("Key", "") : event.key;
  if (held) held.push(key);
  if (held || act(key)) event.preventDefault();
});

addEventListener("input", ({ target }) => {
  if (target.name !== "Kimarite") return;
  target.dataset.typed = "yes";
  one("#hint").textContent = "";
  markChip();
});

addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form === editor && field("Kimarite").dataset.typed) {
    tidyKimarite();
    if (!submitter?.name && isQueried()) return event.preventDefault();
  }
  if (form === editor && activeRow() && !submitter?.name && !isChanged(PAIRING)) {
    event.preventDefault();
    save();
  } else if (form.id === "send" && one("#schedule")) {
    event.preventDefault();
    sendNow();
  } else if (unkept) {
    event.preventDefault();
    await keeping;
    form.requestSubmit(submitter);
  }
});

let hasMoved = false;

addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  const chip = event.target.closest(".chips button");
  // Once the form has moved, the second half of a double click would land on something else.
  if (event.detail > 1 && hasMoved) return event.preventDefault();
  hasMoved = Boolean(event.target.closest(".bouts :is(button:not([type]), .bout > a)"));
  if (chip) {
    field("Kimarite").value = chip.value;
    field("Kimarite").dispatchEvent(new Event("input", { bubbles: true }));
    (one("[name=Winner]:checked") ?? one("[name=Winner]")).focus({ preventScroll: true });
  }
  if (!link || !editor || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.matches(".bout > a:not([data-refused])")) {
    event.preventDefault();
    moveTo(link.closest("li"));
  } else if (unkept || sending || sent !== clock) {
    event.preventDefault(); // So that the next page, such as a sync's, has what was just entered.
    await keeping;
    await Promise.race([sendTheRest(), pause(15000)]);
    location.assign(link.href);
  }
});

addEventListener("beforeunload", (event) => (unkept || drafts.size) && event.preventDefault());
addEventListener("pagehide", () => sent !== clock && navigator.sendBeacon("/bouts/send", sendingForm()));
addEventListener("popstate", () => location.reload());
takeTheForm();
activeRow()?.scrollIntoView({ block: "nearest" });
one("#editor [aria-invalid]")?.focus();
