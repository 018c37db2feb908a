/** The milliseconds between two drawings of the line. */
const PAUSE = 80;
const ERASE_LINE = '\r\x1b[K';

/** Gives `work` a status line on a terminal's stderr, and erases it afterwards. A pipe or a log gets nothing. */
export async function withProgress<T>(work: (tell: (status: string) => void) => T | Promise<T>): Promise<T> {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === 'dumb') return work(() => undefined);
  let drawn = -Infinity;
  try {
    return await work((status) => {
      if (performance.now() - drawn < PAUSE) return;
      drawn = performance.now();
      stderr.write(ERASE_LINE + status.replace(/\p{Cc}/gu, ' ').slice(0, (stderr.columns || 80) - 1));
    });
  } finally {
    stderr.write(ERASE_LINE);
  }
}
