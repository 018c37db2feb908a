import { detach, encodeText, fromBytes, toBytes } from '../strings.ts';
import type { ByteString, LuaFiles, LuaValue } from '../vm.ts';
import { parseNumber } from './numbers.ts';

const NUMERAL = /[\t-\r ]*([-+]?(?:0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?))?/iy;
const EIO = 5;

/** A failure with the number and words that C gives it. */
export class FileError extends Error {
  constructor(
    readonly errno: number,
    message: string,
  ) {
    super(message);
  }
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs a file operation, and gives a failure as Lua does: nil, a message and a number. */
export function attempt(path: string | undefined, operation: () => LuaValue | LuaValue[]): LuaValue | LuaValue[] {
  try {
    return operation();
  } catch (error) {
    const message = path === undefined ? reasonOf(error) : `${path}: ${reasonOf(error)}`;
    return [undefined, encodeText(message), error instanceof FileError ? error.errno : EIO];
  }
}

export function readExisting(files: LuaFiles, path: string): Uint8Array {
  const bytes = files.read(path);
  if (!bytes) throw new FileError(2, 'No such file or directory');
  return bytes;
}

export interface FileAccess {
  readonly readable?: boolean;
  readonly appends?: boolean;
  /** Takes the whole content at a flush. */
  readonly save?: (content: ByteString) => void;
  /** Takes each write at once, in place of the content. */
  readonly stream?: (bytes: ByteString) => void;
}

/** An open file, held whole in memory. */
export class OpenFile {
  closed = false;
  /** True when it holds writes that are not yet saved. */
  dirty = false;
  private position = 0;

  constructor(
    private content: ByteString,
    private readonly access: FileAccess,
  ) {
    if (access.appends && !access.readable) this.position = content.length;
  }

  /** Opens a file in one of `fopen`'s modes. */
  static open(files: LuaFiles, path: string, mode: string): OpenFile {
    if (!/^[rwa][+bt]*$/.test(mode)) throw new FileError(22, 'Invalid argument');
    const save = (content: ByteString): void => files.write(path, toBytes(content));
    const bytes = mode[0] === 'r' ? readExisting(files, path) : files.read(path);
    const replaces = mode[0] === 'w';
    // This shows that the file can be written. It is not emptied yet, so that a kill before the close loses nothing.
    if (!bytes || replaces) files.write(path, bytes ?? new Uint8Array(0));
    const both = mode.includes('+');
    const file = new OpenFile(bytes && !replaces ? fromBytes(bytes) : '', {
      readable: both || mode[0] === 'r',
      appends: mode[0] === 'a',
      save: both || mode[0] !== 'r' ? save : undefined,
    });
    file.dirty = replaces && bytes !== undefined;
    return file;
  }

  /** Reads a count of bytes, all (`a`), a number (`n`) or a line (`l`, or `L` with its end). */
  read(format: number | 'a' | 'n' | 'l' | 'L'): LuaValue {
    if (!this.access.readable) throw new FileError(9, 'Bad file descriptor');
    if (format === 'a') return this.take(Infinity);
    if (this.position >= this.content.length) return undefined;
    if (typeof format === 'number') return this.take(format < 0 ? Infinity : format);
    if (format === 'n') {
      const numeral = new RegExp(NUMERAL);
      numeral.lastIndex = this.position;
      return parseNumber(this.take(numeral.exec(this.content)![0].length));
    }
    const end = this.content.indexOf('\n', this.position);
    if (end < 0) return this.take(Infinity);
    const line = this.take(end + 1 - this.position);
    return format === 'L' ? line : line.slice(0, -1);
  }

  write(bytes: ByteString): void {
    if (this.access.stream) return this.access.stream(bytes);
    if (!this.access.save) throw new FileError(9, 'Bad file descriptor');
    const { content } = this;
    const start = this.access.appends ? content.length : this.position;
    this.position = start + bytes.length;
    this.content =
      start === content.length
        ? content + bytes
        : content.slice(0, start).padEnd(start, '\0') + bytes + content.slice(this.position);
    this.dirty = true;
  }

  seek(whence: 'set' | 'cur' | 'end', offset: number): number {
    const position = offset + (whence === 'set' ? 0 : whence === 'cur' ? this.position : this.content.length);
    if (position < 0) throw new FileError(22, 'Invalid argument');
    return (this.position = position);
  }

  flush(): void {
    if (this.dirty) this.access.save?.(this.content);
    this.dirty = false;
  }

  private take(count: number): ByteString {
    const bytes = this.content.slice(this.position, this.position + count);
    this.position += bytes.length;
    return detach(bytes, this.content);
  }
}
