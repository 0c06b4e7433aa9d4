"use strict";
const $ = (id) => document.getElementById(id);
const { key, name, earlier, terms } = JSON.parse($("data").textContent);
const ROW = 32; // pixels, as in the style sheet
const MARKS = { accepted: "✓", rejected: "✗" };
const EXPORTED = ["term", "decision", "language", "abbreviation", "example", "file"];
const KEYS = { a: "accepted", y: "accepted", r: "rejected", n: "rejected", x: "rejected", u: "" };
const prefix = `crfterm:${key}:`;
const collator = new Intl.Collator(terms[0]?.language, { numeric: true });
const fold = (text) => text.normalize("NFKC").toLowerCase();
const idOf = (row) => `${row.language ?? ""}:${row.term}`;

// Decisions. Each is stored by itself, so that two open tabs never overwrite each other's work.

const listed = new Map(terms.map((term) => [idOf(term), term]));
const decided = new Map(earlier.map((row) => [idOf(row), row]));
const undone = [];
let unsaved = false;
const decisionOf = (term) => decided.get(idOf(term))?.decision ?? "";

function remember(row) {
  if (row.decision) decided.set(idOf(row), row);
  else decided.delete(idOf(row));
}

function store(row) {
  remember(row);
  try {
    if (row.decision) localStorage.setItem(prefix + idOf(row), JSON.stringify(row));
    else localStorage.removeItem(prefix + idOf(row));
  } catch {
    unsaved = true;
    say("This browser is not keeping your decisions. Export them before you close the page.");
  }
}

function restore() {
  try {
    for (const item of Object.keys(localStorage).filter((item) => item.startsWith(prefix))) {
      const row = JSON.parse(localStorage.getItem(item));
      if (listed.has(idOf(row)) || !decided.has(idOf(row))) remember(row);
    }
  } catch {
    say("This browser is not keeping your decisions. Export them before you close the page.");
  }
}

function rowOf(term, decision) {
  return Object.fromEntries(EXPORTED.map((field) => [field, field === "decision" ? decision : term[field]]));
}

function decide(decision) {
  const term = view[at];
  if (!term) return;
  undone.push([term, decisionOf(term)]);
  store(rowOf(term, decision));
  go(at + (decision ? 1 : 0));
}

function undo() {
  if (!undone.length) return;
  const [term, decision] = undone.pop();
  store(rowOf(term, decision));
  go(view.includes(term) ? view.indexOf(term) : at);
}

function exportDecisions() {
  const others = [...decided].filter(([id]) => !listed.has(id)).map(([, row]) => row);
  const rows = [...others, ...terms.filter(decisionOf).map((term) => rowOf(term, decisionOf(term)))];
  if (!rows.length) return say("Nothing has been decided yet.");
  const file = new Blob([JSON.stringify(rows, null, 1) + "\n"], { type: "application/json" });
  const download = `${name}-decisions.json`;
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download }).click();
  unsaved = false;
  say(`Exported ${rows.length} decisions to ${download}.`);
}

async function importDecisions() {
  const [file] = $("file").files;
  try {
    const rows = JSON.parse(await file.text());
    if (!rows.every((row) => typeof row.term === "string" && Object.hasOwn(MARKS, row.decision))) throw new Error();
    say(`Imported ${rows.length} decisions.`);
    rows.forEach(store);
    refresh();
  } catch {
    say(`${file.name} is not a file of decisions that this page exported.`);
  }
  $("file").value = "";
}

// The list. Only the rows in sight are in the document.

let view = [];
let at = 0;
let sorting = { by: "score", order: -1 };
terms.forEach((term, rank) => {
  term.rank = rank;
  term.searched = fold([term.term, term.abbreviation, ...term.variants].join("\n"));
});

function compare(a, b) {
  const { by, order } = sorting;
  if (by === "term") return order * collator.compare(a.term, b.term);
  if (by === "score") return order * (b.rank - a.rank);
  return order * (by === "decision" ? decisionOf(a).localeCompare(decisionOf(b)) : a[by] - b[by]) || a.rank - b.rank;
}

function refresh() {
  const [sought, show] = [fold($("search").value.trim()), $("show").value];
  const shown = (term) => show === "all" || (decisionOf(term) || "undecided") === show;
  view = terms.filter((term) => term.searched.includes(sought) && shown(term)).sort(compare);
  for (const head of $("heads").children) head.dataset.order = head.dataset.sort === sorting.by ? sorting.order : "";
  $("rows").style.height = `${view.length * ROW}px`;
  go(0);
}

function go(number) {
  at = Math.max(0, Math.min(number, view.length - 1));
  const list = $("list");
  const ahead = Math.min(3 * ROW, list.clientHeight / 4);
  list.scrollTop = Math.min(at * ROW, Math.max(list.scrollTop, (at + 1) * ROW + ahead - list.clientHeight));
  drawRows();
  drawDetail();
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function drawRows() {
  const first = Math.max(0, Math.floor($("list").scrollTop / ROW) - 5);
  const rows = view.slice(first, first + Math.ceil($("list").clientHeight / ROW) + 10).map((term, offset) => {
    const number = first + offset;
    const score = Math.abs(term.score) < 1000 ? term.score.toPrecision(3) : Math.round(term.score);
    const cells = [MARKS[decisionOf(term)] ?? "", term.term, score, term.frequency, term.documents];
    const row = element("div", ...cells.map((cell) => element("span", cell)));
    Object.assign(row, { id: `row${number}`, className: `row ${decisionOf(term)}`, lang: term.language });
    row.setAttribute("role", "option");
    row.setAttribute("aria-selected", number === at);
    row.style.top = `${number * ROW}px`;
    row.onclick = () => go(number);
    return row;
  });
  $("rows").replaceChildren(...rows);
  $("list").setAttribute("aria-activedescendant", `row${at}`);
}

function drawDetail() {
  const counts = { accepted: 0, rejected: 0 };
  for (const [id, row] of decided) if (listed.has(id)) counts[row.decision]++;
  const left = terms.length - counts.accepted - counts.rejected;
  const part = view.length < terms.length ? `${view.length} of ` : "";
  $("counts").textContent =
    `${part}${terms.length} terms: ${counts.accepted} accepted, ${counts.rejected} rejected, ${left} undecided`;
  const term = view[at];
  $("actions").hidden = !term;
  $("detail").lang = term?.language ?? "en";
  $("detail").scrollTop = 0;
  $("term").textContent = term?.term ?? "No terms";
  $("forms").textContent = term ? [term.abbreviation, ...term.variants].filter(Boolean).join(" · ") : "";
  const places = term?.occurrences ?? [];
  const some = places.length < term?.frequency ? `${places.length} of ` : "";
  $("shown").textContent = term ? `${some}${term.frequency} occurrence${term.frequency > 1 ? "s" : ""}` : "";
  $("occurrences").replaceChildren(
    ...places.map(([before, text, after, file]) =>
      element("li", before, element("mark", text), after, element("cite", file)),
    ),
  );
  for (const button of $("actions").children) {
    button.setAttribute("aria-pressed", Boolean(term) && button.dataset.decision === decisionOf(term));
  }
}

function say(text) {
  Object.assign($("message"), { textContent: text, hidden: false });
}

// Keys and clicks.

document.onkeydown = (event) => {
  const typing = event.target === $("search");
  // A Chinese input method hides the letter, but not which key it is on.
  const pressed = event.key === "Process" ? event.code.replace("Key", "").toLowerCase() : event.key.toLowerCase();
  if (event.isComposing || event.altKey || event.target === $("show")) return;
  if ((event.ctrlKey || event.metaKey) && (typing || pressed !== "z")) return;
  const page = Math.floor($("list").clientHeight / ROW);
  const steps = { arrowdown: 1, j: 1, arrowup: -1, k: -1, pagedown: page, pageup: -page, end: Infinity, home: -Infinity };
  if (typing) {
    if (!["enter", "escape", "arrowdown"].includes(pressed)) return;
    $("list").focus();
  } else if (Object.hasOwn(steps, pressed)) go(at + steps[pressed]);
  else if (Object.hasOwn(KEYS, pressed)) decide(KEYS[pressed]);
  else if (pressed === "z") undo();
  else if (pressed === "/") $("search").focus(), $("search").select();
  else return;
  event.preventDefault();
};
$("heads").onclick = ({ target }) => {
  const by = target.dataset.sort;
  if (!by) return;
  sorting = { by, order: by === sorting.by ? -sorting.order : by === "term" ? 1 : -1 };
  refresh();
};
for (const button of $("actions").children) button.onclick = () => decide(button.dataset.decision);
$("search").oninput = refresh;
$("show").onchange = () => (refresh(), $("list").focus());
$("list").onscroll = window.onresize = drawRows;
$("export").onclick = exportDecisions;
$("import").onclick = () => $("file").click();
$("file").onchange = importDecisions;
window.onbeforeunload = (event) => (unsaved ? event.preventDefault() : undefined);
window.onstorage = (event) => {
  if (!event.key?.startsWith(prefix)) return;
  remember(event.newValue ? JSON.parse(event.newValue) : { ...JSON.parse(event.oldValue), decision: "" });
  drawRows();
  drawDetail();
};

document.title = `${name}: review terms`;
restore();
refresh();
go(Math.max(0, view.findLastIndex(decisionOf) + 1));
$("list").focus();
