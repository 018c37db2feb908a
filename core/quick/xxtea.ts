/** Corrected Block TEA, framed as Cocos frames it: the last word of a message is its length in bytes. */

const DELTA = 0x9e3779b9;
const KEY_BYTES = 16;

/** Little-endian, and padded with zeros. */
function toWords(bytes: Uint8Array, count: number): Uint32Array {
  const words = new Uint32Array(count);
  new Uint8Array(words.buffer).set(bytes);
  return words;
}

/** Runs the rounds forwards for a `direction` of 1, and undoes them for -1. */
function cipher(words: Uint32Array, keyBytes: Uint8Array, direction: 1 | -1): Uint8Array {
  const key = toWords(keyBytes.subarray(0, KEY_BYTES), KEY_BYTES / 4);
  const { length } = words;
  const rounds = length < 2 ? 0 : 6 + Math.floor(52 / length);
  for (let round = 0; round < rounds; round++) {
    const sum = Math.imul(DELTA, direction > 0 ? round + 1 : rounds - round);
    for (let step = 0; step < length; step++) {
      const at = direction > 0 ? step : length - 1 - step;
      const before = words[(at + length - 1) % length];
      const after = words[(at + 1) % length];
      const shifted = ((before >>> 5) ^ (after << 2)) + ((after >>> 3) ^ (before << 4));
      words[at] += direction * (shifted ^ ((sum ^ after) + (key[(at ^ (sum >>> 2)) & 3] ^ before)));
    }
  }
  return new Uint8Array(words.buffer);
}

export function encryptXxtea(message: Uint8Array, key: Uint8Array): Uint8Array {
  const words = toWords(message, Math.ceil(message.length / 4) + 1);
  words[words.length - 1] = message.length;
  return cipher(words, key, 1);
}

/** `undefined` when the key is wrong or the data is damaged. */
export function decryptXxtea(data: Uint8Array, key: Uint8Array): Uint8Array | undefined {
  const words = toWords(data, Math.ceil(data.length / 4));
  const bytes = cipher(words, key, -1);
  const length = words.at(-1);
  return length !== undefined && Math.ceil(length / 4) === words.length - 1 ? bytes.subarray(0, length) : undefined;
}
