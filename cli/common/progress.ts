/** The minimum time between two updates of the line. */
const REDRAW_MS = 80;
const ERASE_LINE = '\r\x1b[K';
const LINE_FEED = 10;

type Write = NodeJS.WriteStream['write'];

/** Calls `listener` before each write, until the result is called. */
function beforeWrites(stream: NodeJS.WriteStream, listener: (data: string | Uint8Array) => void): () => void {
  const write = stream.write.bind(stream);
  stream.write = ((...args: Parameters<Write>) => {
    listener(args[0]);
    return write(...args);
  }) as Write;
  return () => (stream.write = write);
}

/**
 * Gives `work` a status line on a terminal's stderr, which is erased before any other output and at the end. A
 * pipe or a log gets nothing.
 */
export async function withProgress<T>(work: (showStatus: (status: string) => void) => T | Promise<T>): Promise<T> {
  const { stdout, stderr } = process;
  if (!stderr.isTTY || process.env.TERM === 'dumb') return work(() => undefined);
  const draw = stderr.write.bind(stderr);
  let [drawn, isShown, isMidLine] = [-Infinity, false, false];
  const erase = (): void => {
    if (isShown) draw(ERASE_LINE);
    isShown = false;
  };
  const undo = [stdout, stderr]
    .filter((stream) => stream.isTTY)
    .map((stream) =>
      beforeWrites(stream, (data) => {
        erase();
        drawn = -Infinity;
        if (data.length > 0) isMidLine = ![LINE_FEED, '\n'].includes(data[data.length - 1]);
      }),
    );
  try {
    return await work((status) => {
      if (isMidLine || performance.now() - drawn < REDRAW_MS) return;
      [drawn, isShown] = [performance.now(), true];
      draw(ERASE_LINE + status.replace(/\p{Cc}/gu, ' ').slice(0, (stderr.columns || 80) - 1));
    });
  } finally {
    erase();
    for (const each of undo) each();
  }
}
