import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

/** Below this many bytes, a call to the platform costs more than it saves. */
const MIN_NATIVE_HASH_BYTES = 16_384;

export function hashBytes(bytes: Uint8Array): string {
  return bytesToHex(sha256(bytes));
}

/** As `hashBytes`, and off the game's thread where the platform can do that. A page on plain http cannot. */
export async function digest(bytes: Uint8Array): Promise<string> {
  const subtle: SubtleCrypto | undefined = globalThis.crypto?.subtle;
  if (!subtle || bytes.length < MIN_NATIVE_HASH_BYTES) return hashBytes(bytes);
  return bytesToHex(new Uint8Array(await subtle.digest('SHA-256', bytes as BufferSource)));
}
