import { decodeText, encodeText } from '../../vm/strings.ts';
import type { ByteString } from '../../vm/vm.ts';

// A byte that is not part of valid UTF-8 crosses as a lone surrogate, U+DC00 plus the byte, so that a name or a saved
// value in another encoding comes back as it went in. Wherever text is shown or encoded, that is U+FFFD.

const SEQUENCE_OR_BYTE =
  /((?:[\xc2-\xdf]|\xe0[\xa0-\xbf]|[\xe1-\xec\xee\xef][\x80-\xbf]|\xed[\x80-\x9f]|\xf0[\x90-\xbf][\x80-\xbf]|[\xf1-\xf3][\x80-\xbf]{2}|\xf4[\x80-\x8f][\x80-\xbf])[\x80-\xbf])|[\x80-\xff]/g;
const ESCAPED_BYTE = /([\udc80-\udcff])/u;

export function textFromLua(string: ByteString): string {
  const text = decodeText(string);
  if (text === string || !text.includes('\ufffd')) return text;
  return string.replace(SEQUENCE_OR_BYTE, (byte: string, sequence: string | undefined) =>
    sequence ? decodeText(sequence) : String.fromCharCode(0xdc00 + byte.charCodeAt(0)),
  );
}

export function textToLua(text: string): ByteString {
  if (!ESCAPED_BYTE.test(text)) return encodeText(text);
  const parts = text.split(ESCAPED_BYTE);
  return parts.map((part, i) => (i % 2 ? String.fromCharCode(part.charCodeAt(0) - 0xdc00) : encodeText(part))).join('');
}
