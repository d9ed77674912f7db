// Searches the parts of the index, newest first, and shows results while older parts still load.
"use strict";

(() => {
  const PAGE_SIZE = 30;
  const FIRST_PARTS = 2; // loaded before anything is typed
  const { form, fold } = Rows;
  const box = form.elements.q;
  const status = document.querySelector(".status");
  const results = document.querySelector(".results");
  const more = document.querySelector(".show-more");
  let search = null;

  // What people paste, and what it stands for.
  const PASTED = [
    [/[“”„]/g, '"'],
    [/https?:\S*\/commits?\/([0-9a-f]{7,})\S*/gi, "$1"],
    [/https?:\S*\/(?:pulls?|pull-requests|merge_requests|issues)\/(\d+)\S*/gi, "#$1"],
    [/https?:\S*\/(?:blob|blame|tree)\/[^/\s]+\/([^#?\s]+)\S*/gi, "./$1"],
    [/https?:\S*\/(?:tags?|advisories)\/(\S+)/gi, "$1"],
    [/^\s*(?:commit |\* )?([0-9a-f]{7,64})( \((?:HEAD|tag:|origin\/)[^)]*\))?(?=\s|$)/i, "$1"],
    [/\b(?:pr|mr|gh|issue|(?:pull|merge) request)[\s:-]*[#!]?(\d+)\b/gi, "#$1"],
    [/(^|[\s(])(?:[\w.-]+(?:\/[\w.-]+)*#|!)(\d+)\b/g, "$1#$2"],
  ];

  function readTerm(typed) {
    const bare = typed.replaceAll("`", "").replace(/^["'‘(\[<]+|["'’)\]>,;:.?!(]+$/g, "");
    const path = Rows.cleanPath(bare.replace(/(\.\w+)(:\d+)+$/, "$1"));
    const isPath = /[\\/.]/.test(bare) && !/^[\\/.]+$/.test(bare);
    const text = fold(isPath && !typed.includes(" ") && !/\\\W|^\\/.test(bare) ? path : bare || typed);
    return {
      text,
      // A diff puts a/ or b/ before a path.
      paths: isPath ? [path, path.replace(/^[ab]\//, "")] : [],
      number: /^#?\d+$/.test(text) ? Number(text.replace("#", "")) : 0,
      pattern: /^(#|cve-\d+-)\d+$/.test(text) ? new RegExp(`${text}(?!\\d)`) : null,
      href: /^[0-9a-f]{4,}$/.test(text) ? `commit/${text}` : null,
    };
  }

  // A term is a word, or a phrase in quotes.
  function readTerms(typed = "") {
    const text = PASTED.reduce((text, [pattern, meaning]) => text.replace(pattern, meaning), typed);
    return (text.match(/"[^"]+"|[^\s"]+/g) ?? []).map(readTerm).filter((term) => term.text);
  }

  const names = (term, row) => (term.number && row.pr === term.number) || (term.href && row.href.startsWith(term.href));
  const changes = (term, row) => term.paths.some((path) => Rows.changes(row, path));
  const occurs = (term, text) => text.includes(term.text) && (!term.pattern || term.pattern.test(text));
  const textOf = (row) => (row.text ??= fold(`${row.title}\n${row.dek}\n${row.authors}\n${row.paths}\n${row.words ?? ""}`));

  function matches(term, row) {
    // Once a term is known to be a path, it means the commits that change it, as it does to git.
    term.isPath ||= changes(term, row);
    return occurs(term, textOf(row)) || names(term, row) || changes(term, row);
  }

  // A whole word counts for more than a part of one, and the title for more than the rest.
  function rank(row) {
    const worth = (text, term) => (term.word.test(text) ? 3 : Number(text.includes(term.text)));
    const title = fold(row.title);
    const sum = search.terms.reduce((sum, term) => sum + 4 * worth(title, term) + worth(textOf(row), term), 0);
    return sum + 1 / (1 + title.length);
  }

  function order(a, b) {
    return b.named - a.named || b.rank - a.rank || (a.row.day < b.row.day) - (a.row.day > b.row.day);
  }

  function find(part) {
    const { terms, passes, ranked } = search;
    const isNamed = (row) => terms.some((term) => names(term, row) || (row.href.startsWith("release/") && Rows.has(fold(row.words), term.text)));
    return part.rows
      .filter((row) => terms.filter((term) => matches(term, row)).length === terms.length && (!passes || passes(row)))
      .map((row) => ({ row, named: Number(isNamed(row)), rank: ranked ? rank(row) : 0 }));
  }

  function draw({ row }) {
    const told = fold(`${row.title} ${row.dek} ${row.authors} #${row.pr}`);
    const unseen = search.terms.find((term) => !occurs(term, told));
    const why = unseen && `${row.paths}\n${row.words ?? ""}`.split("\n").find((line) => occurs(unseen, fold(line)));
    return Rows.draw(row, search.marks, why);
  }

  function describe(count) {
    const words = status.dataset;
    const { parts, terms, given, passes } = search;
    if (!parts.length) return words.idle;
    if (search.done < parts.length) return words.busy;
    const byPath = given.folder || terms.some((term) => term.isPath);
    const isCut = byPath && parts.some((part) => part.rows.some((row) => row.cut && (given.folder || !passes || passes(row))));
    const found = count ? Rows.count(words, count) : words.none;
    return [found, isCut && words.cut, parts.some((part) => part.failed) && words.failed].filter(Boolean).join(" ");
  }

  // Goes on through the parts that have arrived.
  function advance() {
    for (; search.parts[search.done]?.rows; search.done++) search.hits.push(...find(search.parts[search.done]));
    const paths = search.terms.filter((term) => term.isPath);
    search.hits = search.hits.filter((hit) => paths.every((term) => changes(term, hit.row))).sort(order);
    const items = search.hits.slice(0, search.limit).map((hit) => (hit.item ??= draw(hit)));
    // An item that stays is not moved, so that it keeps the focus.
    for (const item of [...results.children]) if (!items.includes(item)) item.remove();
    for (const [i, item] of items.entries()) if (results.children[i] !== item) results.insertBefore(item, results.children[i] ?? null);
    more.hidden = search.hits.length <= items.length;
    status.textContent = describe(search.hits.length);
    if (items.length === search.limit || search.done === search.parts.length) Rows.returnToPlace();
  }

  function restart() {
    const given = Rows.values();
    const terms = readTerms(given.q);
    const passes = Rows.filter(given);
    const patterns = terms.map((term) => term.text.replace(/[^\w\s]/g, "\\$&"));
    for (const [i, term] of terms.entries()) term.word = new RegExp(`(?<!\\w)${patterns[i]}(?!\\w)`);
    search = {
      given,
      terms,
      passes,
      ranked: given.order === "match",
      marks: terms.length ? new RegExp(patterns.join("|"), "g") : null,
      parts: terms.length || passes ? Rows.between(given.from, given.until) : [],
      done: 0,
      hits: [],
      limit: history.state?.limit ?? PAGE_SIZE,
    };
    Rows.load(search.parts.length ? search.parts : Rows.between().slice(0, FIRST_PARTS), advance);
    advance();
  }

  more.addEventListener("click", () => {
    const shown = results.children.length;
    search.limit = shown + PAGE_SIZE;
    advance();
    results.children[shown].querySelector("a").focus();
  });
  results.addEventListener("click", () => Rows.remember({ limit: search.limit }));
  document.addEventListener("keydown", (event) => {
    const stops = [box, ...results.querySelectorAll("a"), ...(more.hidden ? [] : [more])];
    const at = stops.indexOf(event.target);
    if (at < 0 || event.isComposing) return;
    // Enter leaves the box for the list, which puts a phone's keyboard away.
    const next = { ArrowDown: stops[at + 1], ArrowUp: stops[at - 1], Escape: at > 0 && box, Enter: at === 0 && stops[1] }[event.key];
    if (!next) return;
    event.preventDefault();
    next.focus();
  });

  const isReturn = history.state;
  Rows.start(restart);
  const filters = form.querySelector("details");
  filters.open = Boolean(search.passes) || matchMedia("(min-width: 36rem)").matches;
  if (!isReturn && !search.passes) box.focus();
})();
