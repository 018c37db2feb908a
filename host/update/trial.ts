import type { Engine } from '../../core/engine.ts';
import { errorSignature } from '../lua/traceback.ts';
import type { ReloadResult } from '../reload/report.ts';
import type { GameVersion } from './client.ts';
import { ErrorTally } from './error-tally.ts';
import type { InstallRecord } from './install-state.ts';
import { MAX_SIGNATURES, type TrialLog } from './trial-log.ts';

/** In seconds of play, within one start. */
const TRIAL_SECONDS = 60;

/** Why the running code should give way to other code. */
export interface Verdict {
  /**
   * - `failed`: the release on trial has a fault of its own.
   * - `failed-alike`: the running version has the error for which a newer release was rolled back.
   * - `swap-failed`: a live update has started raising errors.
   */
  readonly kind: 'failed' | 'failed-alike' | 'swap-failed';
  readonly error: string;
  readonly signature: string;
}

/** Judges the errors of one start of a game: which are old, which are new, and whether the new ones recur. */
export class Trial {
  /** It is called at most once. Until it is set, errors are the entry script's. */
  private onVerdict: ((verdict: Verdict) => void) | undefined = undefined;
  private phase: 'on-trial' | 'trusted' | 'swapped' | 'over';
  private readonly known: Set<string>;
  /** In this start. */
  private readonly raised = new Map<string, string>();
  private tally = new ErrorTally();

  /** @param record Makes a write behind the game. */
  constructor(
    private readonly engine: Engine,
    private readonly version: GameVersion,
    private readonly state: InstallRecord,
    private readonly record: (write: (log: TrialLog) => Promise<void>) => void,
  ) {
    this.phase = version.stage === 'proven' ? 'trusted' : 'on-trial';
    this.known = new Set([...(state.known ?? []), ...(version.manifest.knownErrors ?? [])]);
  }

  /** Whether the game has been played for so long that only a fault of its own is worth a restart. */
  get isPastStart(): boolean {
    return this.engine.time >= TRIAL_SECONDS;
  }

  /** What the errors of the entry script mean, if they mean anything. */
  get verdictOnEntry(): Verdict | undefined {
    const verdicts = (kind: Verdict['kind'], applies: (signature: string) => boolean): Verdict[] =>
      [...this.raised].flatMap(([signature, error]) => (applies(signature) ? [{ kind, error, signature }] : []));
    const [alike] = verdicts('failed-alike', (signature) => this.failedNewer(signature));
    const [failed] = verdicts('failed', (signature) => this.phase === 'on-trial' && !this.known.has(signature));
    // Two releases that show nothing are both broken, and one further back may be good.
    return failed && this.engine.director.scenes.length === 0 ? failed : (alike ?? failed);
  }

  /** Goes on after the entry script, and judges the errors of play. */
  watch(onVerdict: (verdict: Verdict) => void): void {
    this.onVerdict = onVerdict;
    if (this.phase === 'trusted') for (const signature of this.raised.keys()) this.learn(signature);
    else if (this.version.stage === 'new') this.record((log) => log.booted(this.version.sequence));
    const onFrame = (): void => {
      if (this.phase === 'on-trial' && !this.isPastStart) return;
      // After an error, a minute of empty screen is no proof.
      if (this.phase === 'on-trial' && !this.tally.isEmpty && this.engine.renderer.stats.drawCalls === 0) return;
      this.engine.events.off('frame', onFrame);
      if (this.phase === 'on-trial') this.confirm();
    };
    this.engine.events.on('frame', onFrame);
  }

  /** Ends the trial in the release's favour, or the watch over a live update. */
  confirm(): void {
    if (this.phase === 'swapped') this.phase = 'over';
    if (this.phase !== 'on-trial') return;
    this.phase = 'trusted';
    this.known.clear();
    for (const signature of this.raised.keys()) this.known.add(signature);
    this.record((log) => log.prove(this.version.sequence, this.known));
  }

  /** After a live update, errors may come from state that the older code made, and so count against neither release. */
  swap(attempt: () => ReloadResult): ReloadResult {
    const { phase, tally } = this;
    const old = [...this.raised.keys()];
    [this.phase, this.tally] = ['swapped', new ErrorTally()];
    const result = attempt();
    if (result.ok) for (const signature of old) this.known.add(signature);
    else [this.phase, this.tally] = [phase, tally];
    return result;
  }

  addError(error: string): void {
    if (this.phase === 'over') return;
    const signature = errorSignature(error);
    const isFirst = !this.raised.has(signature) && this.raised.size < MAX_SIGNATURES;
    if (isFirst) this.raised.set(signature, error);
    if (!this.onVerdict) return;
    const kind = this.judge(signature, isFirst);
    if (!kind) return;
    this.phase = 'over';
    this.onVerdict({ kind, error, signature });
  }

  private judge(signature: string, isFirst: boolean): Verdict['kind'] | undefined {
    const { phase, version } = this;
    if (phase !== 'swapped' && this.failedNewer(signature)) return 'failed-alike';
    if (phase === 'trusted' && isFirst) this.learn(signature);
    if (phase === 'trusted' || this.known.has(signature)) return undefined;
    const recurs = this.tally.add(signature, this.engine.frames);
    if (phase === 'swapped') return recurs ? 'swap-failed' : undefined;
    const strikes = this.state.releases.find(({ sequence }) => sequence === version.sequence)?.strikes;
    if (recurs || strikes?.includes(signature)) return 'failed';
    if (isFirst) this.record((log) => log.addStrike(version.sequence, signature));
    return undefined;
  }

  private failedNewer(signature: string): boolean {
    const { rejected = [] } = this.state;
    return rejected.some((each) => each.signature === signature && each.release.sequence > this.version.sequence);
  }

  private learn(signature: string): void {
    if (!this.known.has(signature)) this.record((log) => log.addKnown(signature));
    this.known.add(signature);
  }
}
