// The rules for height, from the properties of an exported map and of its cells.

/** @typedef {Record<string, unknown>} Properties */

/** The most levels that a ramp leads up. */
const RAMP_RISE = 2;

export class Heights {
  /** @param {{ name: string, value: unknown }[]} [properties] The map's. */
  constructor(properties = []) {
    /** @param {string} wanted */
    const number = (wanted) => Number(properties.find(({ name }) => name === wanted)?.value ?? 0);
    this.seaLevel = number("tilewright.sea_level");
    this.maxClimb = number("tilewright.max_climb");
    this.step = number("tilewright_lift");
  }

  /** @param {Properties} cell */
  levelOf(cell) {
    return Math.max(Number(cell.level ?? 0), this.seaLevel);
  }

  /**
   * How many pixels higher it is drawn.
   * @param {Properties} cell
   */
  liftOf(cell) {
    return this.step * this.levelOf(cell);
  }

  /**
   * @param {Properties} from
   * @param {Properties} to
   */
  canClimb(from, to) {
    const rise = this.levelOf(to) - this.levelOf(from);
    return Math.abs(rise) <= Math.max(this.maxClimb, (rise > 0 ? from : to).ramp ? RAMP_RISE : 0);
  }
}
