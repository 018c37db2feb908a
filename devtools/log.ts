export type LogLevel = 'plain' | 'input' | 'result' | 'good' | 'warning' | 'error';

export interface LogEntry {
  /** Counts up from 1. */
  readonly serial: number;
  readonly time: Date;
  readonly level: LogLevel;
  readonly text: string;
  /** What is shown when the entry is unfolded. */
  readonly details: string;
  /** How many times in a row it came. */
  count: number;
}

export const MAX_ENTRIES = 500;
const MAX_TEXT_LENGTH = 20_000;

const clip = (text: string): string =>
  text.length > MAX_TEXT_LENGTH
    ? `${text.slice(0, MAX_TEXT_LENGTH)} ... ${text.length - MAX_TEXT_LENGTH} more characters`
    : text;

/** The latest entries of one kind. It keeps text alone, and does no work between entries. */
export class Log {
  readonly entries: LogEntry[] = [];
  private serial = 0;

  add(level: LogLevel, whole: string, wholeDetails = ''): void {
    const [text, details] = [clip(whole), clip(wholeDetails)];
    const last = this.entries.at(-1);
    if (last?.level === level && last.text === text && last.details === details) {
      last.count++;
      return;
    }
    this.entries.push({ serial: ++this.serial, time: new Date(), level, text, details, count: 1 });
    if (this.entries.length > MAX_ENTRIES) this.entries.shift();
  }

  /** An error's first line, with the rest folded. */
  addError(message: string): void {
    const [first, ...rest] = message.split('\n');
    this.add('error', first, rest.join('\n'));
  }

  clear(): void {
    this.entries.length = 0;
  }
}
