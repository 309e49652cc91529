// The move that the player is putting together. What it may hold comes from the Match's `legal`.

export class Choice {
  mode = "pick";
  mine = [];
  theirs = null;
  /** The server's hint, for as long as the choice is the one that it suggested. */
  hint = null;

  constructor({ ply, legal }) {
    this.ply = ply;
    this.legal = legal;
  }

  allows(mode) {
    return this.#own(mode).length > 0;
  }

  begin(mode) {
    if (this.allows(mode)) Object.assign(this, { mode, mine: [], theirs: null, hint: null });
  }

  offers(id) {
    return (
      this.#own().includes(id) ||
      (this.mode === "chopsticks" && this.legal.chopsticks.take.includes(id))
    );
  }

  has(id) {
    return this.mine.includes(id) || this.theirs === id;
  }

  toggle(id) {
    this.hint = null;
    if (!this.#own().includes(id)) this.theirs = this.has(id) ? null : id;
    else if (this.has(id)) this.mine = this.mine.filter((other) => other !== id);
    else this.mine = this.mode === "menu" ? [...this.mine, id] : [id];
  }

  chooseAll() {
    Object.assign(this, { mine: [...this.#own()], hint: null });
  }

  suggest(hint) {
    const { type, die, dice, give, take = null } = hint.move;
    Object.assign(this, { mode: type, mine: dice ?? [die ?? give], theirs: take, hint });
  }

  /** The Move for the API, or null while something is missing. */
  get move() {
    const { ply, mode: type, mine, theirs, hint } = this;
    if (hint) return hint.move;
    if (!mine.length) return null;
    if (type === "pick") return { ply, type, die: mine[0] };
    if (type === "menu") return { ply, type, dice: mine };
    return theirs === null ? null : { ply, type, give: mine[0], take: theirs };
  }

  #own(mode = this.mode) {
    return mode === "chopsticks" ? this.legal.chopsticks.give : this.legal[mode];
  }
}
