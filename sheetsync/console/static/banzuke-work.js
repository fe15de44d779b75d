// The board's unsaved work, which is sent with each move. A tab keeps its own, with what can be undone.
// The console keeps the latest of any tab, and a new tab starts from that.
const STEPS = 100;
const tools = document.querySelector("#tools");
const fields = tools.elements;
const key = `banzuke ${fields.league.value} ${fields.shown.value}`;
const kept = JSON.parse(sessionStorage.getItem(key));
const work = kept ?? { began: fields.began.value, now: fields.now.value, past: [], future: [], typed: [] };
let [queue, waiting] = [Promise.resolve(), 0];
let draw, say, pause, lastNote;

function keep() {
  for (const name of ["began", "now"]) for (const input of document.getElementsByName(name)) input.value = work[name];
  document.querySelector("#undo").ariaDisabled = !work.past.length;
  document.querySelector("#redo").ariaDisabled = !work.future.length;
  try {
    sessionStorage.setItem(key, JSON.stringify(work));
  } catch {
    sessionStorage.removeItem(key); // No room, so a reload starts from what the console has kept.
  }
}

// One at a time, so that quick keys each start from the move before.
function inTurn(act) {
  document.querySelector("#board").ariaBusy = ++waiting > 0;
  return (queue = queue.then(act).catch((fault) => say(fault.message, true)).finally(() => {
    document.querySelector("#board").ariaBusy = --waiting > 0;
  }));
}

async function ask(more) {
  const { csrf_token, league, basho, shown } = Object.fromEntries(new FormData(tools));
  const body = new URLSearchParams({ csrf_token, league, basho, shown, began: work.began, now: work.now, ...more });
  const answer = await fetch("/banzuke/move", { method: "POST", body }).catch(() => null);
  if (!answer) throw new Error("The console is not running. Your work is kept: start it again, and open the board.");
  if (answer.headers.get("Content-Type") !== "application/json") {
    throw new Error("That was not done. Your work is kept: reload the page to see why.");
  }
  return answer.json();
}

async function play(move, who = "", to = "") {
  const turn = await ask(move && { move, who, to });
  const isChanged = turn.now !== work.now;
  if (isChanged && !(move === "note" && lastNote === who)) work.past = [...work.past, work.now].slice(-STEPS);
  if (isChanged) [work.future, lastNote] = [[], move === "note" ? who : null];
  Object.assign(work, { began: turn.began, now: turn.now });
  draw(turn, move === "note");
  keep();
}

// A note is kept at each key, but sent only at a pause, or before whatever is done next.
export function type(who, text) {
  work.typed = [...work.typed.filter(([other]) => other !== who), [who, text]];
  keep();
  clearTimeout(pause);
  pause = setTimeout(() => inTurn(sendNotes), 400);
}

async function sendNotes() {
  for (const each of work.typed) {
    await play("note", ...each);
    work.typed = work.typed.filter((other) => other !== each);
    keep();
  }
}

export const send = (...move) => inTurn(() => sendNotes().then(() => play(...move)));

function step(from, to, said) {
  return inTurn(async () => {
    await sendNotes();
    if (!work[from].length) return;
    const turn = await ask({ move: "", now: work[from].at(-1) });
    work[from].pop();
    work[to].push(work.now);
    Object.assign(work, { began: turn.began, now: turn.now });
    lastNote = null;
    draw({ ...turn, said: turn.said || said });
    keep();
  });
}

export const undo = () => step("past", "future", "Undone.");
export const redo = () => step("future", "past", "Redone.");

export function start(onDraw, onSay) {
  [draw, say] = [onDraw, onSay];
  keep();
  send();
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  addEventListener("submit", async (event) => {
    if (!event.target.elements.now || !(waiting || work.typed.length)) return;
    event.preventDefault();
    await inTurn(sendNotes);
    if (!work.typed.length) setTimeout(() => event.target.requestSubmit(event.submitter));
  });
}
