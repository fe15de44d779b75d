// Filtering, sorting and small comforts. Every page reads well without them.
"use strict";
{
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  // Without case, accents, spaces or hyphens, except the hyphens of a record.
  const fold = (text) => text.normalize("NFKD").toLowerCase().replaceAll("’", "'").replace(/[\u0300-\u036f\s]|(?<!\d)-/g, "");

  // What is shown follows from the address, so that Back and a shared link show the same.
  const asked = (name) => new URLSearchParams(location.search).get(name) ?? "";
  const views = [];
  const show = () => views.forEach((view) => view());

  const ask = (changes, isNewStep = true) => {
    const address = new URL(location.href);
    for (const [name, value] of Object.entries(changes)) {
      if (value) address.searchParams.set(name, value);
      else address.searchParams.delete(name);
    }
    history[isNewStep ? "pushState" : "replaceState"](null, "", address);
    show();
  };

  // Sorting. A cell has data-number, whose largest comes first, or data-sort, or only its text.
  const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
  const keyOf = (cell) => cell.dataset.number ?? cell.dataset.sort ?? cell.textContent.trim();

  const compare = (one, other, direction) => {
    const [a, b] = [one, other].map(keyOf);
    const isText = !("number" in one.dataset || "sort" in one.dataset);
    return !a - !b || direction * (isText ? collator.compare(a, b) : a - b); // Empty cells go last.
  };

  for (const table of all("table.sortable")) {
    const [headings, rows] = [all("thead th", table), all("tbody tr", table)];
    for (const heading of headings) {
      const button = document.createElement("button");
      button.append(...heading.childNodes);
      heading.append(button);
      button.addEventListener("click", () => {
        const isNumbers = rows.some((row) => "number" in row.cells[heading.cellIndex].dataset);
        const isDown = heading.ariaSort ? heading.ariaSort === "ascending" : isNumbers;
        ask({ sort: heading.textContent, order: isDown ? "descending" : "ascending" });
      });
    }
    views.push(() => {
      const by = headings.find((heading) => heading.textContent === asked("sort"));
      const order = asked("order") === "descending" ? "descending" : "ascending";
      if (by ? by.ariaSort === order : !headings.some((heading) => heading.ariaSort)) return;
      for (const heading of headings) heading.ariaSort = heading === by ? order : null;
      const inOrder = (a, b) => compare(a.cells[by.cellIndex], b.cells[by.cellIndex], order === "ascending" ? 1 : -1);
      table.tBodies[0].append(...(by ? [...rows].sort(inOrder) : rows));
    });
  }

  // Filtering. A row's data says what it is, a line for each thing. A row with none is its cells.
  const factsOf = (row) => {
    const data = Object.entries(row.dataset).map(([kind, lines]) => [kind, lines.split("\n").map(fold)]);
    return data.length ? Object.fromEntries(data) : { cells: all("td, td *", row).map((part) => fold(part.textContent)) };
  };

  // For each phrase that was typed, the terms that it may mean. The longest phrase wins: "ozeki run"
  // is not "ozeki" and "run". A whole term beats a part of one, so "Aoi" is not Aoiyama, and a part
  // of a name beats a part of anything else, so "kiri" is not Yorikiri.
  const meanings = (words, terms, names) => {
    for (let count = words.length; count > 0; count--) {
      const phrase = fold(words.slice(0, count).join(""));
      const hasIt = (term) => term.includes(phrase);
      const found = [terms.filter((term) => term === phrase), names.filter(hasIt), terms.filter(hasIt)].find((each) => each.length);
      if (found || count === 1) return [new Set(found), ...meanings(words.slice(count), terms, names)];
    }
    return [];
  };

  for (const form of all("form#filters:has([data-nothing])")) {
    const [box, lists, status] = [form.elements.find, all("select", form), form.querySelector("[role=status]")];
    const sections = all("[data-searched]").map((part) => ({ part, rows: all("tbody tr", part), wasOpen: part.open }));
    const rows = sections.flatMap((section) => section.rows);
    let facts, terms, wasFiltered, isTyping;

    const matching = () => {
      facts ??= rows.map(factsOf);
      terms ??= [...new Set([...facts.flatMap(Object.values).flat(), ...all("option:disabled", form).map((each) => fold(each.value))])];
      const names = facts.flatMap((each) => each.name ?? []);
      // Commas part alternatives, unless they are in a name.
      const parts = terms.includes(fold(box.value)) ? [box.value] : box.value.split(/[,、]/).filter(fold);
      const wanted = parts.map((part) => meanings(part.split(/\s+/).filter(fold), terms, names));
      const chosen = lists.map((list) => [list.name, fold(asked(list.name))]).filter(([, value]) => value);
      return rows.filter((_, place) => {
        const own = Object.values(facts[place]).flat();
        const isChosen = chosen.every(([kind, value]) => facts[place][kind].includes(value));
        const fits = (phrases) => phrases.every((meant) => own.some((term) => meant.has(term)));
        return isChosen && (!wanted.length || wanted.some(fits));
      });
    };

    views.push(() => {
      if (box.value !== asked("find")) box.value = asked("find");
      for (const list of lists) list.value = [...list.options].find((each) => fold(each.value) === fold(asked(list.name)))?.value ?? "";
      const isFiltered = [box, ...lists].some((control) => asked(control.name).trim());
      if (!isFiltered && !wasFiltered) return;
      wasFiltered = isFiltered;
      const found = new Set(isFiltered ? matching() : rows);
      for (const row of rows) row.hidden = !found.has(row);
      for (const section of sections) {
        section.part.hidden = isFiltered && section.rows.every((row) => row.hidden);
        section.part.open = isFiltered || section.wasOpen;
      }
      status.textContent = !isFiltered ? "" : found.size ? `${found.size} of ${rows.length}` : status.dataset.nothing;
      form.elements.clear.hidden = !isFiltered;
    });

    form.hidden = false;
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", ({ target }) => {
      ask({ [target.name]: target.value }, !(isTyping && target === box)); // One step back for a word.
      isTyping = target === box;
    });
    box.addEventListener("blur", () => (isTyping = false));
    addEventListener("popstate", () => (isTyping = false));
    form.elements.clear.addEventListener("click", () => {
      ask(Object.fromEntries([box, ...lists].map((control) => [control.name, ""])));
      box.focus();
    });
  }

  // A phone has room for a whole basho's stars, so it shows the names under them only if asked.
  for (const detailed of all("#detailed")) {
    const usually = matchMedia("(max-width: 50rem)").matches ? "no" : "yes";
    views.push(() => (detailed.checked = (asked("opponents") || usually) === "yes"));
    detailed.addEventListener("change", () => ask({ opponents: detailed.checked ? "yes" : "no" }));
  }

  // On a phone each row is a card, whose cells need their headings beside them.
  for (const table of all("table.stacks")) {
    const headings = all("thead th", table).map((heading) => heading.textContent);
    for (const cell of all("tbody td", table)) cell.dataset.label = cell.textContent.trim() && headings[cell.cellIndex];
    table.classList.add("labelled");
  }

  // Headings can stay in view only above a table that does not have to scroll sideways. Where it
  // does, the keyboard must not stop under the first column, which stays put.
  for (const frame of all(".scroll:has(tr)")) {
    const table = frame.querySelector("table");
    const watcher = new ResizeObserver(() => {
      frame.classList.toggle("fits", table.offsetWidth <= frame.clientWidth);
      frame.style.scrollPaddingLeft = `${table.rows[0].cells[0].offsetWidth + 8}px`;
    });
    watcher.observe(frame);
    watcher.observe(table);
  }

  // Only the browser knows how wide a word is, in whichever font it has found.
  const fitted = all("[data-fit]");
  if (fitted.length) {
    const [ruler, style] = [document.createElement("canvas").getContext("2d"), getComputedStyle(fitted[0])];
    ruler.font = `${style.fontWeight} 100px ${style.fontFamily}`;
    for (const name of fitted) {
      const parts = name.matches(".detail") ? name.textContent.split(" ") : [name.textContent];
      name.style.setProperty("--ems", Math.max(1, ...parts.map((part) => ruler.measureText(part).width / 100)));
    }
  }

  // What a link leads to may be folded away, or may have moved since the browser looked for it.
  const reveal = (mayScroll) => {
    const target = document.querySelector(":target");
    const folded = target?.closest("details");
    if (folded) folded.open = true;
    if (mayScroll) target?.scrollIntoView({ block: target.matches("tr") ? "center" : "start" });
  };

  show();
  addEventListener("popstate", show);
  addEventListener("hashchange", () => reveal(true));
  addEventListener("load", () => reveal(performance.getEntriesByType("navigation")[0]?.type === "navigate"));
  addEventListener("beforeprint", () => all("details.more").forEach((rest) => (rest.open = true)));
}
