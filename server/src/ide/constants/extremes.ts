// The least and the greatest of millions of values. Each loop reads a typed array itself, as a call for each is slow.
import { codeAt, type Codes, type Scalar, type Scalars } from "../../core/elements/scalars";

export interface Extremes {
  /** Absent when every value is NaN. */
  readonly range: readonly [least: Scalar, most: Scalar] | undefined;
  readonly notNumbers: number;
  readonly zeros: number;
}

/** How stored integers become real numbers. Runs of `stride` elements take the channels in turn. */
export interface Channels {
  readonly scales: readonly number[];
  readonly zeroPoints: readonly number[];
  readonly stride: number;
}

/** `counts` says how often each value occurs, if not once. */
function extremesAmong(length: number, at: (index: number) => Scalar, counts?: Uint32Array): Extremes {
  let least: Scalar = Infinity;
  let most: Scalar = -Infinity;
  let [notNumbers, zeros] = [0, 0];
  for (let index = 0; index < length; index++) {
    const count = counts ? counts[index] : 1;
    if (count === 0) continue;
    const value = at(index);
    if (value < least) least = value;
    if (value > most) most = value;
    if (value !== value) notNumbers += count;
    else if (!value) zeros += count;
  }
  return { range: least <= most ? [least, most] : undefined, notNumbers, zeros };
}

function extremesOfNumbers(values: NonNullable<Scalars["numbers"]>): Extremes {
  let least = Infinity;
  let most = -Infinity;
  let notNumbers = 0;
  let zeros = 0;
  for (let index = 0, { length } = values; index < length; index++) {
    const value = values[index];
    if (value < least) least = value;
    if (value > most) most = value;
    if (value !== value) notNumbers++;
    if (value === 0) zeros++;
  }
  return { range: least <= most ? [least, most] : undefined, notNumbers, zeros };
}

function wordCounts(words: Uint16Array): Uint32Array {
  const counts = new Uint32Array(0x10000);
  for (let index = 0, { length } = words; index < length; index++) counts[words[index]]++;
  return counts;
}

/** How often each code occurs. Counting whole words takes several codes at a time. */
function histogram({ words, slot, length }: Codes): Uint32Array {
  const counts = new Uint32Array(1 << slot);
  const [perWord, mask] = [16 / slot, (1 << slot) - 1];
  const whole = Math.floor(length / perWord);
  const byWord = wordCounts(words.subarray(0, whole));
  for (let word = 0; word < byWord.length; word++)
    for (let bit = 0; byWord[word] > 0 && bit < 16; bit += slot) counts[(word >> bit) & mask] += byWord[word];
  for (let index = whole * perWord; index < length; index++) counts[codeAt(words, slot, index)]++;
  return counts;
}

export function extremesOf({ length, at, codes, numbers }: Scalars): Extremes {
  if (codes) return extremesAmong(1 << codes.slot, codes.meaningOf, histogram(codes));
  return numbers ? extremesOfNumbers(numbers) : extremesAmong(length, at);
}

/** Of the real numbers that stored integers stand for. */
export function realExtremesOf(codes: Codes, { scales, zeroPoints, stride }: Channels): Extremes {
  const { words, slot, length, meaningOf } = codes;
  const meanings = new Float64Array(1 << slot).map((_, code) => meaningOf(code));
  const [factors, offsets] = [Float64Array.from(scales), Float64Array.from(zeroPoints)];
  let least = Infinity;
  let most = -Infinity;
  let zeros = 0;
  for (let index = 0, channel = 0, left = stride; index < length; index++) {
    const real = (meanings[codeAt(words, slot, index)] - offsets[channel]) * factors[channel];
    if (real < least) least = real;
    if (real > most) most = real;
    if (real === 0) zeros++;
    if (--left > 0) continue;
    left = stride;
    if (++channel === factors.length) channel = 0;
  }
  return { range: [least, most], notNumbers: 0, zeros };
}
