"use strict";

// In a box for several names, suggest the next one after those that are typed already.
for (const box of document.querySelectorAll("input[data-several]")) {
  const names = [...box.list.options].map((option) => option.value);
  const own = Object.assign(document.createElement("datalist"), { id: `${box.id}-next` });
  box.after(own);
  box.setAttribute("list", own.id);
  let before;
  const suggest = () => {
    const typed = box.value.match(/^.*, */)?.[0] ?? "";
    if (typed !== before) own.replaceChildren(...names.map((name) => new Option("", typed + name)));
    before = typed;
  };
  box.addEventListener("input", suggest);
  suggest();
}

// Once there is something to save, its button stays in sight.
addEventListener("input", ({ target }) => target.form?.classList.add("changed"));
