// An equation's board, as the server describes it: its places, and what each reads as.
// A place is a cell or the gap before one. Its code is a letter, and a spot's adds a slot's number.

export const SIGNS = ["+", "-", "*", "/", "="];
export const UNREADABLE = "?";

export const isGap = (place) => place < "a";
export const without = (items, others) => items.filter((item) => !others.includes(item));

export class Equation {
  constructor(row, spots) {
    Object.assign(this, row, { spots });
    this.cells = [...row.symbols].map((_, cell) => String.fromCharCode(97 + cell));
    this.places = [...this.cells.flatMap((cell) => [cell.toUpperCase(), cell]), String.fromCharCode(65 + this.cells.length)];
  }

  symbolAt(place) {
    return this.symbols[this.cells.indexOf(place)] ?? "";
  }

  isDigit(place) {
    return /\d/.test(this.symbolAt(place));
  }

  slotsOf(place) {
    return this.kinds[this.symbolAt(place)].slots;
  }

  readingsOf(place) {
    return this.kinds[this.symbolAt(place)].readings;
  }

  spotOf(place, slot) {
    return place + this.slotsOf(place).indexOf(slot);
  }

  slotOf([place, number]) {
    return this.slotsOf(place)[number];
  }

  shapeOf(place, spots = this.spots) {
    return spots.filter((spot) => spot[0] === place).map((spot) => this.slotOf(spot));
  }

  readingOf(place, spots = this.spots) {
    const shape = this.shapeOf(place, spots);
    return this.readingsOf(place).find((reading) => reading.shape.length === shape.length && !without(shape, reading.shape).length);
  }

  textOf(place) {
    return this.readingOf(place)?.text ?? UNREADABLE;
  }
}
