// The layout as a grid that can be walked and drawn on. It knows nothing of the rules.

const ARROWS = { ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowUp: [0, -1] };
/** Clockwise, so that an index is a number of quarter turns. */
const SIDES = ["right", "bottom", "left", "top"];
/** Pixels along the frame where a cell may be cut off, or lie under the coordinates. */
const EDGE = 40;
/** Pixels by which a finger may miss the middle of a cell. */
const REACH = 32;

export class Layout {
  constructor(frame) {
    this.frame = frame;
    this.table = frame.querySelector("table");
    this.cells = new Map([...this.table.querySelectorAll("[data-cell]")].map((cell) => [cell.dataset.cell, cell]));
    this.labels = new Map([...this.cells].map(([name, cell]) => [name, cell.getAttribute("aria-label")]));
    frame.removeAttribute("tabindex");
    this.table.setAttribute("role", "grid");
    for (const cell of this.cells.values()) cell.tabIndex = -1;
    this.cursor = (this.table.querySelector(".is-new, .is-centre") ?? this.table.querySelector(".half")).closest("td");
    this.cursor.tabIndex = 0;
    this.table.addEventListener("focusin", ({ target }) => {
      this.cursor.tabIndex = -1;
      this.cursor = target;
      this.cursor.tabIndex = 0;
    });
    this.table.addEventListener("keydown", (event) => this.#walk(event));
  }

  /** How many quarter turns from "to the right" one cell lies from its neighbour. */
  turnsBetween(from, to) {
    const [one, other] = [this.cells.get(from), this.cells.get(to)];
    const across = other.cellIndex - one.cellIndex;
    const down = other.parentElement.rowIndex - one.parentElement.rowIndex;
    return Object.values(ARROWS).findIndex(([x, y]) => x === across && y === down);
  }

  /** Which of these cells a finger at this point on the screen meant, if any is near. */
  nearest(names, { clientX, clientY }) {
    const distance = (name) => {
      const { x, y, width, height } = this.cells.get(name).getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    };
    return names.filter((name) => distance(name) <= REACH).sort((one, other) => distance(one) - distance(other))[0];
  }

  /** Back to what the server drew. */
  wipe() {
    for (const half of this.table.querySelectorAll(".is-ghost, .is-pending")) half.remove();
    for (const [name, cell] of this.cells) {
      cell.classList.remove("fits", "fits-turned", "scores");
      cell.setAttribute("aria-label", this.labels.get(name));
    }
  }

  mark(name, className, label) {
    const cell = this.cells.get(name);
    if (className) cell.classList.add(className);
    if (label) cell.setAttribute("aria-label", label);
  }

  draw(halves, className) {
    for (const [name, number] of halves) {
      const half = document.createElement("span");
      half.classList.add("half", className);
      const face = half.appendChild(document.createElement("span"));
      face.dataset.n = face.textContent = number;
      const other = halves.find(([each]) => each !== name);
      if (other) half.classList.add(`joins-${SIDES[this.turnsBetween(name, other[0])]}`);
      this.cells.get(name).append(half);
    }
  }

  /** Lights a cell's coordinates, and shows the piece that would go there. */
  point(name, halves = []) {
    for (const half of this.table.querySelectorAll(".is-ghost")) half.remove();
    for (const heading of this.table.querySelectorAll(".is-pointed")) heading.classList.remove("is-pointed");
    const cell = this.cells.get(name);
    if (!cell) return;
    cell.parentElement.cells[0].classList.add("is-pointed");
    this.table.rows[0].cells[cell.cellIndex].classList.add("is-pointed");
    this.draw(halves, "is-ghost");
  }

  focus(cell) {
    cell.focus({ preventScroll: true });
    cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Scrolls the frame to the nearest cell where the piece fits, unless one is in view. */
  showFit() {
    const view = this.frame.getBoundingClientRect();
    const offsets = [...this.table.querySelectorAll(".fits, .fits-turned")].map((cell) => {
      const { x, y, width, height } = cell.getBoundingClientRect();
      return [x + width / 2 - (view.x + view.width / 2), y + height / 2 - (view.y + view.height / 2)];
    });
    const isInView = ([x, y]) => Math.abs(x) < view.width / 2 - EDGE && Math.abs(y) < view.height / 2 - EDGE;
    if (!offsets.length || offsets.some(isInView)) return;
    this.frame.scrollBy(...offsets.sort((one, other) => Math.hypot(...one) - Math.hypot(...other))[0]);
  }

  /** Goes to the next or the previous cell where the piece fits, in reading order and round again. */
  focusFit(isBackwards = false) {
    const cells = [...this.cells.values()];
    if (isBackwards) cells.reverse();
    const after = cells.indexOf(this.cursor) + 1;
    const next = [...cells.slice(after), ...cells.slice(0, after)].find((cell) => cell.matches(".fits, .fits-turned"));
    if (next) this.focus(next);
  }

  #walk(event) {
    const step = ARROWS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    let next = this.cursor;
    // A board's edge has gaps, which the cursor jumps.
    do next = this.table.rows[next.parentElement.rowIndex + step[1]]?.cells[next.cellIndex + step[0]];
    while (next && !next.dataset.cell);
    if (next) this.focus(next);
  }
}
