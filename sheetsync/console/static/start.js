// Moving in: a changed dropdown has the sheet read again, with the focus and the scrolling kept.
"use strict";

let wait, latest = 0;

async function readAgain(form) {
  const mine = ++latest;
  const address = `/start/move-in?${new URLSearchParams(new FormData(form))}`;
  document.querySelector("#reading").ariaBusy = "true";
  const answer = await fetch(address).catch(() => null);
  const page = new DOMParser().parseFromString((await answer?.text()) ?? "", "text/html");
  if (mine !== latest) return;
  if (!page.querySelector("#reading")) return location.assign(address); // That page says why.
  const focused = document.activeElement.id;
  const scrolled = [...document.querySelectorAll(".scroll")].map((each) => [each.id, each.scrollLeft]);
  for (const id of ["#reading", "#notices"]) document.querySelector(id).replaceWith(page.querySelector(id));
  for (const [id, left] of scrolled) document.getElementById(id)?.scrollTo(left, 0);
  document.getElementById(focused)?.focus({ preventScroll: true });
  document.querySelector("#said").textContent = `Read again. ${document.querySelector(".sheets [aria-current]").innerText}`;
  history.pushState(null, "", answer.url);
}

// Each arrow key changes a closed list, so wait a moment for the one that is meant.
addEventListener("change", ({ target }) => {
  if (!target.form?.matches("[data-reads]")) return;
  clearTimeout(wait);
  latest++;
  wait = setTimeout(readAgain, 350, target.form);
});

// A link to a column takes the keyboard there too, and leaves the history to the corrections.
addEventListener("click", (event) => {
  if (!event.target.matches('a[href^="#column"]')) return;
  event.preventDefault();
  const list = document.querySelector(event.target.hash);
  list.scrollIntoView({ block: "nearest", inline: "center" });
  list.focus();
});

addEventListener("popstate", () => location.hash || location.reload());
