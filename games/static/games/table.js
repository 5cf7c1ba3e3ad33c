// What a game's pages gain from a script. Every one of them works without it.

import { watch } from "./table-live.js";
import { composeMove } from "./table-move.js";
import { rememberSize } from "./table-size.js";
import { bringBack, keepUnsent } from "./table-unsent.js";

/** Scrolls a frame, and not the page, until these elements are in its middle. */
function centre(frame, elements) {
  if (!elements.length) return;
  const boxes = [...elements].map((element) => element.getBoundingClientRect());
  const middle = (low, high) => (Math.min(...boxes.map((box) => box[low])) + Math.max(...boxes.map((box) => box[high]))) / 2;
  const { left, top } = frame.getBoundingClientRect();
  frame.scrollBy(middle("left", "right") - left - frame.clientWidth / 2, middle("top", "bottom") - top - frame.clientHeight / 2);
}

const page = document.querySelector(".game-page");

function showLatest() {
  const frame = page.querySelector(".layout-frame");
  const latest = frame.querySelectorAll(frame.querySelector(".is-pending") ? ".is-pending" : ".is-new");
  centre(frame, latest.length ? latest : frame.querySelectorAll(".half, .is-centre"));
}

function enhance() {
  const frame = page.querySelector(".layout-frame");
  const story = page.querySelector(".game-story ul");
  const choices = document.getElementById("choices");

  bringBack(page);
  if (choices) composeMove(document.getElementById("move-form"), frame, JSON.parse(choices.textContent));
  rememberSize(showLatest);
  if (frame) showLatest();
  if (story) centre(story, story.querySelectorAll("[aria-current]"));
  for (const line of page.querySelectorAll("[data-cells]")) {
    for (const name of line.dataset.cells.split(" ")) frame.querySelector(`[data-cell="${name}"]`).classList.add("scores");
  }
}

enhance();
keepUnsent(page);
if (page.dataset.stampUrl) watch(page, enhance);
