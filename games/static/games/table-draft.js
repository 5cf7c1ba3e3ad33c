// A move in the making. The server lists the legal moves, and this only narrows that list, piece by piece.
//
// A spot is one piece in one place. A way is a spot as a hand holds it: by its anchor, the cell of the piece's first
// number, and turned so many quarters. A double has two ways to each spot.

export class Draft {
  /** The pieces put down so far, each as `{ slot, way }`. A slot is an index into the hand. */
  laid = [];
  slot = null;

  constructor({ spots, moves }, hand, layout) {
    this.hand = hand;
    this.turns = hand.map(() => 0);
    this.moves = moves.flatMap(([first, endings]) => endings.map((last) => [...first, last]));
    this.ways = spots.flatMap((spot, index) =>
      spot.halves
        .filter(([, number]) => number === parseInt(spot.piece, 10))
        .map(([anchor]) => {
          const other = spot.halves.find(([name]) => name !== anchor);
          return { ...spot, index, anchor, turns: other ? layout.turnsBetween(anchor, other[0]) : 0 };
        }),
    );
  }

  /** Only a piece with two halves has more than one way round. */
  get canTurn() {
    return this.hand.some((piece) => piece.includes("/"));
  }

  get text() {
    return this.laid.map(({ way }) => way.key).join(", ");
  }

  get isComplete() {
    return this.#movesWith(this.laid).some((move) => move.length === this.laid.length);
  }

  /** Whether the piece in hand is on the table already, where it can still be moved and turned. */
  get isPlaced() {
    return this.isLaid(this.slot);
  }

  isLaid(slot) {
    return this.laid.some((each) => each.slot === slot);
  }

  /** Every way to lay the picked piece, given the others that are down. */
  get open() {
    const others = this.#others;
    const next = new Set(this.#movesWith(others).flat());
    for (const { way } of others) next.delete(way.index);
    return this.ways.filter((way) => way.piece === this.hand[this.slot] && next.has(way.index));
  }

  isAsHeld(way) {
    return way.turns === this.turns[this.slot] % 4;
  }

  /** For each cell the way that choosing it means: best as the piece is held, then with its anchor there. */
  get waysByCell() {
    const cost = (way, name) => 2 * this.#turnsTo(way) + (way.anchor === name ? 0 : 1);
    const best = new Map();
    for (const way of this.open) {
      for (const [name] of way.halves) {
        if (!best.has(name) || cost(way, name) < cost(best.get(name), name)) best.set(name, way);
      }
    }
    return best;
  }

  /** Picking another piece for a move that is whole swaps it for the last one. */
  pick(slot) {
    if (this.isComplete && !this.isLaid(slot) && !this.#movesWith(this.laid).some((move) => move.length > this.laid.length)) {
      this.laid.pop();
    }
    this.slot = slot;
  }

  lay(way) {
    this.turns[this.slot] += this.#turnsTo(way);
    this.laid = [...this.#others, { slot: this.slot, way }];
  }

  /** A piece on the table swings round its anchor to the next way that fits. If there is none it is picked up. */
  turn() {
    const placed = this.laid.find(({ slot }) => slot === this.slot)?.way;
    const around = this.open.filter((way) => way.anchor === placed?.anchor && way !== placed);
    if (around.length) {
      this.lay(around.sort((one, other) => this.#turnsTo(one) - this.#turnsTo(other))[0]);
    } else if (this.canTurn) {
      this.laid = this.#others;
      this.turns[this.slot] += 1;
    }
  }

  undo() {
    this.slot = this.laid.pop()?.slot ?? null;
  }

  /** Puts down a move that the server has read from typed text. */
  restore(keys) {
    this.laid = [];
    for (const key of keys) {
      const way = this.ways.find((each) => each.key === key);
      this.slot = this.hand.findIndex((piece, slot) => piece === way.piece && !this.isLaid(slot));
      this.lay(way);
    }
  }

  /** Puts down the whole or half move whose `text` this was. Any other text lays nothing. */
  resume(text) {
    const keys = text.split(", ");
    const laid = keys.map((key) => ({ way: this.ways.find((way) => way.key === key) }));
    if (new Set(keys).size === keys.length && laid.every(({ way }) => way) && this.#movesWith(laid).length) this.restore(keys);
  }

  get #others() {
    return this.laid.filter(({ slot }) => slot !== this.slot);
  }

  #movesWith(laid) {
    return this.moves.filter((move) => laid.every(({ way }) => move.includes(way.index)));
  }

  #turnsTo(way) {
    return (way.turns - (this.turns[this.slot] % 4) + 4) % 4;
  }
}
