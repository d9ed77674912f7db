// What landed between two days: what users must know, the best stories by theme, and counts.
"use strict";

(() => {
  const FIRST_DAYS = 7;
  const MUSTS_OF_EPISODES = 5;
  const STORIES = 15;
  const STORIES_OF_A_THEME = 4;
  const { form } = Rows;
  const { from, until } = form.elements;
  const status = document.querySelector(".status");
  const news = document.querySelector(".news");
  const visit = form.querySelector(".since-visit");
  const WHOLLY_REVERTED = 2;

  const addDays = (day, days) => new Date(Date.parse(day) + days * 864e5).toISOString().slice(0, 10);
  const shortHash = (row) => row.href.substr("commit/".length, 7);
  const byScore = (a, b) => b.score - a.score;

  function group(rows, keysOf) {
    const groups = new Map();
    for (const row of rows) for (const key of keysOf(row)) groups.get(key)?.push(row) ?? groups.set(key, [row]);
    return [...groups];
  }

  function fill(selector, items) {
    const list = news.querySelector(selector);
    list.replaceChildren(...items);
    list.closest("section").hidden = !items.length;
  }

  // A story's theme is the one that its week's report found, or else its area.
  function drawThemes(stories, reports) {
    const named = new Map(reports.flatMap((report) => report.themes.split("\n").map((line) => [line.slice(0, 7), line.slice(8)])));
    const themes = group(stories.sort(byScore), (row) => [named.get(shortHash(row)) ?? Rows.nameOf("area", row.area) ?? ""]);
    const best = new Set(themes.flatMap(([, rows]) => rows.slice(0, STORIES_OF_A_THEME)).sort(byScore).slice(0, STORIES));
    return themes.filter(([, rows]) => best.has(rows[0])).map(([name, rows]) => {
      const theme = Rows.copy("theme");
      if (name) theme.querySelector("h3").textContent = name.replaceAll("`", "");
      theme.querySelector("ol").append(...rows.filter((row) => best.has(row)).map((row) => Rows.draw(row)));
      return theme;
    });
  }

  const searchFor = (given) => `search.html?${new URLSearchParams({ ...given, type: "commit" })}`;

  function drawCounts(groups, field, given) {
    return groups.sort((a, b) => b[1].length - a[1].length).map(([id, rows]) => {
      const item = Rows.copy("count");
      Object.assign(item.querySelector("a"), { href: searchFor({ ...given, [field]: id }), textContent: Rows.nameOf(field, id) });
      item.querySelector("span").textContent = rows.length.toLocaleString();
      return item;
    });
  }

  function tell(rows, given) {
    const commits = rows.filter((row) => row.href.startsWith("commit/")).filter(Rows.filter(given) ?? Boolean);
    const standing = commits.filter((row) => row.fate !== WHOLLY_REVERTED);
    const inDays = Rows.filter({ from: given.from, until: given.until, repo: given.repo }) ?? Boolean;
    const areasOf = (row) => [row.area, ...(row.areas?.split("\n") ?? [])].filter((id) => id && (given.area?.split(",").includes(id) ?? true));
    // Beside the warnings, it is the episodes that say what users must know.
    const named = new Set(rows.flatMap((row) => row.musts?.split("\n") ?? []));
    const musts = standing.filter((row) => !row.warns && named.has(shortHash(row))).sort(byScore).slice(0, MUSTS_OF_EPISODES);
    const urgency = (row) => (row.kind === "security" ? 3 : row.warns ? 2 : Number(musts.includes(row)));
    fill(".must-know", standing.filter(urgency).sort((a, b) => urgency(b) - urgency(a) || byScore(a, b)).map((row) => Rows.draw(row)));
    fill(".releases", rows.filter((row) => row.href.startsWith("release/") && inDays(row)).map((row) => Rows.draw(row)));
    fill(".themes", drawThemes(standing.filter((row) => !urgency(row) && !row.routine), rows.filter((row) => row.themes)));
    fill(".by-kind", drawCounts(group(commits, (row) => (row.kind ? [row.kind] : [])), "kind", given));
    fill(".by-area", drawCounts(group(commits, areasOf), "area", given));
    news.querySelector(".all").href = searchFor(given);
    news.querySelector(".breaks").href = given.repo ? `upgrade~${encodeURIComponent(given.repo)}.html` : "upgrade.html";
    news.querySelector(".breaks").search = new URLSearchParams({ from: given.from ? addDays(given.from, -1) : "", until: given.until ?? "" });
    return commits.length;
  }

  function show() {
    const given = Rows.values();
    const words = status.dataset;
    // A report is dated by its Monday, and an episode may tell a whole week.
    const parts = Rows.between(given.from && addDays(given.from, -6), given.until && addDays(given.until, 6));
    Rows.load(parts, show);
    form.querySelector("summary span").textContent = given.area?.split(",").map((id) => Rows.nameOf("area", id)).join(", ") ?? words.all;
    if (parts.some((part) => !part.rows)) return void (status.textContent = words.busy);
    const count = tell(parts.flatMap((part) => part.rows), given);
    const found = given.from > given.until ? words.backwards : count ? Rows.count(words, count) : words.none;
    const isEarly = given.from < form.dataset.oldest;
    status.textContent = [found, isEarly && words.early, parts.some((part) => part.failed) && words.failed].filter(Boolean).join(" ");
    news.hidden = !count && !news.querySelector(".releases li");
    Rows.returnToPlace();
  }

  function choose(day) {
    [from.value, until.value] = [day, ""];
    form.dispatchEvent(new Event("input"));
  }

  // site.js comes later in the page, and keeps the visits.
  addEventListener("DOMContentLoaded", () => {
    const last = Site.lastVisit && new Date(Site.lastVisit).toLocaleDateString("sv", { timeZone: form.dataset.zone });
    const recent = (days) => addDays(form.dataset.newest, 1 - days);
    visit.hidden = !last;
    visit.addEventListener("click", () => choose(last));
    for (const button of form.querySelectorAll("[data-last]")) button.addEventListener("click", () => choose(recent(button.dataset.last)));
    news.addEventListener("click", () => Rows.remember());
    if (!location.search) history.replaceState(null, "", `?from=${last || recent(FIRST_DAYS)}`);
    Rows.start(show);
  });
})();
