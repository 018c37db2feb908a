/** The kind of class that a studio has in C++: it cuts a TCP stream into packets. */

import { defineClass, t } from 'moonstage';

const HEADER = 2;
const MAX_LENGTH = 0xffff;

/** Its strings are Lua's, with a byte in each character. */
class Framer {
  private unread = '';

  push(bytes: string): void {
    this.unread += bytes;
  }

  next(): string | undefined {
    const { unread } = this;
    if (unread.length < HEADER) return undefined;
    const end = HEADER + 256 * unread.charCodeAt(0) + unread.charCodeAt(1);
    if (unread.length < end) return undefined;
    this.unread = unread.slice(end);
    return unread.slice(HEADER, end);
  }
}

function frame(packet: string): string {
  if (packet.length > MAX_LENGTH) throw new Error(`a packet may have ${MAX_LENGTH} bytes, not ${packet.length}`);
  return String.fromCharCode(packet.length >> 8, packet.length & 0xff) + packet;
}

export const framer = defineClass('studio.Framer', Framer, undefined, 'Cuts a stream into packets.')
  .constructs('create', 'One that has no bytes yet.', [], () => new Framer())
  .static('frame', 'A packet after its length, ready to send.', [t.byteString], t.byteString, (_, packet) =>
    frame(packet),
  )
  .pure()
  .method('push', 'Adds bytes that have arrived.', [t.byteString], (self, bytes) => self.push(bytes))
  .query('next', 'Takes the next whole packet, if there is one.', [], t.optional(t.byteString), (self) => self.next())
  .mutates();
