// Keeps an open game page up to date, without a reload and without losing what is being typed.

import { fit } from "./table-size.js";
import { putAside } from "./table-unsent.js";

const FIRST_WAIT_MS = 600;
/** A game that is over seldom changes, but a timeout can be forgiven and a result corrected. */
const LONGEST_WAIT_MS = { running: 10_000, over: 30_000 };

/** A stamp is `PLAY/REST`. While the play stands, only the `data-part`s change, and the table and forms are left alone. */
const playPart = (stamp) => stamp.split("/")[0];

function replaceParts(page, fresh) {
  for (const part of page.querySelectorAll("[data-part]")) {
    const next = fresh.querySelector(`[data-part="${part.dataset.part}"]`);
    if (next && next.textContent !== part.textContent) part.replaceWith(next);
  }
}

function replace(page, fresh) {
  putAside(page);
  for (const kept of page.querySelectorAll("[data-keep]")) fresh.querySelector(`#${kept.id}`)?.replaceWith(kept);
  page.replaceChildren(...fresh.childNodes);
}

/** Whoever was on a part that is gone goes on from the table, and not from the top of the page. */
function refocus(page, focused) {
  const target = focused.isConnected ? focused : page.querySelector('.game-table [tabindex="0"]');
  target?.focus({ preventScroll: true });
}

const texts = (page, selector) => [...page.querySelectorAll(selector)].map((each) => each.textContent);

/** Newest first. */
const moves = (page) => texts(page, ".game-story li > :last-child");

const notices = (page) => texts(page, '#chat-log li:first-child, .game-story li:first-child em, [data-part="clocks"] p');

function hand(page) {
  const pieces = [...page.querySelectorAll("#move-form .piece")].map((piece) => piece.dataset.piece);
  return pieces.length ? [`${texts(page, "#move-form h2")}: ${pieces.join(", ")}`] : [];
}

/** For screen readers. */
function tell(sentences) {
  const ended = sentences.map((each) => each.replace(/\s+/g, " ").trim().replace(/([^.!?])$/, "$1."));
  document.getElementById("game-news").textContent = ended.join(" ");
}

async function update(page, enhance) {
  const response = await fetch(page.dataset.url);
  const fetched = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = fetched.querySelector(".game-page");
  if (!response.ok || !fresh) return;
  const focused = document.activeElement;
  if (playPart(fresh.dataset.stamp) === playPart(page.dataset.stamp)) {
    const known = notices(page);
    replaceParts(page, fresh);
    fit();
    if (!focused.isConnected) refocus(page, focused);
    const news = notices(page).filter((each) => !known.includes(each));
    if (news.length) tell(news);
  } else {
    const known = moves(page).length;
    replace(page, fresh);
    document.title = fetched.title;
    enhance();
    refocus(page, focused);
    tell([...moves(page).reverse().slice(known), ...texts(page, "h1"), ...hand(page)]);
  }
  Object.assign(page.dataset, fresh.dataset);
}

/** Asks less and less often, and not while nobody looks. `enhance` sets up what has been replaced. */
export function watch(page, enhance) {
  let timer;
  let isAsking = false;
  async function ask(wait) {
    clearTimeout(timer);
    if (document.hidden || isAsking) return;
    isAsking = true;
    try {
      const response = await fetch(page.dataset.stampUrl);
      if (response.ok && (await response.text()) !== page.dataset.stamp) await update(page, enhance);
    } catch {
      // Offline: the next round asks again.
    }
    isAsking = false;
    timer = setTimeout(ask, wait, Math.min(wait * 1.5, LONGEST_WAIT_MS[page.dataset.pace]));
  }
  document.addEventListener("visibilitychange", () => ask(FIRST_WAIT_MS));
  timer = setTimeout(ask, FIRST_WAIT_MS, FIRST_WAIT_MS);
}
