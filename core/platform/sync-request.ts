/**
 * A GET that blocks the page. A browser decodes a body that starts with a byte order mark, so those bytes do not come
 * through as they are.
 */
export function requestSync(url: string): { status: number; body: Uint8Array } {
  const xhr = new XMLHttpRequest();
  xhr.open('GET', url, false);
  // A synchronous request can only give text. This character set keeps each byte as the low byte of a character.
  xhr.overrideMimeType('text/plain; charset=x-user-defined');
  xhr.send();
  const text = xhr.responseText;
  const body = new Uint8Array(text.length);
  for (let i = 0; i < body.length; i++) body[i] = text.charCodeAt(i);
  return { status: xhr.status, body };
}
