import type { Engine } from '../engine.ts';
import { messageOf } from '../errors.ts';
import { OverlayWidget } from './overlay-widget.ts';

/** In the order of Cocos's constants. */
export const VIDEO_EVENTS = ['playing', 'paused', 'stopped', 'completed'] as const;
export type VideoEvent = (typeof VIDEO_EVENTS)[number];

/** A video. One that cannot be shown, as when headless, completes at once, so that a game which waits for it goes on. */
export class VideoPlayer extends OverlayWidget<'video'> {
  onVideoEvent: ((event: VideoEvent) => void) | undefined = undefined;
  keepsAspectRatio = false;
  fullScreen = false;
  looping = false;
  showsControls = true;
  takesInput = true;
  playing = false;
  private source = { name: '', isFile: false };
  /** The source that the element has, with the address that must be revoked for a file. */
  private loaded: { readonly source: object; readonly url: string } | undefined = undefined;
  private isPausedByScript = false;

  constructor(engine: Engine) {
    super(engine, 'video');
    const { element } = this;
    if (!element) return;
    const { signal } = this.listening;
    element.playsInline = true;
    element.addEventListener('play', () => this.playing || this.report('playing'), { signal });
    element.addEventListener('pause', () => this.playing && element.paused && !element.ended && this.report('paused'), {
      signal,
    });
    element.addEventListener('ended', () => this.report('completed'), { signal });
    element.addEventListener('error', () => this.fail('it is missing or damaged, or the browser cannot play it'), {
      signal,
    });
  }

  get fileName(): string {
    return this.source.isFile ? this.source.name : '';
  }
  set fileName(name: string) {
    this.source = { name, isFile: true };
  }

  get url(): string {
    return this.source.isFile ? '' : this.source.name;
  }
  set url(name: string) {
    this.source = { name, isFile: false };
  }

  play(): void {
    if (this.source.name === '') return;
    this.report('playing');
    this.engine.background.track(this.start().catch((error: unknown) => this.fail(messageOf(error))));
  }

  pauseVideo(): void {
    if (!this.playing) return;
    this.report('paused');
    this.isPausedByScript = true;
    this.element?.pause();
  }

  resumeVideo(): void {
    if (this.isPausedByScript) this.play();
  }

  stop(): void {
    if (this.source.name === '') return;
    this.report('stopped');
    this.element?.pause();
    this.seek(0);
  }

  seek(seconds: number): void {
    if (this.element && Number.isFinite(seconds)) this.element.currentTime = seconds;
  }

  report(event: VideoEvent): void {
    [this.playing, this.isPausedByScript] = [event === 'playing', false];
    this.notify(() => this.onVideoEvent?.(event));
  }

  protected style(): string {
    const controls = this.showsControls && this.takesInput;
    if (this.element) Object.assign(this.element, { loop: this.looping, controls });
    const fit = `object-fit:${this.keepsAspectRatio ? 'contain' : 'fill'};pointer-events:${controls ? 'auto' : 'none'}`;
    return this.fullScreen ? `${fit};width:100%;height:100%;transform:none;background:#000` : fit;
  }

  protected override dispose(): void {
    this.element?.pause();
    if (this.loaded) URL.revokeObjectURL(this.loaded.url);
    super.dispose();
  }

  private async start(): Promise<void> {
    const { element, source, engine } = this;
    const place = source.isFile ? engine.files.locate(source.name) : this.reach(source.name)?.href;
    if (!element || place === undefined)
      return this.looping && place !== undefined ? undefined : this.report('completed');
    if (this.loaded?.source !== source) {
      const bytes = source.isFile ? await engine.files.load(place) : undefined;
      if (this.dead || this.source !== source) return;
      if (this.loaded) URL.revokeObjectURL(this.loaded.url);
      element.src = bytes ? URL.createObjectURL(new Blob([bytes as BlobPart])) : place;
      this.loaded = { source, url: element.src };
    }
    if (!this.playing) return;
    element.muted = false;
    // Before the player's first gesture, a browser plays only without sound. Any other failure is an `error` event.
    element.play().catch(({ name }: Error) => {
      if (name !== 'NotAllowedError') return;
      element.muted = true;
      element.play().catch(() => this.fail('the browser refuses to play it'));
    });
  }

  private fail(cause: string): void {
    this.engine.warn(`cannot play the video "${this.source.name}": ${cause}`);
    this.source = { ...this.source };
    if (this.playing) this.report('completed');
  }
}
