// Fits the whole layout on the screen, and zooms in on it. The script only measures: the sizes are in the stylesheet.

const KEY = "zatre-enlarge-board";
/** Pixels. A smaller cell is too easy to miss with a finger, and one of full size needs no zoom. */
const SMALL_CELL = 24;
const FULL_CELL = 44;

const zoomBox = () => document.querySelector("#enlarge input");
const cellWidth = (frame) => frame.querySelector("[data-cell]").getBoundingClientRect().width;

/** Tells the stylesheet how many cells there are, and how much of the screen all else down to Play takes. */
export function fit() {
  const table = document.querySelector(".game-table");
  if (!table) return;
  const { rows } = table.querySelector("tbody");
  const { top, bottom } = table.getBoundingClientRect();
  const last = document.querySelector("#play") ?? document.querySelector(".hand:not(.is-open)") ?? table;
  table.style.setProperty("--rows", rows.length);
  table.style.setProperty("--columns", rows[0].cells.length - 1);
  table.style.setProperty("--taken", `${scrollY + top + Math.max(last.getBoundingClientRect().bottom - bottom, 0)}px`);
  const box = zoomBox();
  box?.parentElement.classList.toggle("is-needless", !box.checked && cellWidth(table) >= FULL_CELL);
}

/** Whoever zooms in finds it so on the next move too. `onChange` brings the play back into view. */
export function rememberSize(onChange) {
  const box = zoomBox();
  if (box) {
    box.onchange = onChange;
    try {
      box.checked = localStorage.getItem(KEY) === "true";
      box.oninput = () => localStorage.setItem(KEY, box.checked);
    } catch {
      // The browser allows no storage, so the choice lasts for this page.
    }
  }
  fit();
}

/** Where cells are small, zooms in for this move alone. The cell stays under the finger, ready to be corrected. */
export function zoomInOn(cell) {
  const [box, frame] = [zoomBox(), cell.closest(".layout-frame")];
  if (!box || box.checked || Math.round(cellWidth(frame)) >= SMALL_CELL) return;
  const before = cell.getBoundingClientRect();
  box.checked = true;
  const [after, view] = [cell, frame].map((each) => each.getBoundingClientRect());
  function shift(low, high) {
    const middle = (edges) => (edges[low] + edges[high]) / 2;
    // At the frame's edge it moves in, so that the card's other half shows too.
    return middle(after) - Math.min(Math.max(middle(before), view[low] + 2 * FULL_CELL), view[high] - 1.5 * FULL_CELL);
  }
  frame.scrollBy(shift("left", "right"), shift("top", "bottom"));
}

window.addEventListener("resize", fit);
