import { describe, expect, test } from 'vitest';
import { playSkeleton, skeleton, slide } from './skeletons.js';

const turn = (angle) => ({
  bones: {
    arm: {
      rotate: [
        { time: 0, angle },
        { time: 1, angle },
      ],
    },
  },
});
const PARTS = {
  events: { step: { int: 1, float: 0.5, string: 'left' }, shout: {} },
  animations: {
    walk: {
      ...slide(0, 100),
      events: [
        { time: 0, name: 'shout' },
        { time: 0.5, name: 'step', int: 2 },
      ],
    },
    run: slide(200, 200),
    wave: { ...turn(90), slots: { hand: { attachment: [{ time: 0, name: 'b' }] } } },
    left: turn(170),
    right: turn(-170),
    sweep: {
      bones: {
        arm: {
          rotate: [
            { time: 0, angle: 170 },
            { time: 1, angle: 200 },
          ],
        },
      },
    },
    still: turn(0),
  },
};
const HERO = skeleton(PARTS);

test('an animation plays with the frames, loops, and follows the time scale', async () => {
  const game = await playSkeleton(HERO, 'hero:setAnimation(0, "walk", true)');
  game.step(1, 0);
  game.step(30);
  expect(game.bone('arm').worldX).toBe(50);
  game.lua('hero:setTimeScale(2)');
  game.step(24);
  expect(game.bone('arm').worldX).toBe(30);
});

test('a paused, unscheduled or hidden skeleton can stand still', async () => {
  const game = await playSkeleton(HERO, 'hero:setAnimation(0, "walk", true)');
  game.step(1, 0);
  const moved = (code) => {
    const before = game.bone('arm').worldX;
    game.lua(code);
    game.step(1, 0.1);
    return game.bone('arm').worldX - before;
  };
  const codes = [
    'pause()',
    'resume()',
    'unscheduleUpdate()',
    'scheduleUpdate()',
    'setVisible(false)',
    'setUpdateOnlyIfVisible(true)',
  ];
  expect(codes.map((code) => moved(`hero:${code}`))).toEqual([0, 10, 0, 10, 10, 0]);
});

test('one that does not loop holds its last pose, and completes once', async () => {
  const game = await playSkeleton(HERO, 'listen() hero:setAnimation(0, "walk", false)');
  for (let i = 0; i < 5; i++) game.update(0.4);
  expect(game.bone('arm').worldX).toBe(100);
  expect(game.takeLog()).toEqual(['start walk', 'event shout', 'event step', 'complete walk']);
});

test('a key is reached in the frame that it stands in, in every loop', async () => {
  const game = await playSkeleton(HERO, 'listen() hero:setAnimation(0, "walk", true)');
  const frames = [];
  for (let frame = 1; frame <= 120; frame++) {
    game.update(1 / 60);
    frames.push(...game.takeLog().map((event) => `${frame} ${event}`));
  }
  expect(frames.slice(2)).toEqual([
    '30 event step',
    '60 complete walk',
    '60 event shout',
    '90 event step',
    '120 complete walk',
    '120 event shout',
  ]);
});

test("an event has its track, its loops, and the key's values over the event's own", async () => {
  const game = await playSkeleton(
    HERO,
    `hero:registerSpineEventHandler(function(event) last = event end, sp.EventType.ANIMATION_EVENT)
    hero:setAnimation(3, "walk", true):update(0):update(1):update(0.6)`,
  );
  expect(game.get('last')).toEqual({
    type: 'event',
    trackIndex: 3,
    animation: 'walk',
    loopCount: 1,
    eventData: { name: 'step', intValue: 2, floatValue: 0.5, stringValue: 'left' },
  });
  game.lua('last = nil hero:unregisterSpineEventHandler(sp.EventType.ANIMATION_EVENT):update(1)');
  expect(game.get('last')).toBeUndefined();
  expect(() => game.lua('hero:registerSpineEventHandler(print, 6)')).toThrow('6 is not one of sp.EventType');
});

test('a mix fades what both key, and takes what only the old one keys back to the setup pose', async () => {
  const game = await playSkeleton(
    HERO,
    'hero:setMix("wave", "run", 0.4):setAnimation(0, "wave", true):update(0) listen()',
  );
  expect(game.shown()).toBe('b');
  game.lua('hero:setAnimation(0, "run", true):update(0.1)');
  expect(game.bone('arm')).toMatchObject({ x: 50, rotation: 67.5 });
  expect([game.shown(), game.takeLog()]).toEqual(['a', ['interrupt wave', 'start run']]);
  game.update(0.3);
  expect(game.bone('arm')).toMatchObject({ x: 200, rotation: 0 });
  game.update(0.1);
  expect(game.takeLog()).toEqual(['end wave', 'dispose wave']);
});

test('a mix that is interrupted goes on from where it was', async () => {
  const game = await playSkeleton(HERO, 'hero:setMix("still", "run", 1):setMix("run", "wave", 1)');
  game.lua('hero:setAnimation(0, "still", true):update(0):setAnimation(0, "run", true):update(0.5)');
  game.lua('hero:setAnimation(0, "wave", true):update(0)');
  expect(game.bone('arm').x).toBe(100);
  game.update(0.25);
  expect(game.bone('arm').x).toBe(200 * 0.75 * 0.75);
});

test('a bone mixes the shorter way round, and does not change sides on the way', async () => {
  const game = await playSkeleton(HERO, 'hero:setMix("left", "right", 1):setMix("still", "sweep", 1)');
  game.lua('hero:setAnimation(0, "left", true):update(0):setAnimation(0, "right", true):update(0.25)');
  expect(game.bone('arm').rotation).toBe(175);
  game.lua('hero:setAnimation(0, "still", true):update(0):setAnimation(0, "sweep", true):update(0.1):update(0.4)');
  expect(game.bone('arm').rotation).toBe(185 / 2);
});

test('an animation that was never shown is replaced, and not mixed from', async () => {
  const game = await playSkeleton(HERO, 'listen() hero:setMix("run", "walk", 1):setAnimation(0, "run", true)');
  game.lua('hero:setAnimation(0, "walk", true)');
  expect(game.takeLog()).toEqual(['start run', 'interrupt run', 'end run', 'dispose run', 'start walk']);
  game.update(0.1);
  expect(game.bone('arm').x).toBe(10);
});

test('a queued animation starts as the one before completes, less the mix, or after its delay', async () => {
  const game = await playSkeleton(
    HERO,
    `hero:setMix("run", "wave", 0.3):setAnimation(0, "run", true):addAnimation(0, "wave", false)
    hero:addAnimation(0, "left", false):addAnimation(0, "right", false, 0.2):update(0)
    hero:setStartListener(function(event) log[#log + 1] = tenths .. " " .. event.animation end)`,
  );
  game.lua('for i = 1, 30 do tenths = i hero:update(0.1) end');
  expect(game.takeLog()).toEqual(['8 wave', '18 left', '20 right']);
});

test('an animation that is queued long after the last was complete starts from its beginning', async () => {
  const game = await playSkeleton(HERO, 'hero:setAnimation(0, "run", false):update(5):addAnimation(0, "walk", false)');
  game.update(0.1);
  expect(game.bone('arm').x).toBe(10);
});

test('a higher track wins, and an empty animation fades it to the lower', async () => {
  const game = await playSkeleton(HERO, 'hero:setAnimation(0, "walk", true):setAnimation(1, "run", true):update(0.1)');
  expect(game.bone('arm').x).toBe(200);
  game.lua('listen() hero:setEmptyAnimation(1, 0.2) hero:update(0.1)');
  expect(game.bone('arm').x).toBe((200 + 20) / 2);
  game.lua('hero:update(0.1):update(0.05):update(0.05)');
  expect([game.bone('arm').x, game.get('hero:getCurrent(1)')]).toEqual([40, undefined]);
  expect(game.takeLog().slice(-4)).toEqual(['end run', 'dispose run', 'end <empty>', 'dispose <empty>']);
  game.lua('hero:setEmptyAnimations(0):update(0.1)');
  expect(game.bone('arm').x).toBe(0);
});

test('clearing a track leaves the pose, and setToSetupPose shows with the next update', async () => {
  const game = await playSkeleton(
    HERO,
    'hero:setAnimation(0, "run", true):addAnimation(0, "walk", true):update(0) listen()',
  );
  game.lua('hero:clearTracks():update(0.1)');
  expect([game.bone('arm').worldX, game.takeLog()]).toEqual([200, ['end run', 'dispose run', 'dispose walk']]);
  game.lua('hero:setToSetupPose()');
  expect(game.bone('arm').worldX).toBe(200);
  game.update();
  expect(game.bone('arm').worldX).toBe(0);
});

test('an entry has listeners of its own, which go with it', async () => {
  const game = await playSkeleton(HERO, 'hero:setAnimation(0, "run", true)');
  const { handles } = game.runtime.lua;
  const before = handles.callbackCount;
  game.lua(`entry = hero:getCurrent(0)
    hero:setTrackCompleteListener(entry, function(event) log[#log + 1] = event.animation end):update(0):update(1)`);
  expect(game.get('{ entry:getAnimation(), entry:getTrackTime(), entry:isLoop() }')).toEqual([
    { name: 'run', duration: 1 },
    1,
    true,
  ]);
  game.lua('hero:setAnimation(0, "wave", true):update(0.5):update(1):update(1)');
  expect([game.takeLog(), handles.callbackCount]).toEqual([['run'], before]);
});

test('a handler may play another animation, or remove the node', async () => {
  const game = await playSkeleton(
    HERO,
    `hero:setAnimation(0, "walk", false):setCompleteListener(function(event)
      if event.animation == "walk" then hero:setAnimation(0, "run", false) else hero:removeFromParent() end
    end)`,
  );
  game.step(10, 0.3);
  expect([game.get('tolua.isnull(hero)'), game.runtime.stats().quads]).toEqual([true, 0]);
});

test('handlers that cause one another without end are stopped', async () => {
  const game = await playSkeleton(HERO, 'hero:setStartListener(function() hero:setAnimation(0, "run", true) end)');
  expect(() => game.lua('hero:setAnimation(0, "run", true)')).toThrow('event handlers cause one another without end');
});

test('an unknown animation or a bad track is named, and changes nothing', async () => {
  const game = await playSkeleton(skeleton({ animations: { run: slide(5, 5) } }), 'hero:setAnimation(0, "run", true)');
  game.lua('hero:setAnimation(0, "rnu", true):addAnimation(0, "rnu", true):setMix("run", "rnu", 1):update(0)');
  expect(game.warnings).toEqual(Array(3).fill('evaluate:1: res/hero.json has no animation "rnu"; it has run'));
  expect([game.bone('arm').x, game.get('hero:findAnimation("rnu")')]).toEqual([5, undefined]);
  expect(() => game.lua('hero:setAnimation(-1, "run", true)')).toThrow('a track is from 0 to 255, not -1');
});

test('a file from before 3.6 tells its end when it is complete, and is still mixed out', async () => {
  const game = await playSkeleton(
    skeleton({ ...PARTS, version: '3.4.02' }),
    'listen() hero:setAnimation(0, "run", false)',
  );
  game.lua('hero:update(1):update(0.1):update(0.1)');
  expect([game.takeLog(), game.bone('arm').x]).toEqual([['start run', 'complete run', 'end run', 'dispose run'], 200]);
  game.lua('hero:setAnimation(0, "wave", true):update(0.1):update(0.1)');
  expect([game.takeLog(), game.bone('arm').x]).toEqual([['start wave'], 0]);
});

describe('in a game whose cocos/ folder has the four events of the older Cocos2d-x', () => {
  const before =
    'sp.EventType = { ANIMATION_START = 0, ANIMATION_END = 1, ANIMATION_COMPLETE = 2, ANIMATION_EVENT = 3 }';
  const playOld = (main) => playSkeleton(skeleton({ ...PARTS, version: '2.1.27' }), main, { before });

  test('the numbers are those of that engine, and an animation ends when it is complete', async () => {
    const game = await playOld('listen() hero:setAnimation(0, "walk", false):update(0.6):update(0.6):update(0.1)');
    expect(game.takeLog()).toEqual(['start walk', 'event shout', 'event step', 'complete walk', 'end walk']);
    game.lua(
      'hero:registerSpineEventHandler(function(event) heard = event end, 2):setAnimation(0, "run", false):update(3)',
    );
    expect(game.get('heard')).toMatchObject({ type: 'complete', loopCount: 1 });
  });

  test('a replaced animation ends at once, and leaves what it has changed', async () => {
    const game = await playOld('hero:setMix("wave", "run", 0.4):setAnimation(0, "wave", true):update(0) listen()');
    game.lua('hero:setAnimation(0, "run", true)');
    expect(game.takeLog()).toEqual(['end wave', 'start run']);
    game.lua('hero:update(0.2):update(0.2):update(0.2)');
    expect([game.bone('arm'), game.shown(), game.takeLog()]).toMatchObject([{ x: 200, rotation: 90 }, 'b', []]);
  });

  test('what the handler of that end plays does not replace the new animation', async () => {
    const game = await playOld(`hero:setAnimation(0, "wave", true)
      hero:registerSpineEventHandler(function() hero:unregisterSpineEventHandler(1):setAnimation(0, "still", true) end, 1)
      hero:setAnimation(0, "run", true):update(0.1)`);
    expect(game.get('hero:getCurrent(0):getAnimation().name')).toBe('run');
  });
});
