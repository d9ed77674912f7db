// Searches the parts of the index, newest first, and shows results while older parts still load.
// Text from the index reaches the page only as text nodes.
"use strict";

(() => {
  const PAGE_SIZE = 30;
  const FIRST_PARTS = 2; // loaded before anything is typed
  const LOADS_AT_ONCE = 6;
  const [HREF, DAY, TITLE, DEK, AUTHORS, AREA, KIND, PATHS, PR, QUOTED, FATE] = Array(11).keys();

  const form = document.querySelector(".search");
  const fields = form.elements;
  const status = document.querySelector(".status");
  const results = document.querySelector(".results");
  const more = document.querySelector(".show-more");
  const template = document.querySelector("template.result");
  const language = document.documentElement.lang.split("-")[0];
  const dates = new Intl.DateTimeFormat(/^[a-z]{2,3}$/i.test(language) ? language : "en", {
    dateStyle: "long",
    timeZone: "UTC",
  });
  const parts = form.dataset.parts.split(" ").map((path) => ({ path, rows: null, texts: null }));
  let requested = 0;
  let failed = false;
  let search = null;

  // Blind to case, accents and the marks of code.
  function fold(text) {
    const plain = text.replaceAll("`", "").toLowerCase();
    return /[^\0-\x7f]/.test(plain) ? plain.normalize("NFD").replace(/\p{M}/gu, "") : plain;
  }

  function readQuery() {
    // A word, or a phrase in quotes. An address of a commit or pull request stands for its end.
    const terms = (fold(fields.q.value).match(/"[^"]+"|[^\s"]+/g) ?? []).map((term) =>
      term
        .replaceAll('"', "")
        .replace(/^https?:.*\/commit\/([0-9a-f]+).*/, "$1")
        .replace(/^https?:.*\/(?:pulls?|merge_requests)\/(\d+).*/, "#$1"),
    );
    return {
      terms: terms.map((text) => ({
        text,
        pr: /^#?\d+$/.test(text) ? Number(text.replace("#", "")) : 0,
        href: /^[0-9a-f]{4,}$/.test(text) ? `commit/${text}` : null,
      })),
      area: fields.area.value,
      kind: fields.kind.value,
      from: fields.from.value,
      until: fields.until.value,
    };
  }

  const isEmpty = (query) => !(query.terms.length || query.area || query.kind || query.from || query.until);
  const names = (term, row) => (term.pr && row[PR] === term.pr) || (term.href && row[HREF].startsWith(term.href));

  function matches(query, row, text) {
    return (
      (!query.area || row[AREA] === query.area) &&
      (!query.kind || row[KIND] === query.kind) &&
      (!query.from || row[DAY] >= query.from) &&
      (!query.until || row[DAY] <= query.until) &&
      query.terms.every((term) => text.includes(term.text) || names(term, row))
    );
  }

  function appendMarked(parent, text) {
    const folded = fold(text);
    let at = 0;
    // Folding that changes the length would put marks in the wrong place.
    const found = search.marks && folded.length === text.length ? folded.matchAll(search.marks) : [];
    for (const match of found) {
      const mark = document.createElement("mark");
      mark.textContent = text.substr(match.index, match[0].length);
      parent.append(text.slice(at, match.index), mark);
      at = match.index + match[0].length;
    }
    parent.append(text.slice(at));
  }

  function fill(item, selector, text, hasCode) {
    const element = item.querySelector(selector);
    if (!text) return element.remove();
    for (const [i, piece] of (hasCode ? text.split(/`([^`]+)`/) : [text]).entries()) {
      appendMarked(i % 2 ? element.appendChild(document.createElement("code")) : element, piece);
    }
  }

  const nameOf = (select, id) => id && [...select.options].find((option) => option.value === id)?.text;

  function draw(row) {
    const item = template.content.firstElementChild.cloneNode(true);
    const told = fold(`${row[TITLE]} ${row[DEK]} ${row[AUTHORS]}`);
    const unseen = search.query.terms.find((term) => !told.includes(term.text));
    item.className += ` kind-${row[KIND]}`;
    item.querySelector("a").href = row[HREF];
    for (const tag of item.querySelectorAll("[data-fate]")) if (Number(tag.dataset.fate) !== row[FATE]) tag.remove();
    fill(item, "a", row[TITLE], true);
    // A dek that is no quote mostly repeats the title.
    const explains = search.query.terms.some(({ text }) => fold(row[DEK]).includes(text) && !fold(row[TITLE]).includes(text));
    fill(item, ".dek", row[QUOTED] ? `“${row[DEK]}”` : explains && row[DEK], true);
    fill(item, ".kind", nameOf(fields.kind, row[KIND]));
    fill(item, ".area", nameOf(fields.area, row[AREA]));
    fill(item, ".authors", row[AUTHORS]);
    fill(item, ".day-of", row[DAY] && dates.format(new Date(row[DAY])));
    fill(item, ".pr", row[PR] && `#${row[PR]}`);
    fill(item, ".path", unseen && row[PATHS].split(" ").find((path) => fold(path).includes(unseen.text)));
    return item;
  }

  function describe() {
    const words = status.dataset;
    const count = search.hits.length;
    if (isEmpty(search.query)) return words.idle;
    if (search.done < parts.length) return words.busy;
    const found = count > 1 ? words.many.replace("%", count.toLocaleString()) : count ? words.one : words.none;
    return failed ? `${found} ${words.failed}` : found;
  }

  // Goes on through the parts that have arrived. The commit that a hash or number names comes first.
  function advance() {
    const { query, hits } = search;
    for (; parts[search.done]?.rows; search.done++) {
      const part = parts[search.done];
      part.texts ??= part.rows.map((row) => fold(`${row[TITLE]}\n${row[DEK]}\n${row[AUTHORS]}\n${row[PATHS]}`));
      for (const [i, row] of part.rows.entries()) {
        if (!matches(query, row, part.texts[i])) continue;
        if (query.terms.some((term) => names(term, row))) {
          hits.splice(search.named, 0, row);
          results.insertBefore(draw(row), results.children[search.named++] ?? null);
        } else {
          hits.push(row);
        }
      }
    }
    results.append(...hits.slice(results.children.length, search.limit).map(draw));
    more.hidden = hits.length <= results.children.length;
    status.textContent = describe();
  }

  function loadNext(evenIfIdle) {
    if (requested === parts.length || (isEmpty(search.query) && !evenIfIdle)) return;
    const part = parts[requested++];
    const script = document.createElement("script");
    script.onload = script.onerror = () => {
      failed ||= !part.rows;
      part.rows ??= [];
      advance();
      loadNext();
    };
    script.src = part.path;
    document.head.append(script);
  }

  window.trunkcastSearch = (path, rows) => {
    parts.find((part) => part.path === path).rows = rows;
  };

  function restart() {
    const query = readQuery();
    const words = query.terms.map((term) => term.text.replace(/[^\w\s]/g, "\\$&"));
    const marks = words.length ? new RegExp(words.join("|"), "g") : null;
    search = { query, marks, hits: [], named: 0, done: 0, limit: PAGE_SIZE };
    results.replaceChildren();
    advance();
    const loading = parts.slice(0, requested).filter((part) => !part.rows).length;
    for (let i = loading; i < LOADS_AT_ONCE; i++) loadNext();
  }

  form.addEventListener("input", () => {
    restart();
    const given = [...new FormData(form)].filter(([, value]) => value);
    history.replaceState(null, "", given.length ? `?${new URLSearchParams(given)}` : location.pathname);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => {
    const shown = results.children.length;
    search.limit = shown + PAGE_SIZE;
    advance();
    results.children[shown].querySelector("a").focus();
  });
  document.addEventListener("keydown", (event) => {
    const stops = [fields.q, ...results.querySelectorAll("a"), ...(more.hidden ? [] : [more])];
    const at = stops.indexOf(event.target);
    if (at < 0 || event.isComposing) return;
    const next = { ArrowDown: stops[at + 1], ArrowUp: stops[at - 1], Escape: at > 0 && fields.q }[event.key];
    if (next) {
      event.preventDefault();
      next.focus();
    } else if (event.key === "Enter" && at === 0) {
      stops[1]?.click();
    }
  });

  for (const [name, value] of new URLSearchParams(location.search)) {
    if (fields.namedItem(name)) fields[name].value = value;
  }
  form.hidden = false;
  fields.q.focus();
  restart();
  while (requested < Math.min(FIRST_PARTS, parts.length)) loadNext(true);
})();
