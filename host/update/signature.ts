// In plain JavaScript, because a page served over plain http has no `crypto.subtle`.

import { hashes, verify } from '@noble/ed25519';
import { sha512 } from '@noble/hashes/sha2.js';
import { hexToBytes } from '@noble/hashes/utils.js';

hashes.sha512 = sha512;

/** The DER of every Ed25519 public key is the same 12 bytes, and then the key's 32. */
const ED25519_PEM = /-----BEGINPUBLICKEY-----MCowBQYDK2VwAyEA([A-Za-z0-9+/]{43}=)-----ENDPUBLICKEY-----/;

export function readPublicKey(pem: string): Uint8Array {
  if (pem.includes('PRIVATE KEY')) throw new Error('that is a private key, which must stay secret; give public.pem');
  const match = ED25519_PEM.exec(pem.replace(/\s/g, ''));
  if (!match) throw new Error('the public key must be the text of an Ed25519 PEM file, as `moonstage keygen` writes');
  return Uint8Array.from(atob(match[1]), (character) => character.charCodeAt(0));
}

/** It is also false for a malformed signature, and for a message that is too deep to serialize. */
export function isSignedBy(publicKey: Uint8Array, signature: string, message: () => Uint8Array): boolean {
  try {
    return verify(hexToBytes(signature), message(), publicKey, { zip215: false });
  } catch {
    return false;
  }
}
