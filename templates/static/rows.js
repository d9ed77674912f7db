// The search index, for the pages that read it: its parts, its filters and how a row is drawn.
// Text from the index reaches the page only as text nodes.
"use strict";

const Rows = (() => {
  const LOADS_AT_ONCE = 6;
  const form = document.querySelector("form[data-parts]");
  // Where each part but the first and the last begins. Its next day may be the newer part's first.
  const firstDays = ["", ...form.dataset.days.split(" ")];
  const parts = form.dataset.parts.split(" ").map((path, i) => ({ path, from: firstDays[i], until: firstDays[i - 1] }));
  const language = document.documentElement.lang.split("-")[0];
  const dates = new Intl.DateTimeFormat(/^[a-z]{2,3}$/i.test(language) ? language : "en", { dateStyle: "long", timeZone: "UTC" });
  const LETTERS = { ł: "l", ø: "o", đ: "d", ð: "d", ı: "i", ħ: "h", ß: "ss", æ: "ae", œ: "oe", þ: "th", "’": "'", "‘": "'", "“": '"', "”": '"', "„": '"', "‑": "-" };

  // Blind to case, accents, curly quotes and the marks of code.
  function fold(text) {
    const plain = text.replaceAll("`", "").toLowerCase();
    if (!/[^\0-\x7f]/.test(plain)) return plain;
    return plain.normalize("NFD").replace(/\p{M}/gu, "").replace(/[^\0-\x7f]/g, (letter) => LETTERS[letter] ?? letter);
  }

  // A list in a row is a text with an item on each line.
  const has = (lines = "", item) => lines.includes(item) && `\n${lines}\n`.includes(`\n${item}\n`);
  const changes = (row, path) => has(row.paths, path) || (row.paths.includes(path) && `\n${row.paths}`.includes(`\n${path}/`));
  const cleanPath = (path) => path.trim().replaceAll("\\", "/").replace(/^\.?\/|\/$/g, "");
  const anyOf = (value, test) => (row) => value.split(",").some((one) => test(row, one));

  // For each name of a form's field: from its value to the test that a row must pass.
  const FILTERS = {
    area: (ids) => anyOf(ids, (row, id) => row.area === id || has(row.areas, id)),
    folder: (paths) => anyOf(paths.split(",").map(cleanPath).join(), changes),
    author: (name) => (row) => has(row.authors, name),
    repo: (id) => (row) => row.repo === id,
    kind: (id) => (row) => row.kind === id,
    type: (type) => (row) => row.href.startsWith(`${type}/`),
    from: (day) => (row) => row.day >= day,
    until: (day) => (row) => row.day && row.day <= day,
  };

  // The fields that are filled in. Boxes that share a name give one value, with commas.
  function values() {
    const data = new FormData(form);
    return Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name).join()]).filter(([, value]) => value));
  }

  // One test for all the filters in `given`, or null if there are none.
  function filter(given) {
    const tests = Object.keys(FILTERS).filter((name) => given[name]).map((name) => FILTERS[name](given[name]));
    return tests.length ? (row) => tests.every((test) => test(row)) : null;
  }

  const nameOf = (field, id) => form.querySelector(`[name=${field}] [value="${CSS.escape(id)}"], [data-names=${field}] [data-id="${CSS.escape(id)}"]`)?.textContent;

  // Fills the form from the address, calls `show`, and again whenever a field changes.
  function start(show) {
    const given = new URLSearchParams(location.search);
    for (const field of form.elements) {
      const value = given.get(field.name);
      if (value === null) continue;
      if (field.type === "checkbox") field.checked = value.split(",").includes(field.value);
      else field.value = value;
      // A choice that the list lacks must not turn into no filter at all.
      if (field.options && field.value !== value) field.add(new Option(value.split(",").map((id) => nameOf(field.name, id) ?? id).join(", "), value, true, true));
    }
    form.addEventListener("input", () => {
      const query = `${new URLSearchParams(values())}`;
      history.replaceState(null, "", query ? `?${query}` : location.pathname);
      show();
    });
    form.addEventListener("submit", (event) => event.preventDefault());
    form.hidden = false;
    show();
  }

  window.trunkcastSearch = (path, rows) => {
    parts.find((part) => part.path === path).rows = rows.map(([href, day, title, dek, authors, area, kind, paths, pr, quoted, fate, more]) => (
      { href, day, title, dek, authors, area, kind, paths, pr, quoted, fate, ...more }));
  };

  // The parts that may have rows of these days, newest first.
  const between = (from, until) => parts.filter((part) => !(part.until < from && part.until) && !(part.from > until && until));

  // Loads those of `wanted` that are missing, and calls `arrived` after each. A later call takes over.
  let loading = 0;
  let next = null;
  function load(wanted, arrived) {
    next = () => (load(wanted, arrived), arrived());
    for (const part of wanted.filter((part) => !part.asked).slice(0, LOADS_AT_ONCE - loading)) {
      const script = document.createElement("script");
      script.onload = script.onerror = () => {
        part.failed = !part.rows;
        part.rows ??= [];
        loading--;
        next();
      };
      script.src = part.path;
      part.asked = true;
      loading++;
      document.head.append(script);
    }
  }

  function appendMarked(parent, text, marks) {
    const folded = fold(text);
    let at = 0;
    // Folding that changes the length would put marks in the wrong place.
    for (const match of marks && folded.length === text.length ? folded.matchAll(marks) : []) {
      const mark = document.createElement("mark");
      mark.textContent = text.substr(match.index, match[0].length);
      parent.append(text.slice(at, match.index), mark);
      at = match.index + match[0].length;
    }
    parent.append(text.slice(at));
  }

  const copy = (name) => document.querySelector(`template.${name}`).content.firstElementChild.cloneNode(true);
  const date = (day) => dates.format(new Date(day));

  // `marks` is a pattern to mark, and `why` a path or word that shows why the row was found.
  function draw(row, marks, why) {
    const item = copy("result");
    item.className += ` kind-${row.kind}`;
    item.querySelector("a").href = row.href;
    for (const tag of item.querySelectorAll("[data-fate]")) if (Number(tag.dataset.fate) !== row.fate) tag.remove();
    const texts = {
      a: row.title,
      ".dek": row.quoted ? `“${row.dek}”` : row.dek,
      ".kind": row.kind ? nameOf("kind", row.kind) : item.dataset[row.href.split("/")[0]],
      ".area": row.area && nameOf("area", row.area),
      ".authors": row.authors.replaceAll("\n", ", "),
      ".day-of": row.day && date(row.day),
      ".pr": row.pr && `${item.querySelector(".pr").dataset.sign || "#"}${row.pr}`,
      ".path": why,
    };
    for (const [selector, text] of Object.entries(texts)) {
      const element = item.querySelector(selector);
      if (!text) element.remove();
      for (const [i, piece] of (text || "").split(/`([^`]+)`/).entries()) {
        appendMarked(i % 2 ? element.appendChild(document.createElement("code")) : element, piece, marks);
      }
    }
    return item;
  }

  // An element's `data-one` or `data-many` for a count.
  const count = (words, number) => (number === 1 ? words.one : words.many.replace("%", number.toLocaleString()));

  // Browsers put a page back at its place before its rows have come, so that is done here.
  const remember = (more) => history.replaceState({ top: scrollY, ...more }, "");
  let top = history.state?.top;
  function returnToPlace() {
    if (top) scrollTo(0, top);
    top = 0;
  }

  return { form, fold, has, changes, cleanPath, values, filter, nameOf, start, between, load, copy, date, draw, count, remember, returnToPlace };
})();
