// Making a move by mouse, touch or keyboard. It ends as text in the form's field, just as if it had been typed.

import { Draft } from "./table-draft.js";
import { Layout } from "./table-layout.js";
import { zoomInOn } from "./table-size.js";

export function composeMove(form, frame, choices) {
  const [field, prompt, verdict, turnButton, undoButton, playButton, tryButton, keys] = [
    "move", "prompt", "verdict", "turn-piece", "undo", "play", "try", "keys",
  ].map((id) => document.getElementById(id));
  const slots = [...form.querySelectorAll(".hand-slot")];
  const layout = new Layout(frame);
  const draft = new Draft(choices, slots.map((slot) => slot.firstElementChild.dataset.piece), layout);
  let ways = new Map();
  let pointed = null;
  let asking = null;
  let isTouch = false;

  const words = (name, facts = {}) => prompt.dataset[name].replace(/\{(\w+)\}/g, (_, key) => facts[key]);

  function advice() {
    const laid = draft.laid.length ? words("laid", { move: draft.text }) : "";
    if (draft.isComplete) return laid;
    if (draft.isPlaced) return `${laid} ${words("pickNext")}`;
    if (draft.slot === null) return words("pick");
    return words(ways.size ? "place" : "nowhere");
  }

  function point(name) {
    pointed = name;
    const isCovered = (way) => way.halves.some(([each]) => layout.cells.get(each).querySelector(".is-pending"));
    const way = ways.get(name);
    layout.point(name, way && !isCovered(way) ? way.halves : []);
  }

  function draw() {
    ways = draft.waysByCell;
    layout.wipe();
    for (const [cell, way] of ways) {
      layout.mark(cell, draft.isAsHeld(way) ? "fits" : "fits-turned", words("fits", { cell, move: way.key }));
    }
    for (const { way } of draft.laid) {
      layout.draw(way.halves, "is-pending");
      for (const [cell, number] of way.halves) layout.mark(cell, null, words("pending", { cell, number }));
    }
    slots.forEach((slot, index) => {
      slot.setAttribute("aria-pressed", index === draft.slot);
      slot.classList.toggle("is-laid", draft.isLaid(index));
      slot.style.setProperty("--turns", draft.turns[index]);
    });
    turnButton.disabled = undoButton.disabled = draft.slot === null;
    playButton.disabled = draft.laid.length > 0 && !draft.isComplete;
    prompt.textContent = advice();
    point(pointed);
  }

  function forgetVerdict() {
    asking?.abort();
    verdict.replaceChildren();
    field.removeAttribute("aria-invalid");
  }

  async function askForVerdict({ isTyped = false } = {}) {
    asking = new AbortController();
    const url = new URL(form.dataset.previewUrl, location.href);
    url.searchParams.set("turn", form.elements.turn?.value ?? "");
    url.searchParams.set("move", field.value);
    try {
      const response = await fetch(url, { signal: asking.signal });
      const answer = new DOMParser().parseFromString(await response.text(), "text/html").querySelector(".verdict, .refusal");
      if (!answer) throw new Error(`No verdict in an answer with status ${response.status}`);
      verdict.replaceChildren(answer);
      if (isTyped && response.ok) {
        draft.restore(answer.dataset.keys.split(","));
        draw();
        layout.cells.get(draft.laid[0].way.anchor).scrollIntoView({ block: "nearest", inline: "nearest" });
      }
      for (const line of answer.querySelectorAll("[data-cells]")) {
        for (const cell of line.dataset.cells.split(" ")) layout.mark(cell, "scores");
      }
    } catch (error) {
      if (error.name !== "AbortError") prompt.textContent = words("offline");
    }
  }

  function change(step) {
    step();
    field.value = draft.text;
    forgetVerdict();
    draw();
    if (draft.isComplete) askForVerdict();
  }

  const turn = () => draft.slot !== null && change(() => draft.turn());
  const undo = () => draft.slot !== null && change(() => draft.undo());

  function pick(slot) {
    if (slot === draft.slot) return turn();
    change(() => draft.pick(slot));
    layout.showFit();
  }

  /** Choosing a piece that is down takes hold of it, or turns it if it is held already. */
  function choose(cell) {
    const there = draft.laid.find(({ way }) => way.halves.some(([name]) => name === cell));
    if (there) pick(there.slot);
    else if (ways.has(cell)) change(() => draft.lay(ways.get(cell)));
    else prompt.textContent = draft.slot === null ? words("pick") : words("notHere", { cell });
  }

  function pickByKey(slot) {
    pick(slot);
    if (ways.has(layout.cursor.dataset.cell)) layout.focus(layout.cursor);
    else layout.focusFit();
  }

  function chooseByKey(cell) {
    const isNew = !layout.cells.get(cell).querySelector(".is-pending");
    if (isNew) choose(cell);
    if (isNew && !ways.has(cell)) return;
    (draft.isComplete ? playButton : slots.find((_, slot) => !draft.isLaid(slot))).focus();
  }

  function onKey(event) {
    if (event.target === field || event.altKey || event.ctrlKey || event.metaKey) return;
    const key = event.key.toLowerCase();
    const cell = event.target.dataset.cell;
    if (key === "enter" && event.repeat) {
      // A key held down must not run on from laying a piece to playing the move.
    } else if (cell && (key === "enter" || key === " ")) chooseByKey(cell);
    else if (/^[1-9]$/.test(key) && slots[key - 1]) pickByKey(key - 1);
    else if (key === "r") turn();
    else if (key === "n") layout.focusFit(event.shiftKey);
    else if (key === "escape" || key === "backspace") {
      undo();
      layout.focus(layout.cursor);
    } else return;
    event.preventDefault();
  }

  const cellOf = (event) => event.target.closest("[data-cell]")?.dataset.cell ?? null;

  /** A finger that just misses a place where the piece fits means that place. */
  function onClick(event) {
    let cell = cellOf(event);
    const isHit = ways.has(cell) || layout.cells.get(cell)?.querySelector(".is-pending");
    if (isTouch && !isHit) cell = layout.nearest([...ways.keys()], event) ?? cell;
    if (!cell) return;
    choose(cell);
    if (isTouch) zoomInOn(layout.cells.get(cell));
  }

  slots.forEach((slot, index) => {
    slot.disabled = false;
    slot.addEventListener("click", (event) => {
      slot.focus();
      // A click that a key made has no count.
      (event.detail ? pick : pickByKey)(index);
    });
  });
  turnButton.addEventListener("click", turn);
  undoButton.addEventListener("click", undo);
  tryButton.addEventListener("click", (event) => {
    event.preventDefault();
    forgetVerdict();
    askForVerdict({ isTyped: true });
  });
  field.addEventListener("input", () => {
    Object.assign(draft, { laid: [], slot: null });
    forgetVerdict();
    draw();
  });
  // A second press would only be told that the move has been played.
  form.addEventListener("submit", () => setTimeout(() => (playButton.disabled = true)));
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());
  // Not every browser says of a click what made it.
  layout.table.addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"));
  layout.table.addEventListener("click", onClick);
  layout.table.addEventListener("pointerover", (event) => event.pointerType !== "touch" && point(cellOf(event)));
  layout.table.addEventListener("pointerleave", () => point(null));
  layout.table.addEventListener("focusin", (event) => event.target.matches(":focus-visible") && point(cellOf(event)));
  layout.table.addEventListener("focusout", () => point(null));
  for (const part of [form, frame]) part.addEventListener("keydown", onKey);

  undoButton.hidden = keys.hidden = false;
  turnButton.hidden = !draft.canTurn;
  draft.resume(field.value);
  draw();
  if (draft.laid.length && draft.isComplete && !verdict.children.length) askForVerdict();
}
