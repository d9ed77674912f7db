// Joins the steps between two releases or days into one net list.
"use strict";

(() => {
  const { form } = Rows;
  const status = document.querySelector(".status");
  const net = document.querySelector(".net");
  const steps = [...document.querySelector("template.steps").content.children];
  const all = (parent, selector) => [...parent.querySelectorAll(selector)];
  const stepOf = (tag) => steps.find((step) => step.dataset.tag === tag);
  const sideOf = (change, side) => change.querySelector(`.${side} code`);
  const identity = (item) => item.dataset.sha && `${item.dataset.sha} ${item.dataset.kind}`;
  const seriesOf = (tag) => (stepOf(tag) ?? steps.find((step) => step.dataset.previous === tag))?.dataset.series;
  const trunk = stepOf("");
  // For each package, and for the project itself, the release that the trunk goes on from.
  const tips = new Map(steps.slice(1).reverse().map((step) => [step.dataset.series, step.dataset.tag]));
  if (trunk.dataset.previous) tips.set(seriesOf(trunk.dataset.previous), trunk.dataset.previous);

  // The steps that a release is made of, oldest first.
  function lineOf(tag) {
    const line = [];
    for (let step = tag && stepOf(tag); step && !line.includes(step); step = stepOf(step.dataset.previous)) line.unshift(step);
    return line;
  }

  // A day of the trunk has every package.
  const lineToTrunk = (have) => [...new Set((have ? [tips.get(seriesOf(have))] : [...tips.values()]).flatMap(lineOf)), trunk];

  function readRange() {
    const { have, want = "", from, until } = Rows.values();
    const had = have ? lineOf(have) : [];
    const line = want ? lineOf(want) : lineToTrunk(have);
    const range = { have, want, had, line, steps: line.filter((step) => !had.includes(step)), from: have ? null : from, until: want ? null : until };
    range.holds = (day) => !(day <= range.from && range.from) && !(day > range.until && range.until);
    range.byDay = !have || Boolean(range.until);
    range.after = have ? had.at(-1)?.dataset.day : from;
    return range;
  }

  // Copies of the range's items, oldest first, but for those that came with what the reader has.
  function gather(range) {
    const seen = new Set(range.had.flatMap((step) => all(step, ".item:not([data-only])")).map(identity));
    const items = range.steps.flatMap((step) => all(step, ".item").sort((a, b) => a.dataset.day.localeCompare(b.dataset.day)));
    // Notes that are only in words stand in for commits that have no page.
    const suits = (item) => !item.dataset.only || (item.dataset.only === "days" ? range.byDay : !range.byDay || range.from < form.dataset.since);
    return items.filter((item) => suits(item) && range.holds(item.dataset.day) && !(identity(item) && (seen.has(identity(item)) || !seen.add(identity(item)))))
      .map((item) => item.cloneNode(true));
  }

  // Folds `earlier` into `later`, a change of the same name, if one line can tell both.
  function absorb(earlier, later) {
    const [first, then] = [earlier.dataset.change, later.dataset.change];
    const isRenaming = (change) => ["renamed", "moved"].includes(change);
    if (first !== then && then !== "removed" && !(isRenaming(first) && isRenaming(then))) return false;
    // The reader knows it by its first name and form.
    later.dataset.name = later.querySelector(".name").textContent = earlier.dataset.name;
    if (sideOf(earlier, "before") && (first === then || isRenaming(then))) {
      for (const [side, source] of [["before", earlier], ["after", later]]) sideOf(later, side)?.replaceChildren(sideOf(source, side).textContent);
    }
    return true;
  }

  // The changes that come to nothing for this reader. `added` has the days on which names appeared.
  function findVoid(items, range, added) {
    const live = new Map();
    const idle = new Set();
    for (const change of items.flatMap((item) => all(item, ".change"))) {
      const { name, change: verb } = change.dataset;
      const { day } = change.closest(".item").dataset;
      const days = added.get(name) ?? [];
      const earlier = live.get(name) ?? [];
      const isNew = earlier.length ? earlier.isNew : days.some((at) => at > range.after && at < day);
      const kept = earlier.filter((other) => !(absorb(other, change) && idle.add(other)));
      const isBack = verb === "removed" ? days.some((at) => at > day && at < (range.until || stepOf(range.want).dataset.day || "9"))
        : sideOf(change, "before") && sideOf(change, "before").textContent === sideOf(change, "after")?.textContent;
      if (isNew || isBack) idle.add(change);
      live.delete(name);
      const now = ["renamed", "moved"].includes(verb) ? (sideOf(change, "after")?.textContent ?? name) : name;
      live.set(now, Object.assign([...kept, change], { isNew }));
    }
    return idle;
  }

  function tell(range, rows) {
    const added = new Map();
    for (const row of rows) for (const name of row.fate ? [] : (row.adds?.split("\n") ?? [])) added.set(name, [...(added.get(name) ?? []), row.day]);
    const reverted = range.steps.flatMap((step) => all(step, "[data-undoes]")).filter((note) => range.holds(note.dataset.day)).map((note) => note.dataset.undoes);
    const items = gather(range);
    const undone = new Set(items.filter((item) => "reverted" in item.dataset && reverted.includes(item.dataset.sha)));
    const idle = findVoid(items.filter((item) => !undone.has(item)), range, added);
    for (const item of items) {
      const changes = all(item, ".change");
      if (changes.length && changes.every((change) => idle.has(change)) && item.dataset.kind !== "security") undone.add(item);
      else for (const change of changes) if (idle.has(change)) change.remove();
    }
    for (const list of all(net, "[data-list]")) {
      list.replaceChildren(...items.filter((item) => list.dataset.list === (undone.has(item) ? "undone" : item.dataset.kind)));
      list.parentElement.hidden = !list.children.length;
    }
    return items.length - undone.size;
  }

  function show() {
    const range = readRange();
    const words = status.dataset;
    form.elements.from.parentElement.hidden = Boolean(range.have);
    form.elements.until.parentElement.hidden = Boolean(range.want);
    const isBackwards = !stepOf(range.want) || range.had.includes(stepOf(range.want)) || (range.until && range.after > range.until) || range.from > stepOf(range.want).dataset.day;
    const isApart = range.have && range.want && seriesOf(range.have) !== seriesOf(range.want);
    net.hidden = Boolean(isApart) || isBackwards || !(range.have || range.from);
    if (net.hidden) return void (status.textContent = isApart ? words.apart : isBackwards ? words.backwards : words.idle);
    const parts = range.after ? Rows.between(range.after, range.until || stepOf(range.want).dataset.day) : [];
    Rows.load(parts, show);
    if (parts.some((part) => !part.rows)) return void (status.textContent = words.busy);
    const count = tell(range, parts.flatMap((part) => part.rows).filter((row) => row.repo === form.dataset.repo));
    const start = range.line[0].dataset.previous;
    const isJoined = range.have ? range.have === start || range.steps.length < range.line.length || range.had[0]?.dataset.previous === start : range.from >= form.dataset.since;
    const releases = range.steps.filter((step) => step.dataset.tag && range.holds(step.dataset.day)).map((step) => step.dataset.tag);
    status.textContent = [count ? Rows.count(words, count) : words.none, releases.length && words.releases.replace("%", () => releases.join(", "))].filter(Boolean).join(" ");
    net.querySelector(".gap").hidden = isJoined;
    Rows.returnToPlace();
  }

  // The oldest releases lead from ones that have no page.
  const { have } = form.elements;
  for (const tag of new Set(steps.map((step) => step.dataset.previous))) if (tag && !stepOf(tag)) have.add(new Option(tag));
  if (!location.search) have.value = trunk.dataset.previous ?? "";
  net.addEventListener("click", () => Rows.remember());
  Rows.start(show);
})();
