// Entering results quickly. The one form moves from bout to bout at once, and never waits for a save.
// No answer from the console moves it, or changes a bout that was not entered here: so whatever is
// typed goes to the bout that the gyoji saw next.
"use strict";
{
  const one = (selector, within = document) => within.querySelector(selector);
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const pause = (time) => new Promise((done) => setTimeout(done, time));
  const PAIRING = ["Day", "East", "West"];

  let editor; // The form. A new day brings a new one.
  const field = (name) => editor.elements[name];
  const rows = () => all(".bouts > li");
  const boutOf = (row) => one(".bout", row);
  const activeRow = () => editor?.closest(".bouts > li");
  const drafts = new Map(); // What was typed for a bout that was left without saving.

  // The form.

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
    const typed = text.trim().toLowerCase();
    const chips = all(".chips button");
    const named = chips.filter((chip) => typed.length > 2 && chip.lastChild.textContent.toLowerCase().startsWith(typed));
    return chips.find((chip) => chip.value.toLowerCase() === typed) ?? (named.length === 1 ? named[0] : null);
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

  function leave() {
    const row = activeRow();
    if (row && isChanged()) drafts.set(row.id, { was: field("was").value, typed: typedFields() });
    if (row && drafts.has(row.id)) one(".result", row).textContent = "Typed, not saved";
  }

  function open(row) {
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
    one("#hint").textContent = "";
    one("#extras").open = all("#extras input").some((each) => values[each.name]);
    one("#pairing").open = Boolean(one(".notice.error", bout));
    row.append(editor);
    markChip();
    (one("[name=Winner]:checked") ?? one("[name=Winner]")).focus({ preventScroll: true });
    row.scrollIntoView({ block: "nearest" });
  }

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
      one(".result", bout).textContent = "Saving…";
    }
    const place = rows().indexOf(row);
    const next = [...rows().slice(place + 1), ...rows().slice(0, place + 1)].find((each) => "open" in boutOf(each).dataset);
    if (next) return open(next);
    one(".discard")?.remove();
    one("#board").append(Object.assign(document.createElement("div"), { hidden: true }));
    one("#board").lastChild.append(editor);
    const onward = one("#onward[data-later]");
    if (wasOpen && onward) return goTo(onward.href);
    (wasOpen ? one("#standing") : one("a", row)).focus();
  }

  // Saving. Each result is handed to the console, which keeps it on disk; then all are written together.

  const entered = new Map(); // For each bout entered here, when the console last took it.
  let keeping = Promise.resolve();
  let unkept = 0;
  let sending = null;
  let clock = 0;
  let retry;

  function say(text, tone) {
    one("#said").replaceChildren(Object.assign(document.createElement("p"), { className: `notice ${tone}`, textContent: text }));
  }

  function keep(key, body) {
    const turn = { taken: Infinity };
    entered.set(key, turn);
    unkept += 1;
    keeping = keeping.then(async () => {
      const options = { method: "POST", body, headers: { "Keep-Only": "1" } };
      while ((await fetch("/bouts/save", options).catch(() => null))?.status !== 204) {
        say(`The console does not take results just now, so ${unkept} marked "Saving…" are only on this page. Leave it open, and it will keep trying.`, "error");
        await pause(2000);
      }
      unkept -= 1;
      turn.taken = ++clock;
      sending ??= send();
    });
  }

  async function pageAt(address, options) {
    const text = await fetch(address, options).then((answer) => answer.text()).catch(() => "");
    return new DOMParser().parseFromString(text, "text/html");
  }

  async function send() {
    clearTimeout(retry);
    let began, page;
    do {
      began = clock;
      const body = new URLSearchParams(new FormData(one("#send")));
      body.set("back", one("#board").dataset.address);
      page = await pageAt("/bouts/send", { method: "POST", body });
      show(page, began);
    } while (began !== clock);
    sending = null;
    if (one("#outbox", page)?.dataset.waiting !== "0") retry = setTimeout(() => (sending ??= send()), 4000);
  }

  function renew(old, fresh) {
    if (!fresh || old.outerHTML === fresh.outerHTML) return;
    const hadFocus = old.contains(document.activeElement);
    old.replaceWith(fresh);
    if (hadFocus) (one("#standing", fresh) ?? one("a", fresh))?.focus({ preventScroll: true });
  }

  function tell(page) {
    const notices = all("#notices > :not(:has([href='/unsaved']))", page);
    const onBouts = all(".bout .notice", page).map((each) => each.textContent);
    const news = notices.filter((each) => !onBouts.some((text) => each.textContent.endsWith(text)));
    if (!unkept) one("#said").replaceChildren(...news);
    one("#notices").replaceChildren();
  }

  function show(page, began) {
    if (!one("#board", page)) return say("The results are kept, but this page could not be brought up to date.", "warning");
    tell(page);
    if (began === clock) renew(one("#outbox"), one("#outbox", page));
    if (one("#board", page).dataset.address !== one("#board").dataset.address) return;
    renew(one("#progress"), one("#progress", page));
    for (const [key, { taken }] of entered) {
      const [row, fresh] = [document.getElementById(key), one(`#${key} .bout`, page)];
      if (taken > began || !row || !fresh) continue;
      if (!("kept" in fresh.dataset)) entered.delete(key);
      renew(boutOf(row), fresh);
    }
  }

  // The next day. Keys that are pressed while it is fetched are held, and then played on it.

  let held = null;

  async function goTo(address) {
    held ??= [];
    await keeping;
    const page = await pageAt(address);
    const keys = held;
    held = null;
    if (!one("#board", page)) return location.assign(address);
    one("#board").replaceWith(one("#board", page));
    document.title = page.title;
    history.pushState(null, "", address);
    scrollTo(0, 0);
    takeTheForm();
    if (activeRow()) open(activeRow());
    sending ??= send(); // For the counts, which were made while results were on their way.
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
      const next = rows().slice(...(step > 0 ? [rows().indexOf(from) + 1] : [0, rows().indexOf(from)]))
        .filter((each) => !one("[data-refused]", each)).at(step > 0 ? 0 : -1);
      if (next) leave(), open(next);
    } else if (!row || !(editor.contains(at) || at === document.body || at.id === "main")) {
      return false;
    } else if (side && !isTyping) {
      field("Winner").value = side;
      one("#hint").textContent = "";
      focusOn(field("Kimarite"));
    } else if (key === "+" && isQuick) {
      one("#extras").open = true;
      focusOn(field("East Focus Dice"));
    } else if (at.name === "Kimarite" && /^\d$/.test(key) && chipFor(at.value)) {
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
    if (held) held.push(event.key);
    if (held || act(event.key)) event.preventDefault();
  });

  addEventListener("input", ({ target }) => {
    if (target.name !== "Kimarite") return;
    target.dataset.typed = "yes";
    markChip();
  });

  addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    if (form === editor && field("Kimarite").dataset.typed) {
      field("Kimarite").value = chipFor(field("Kimarite").value)?.value ?? field("Kimarite").value;
    }
    if (form === editor && activeRow() && !submitter?.name && !isChanged(PAIRING)) {
      event.preventDefault();
      save();
    } else if (form.id === "send" && one("#board")) {
      event.preventDefault();
      sending ??= send();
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
      markChip();
      (one("[name=Winner]:checked") ?? one("[name=Winner]")).focus({ preventScroll: true });
    }
    if (!link || !editor || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (link.matches(".bout > a:not([data-refused])")) {
      event.preventDefault();
      leave();
      open(link.closest("li"));
    } else if (unkept || sending) {
      event.preventDefault(); // So that the next page, such as a sync's, has what was just entered.
      await keeping;
      await Promise.race([sending, pause(5000)]);
      location.assign(link.href);
    }
  });

  addEventListener("beforeunload", (event) => (unkept || drafts.size) && event.preventDefault());
  addEventListener("popstate", () => location.reload());
  takeTheForm();
  activeRow()?.scrollIntoView({ block: "nearest" });
  one("#editor [aria-invalid]")?.focus();
}
