/** A line of text that is stored synchronously, so that it tells of a game that hung and could write nothing more. */
export interface BootMarker {
  read(): string | undefined;
  /** An empty text removes it. */
  write(text: string): void;
  /** It must hold this text if the game is closed before the next write. It may do so sooner. */
  writeBeforeClosing(text: string): void;
}
