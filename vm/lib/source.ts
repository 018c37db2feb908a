import { LuaError } from '../errors.ts';
import { decodeText, fromBytes } from '../strings.ts';
import type { ByteString } from '../vm.ts';

const MAX_NAME = 59;
const MAX_EXCERPT = 45;

/** A chunk's name as messages show it. */
export function shortSource(chunkName: ByteString): ByteString {
  const name = chunkName.slice(1);
  if (chunkName[0] === '=') return name.slice(0, MAX_NAME);
  if (chunkName[0] === '@') return name.length > MAX_NAME ? '...' + name.slice(3 - MAX_NAME) : name;
  const excerpt = chunkName.slice(0, MAX_EXCERPT).split(/[\r\n]/)[0];
  return `[string "${excerpt}${excerpt.length < chunkName.length ? '...' : ''}"]`;
}

/** The bytes to compile: the source less a BOM and a `#!` line. Refuses what is not source text. */
export function sourceText(source: Uint8Array | ByteString, chunkName: ByteString): ByteString {
  const text = typeof source === 'string' ? source : fromBytes(source);
  const head = text.slice(0, 3);
  const refuse = (reason: string): never => {
    const message = `${chunkName[0] === '\x1b' ? '(binary)' : shortSource(chunkName)}: ${reason}`;
    throw new LuaError(decodeText(message), message);
  };
  if (head[0] === '\x1b') refuse('cannot load precompiled bytecode; use the source text');
  if (head.startsWith('\xff\xfe') || head.startsWith('\xfe\xff')) refuse('the source is UTF-16; save it as UTF-8');

  return head[0] === '#' || head[0] === '\xef' ? text.replace(/^(\xef\xbb\xbf)?(#[^\r\n]*)?/, '') : text;
}
