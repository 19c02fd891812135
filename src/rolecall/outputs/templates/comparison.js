
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const [search, list, count] = ["search", "problems", "count"].map((id) => document.getElementById(id));
const controls = [search, ...all("select")];
const problems = all(".problem").map((element) => ({
  element,
  text: all(".log", element).map((part) => part.textContent).join("\n"),
  isCut: element.querySelector(".cut") !== null,
  isLeftOut: element.querySelector(".left-out") !== null,
}));
let patterns = [];
let current = null; // The problem that the address names.

// The address holds the filters, the open problem and perhaps a step.

function address(element, step) {
  const state = new URLSearchParams(controls.filter((c) => c.value).map((c) => [c.id, c.value]));
  if (element) state.set("problem", element.dataset.key);
  if (step) state.set("step", step);
  return `#${state}`;
}

function remember(element) {
  current = element;
  history.replaceState(null, "", address(element));
}

function stepName(number) {
  const pair = all(".pair", number.closest(".problem")).indexOf(number.closest(".pair"));
  return `${number.closest(".x, .y").className}${number.textContent}${pair ? `.${pair + 1}` : ""}`;
}

function follow() {
  const state = new URLSearchParams(location.hash.slice(1));
  for (const control of controls) control.value = state.get(control.id) ?? "";
  for (const menu of all("select")) menu.selectedIndex = Math.max(menu.selectedIndex, 0);
  current = problems.find(({ element }) => element.dataset.key === state.get("problem"))?.element;
  if (current) current.open = true;
  filter();
  for (const step of all(".linked")) step.classList.remove("linked");
  if (!current) return void (location.hash && search.scrollIntoView());
  current.hidden = false;
  const number = all(".n", current).find((n) => stepName(n) === state.get("step"));
  number?.closest(".step").classList.add("linked");
  reveal(number?.closest(".step") ?? current);
}

// Searching

function pattern(word) {
  const literal = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  // 24 is not found in 2024.
  return `${/^\d/.test(word) ? "(?<!\\d)" : ""}${literal}${/\d$/.test(word) ? "(?!\\d)" : ""}`;
}

function filter() {
  const query = search.value.trim().toLowerCase();
  patterns = query.split(/\s+/).filter(Boolean).map((word) => new RegExp(pattern(word), "gi"));
  const fits = ({ dataset }) =>
    controls.slice(1).every(({ id, value }) => !value || dataset[id].split("\n").includes(value));
  const isExact = ({ element }) => element.dataset.id.toLowerCase() === query;
  const missed = [];
  for (const problem of problems) {
    const { element, text } = problem;
    const hits = patterns.map((word) => text.match(word)?.length ?? 0);
    const isFound = isExact(problem) || hits.every(Boolean);
    element.hidden = !(isFound && fits(element));
    if (!isFound && fits(element)) missed.push(problem);
    const total = hits.reduce((sum, n) => sum + n, 0);
    element.querySelector(".hits").textContent =
      isExact(problem) ? "this id" : total ? `${total} hit${total > 1 ? "s" : ""}` : "";
    refresh(element);
  }
  const ordered = [...problems.filter(isExact), ...problems.filter((p) => !isExact(p))];
  if (ordered.some(({ element }, place) => list.children[place] !== element)) {
    list.append(...ordered.map(({ element }) => element));
  }
  count.textContent = tally(missed);
}

function tally(missed) {
  const number = (n) => n.toLocaleString("en");
  const shown = problems.filter(({ element }) => !element.hidden).length;
  const gaps = [
    [missed.filter((problem) => problem.isLeftOut).length, "whose transcripts are left out"],
    [missed.filter((problem) => problem.isCut).length, "whose transcripts are cut"],
    [controls.some((control) => control.value) && Number(count.dataset.unlisted), "not listed"],
  ].filter(([n]) => n).map(([n, what]) => `${number(n)} ${what}`);
  const caution = gaps.length ? `. There may be more, among ${gaps.join(" and ")}.` : "";
  return `${number(shown)} of ${number(problems.length)} problems${caution}`;
}

// Links and marks are kept up only where they can be seen.
function refresh(element) {
  element.querySelector(".link").href = address(element);
  if (element.hidden) return;
  const seen = element.open ? element : element.firstElementChild;
  for (const number of all(".n", seen)) number.href = address(element, stepName(number));
  const words = patterns.length && new RegExp(`(${patterns.map((p) => p.source).join("|")})`, "i");
  for (const part of all(".log", seen)) {
    const pieces = words ? part.textContent.split(words) : [part.textContent];
    if (pieces.length === 1 && !part.firstElementChild) continue;
    const marked = (piece) => Object.assign(document.createElement("mark"), { textContent: piece });
    part.replaceChildren(...pieces.map((piece, place) => (place % 2 ? marked(piece) : piece)));
    const fold = part.closest(".long");
    if (fold) fold.open = pieces.length > 1;
  }
  for (const pair of all(".pair", seen)) pair.querySelector(".to-hit").hidden = !pair.querySelector("mark");
}

// Moving about

function reveal(target) {
  const side = target.closest(".level > div");
  if (side) list.dataset.side = side.className;
  target.scrollIntoView();
}

function switchSide(tab) {
  const edge = tab.closest(".bar").getBoundingClientRect().bottom;
  const levels = all(".level", tab.closest(".pair"));
  // The step being read is the first with more than its last lines showing.
  const level = levels.find((l) => l.getBoundingClientRect().bottom > edge + 40) ?? levels.at(-1);
  const top = Math.max(level.getBoundingClientRect().top, edge);
  list.dataset.side = tab.value;
  scrollBy(0, level.getBoundingClientRect().top - top);
}

function nextHit(pair) {
  const marks = all("mark", pair);
  const next = marks[(marks.findIndex((mark) => mark.className) + 1) % marks.length];
  for (const mark of marks) mark.className = mark === next ? "current" : "";
  next.closest(".long")?.setAttribute("open", "");
  reveal(next);
}

list.addEventListener("click", ({ target }) => {
  const pair = target.closest(".pair");
  if (target.closest(".tab")) switchSide(target.closest(".tab"));
  if (target.matches(".to-hit")) nextHit(pair);
  if (target.matches(".to-parting")) {
    const parting = pair.querySelector(".parting");
    reveal(parting.querySelector(".lone") ?? parting.querySelector(".step"));
    parting.scrollIntoView();
  }
});
list.addEventListener("toggle", ({ target }) => {
  if (!target.matches(".problem")) return;
  refresh(target);
  if (target.open !== (target === current)) remember(target.open ? target : null);
}, true);
document.addEventListener("input", () => {
  filter();
  remember(current?.hidden ? null : current);
});
addEventListener("hashchange", follow);
addEventListener("pageshow", follow);
