const KEY = 'moonstage.devtools.1';

const DEFAULTS = {
  open: false,
  view: 'Nodes',
  /** In CSS pixels, beside the game and below it. */
  width: 420,
  height: 340,
  /** The console's, oldest first. */
  history: [] as readonly string[],
};

/** What the panel remembers while its browser tab lives, so that a restart of the game leaves it as it was. */
export class Settings {
  values = DEFAULTS;

  constructor() {
    try {
      this.values = { ...DEFAULTS, ...(JSON.parse(sessionStorage.getItem(KEY) ?? '{}') as object) };
    } catch {
      // Where storage is denied, they last as long as the page.
    }
  }

  change(changes: Partial<typeof DEFAULTS>): void {
    this.values = { ...this.values, ...changes };
    try {
      sessionStorage.setItem(KEY, JSON.stringify(this.values));
    } catch {
      // As above.
    }
  }
}
