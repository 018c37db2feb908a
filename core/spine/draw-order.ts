/** A draw order, as the slots that are out of their setup place: pairs of a slot and its new place, by rising slot. */
export type DrawOrderKey = Int32Array;

export const SETUP_ORDER: DrawOrderKey = new Int32Array(0);

const FREE = 0xffff;

/** Writes the slots from back to front. Those that the key does not move keep their order, in the places that are left. */
export function expandDrawOrder(key: DrawOrderKey, order: Uint16Array): void {
  order.fill(FREE);
  for (let at = 0; at < key.length; at += 2) order[key[at + 1]] = key[at];
  for (let slot = 0, moved = 0, place = 0; slot < order.length; slot++) {
    if (moved < key.length && key[moved] === slot) {
      moved += 2;
    } else {
      while (order[place] !== FREE) place++;
      order[place++] = slot;
    }
  }
}
