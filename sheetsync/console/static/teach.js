// Shows what a wording would read as soon as a mark is changed.
"use strict";
{
  const form = document.querySelector("#teach");
  let latest = 0;
  document.querySelector("#try").hidden = true;

  form.addEventListener("change", async ({ target }) => {
    target.parentElement.dataset.mark = target.value;
    const marked = [...new FormData(form)].filter(([name]) => ["example", "mark"].includes(name));
    const address = `${location.pathname}?${new URLSearchParams(marked)}`;
    const mine = ++latest;
    const text = await fetch(address).then((answer) => answer.text()).catch(() => "");
    if (mine !== latest) return;
    const lesson = new DOMParser().parseFromString(text, "text/html").querySelector("#lesson");
    document.querySelector("#lesson").replaceChildren(...(lesson?.childNodes ?? []));
    document.querySelector("#try").hidden = Boolean(lesson); // Pressed, it shows what went wrong.
    history.replaceState(null, "", address);
  });
}
