// Each result is handed to the console, which keeps it on disk; then all are written together.
// No answer moves the form, or changes a bout that was not entered here. So whatever is typed goes to
// the bout that the gyoji saw next.
"use strict";

const pause = (time) => new Promise((done) => setTimeout(done, time));
const entered = new Map(); // For each bout entered here, when the console last took it.
let keeping = Promise.resolve();
let unkept = 0;
let sending = null;
let clock = 0;
let sent = 0; // The clock when the last write began.
let rested = 0; // When the next may begin, as Google has a quota.
let timer;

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
      say(`The console does not take results just now, so ${unkept} marked "Saving…" are only on this page. Leave it open, and it will keep trying. If the console was started again, open its new link in another tab.`, "error");
      await pause(2000);
    }
    unkept -= 1;
    turn.taken = ++clock;
    sendSoon();
  });
}

async function pageAt(address, options) {
  const text = await fetch(address, options).then((answer) => answer.text()).catch(() => "");
  return new DOMParser().parseFromString(text, "text/html");
}

function sendingForm() {
  const body = new URLSearchParams(new FormData(one("#send")));
  body.set("back", one("#schedule").dataset.address);
  return body;
}

const sendNow = () => (sending ??= send());

function sendSoon(wait = 0) {
  clearTimeout(timer);
  timer = setTimeout(sendNow, Math.max(wait, rested - performance.now()));
}

async function sendTheRest() {
  await sending;
  if (sent !== clock) await sendNow();
}

async function send() {
  clearTimeout(timer);
  sent = clock;
  const page = await pageAt("/bouts/send", { method: "POST", body: sendingForm() });
  show(page, sent);
  sending = null;
  rested = performance.now() + 1000 * one("#schedule").dataset.rest;
  if (sent !== clock) sendSoon();
  else if (one("#outbox", page)?.dataset.waiting !== "0") sendSoon(4000);
}

function renew(old, fresh) {
  if (!fresh || old.outerHTML === fresh.outerHTML) return;
  const hadFocus = old.contains(document.activeElement);
  old.replaceWith(fresh);
  if (hadFocus) (one("#standing", fresh) ?? one("a", fresh))?.focus({ preventScroll: true });
}

// The next day is fetched while the last results are on their way, so its records may be a bout behind.
function renewRecords(page) {
  for (const row of rows()) {
    const fresh = one(`#${row.id} .bout`, page);
    if (fresh?.dataset.fields !== boutOf(row).dataset.fields) continue;
    for (const side of ["East", "West"]) {
      const record = `[data-corner=${side}] .record`;
      for (const each of all(record, row)) each.textContent = one(record, fresh)?.textContent ?? "";
    }
  }
}

function tell(page) {
  const notices = all("#notices > :not(:has([href='/unsaved']))", page);
  const onBouts = all(".bout .notice", page).map((each) => each.textContent);
  const news = notices.filter((each) => !onBouts.some((text) => each.textContent.endsWith(text)));
  if (!unkept) one("#said").replaceChildren(...news);
  one("#notices").replaceChildren();
}

function show(page, began) {
  if (!one("#schedule", page)) return say("The results are kept, but this page could not be brought up to date.", "warning");
  tell(page);
  if (began === clock) renew(one("#outbox"), one("#outbox", page));
  if (one("#schedule", page).dataset.address !== one("#schedule").dataset.address) return;
  const wasInView = activeRow()?.getBoundingClientRect().bottom < innerHeight && activeRow().getBoundingClientRect().top > 0;
  renew(one("#progress"), one("#progress", page));
  for (const [key, { taken }] of entered) {
    const [row, fresh] = [document.getElementById(key), one(`#${key} .bout`, page)];
    if (taken > began || !row || !fresh) continue;
    if (!("kept" in fresh.dataset)) entered.delete(key);
    renew(boutOf(row), fresh);
  }
  renewRecords(page);
  if (wasInView) activeRow().scrollIntoView({ block: "nearest" }); // A warning above may have pushed it down.
}
