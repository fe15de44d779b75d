// What every page shares: progress, whether the console still runs, Back, copying, local times and the theme.
"use strict";

// The old page stays up while the next is being made, so it is the one that shows the progress.
const busy = document.querySelector("#busy");
let watch;

function beBusy() {
  clearInterval(watch);
  let idle = 0;
  watch = setInterval(async () => {
    const stages = await fetch("/progress").then((answer) => answer.json()).catch(() => []);
    idle = stages.length ? 0 : idle + 1;
    if (idle > 3) return beIdle(); // It was a download, or the gyoji has stopped it.
    if (!stages.length) return;
    if (!busy.firstChild) busy.append("", document.createElement("progress"));
    busy.firstChild.textContent = `${stages.at(-1)}…`;
  }, 400);
}

function beIdle() {
  clearInterval(watch);
  busy.replaceChildren();
}

addEventListener("beforeunload", beBusy);
addEventListener("pageshow", beIdle);

// A page outlives its console. A new console refuses it until its own link has been opened.
const gone = document.querySelector("#gone");

async function lookForTheConsole() {
  if (document.hidden) return;
  const answers = () => fetch("/progress").then((answer) => answer.ok, () => false);
  const isThere = (await answers()) || (await answers()); // Leaving the page may cut one short.
  const news = isThere ? "" : "sheetsync has stopped, so this page can save nothing. Start sheetsync again, and then you can carry on here.";
  if (gone.textContent !== news) gone.textContent = news;
}

setInterval(lookForTheConsole, 3000);
document.addEventListener("visibilitychange", lookForTheConsole);

addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  const text = target.parentElement.querySelector("pre");
  getSelection().selectAllChildren(text); // For Ctrl+C, should the browser refuse.
  await navigator.clipboard.writeText(text.textContent);
  getSelection().removeAllRanges();
  target.textContent = "Copied";
  target.parentElement.classList.add("copied");
});

// Back fetches a page anew. Its forms take the nonce that they had, so the same values are not entered twice.
// One that says what a row `was` needs none of that: it now shows the change, and may be used to take it back.
const nonces = document.querySelectorAll("form:not(.unsaved, :has([name^=was])) > [name=nonce]");
if (nonces.length) {
  const isBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  const nonce = (isBack && history.state?.nonce) || nonces[0].value;
  history.replaceState({ ...history.state, nonce }, "");
  for (const each of nonces) each.value = nonce;
}

for (const time of document.querySelectorAll("time[datetime]")) {
  time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

function offer(selector, act) {
  const button = document.querySelector(selector);
  if (!button) return;
  button.hidden = false;
  button.addEventListener("click", act);
}

offer("[data-switch-theme]", () => {
  const page = document.documentElement.dataset;
  const now = page.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  page.theme = now === "dark" ? "light" : "dark";
  document.cookie = `theme=${page.theme}; path=/; max-age=31536000; samesite=lax`;
});

// In order, and no further than the first that fails, which is then sent in the open to show why.
offer("[data-send-all]", async () => {
  beBusy();
  for (const form of document.querySelectorAll("form.unsaved")) {
    const body = new URLSearchParams(new FormData(form));
    const answer = await fetch(form.getAttribute("action"), { method: "POST", body, redirect: "manual" });
    if (answer.type !== "opaqueredirect") return HTMLFormElement.prototype.submit.call(form);
  }
  location.reload();
});
