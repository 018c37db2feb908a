/** What to tell a user about something thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A failure that is not the game's own, and after which it must not go on. Reporting one ends the game. */
export class FatalError extends Error {}
