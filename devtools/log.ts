export type Tone = 'plain' | 'input' | 'result' | 'good' | 'warning' | 'error';

export interface Entry {
  /** Counts up from 1. */
  readonly serial: number;
  readonly time: Date;
  readonly tone: Tone;
  readonly text: string;
  /** What is shown when the entry is unfolded. */
  readonly details: string;
  /** How many times in a row it came. */
  count: number;
}

export const MOST_ENTRIES = 500;
const LONGEST_TEXT = 20_000;

const clip = (text: string): string =>
  text.length > LONGEST_TEXT
    ? `${text.slice(0, LONGEST_TEXT)} ... ${text.length - LONGEST_TEXT} more characters`
    : text;

/** The latest entries of one kind. It keeps text alone, and does no work between entries. */
export class Log {
  readonly entries: Entry[] = [];
  private serial = 0;

  add(tone: Tone, whole: string, wholeDetails = ''): void {
    const [text, details] = [clip(whole), clip(wholeDetails)];
    const last = this.entries.at(-1);
    if (last?.tone === tone && last.text === text && last.details === details) {
      last.count++;
      return;
    }
    this.entries.push({ serial: ++this.serial, time: new Date(), tone, text, details, count: 1 });
    if (this.entries.length > MOST_ENTRIES) this.entries.shift();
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
