import { decodeText } from '../../vm/strings.ts';
import type { ByteString } from '../../vm/vm.ts';

/** Cuts what Lua writes into lines of text. */
export class LineWriter {
  private pending: ByteString = '';

  constructor(private readonly take: (line: string) => void) {}

  write(bytes: ByteString): void {
    const lines = bytes.split('\n');
    lines[0] = this.pending + lines[0];
    this.pending = lines.pop() ?? '';
    for (const line of lines) this.take(decodeText(line));
  }

  /** Hands over a last line that has no end. */
  flush(): void {
    if (this.pending) this.write('\n');
  }
}
