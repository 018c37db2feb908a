/** The parameters k, q and s of the four components of L'Ecuyer's Tausworthe generator of period 2^223. */
const COMPONENTS = [
  [63, 31, 18],
  [58, 19, 28],
  [55, 24, 7],
  [47, 21, 8],
] as const;
const WARM_UP = 10;

/** Draws the sequence that LuaJIT draws from the same seed, so that seeded levels and replays carry over. */
export class Random {
  /** Each component is 64 bits wide, kept as two halves. */
  private readonly high = new Int32Array(COMPONENTS.length);
  private readonly low = new Int32Array(COMPONENTS.length);

  constructor(seed: number) {
    const bits = new DataView(new ArrayBuffer(8));
    COMPONENTS.forEach(([k], i) => {
      seed = seed * Math.PI + Math.E;
      bits.setFloat64(0, seed);
      this.high[i] = bits.getInt32(0);
      this.low[i] = bits.getInt32(4);
      // A component whose top k bits are all zero would stay zero.
      const least = 1 << (64 - k);
      if (this.high[i] === 0 && bits.getUint32(4) < least) this.low[i] += least;
    });
    for (let i = 0; i < WARM_UP; i++) this.next();
  }

  /** A number in [0, 1). */
  next(): number {
    let resultHigh = 0;
    let resultLow = 0;
    for (let i = 0; i < COMPONENTS.length; i++) {
      const k = COMPONENTS[i][0];
      const q = COMPONENTS[i][1];
      const s = COMPONENTS[i][2];
      const high = this.high[i];
      const low = this.low[i];
      // z = (((z << q) ^ z) >> (k - s)) ^ ((z & (-1 << (64 - k))) << s)
      const mixedHigh = ((high << q) | (low >>> (32 - q))) ^ high;
      const mixedLow = (low << q) ^ low;
      const shift = k - s;
      const downHigh = shift < 32 ? mixedHigh >>> shift : 0;
      const downLow = shift < 32 ? (mixedLow >>> shift) | (mixedHigh << (32 - shift)) : mixedHigh >>> (shift - 32);
      const kept = low & (-1 << (64 - k));
      resultHigh ^= this.high[i] = downHigh ^ ((high << s) | (kept >>> (32 - s)));
      resultLow ^= this.low[i] = downLow ^ (kept << s);
    }
    return ((resultHigh & 0xfffff) * 2 ** 32 + (resultLow >>> 0)) / 2 ** 52;
  }
}
