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
  /** Takes the whole content at a flush, and what was added to its end since the last, if nothing else changed. */
  readonly save?: (content: ByteString, added: ByteString | undefined) => void;
  /** Takes each write at once, in place of the content. */
  readonly stream?: (bytes: ByteString) => void;
}

/** Saves a handle's writes. If the first fails, the file that opening it made is removed. */
function saverFor(files: LuaFiles, path: string, appends: boolean, isNew: boolean): FileAccess['save'] {
  return (content, added) => {
    try {
      const extendsFile = added !== undefined && (appends || files.size(path) === content.length - added.length);
      if (extendsFile) files.append(path, toBytes(added));
      else files.write(path, toBytes(content));
    } catch (error) {
      if (isNew && files.size(path) === 0) files.remove(path);
      throw error;
    }
    isNew = false;
  };
}

/** An open file, held whole in memory unless it is only appended to. */
export class OpenFile {
  closed = false;
  /** True when it holds writes that are not yet saved. */
  dirty = false;
  private position = 0;
  /** The unsaved writes, while they are all at the end. */
  private added: ByteString | undefined = '';
  /** The length of a file that is only appended to, of which nothing is held. */
  private unreadLength: number | undefined = undefined;

  constructor(
    private content: ByteString,
    private readonly access: FileAccess,
  ) {}

  /** Opens a file in one of `fopen`'s modes. */
  static open(files: LuaFiles, path: string, mode: string): OpenFile {
    if (!/^[rwa][+bt]*$/.test(mode)) throw new FileError(22, 'Invalid argument');
    const both = mode.includes('+');
    if (mode[0] === 'r') {
      const save = both ? saverFor(files, path, false, false) : undefined;
      return new OpenFile(fromBytes(readExisting(files, path)), { readable: true, save });
    }
    const [size, appends] = [files.size(path), mode[0] === 'a'];
    // This shows that the file can be written. It is not emptied yet, so that a kill before the close loses nothing.
    files.append(path, new Uint8Array(0));
    const file = new OpenFile(appends && both && size ? fromBytes(readExisting(files, path)) : '', {
      readable: both,
      appends,
      save: saverFor(files, path, appends, size === undefined),
    });
    if (!appends) [file.dirty, file.added] = [size !== undefined, undefined];
    else if (!both) file.position = file.unreadLength = size ?? 0;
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
    const { content, length } = this;
    const start = this.access.appends ? length : this.position;
    this.position = start + bytes.length;
    this.added = start === length && this.added !== undefined ? this.added + bytes : undefined;
    this.dirty = true;
    if (this.unreadLength !== undefined) return void (this.unreadLength = this.position);
    this.content =
      start === content.length
        ? content + bytes
        : content.slice(0, start).padEnd(start, '\0') + bytes + content.slice(this.position);
  }

  seek(whence: 'set' | 'cur' | 'end', offset: number): number {
    const position = offset + (whence === 'set' ? 0 : whence === 'cur' ? this.position : this.length);
    if (position < 0) throw new FileError(22, 'Invalid argument');
    return (this.position = position);
  }

  flush(): void {
    if (!this.dirty) return;
    const { added } = this;
    // As in C, an append that fails is given up, so that it does not make the next fail too.
    if (this.access.appends) [this.dirty, this.added] = [false, ''];
    this.access.save?.(this.content, added);
    [this.dirty, this.added] = [false, ''];
  }

  private get length(): number {
    return this.unreadLength ?? this.content.length;
  }

  private take(count: number): ByteString {
    const bytes = this.content.slice(this.position, this.position + count);
    this.position += bytes.length;
    return detach(bytes, this.content);
  }
}
