// Steps through a replay without reloading. The server draws every move, and each has an address that works alone.

import { fit, rememberSize } from "./table-size.js";

const AHEAD = [1, -1, 2, 3];
const FIRST_WAIT_MS = 1500;
const LONGEST_WAIT_MS = 120_000;

const page = document.querySelector(".replay");
const urls = JSON.parse(document.getElementById("replay-urls").textContent);
const last = urls.length - 1;
const slider = page.querySelector(".replay-controls input");
const fetched = new Map();
const keys = {
  Home: () => 0,
  ArrowLeft: (number) => number - 1,
  ArrowRight: (number) => number + 1,
  End: () => last,
};

let wanted = { number: slider.valueAsNumber, query: location.search };
let isBusy = false;

function load({ number, query }) {
  const url = `${urls[number]}${query ? `${query}&` : "?"}step`;
  if (!fetched.has(url)) {
    const text = fetch(url).then((response) => (response.ok ? response.text() : Promise.reject(response)));
    text.catch(() => fetched.delete(url));
    fetched.set(url, text);
  }
  return fetched.get(url);
}

/** Waits for one move at a time and then skips to the latest wish, so a dragged slider queues nothing up. */
async function go(number, query = "") {
  if (number < 0 || number > last) return;
  wanted = { number, query };
  point(number);
  // The footer's forms, such as that for the language, lead back to this move.
  for (const back of document.querySelectorAll('.site-footer [name="next"]')) back.value = urls[number] + query;
  if (isBusy) return;
  isBusy = true;
  let shown;
  try {
    while (shown !== wanted) {
      shown = wanted;
      draw(await load(shown));
    }
  } catch {
    // Offline, or the game is no longer open to us: the page itself says which.
    location.assign(urls[wanted.number] + wanted.query);
    return;
  } finally {
    isBusy = false;
  }
  fetchAhead();
  follow();
}

function fetchAhead() {
  for (const number of AHEAD.map((step) => wanted.number + step)) if (urls[number]) load({ number, query: "" });
}

/** Browsers limit how often the address may change, and a held key would pass that limit. */
let addressTimer;
function follow() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", urls[wanted.number] + wanted.query), 120);
}

function draw(html) {
  const next = new DOMParser().parseFromString(html, "text/html");
  const { scrollLeft, scrollTop } = page.querySelector(".layout-frame");
  const focused = document.activeElement.closest("[data-part]");
  for (const part of page.querySelectorAll("[data-part]")) {
    part.replaceChildren(...next.querySelector(`[data-part="${part.dataset.part}"]`).childNodes);
  }
  focused?.querySelector("a, [tabindex]")?.focus({ preventScroll: true });
  fit();
  page.querySelector(".layout-frame").scrollTo(scrollLeft, scrollTop);
  markTable();
  const said = page.querySelectorAll("h1, .verdict p");
  document.getElementById("replay-status").textContent = [...said].map((each) => each.textContent).join(". ");
}

function markTable() {
  const frame = page.querySelector(".layout-frame");
  for (const line of page.querySelectorAll("[data-cells]")) {
    for (const name of line.dataset.cells.split(" ")) frame.querySelector(`[data-cell="${name}"]`).classList.add("scores");
  }
  bringIntoView(frame, frame.querySelector(".is-new") ?? frame.querySelector(".is-centre"), 44);
}

/** Moves what needs no answer from the server: the slider, the buttons, the graph's cursor and the list of moves. */
function point(number) {
  slider.value = number;
  for (const link of page.querySelectorAll(".replay-steps a")) {
    const target = keys[link.getAttribute("aria-keyshortcuts")](number);
    const isOpen = target !== number && target in urls;
    link.href = urls[isOpen ? target : number];
    link.ariaDisabled = isOpen ? null : "true";
  }
  const x = page.querySelector(".replay-graph polyline")?.points[number].x;
  for (const end of ["x1", "x2"]) page.querySelector(".graph-cursor")?.setAttribute(end, x);
  page.querySelector(".game-story [aria-current]")?.removeAttribute("aria-current");
  const entry = page.querySelector(`.game-story [data-move="${number}"]`);
  entry?.setAttribute("aria-current", "step");
  bringIntoView(entry?.parentElement, entry, 0);
}

/** Scrolls the frame and not the page, and only if it must. */
function bringIntoView(frame, element, margin) {
  if (!element) return;
  const [outer, inner] = [frame, element].map((each) => each.getBoundingClientRect());
  const way = (low, high) =>
    inner[low] >= outer[low] + margin && inner[high] <= outer[high] - margin
      ? 0
      : (inner[low] + inner[high] - outer[low] - outer[high]) / 2;
  frame.scrollBy(way("left", "right"), way("top", "bottom"));
}

const isPlain = (event) => !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);

document.addEventListener("keydown", (event) => {
  // A field, and a frame that scrolls sideways, need these keys themselves.
  const frame = event.target.closest(".layout-frame, .replay-figures");
  const isTaken = event.target.closest("input, select, textarea") || frame?.scrollWidth > frame?.clientWidth;
  if (!(event.key in keys) || !isPlain(event) || isTaken) return;
  event.preventDefault();
  go(keys[event.key](wanted.number));
});

page.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const number = link ? urls.indexOf(link.pathname) : -1;
  if (number < 0 || !isPlain(event)) return;
  event.preventDefault();
  go(number, link.search);
  if (link.closest(".review")) page.scrollIntoView();
});

slider.addEventListener("input", () => go(slider.valueAsNumber));

/** Until the review is there, asks for it less and less often. */
async function awaitReview(wait) {
  if (!page.querySelector(".review[data-pending]") || wait > LONGEST_WAIT_MS) return;
  await new Promise((resolve) => setTimeout(resolve, wait));
  const html = await fetch(urls[0]).then((response) => response.text(), () => "");
  const review = new DOMParser().parseFromString(html, "text/html").querySelector(".review:not([data-pending])");
  if (!review) return awaitReview(wait * 1.5);
  page.querySelector(".review").replaceWith(review);
  fetched.clear();
  go(wanted.number, wanted.query);
}

awaitReview(FIRST_WAIT_MS);
slider.hidden = last === 0;
point(wanted.number);
rememberSize(markTable);
markTable();
fetchAhead();
