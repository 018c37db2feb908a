import { Mixer } from '../../core/audio/mixer.ts';
import { SoundSource, SoundSources } from '../../core/quick/sound-source.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Callback } from '../tolua/callbacks.ts';
import { defineClass, defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

class SoundBuffer {
  constructor(readonly path: string) {}
}

function newBuffer(lua: Binder, name: string, loaded: Callback<[SoundBuffer | undefined], undefined>): void {
  const buffer = new SoundBuffer(lua.engine.files.find(name) ?? name);
  const call = loaded.ownedBy(buffer);
  lua.engine.service(Mixer).load(name, (isLoaded) => {
    call(isLoaded ? buffer : undefined);
    lua.disown(buffer);
  });
}

const sourcesOf = ({ engine }: Binder): SoundSources => engine.service(SoundSources);
const buffer = t.object(SoundBuffer);
const sourceState = t.enumeration('source state', { 1: 'initial', 2: 'playing', 3: 'paused', 4: 'stopped' } as const);

export const communityAudio = [
  defineNamespace('Rapid2D_CAudio', "The sound of Quick Community's `audio` module.")
    .func(
      'newBuffer',
      'Loads a file, and calls back with its buffer, or nil.',
      [t.string, t.callback([t.optional(buffer)])],
      t.none,
      newBuffer,
    )
    .external()
    .func(
      'newSource',
      'A source that has played nothing.',
      [],
      t.object(SoundSource),
      (lua) => new SoundSource(sourcesOf(lua)),
    )
    .creates()
    .func('pause', 'Holds all that the sources are playing.', [], t.none, (lua) => sourcesOf(lua).suspend())
    .func('resume', 'Lets it go on.', [], t.none, (lua) => sourcesOf(lua).resume()),

  defineClass('Rapid2D_CAudioBuffer', SoundBuffer, undefined, 'A loaded sound.')
    .method('__gc', 'Frees the sounds that are not playing.', [], (_, lua) => lua.engine.service(Mixer).unloadIdle())
    .external(),

  defineClass('Rapid2D_CAudioPlayer', SoundSource, undefined, 'Plays one sound at a time.')
    .method(
      'play2d',
      'Plays a buffer, again and again if true follows.',
      [buffer, t.optional(t.truthy, false)],
      (self, { path }, loop) => self.play(path, loop),
    )
    .external()
    .method('pause', 'Holds the sound.', [], (self) => self.setPaused(true))
    .external()
    .method('resume', 'Lets it go on.', [], (self) => self.setPaused(false))
    .external()
    .method('stop', 'Ends it.', [], (self) => self.stop())
    .external()
    .method('__gc', 'The same.', [], (self) => self.stop())
    .external()
    .method('setVolume', 'From 0 to 1.', [t.number], (self, volume) => self.setVolume(volume))
    .external()
    .query(
      'getStat',
      '1 before its first sound, 2 while playing, 3 while paused, and 4 after.',
      [],
      sourceState,
      (self) => self.state,
    ),
];
