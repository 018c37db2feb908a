import {
  type AudioDevice,
  type AudioClip,
  copyOf,
  type Playback,
  type PlaybackOptions,
  UNDECODABLE,
} from './device.ts';

/** Browsers differ in which of these lets a page make sound. */
const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'click', 'keydown'];
/** In seconds. A jump in volume would click. */
const GAIN_RAMP_SECONDS = 0.01;

const NO_OGG = 'this browser cannot play Ogg; use MP3 or AAC, which may keep the name';

/** Sound through Web Audio. It is silent until the player's first gesture, and is suspended while the tab is hidden. */
export class WebAudioDevice implements AudioDevice {
  private readonly context = new AudioContext();
  private readonly listening = new AbortController();
  /** Whether the page may make sound, though the context may still be starting. */
  private unlocked = navigator.userActivation?.hasBeenActive ?? false;

  constructor() {
    const options = { capture: true, signal: this.listening.signal };
    for (const gesture of GESTURES) window.addEventListener(gesture, this.updateContextState, options);
    document.addEventListener('visibilitychange', this.updateContextState, options);
    if (this.unlocked) this.updateContextState();
  }

  async decode(bytes: Uint8Array): Promise<AudioClip> {
    return this.context.decodeAudioData(copyOf(bytes)).catch(() => {
      const isOgg = String.fromCharCode(...bytes.subarray(0, 4)) === 'OggS';
      throw new Error(isOgg && !new Audio().canPlayType('audio/ogg; codecs=vorbis') ? NO_OGG : UNDECODABLE);
    });
  }

  play(clip: AudioClip, position: number, { gain, pitch, pan, loop }: PlaybackOptions): Playback | undefined {
    const { context } = this;
    if (context.state !== 'running' && !this.unlocked) return undefined;
    const source = new AudioBufferSourceNode(context, { buffer: clip as AudioBuffer, loop, playbackRate: pitch });
    const volume = source.connect(new GainNode(context, { gain }));
    // Even a centred panner makes a mono sound quieter.
    const output = pan === 0 ? volume : volume.connect(new StereoPannerNode(context, { pan }));
    output.connect(context.destination);
    source.addEventListener('ended', () => output.disconnect());
    source.start(0, position);
    const startTime = context.currentTime;
    return {
      get position() {
        return position + (context.currentTime - startTime) * pitch;
      },
      setGain: (to) => void (volume as GainNode).gain.setTargetAtTime(to, context.currentTime, GAIN_RAMP_SECONDS),
      stop: () => source.stop(),
    };
  }

  dispose(): void {
    this.listening.abort();
    this.context.close().catch(() => undefined);
  }

  private readonly updateContextState = (): void => {
    this.unlocked ||= navigator.userActivation?.hasBeenActive ?? false;
    // A refusal leaves it as it is, until the next gesture.
    (document.hidden ? this.context.suspend() : this.context.resume()).catch(() => undefined);
  };
}
