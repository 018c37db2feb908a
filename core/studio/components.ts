import { SimpleAudio } from '../audio/simple-audio.ts';
import type { Voice } from '../audio/voice.ts';
import type { Engine } from '../engine.ts';
import { Component } from '../scene/components.ts';

export const EXTENSION_DATA = 'ComExtensionData';

/** Studio's data for a node: the number that timelines find it by, and the designer's own text. */
export class ExtensionData extends Component {
  override name = EXTENSION_DATA;
  actionTag = 0;
  customProperty = '';
}

/** A sound of a node. It stops when the node leaves the stage. */
export class AudioComponent extends Component {
  override name = 'CCComAudio';
  file = '';
  loops = false;
  private readonly audio: SimpleAudio;
  private voice: Voice | undefined = undefined;
  private music: Voice | undefined = undefined;

  constructor(engine: Engine) {
    super();
    this.audio = engine.service(SimpleAudio);
  }

  playEffect(file = this.file, loop = this.loops): Voice | undefined {
    if (this.voice?.loop) this.stopEffect();
    return (this.voice = this.audio.playEffect(file, { loop }));
  }

  playMusic(file = this.file, loop = this.loops): void {
    this.audio.playMusic(file, loop);
    this.music = this.audio.music;
  }

  stopEffect(): void {
    this.audio.mixer.stop(this.voice);
    this.voice = undefined;
  }

  nodeExited(): void {
    this.stopEffect();
    if (this.music && this.music === this.audio.music) this.audio.stopMusic(true);
  }

  override leave(cause: string): void {
    this.nodeExited();
    super.leave(cause);
  }
}
