// Replaces the browser's audio controls, keeps the listener's place, and ties the chapters and the
// transcript to the audio.
"use strict";

// site.js comes later in the page.
addEventListener("DOMContentLoaded", () => {
  const ARROW_SECONDS = 5;
  const END_SECONDS = 3; // to stop this near the end is to have heard it all
  const PATIENCE_MS = 15000; // Firefox waits for ever, and tells of no error, if the file is cut off
  const player = document.querySelector(".player");
  const [audio, play, position, speed, now, failure, share, back] =
    ["audio", ".play", "input", "select", ".now", ".failure", ".share", ".back"].map((selector) => player.querySelector(selector));
  const { episode, title, show: showName, cover } = player.dataset;
  const duration = Number(player.dataset.duration);
  const page = new URL(player.dataset.page, location);
  const isOwnPage = Boolean(document.querySelector(".transcript"));
  const chapters = [...document.querySelectorAll(".chapters a")];
  const cues = [...document.querySelectorAll(".cue")];
  const sentences = cues.flatMap((cue) => (cue.querySelector(".sentence") ? [...cue.querySelectorAll(".sentence")] : [cue]));
  const startOf = (element) => Number(element.dataset.start);
  const linksToPage = [...document.querySelectorAll(".hero a")].filter((link) => link.href === page.href);
  let time = 0; // the element forgets its own when it fails
  let spoken = null;
  let following = true;
  let stall = null;

  const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
  const moment = () => `#t=${Number(time.toFixed(1))}`;

  // Marks the element that is being spoken, and returns it. An address rounds the time a little.
  function mark(elements) {
    const current = elements.findLast((element) => startOf(element) <= time + 0.1);
    for (const element of elements) element.ariaCurrent = element === current ? "true" : null;
    return current;
  }

  function isInView(element) {
    const box = element.getBoundingClientRect();
    return box.top >= 0 && box.top < player.getBoundingClientRect().top - Math.min(box.height, innerHeight / 3);
  }

  function follow(on) {
    following = on;
    if (on && spoken && !isInView(spoken)) spoken.scrollIntoView({ block: "center" });
    back.hidden = on || !spoken || !time;
  }

  function show() {
    position.value = time;
    position.setAttribute("aria-valuetext", clock(time));
    position.style.setProperty("--played", `${(100 * time) / duration}%`);
    player.querySelector(".clock span").textContent = clock(time);
    if (time) now.textContent = mark(chapters)?.querySelector(".chapter").textContent ?? now.textContent;
    spoken = mark(sentences) ?? sentences[0];
    // Some browsers give each page from file:// a storage of its own.
    for (const link of linksToPage) link.hash = time ? moment() : "";
  }

  function keepPlace() {
    const isHeard = time > duration - END_SECONDS;
    Site.store(`episode ${episode}`, { at: isHeard ? 0 : time, heard: isHeard || Site.stored(`episode ${episode}`)?.heard });
  }

  // The state tells a reload from an address that someone was given.
  const keepAddress = () => history.replaceState({ own: true }, "", isOwnPage ? moment() : `${moment()}&episode=${episode}`);

  function goTo(seconds) {
    audio.currentTime = time = Math.min(Math.max(seconds, 0), duration);
    show();
  }

  function seek(seconds) {
    goTo(seconds);
    follow(true);
    keepPlace();
    keepAddress();
  }

  function start() {
    if (!failure.hidden) audio.load();
    if (!failure.hidden || time >= duration) goTo(time < duration ? time : 0);
    failure.hidden = true;
    // A failure shows as the element's error event, and an interruption is no failure.
    audio.play().catch(() => {});
    follow(true);
  }

  function showState() {
    const isPlaying = !audio.paused && failure.hidden;
    player.classList.toggle("playing", isPlaying);
    play.setAttribute("aria-label", isPlaying ? play.dataset.pause : play.dataset.play);
  }

  function fail() {
    failure.hidden = false;
    audio.pause();
    showState();
  }

  function setSpeed(value) {
    if ([...speed.options].some((option) => Number(option.value) === value)) speed.value = value;
    audio.defaultPlaybackRate = audio.playbackRate = Number(speed.value);
  }

  function drawChapterGaps() {
    const gaps = chapters.slice(1).map((chapter) => {
      const at = `${(100 * startOf(chapter)) / duration}%`;
      return `#0000 calc(${at} - 3px), var(--panel) 0 ${at}, #0000 0`;
    });
    if (gaps.length) position.style.setProperty("--gaps", `linear-gradient(90deg, ${gaps})`);
  }

  function tellLockScreen() {
    const session = navigator.mediaSession;
    if (!session) return;
    const artwork = cover && location.protocol !== "file:" ? [{ src: new URL(cover, location).href }] : [];
    session.metadata = new MediaMetadata({ title, artist: showName, artwork });
    session.setActionHandler("play", start);
    session.setActionHandler("seekto", ({ seekTime }) => seek(seekTime));
    session.setActionHandler("seekbackward", ({ seekOffset }) => seek(time - (seekOffset ?? 15)));
    session.setActionHandler("seekforward", ({ seekOffset }) => seek(time + (seekOffset ?? 15)));
  }

  function resume() {
    const given = new URLSearchParams(location.hash.slice(1));
    const seconds = (given.get("t") ?? "").split(":").reduce((sum, part) => 60 * sum + parseFloat(part), 0);
    const isGiven = seconds >= 0 && !history.state?.own;
    if (isGiven && /^[\w-]+$/.test(given.get("episode") ?? "")) return location.replace(new URL(`${given.get("episode")}.html#t=${seconds}`, page));
    const stored = Site.stored(`episode ${episode}`)?.at ?? (isOwnPage && seconds);
    if (isGiven) seek(seconds);
    else if (stored > 0) goTo(stored);
  }

  play.addEventListener("click", () => (player.matches(".playing") ? audio.pause() : start()));
  back.addEventListener("click", () => (play.focus(), follow(true)));
  position.addEventListener("input", () => (goTo(Number(position.value)), follow(true)));
  position.addEventListener("change", () => seek(time));
  position.addEventListener("keydown", (event) => {
    const direction = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (!direction || event.altKey || event.metaKey) return;
    event.preventDefault();
    seek(time + direction * ARROW_SECONDS);
  });
  for (const button of player.querySelectorAll("[data-skip]")) {
    button.addEventListener("click", () => seek(time + Number(button.dataset.skip)));
  }
  speed.addEventListener("change", () => {
    setSpeed(Number(speed.value));
    Site.store("speed", audio.playbackRate);
  });
  share.hidden = !navigator.clipboard;
  share.addEventListener("click", () => Site.copy(share, page + moment()));
  for (const element of [...chapters, ...cues]) {
    element.addEventListener("click", (event) => {
      const link = event.target.closest("a");
      const isOther = link ? !link.matches(".chapters a, .stamp") : !getSelection().isCollapsed;
      if (isOther || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      seek(startOf(event.target.closest("[data-start]")));
      start();
    });
  }
  audio.addEventListener("timeupdate", () => {
    if (!audio.readyState || !failure.hidden) return;
    time = audio.currentTime;
    show();
    keepPlace();
    if (following && !audio.paused) follow(true);
  });
  audio.addEventListener("play", () => (showState(), tellLockScreen()));
  audio.addEventListener("pause", () => (showState(), keepAddress()));
  audio.addEventListener("error", fail);
  for (const name of ["waiting", "playing", "pause"]) {
    audio.addEventListener(name, () => {
      clearTimeout(stall);
      if (name === "waiting" && !audio.paused) stall = setTimeout(fail, PATIENCE_MS);
    });
  }
  // A reader who scrolls away is left there.
  addEventListener("scroll", () => spoken && follow(isInView(spoken)));
  addEventListener("hashchange", resume);
  addEventListener("pageshow", (event) => event.persisted && resume());

  setSpeed(Site.stored("speed"));
  drawChapterGaps();
  audio.controls = false;
  player.querySelector(".controls").hidden = false;
  player.classList.toggle("docked", isOwnPage);
  resume();
});
