// Draws the board as a banzuke to post. Each column is as wide as its longest name, so none is cut.
const $ = (selector) => document.querySelector(selector);
const [PAPER, INK, QUIET, RULE, BAND, RED] = ["#faf7f0", "#1f2330", "#626674", "#d9d2c2", "#f2ecdd", "#a8322a"];
const SIZES = { yokozuna: 36, ozeki: 31, sekiwake: 27, komusubi: 27 };
const [MARGIN, GAP, TOP, HEAD, USUAL, WIDEST, LINES] = [56, 44, 150, 62, 22, 380, 26];
const canvas = $("#picture canvas");
const pen = canvas.getContext("2d");

function setFont(size, weight) {
  const serif = getComputedStyle(document.body).getPropertyValue("--serif");
  pen.font = `${weight} ${size}px ${serif.replace("serif", '"Yu Mincho", "Hiragino Mincho ProN", serif')}`;
}

function widthOf(text, size, weight = 400) {
  setFont(size, weight);
  return pen.measureText(text).width;
}

function write(text, x, y, size, { weight = 400, colour = INK, align = "center" } = {}) {
  setFont(size, weight);
  Object.assign(pen, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
  pen.fillText(text, x, y);
}

function fill(colour, ...box) {
  pen.fillStyle = colour;
  pen.fillRect(...box);
}

function readLine(line) {
  const size = SIZES[line.classList[1]] ?? USUAL;
  const names = [...line.querySelectorAll(".seat")].map((seat) => {
    const [name, heya] = [seat.querySelector("b")?.textContent ?? "", seat.querySelector(".tile")?.dataset.heya ?? ""];
    // A very long name is set smaller, before its column is made wider still.
    const fitted = Math.max(Math.min(size, (size * WIDEST) / widthOf(name, size, 600)), 16);
    return { name, heya, size: fitted, width: Math.max(widthOf(name, fitted, 600), widthOf(heya, 13)) };
  });
  const label = (line.querySelector(".rung .roomy") ?? line.querySelector(".rung")).textContent;
  return { label, names, size, height: size + (names.some((each) => each.heya) ? 24 : 14) };
}

function columnsOf(divisions) {
  const read = divisions.map((each) => [each.dataset.division, [...each.querySelectorAll(".line:has(.seat)")].map(readLine)]);
  const most = Math.max(LINES, Math.ceil(Math.sqrt(read.flatMap(([, lines]) => lines).length * 11)));
  const blocks = read.flatMap(([title, lines]) => {
    const each = Math.ceil(lines.length / Math.ceil(lines.length / most));
    return lines.flatMap((_, first) => (first % each ? [] : { title, lines: lines.slice(first, first + each) }));
  });
  const columns = [];
  for (const block of blocks) {
    const used = columns.at(-1)?.flatMap((each) => each.lines).length;
    if (used + block.lines.length + 2 <= most) columns.at(-1).push(block);
    else columns.push([block]);
  }
  return columns.map((blocks) => {
    const lines = blocks.flatMap((each) => each.lines);
    const side = Math.max(130, ...lines.flatMap((line) => line.names.map((each) => each.width))) + 12;
    const middle = Math.max(...lines.map((line) => widthOf(line.label, 16))) + 36;
    const height = lines.reduce((sum, line) => sum + line.height, blocks.length * (HEAD + 16));
    return { blocks, middle, height, width: 2 * side + middle };
  });
}

function drawColumn({ blocks, middle, width }, left) {
  const centre = left + width / 2;
  let y = TOP;
  for (const { title, lines } of blocks) {
    write(title.toUpperCase(), centre, y + 28, 22, { weight: 600 });
    write("East", left + 6, y + 31, 15, { colour: QUIET, align: "left" });
    write("West", left + width - 6, y + 31, 15, { colour: QUIET, align: "right" });
    fill(INK, left, y + HEAD - 14, width, 2);
    y += HEAD - 12;
    for (const [row, line] of lines.entries()) {
      if (row % 2) fill(BAND, left, y, width, line.height);
      write(line.label, centre, y + line.height / 2, 16, { colour: line.size > USUAL ? RED : QUIET });
      for (const [side, { name, heya, size }] of line.names.entries()) {
        const [x, align] = side ? [centre + middle / 2, "left"] : [centre - middle / 2, "right"];
        write(name, x, y + line.size / 2 + 7, size, { weight: 600, align });
        write(heya, x, y + line.height - 10, 13, { colour: QUIET, align });
      }
      y += line.height;
    }
    fill(RULE, left, y, width, 1);
    y += 28;
  }
}

function draw() {
  const only = $("#picture select").value;
  const columns = columnsOf([...document.querySelectorAll("[data-division]")].filter((each) => !only || each.dataset.division === only));
  const title = `${$("#tools").elements.shown.value} Banzuke`;
  const about = [$("#board").dataset.league, $("#state").textContent === "Saved" ? "" : "Draft"].filter(Boolean).join(" · ");
  const across = columns.reduce((sum, each) => sum + each.width + GAP, -GAP);
  const width = Math.max(across, widthOf(title, 48, 600), widthOf(about, 20)) + 2 * MARGIN;
  const height = TOP + Math.max(0, ...columns.map((each) => each.height)) + MARGIN - 20;
  const scale = Math.min(2, Math.sqrt(16e6 / (width * height))); // A phone draws no more pixels.
  [canvas.width, canvas.height] = [width * scale, height * scale];
  pen.scale(scale, scale);
  fill(PAPER, 0, 0, width, height);
  for (const [inset, lineWidth] of [[16, 4], [24, 1]]) {
    Object.assign(pen, { lineWidth, strokeStyle: INK }).strokeRect(inset, inset, width - 2 * inset, height - 2 * inset);
  }
  write(title, width / 2, about ? 80 : 92, 48, { weight: 600 });
  write(about, width / 2, 124, 20, { colour: QUIET });
  let left = (width - across) / 2;
  for (const column of columns) {
    drawColumn(column, left);
    left += column.width + GAP;
  }
}

export function offerPicture() {
  const [choice, status] = [$("#picture select"), $("#picture [role=status]")];
  const picture = () => new Promise((resolve) => canvas.toBlob(resolve));
  $("#picture-button").addEventListener("click", () => {
    const divisions = [...document.querySelectorAll("[data-division]")].map((each) => new Option(each.dataset.division));
    choice.replaceChildren(new Option("The whole banzuke", ""), ...divisions);
    status.textContent = $("#state").textContent === "Saved" ? "" : "It says Draft until the banzuke is saved.";
    $("#picture").showModal();
    draw();
  });
  choice.addEventListener("change", draw);
  $("#picture-save").addEventListener("click", async () => {
    const [href, download] = [URL.createObjectURL(await picture()), `${$("#tools").elements.shown.value} ${choice.value || "banzuke"}.png`];
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  $("#picture-copy").addEventListener("click", async () => {
    const copied = navigator.clipboard.write([new ClipboardItem({ "image/png": picture() })]);
    status.textContent = await copied.then(() => "Copied. Paste it in Discord.", () => "The browser would not copy it. Download it instead.");
  });
}
