import { MAX_VOICES, Profile, AudioEngine } from '../../core/audio/audio-engine.ts';
import type { Voice } from '../../core/audio/voice.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Callback } from '../tolua/callbacks.ts';
import { type Declaration, defineClass, defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { setPaused } from './simple.ts';

const INVALID_ID = -1;
const TIME_UNKNOWN = -1;
const STATES = { loading: 0, playing: 1, paused: 2 };

const id = t.optional(t.integer, INVALID_ID);
const pool = (lua: Binder): AudioEngine => lua.engine.service(AudioEngine);
const voice = (lua: Binder, number: number): Voice | undefined => pool(lua).voice(number);

const table = t.record<Profile>('ccexp.AudioProfile', {
  name: t.optional(t.string, ''),
  maxInstances: t.optional(t.integer, 0),
  minDelay: t.optional(t.number, 0),
});

const limits = t.mapped(
  table,
  (fields) => Object.assign(new Profile(), fields),
  (fields) => fields,
);

const profile: typeof limits = {
  ...limits,
  read(value, lua) {
    const handle = lua.handles.of(value);
    return handle?.object instanceof Profile ? handle.object : limits.read(value, lua);
  },
};

const maybeProfile = t.optional(t.object(Profile));

function change(lua: Binder, number: number, values: Partial<Pick<Voice, 'loop' | 'volume'>>): void {
  Object.assign(voice(lua, number) ?? {}, values);
}

function seek(lua: Binder, number: number, seconds: number): boolean {
  const found = voice(lua, number);
  if (!found?.sound.clip || !(seconds >= 0 && seconds <= found.sound.clip.duration)) return false;
  found.position = seconds;
  return true;
}

function onFinish(lua: Binder, number: number, callback: Callback<[number, string], undefined> | undefined): void {
  const found = voice(lua, number);
  if (!found) return;
  lua.disown(found);
  const call = callback?.ownedBy(found);
  found.onFinish = () => call?.(number, found.sound.path);
}

function preload(lua: Binder, file: string, callback: Callback<[boolean], undefined> | undefined): void {
  const request = {};
  const call = callback?.ownedBy(request);
  pool(lua).mixer.load(file, (loaded) => {
    call?.(loaded);
    lua.disownAll(request);
  });
}

function setLimit(lua: Binder, limit: number): boolean {
  if (limit < 1 || limit > MAX_VOICES) return false;
  pool(lua).limit = limit;
  return true;
}

function uncacheAll(lua: Binder): void {
  pool(lua).stopAll();
  pool(lua).mixer.unloadIdle();
}

const audioEngine = (name: string): Declaration =>
  defineNamespace(name, 'Plays sounds, each controlled by its id.')
    .constants({ INVALID_AUDIO_ID: INVALID_ID, TIME_UNKNOWN })
    .static('lazyInit', 'Opens the audio device.', [], t.boolean, (lua) => Boolean(pool(lua)))
    .pure()
    .static(
      'play2d',
      'Plays a file, with loop, volume and a profile, and gives its id; -1 when it cannot.',
      [t.string, t.optional(t.boolean), t.optional(t.number), t.optional(profile)],
      t.integer,
      (lua, file, loop, volume, under) => pool(lua).play(file, { loop, volume }, under)?.id ?? INVALID_ID,
    )
    .static(
      'getDefaultProfile',
      'The profile of sounds that are given none.',
      [],
      t.object(Profile),
      (lua) => pool(lua).defaultProfile,
    )
    .pure()
    .static('getProfile', 'The profile of a sound that plays.', [t.integer], maybeProfile, (lua, number) =>
      pool(lua).profileOf(number),
    )
    .pure()
    .static('getProfile', 'The profile of a name.', [t.string], maybeProfile, (lua, key) => pool(lua).profileOf(key))
    .pure()
    .static('pause', 'Pauses a sound.', [id], t.none, (lua, number) => setPaused(true, voice(lua, number)))
    .static('resume', 'Resumes a sound.', [id], t.none, (lua, number) => setPaused(false, voice(lua, number)))
    .static('stop', 'Stops a sound.', [id], t.none, (lua, number) => pool(lua).mixer.stop(voice(lua, number)))
    .static('pauseAll', 'Pauses every sound.', [], t.none, (lua) => setPaused(true, ...pool(lua).voices))
    .static('resumeAll', 'Resumes every sound.', [], t.none, (lua) => setPaused(false, ...pool(lua).voices))
    .static('stopAll', 'Stops every sound.', [], t.none, (lua) => pool(lua).stopAll())
    .static('getState', '0 loading, 1 playing, 2 paused, or -1 once it has ended.', [id], t.integer, (lua, number) => {
      const found = voice(lua, number);
      return found ? STATES[found.state] : -1;
    })
    .pure()
    .static('getVolume', 'From 0 to 1.', [id], t.number, (lua, number) => voice(lua, number)?.volume ?? 0)
    .pure()
    .static('setVolume', 'Sets it.', [id, t.number], t.none, (lua, number, volume) => change(lua, number, { volume }))
    .static('isLoop', 'Whether a sound loops.', [id], t.boolean, (lua, number) => voice(lua, number)?.loop ?? false)
    .pure()
    .static('setLoop', 'Sets that.', [id, t.boolean], t.none, (lua, number, loop) => change(lua, number, { loop }))
    .static(
      'getDuration',
      'In seconds; -1 until the sound has loaded.',
      [id],
      t.number,
      (lua, number) => voice(lua, number)?.sound.clip?.duration ?? TIME_UNKNOWN,
    )
    .pure()
    .static('getCurrentTime', 'Seconds into it.', [id], t.number, (lua, number) => voice(lua, number)?.position ?? 0)
    .pure()
    .static('setCurrentTime', 'Goes to a time, and tells whether it could.', [id, t.number], t.boolean, seek)
    .static(
      'setFinishCallback',
      'Calls back with the id and the path when a sound plays to its end.',
      [id, t.optional(t.callback([t.integer, t.string]))],
      t.none,
      onFinish,
    )
    .static(
      'preload',
      'Starts loading a file, and calls back with whether it could.',
      [t.string, t.optional(t.callback([t.boolean]))],
      t.none,
      preload,
    )
    .static('uncache', 'Stops and forgets a file.', [t.string], t.none, (lua, file) => pool(lua).mixer.unload(file))
    .static('uncacheAll', 'Stops and forgets every file.', [], t.none, uncacheAll)
    .static('end', 'As uncacheAll.', [], t.none, uncacheAll)
    .static('endToLua', 'As uncacheAll.', [], t.none, uncacheAll)
    .static('getPlayingAudioCount', 'How many sounds have not ended.', [], t.integer, (lua) => pool(lua).voices.length)
    .pure()
    .static('getMaxAudioInstance', 'How many may play at once.', [], t.integer, (lua) => pool(lua).limit)
    .pure()
    .static(
      'setMaxAudioInstance',
      'Sets that, from 1 to 32, and tells whether it could.',
      [t.integer],
      t.boolean,
      setLimit,
    )
    .static('isEnabled', 'Whether sounds may play.', [], t.boolean, (lua) => pool(lua).enabled)
    .pure()
    .static('setEnabled', 'Sets that; false stops every sound.', [t.boolean], t.none, (lua, enabled) => {
      pool(lua).enabled = enabled;
    });

const spaceClasses = (space: string): Declaration[] => [
  audioEngine(`${space}.AudioEngine`),
  defineClass(`${space}.AudioProfile`, Profile, undefined, 'Limits a kind of sound.')
    .constructs('new', 'A profile with no limits.', [], () => new Profile())
    .field(
      'name',
      'Profiles of one name share their limits.',
      t.string,
      (self) => self.name,
      (self, name) => (self.name = name),
    )
    .field(
      'maxInstances',
      'How many may play at once; 0 for any number.',
      t.integer,
      (self) => self.maxInstances,
      (self, count) => (self.maxInstances = count),
    )
    .field(
      'minDelay',
      'The least seconds between two starts.',
      t.number,
      (self) => self.minDelay,
      (self, seconds) => (self.minDelay = seconds),
    ),
];

export const audioEngineClasses = [
  ...['ccexp', 'cc'].flatMap(spaceClasses),
  // The spelling is Cocos's.
  defineNamespace('cc', 'The engine.').constants({ AUDIO_INVAILD_ID: INVALID_ID, AUDIO_TIME_UNKNOWN: TIME_UNKNOWN }),
];
