// Conveniences for every page. Each page reads as well without them.
"use strict";

const Site = (() => {
  // Several sites may share a host, and so its storage.
  const prefix = `trunkcast ${new URL(".", document.currentScript.src).pathname} `;
  // Pages that are read with no longer gap are one visit.
  const VISIT_MS = 3600e3;

  // Browsers may forbid storage, and then nothing outlasts the page.
  function attempt(use) {
    try {
      return use();
    } catch {
      return null;
    }
  }
  const stored = (key) => attempt(() => JSON.parse(localStorage.getItem(prefix + key)));
  const store = (key, value) => attempt(() => localStorage.setItem(prefix + key, JSON.stringify(value)));

  async function copy(button, text) {
    await navigator.clipboard.writeText(text);
    const label = (button.dataset.label ??= button.textContent);
    button.textContent = button.dataset.copied;
    setTimeout(() => (button.textContent = label), 2000);
  }

  const visits = stored("visits");
  const lastVisit = Date.now() - visits?.seen > VISIT_MS ? visits.seen : visits?.last;
  store("visits", { seen: Date.now(), last: lastVisit });
  return { stored, store, copy, lastVisit };
})();

document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input, select, textarea");
  if (event.key !== "/" || typing || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  const query = document.querySelector("input[type=search]");
  if (query) query.select();
  else document.querySelector("a.find")?.click();
});

window.addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll(".prose details")) details.open = true;
});

window.addEventListener("pageshow", () => {
  for (const tag of document.querySelectorAll("[data-heard]")) {
    const place = Site.stored(`episode ${tag.dataset.episode}`);
    tag.textContent = place?.heard ? tag.dataset.heard : place?.at ? tag.dataset.begun : "";
  }
});

for (const button of navigator.clipboard ? document.querySelectorAll(".address [data-copied]") : []) {
  button.hidden = false;
  button.addEventListener("click", () => Site.copy(button, button.previousElementSibling.textContent));
}
