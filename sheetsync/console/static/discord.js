// Keeps the bot's state up to date, and leaves the rest of the page as it is.
"use strict";

const botPanel = document.querySelector("#bot");
const wordsOf = (element) => element.textContent.trim();

setInterval(async () => {
  const answer = document.hidden ? null : await fetch("/discord/state", { redirect: "error" }).catch(() => null);
  if (!answer?.ok) return;
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").body;
  if (wordsOf(fresh) === wordsOf(botPanel)) return;
  const hadFocus = botPanel.contains(document.activeElement);
  botPanel.replaceChildren(...fresh.childNodes);
  if (hadFocus) botPanel.querySelector("button")?.focus();
}, 2000);
