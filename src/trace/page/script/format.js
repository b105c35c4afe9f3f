// Small helpers for fitting numbers and text.

const NUMBERS = new Intl.NumberFormat("en");

/** @param {number} number */
export const grouped = (number) => NUMBERS.format(number);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {string} text
 * @param {number} length
 */
export function shortened(text, length) {
  const characters = [...text.slice(0, 2 * length + 1)];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}

/**
 * About how wide so many characters are. Measuring would force a layout for each label.
 * @param {number} length
 * @param {number} fontSize
 */
export const textWidth = (length, fontSize) => length * fontSize * 0.56;

/** @param {string[]} texts */
export const longest = (texts) => texts.reduce((most, text) => Math.max(most, text.length), 0);

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * At most about `count` round whole numbers from `low` to `high`.
 * @param {number} low
 * @param {number} high
 * @param {number} count
 */
export function ticks(low, high, count) {
  const least = Math.max(1, (high - low) / count);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, at) => (first + at) * step + 0);
}
