import { SpriteFrameCache } from '../../core/assets/sprite-frame-cache.ts';
import { TextureCache } from '../../core/assets/texture-cache.ts';
import { Engine } from '../../core/engine.ts';
import { Scene } from '../../core/scene/layer.ts';
import { Node } from '../../core/scene/node.ts';
import { View } from '../../core/render/view.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { Depths } from '../../core/scene/depths.ts';

const scene = t.object(Scene);

function setContentScale({ view }: Engine, scale: number): void {
  if (!(scale > 0 && Number.isFinite(scale))) throw new Error(`the content scale must be positive, not ${scale}`);
  view.contentScale = scale;
}

/** Cocos's director gives access to the whole engine, so the object behind it is the `Engine`. */
export const directorClass = defineClass(
  'cc.Director',
  Engine,
  undefined,
  'Runs the scenes, and leads to the rest of the engine.',
)
  .constructs('getInstance', 'The one director.', [], (lua) => lua.engine)
  .pure()
  .method('runWithScene', 'Shows the first scene.', [scene], (engine, first) => {
    engine.director.push(first);
    engine.animating = true;
  })
  .method('replaceScene', 'Puts a scene in place of the top one.', [scene], ({ director }, next) =>
    director.replace(next),
  )
  .method('pushScene', 'Covers the top scene with another.', [scene], ({ director }, next) => director.push(next))
  .method('popScene', 'Goes back to the scene below, or ends the game.', [], ({ director }) => director.pop())
  .method('popToRootScene', 'Goes back to the first scene.', [], ({ director }) => director.popTo(1))
  .method('popToSceneStackLevel', 'Pops until this many scenes are left.', [t.integer], ({ director }, depth) =>
    director.popTo(depth),
  )
  .query(
    'getRunningScene',
    'The scene on stage; a change shows here from the next draw.',
    [],
    t.optional(scene),
    ({ director }) => director.runningScene,
  )
  .method(
    'setNotificationNode',
    'Sets a node that is drawn over every scene.',
    [t.optional(t.object(Node))],
    ({ director }, node) => (director.overlay = node),
  )
  .query(
    'getNotificationNode',
    'That node, if any.',
    [],
    t.optional(t.object(Node)),
    ({ director }) => director.overlay,
  )
  .query(
    'isSendCleanupToScene',
    'Whether the scene that leaves next is cleaned up.',
    [],
    t.boolean,
    ({ director }) => director.cleansUpScene,
  )
  .method('restart', 'Starts the game over, when the frame is complete.', [], (engine) => engine.restart())
  .method('stopAnimation', 'Stops updating and drawing.', [], (engine) => (engine.animating = false))
  .method('startAnimation', 'Undoes that. The next frame takes no time.', [], (engine) => {
    engine.animating = engine.skipsNextDelta = true;
  })
  .property(
    'NextDeltaTimeZero',
    'Whether the next frame takes no time, as after a long load.',
    t.boolean,
    'skipsNextDelta',
  )
  .query('getZEye', "How far Cocos's eye is from the scene.", [], t.number, ({ view }) => view.eyeDistance)
  .method('endToLua', 'Ends the game when the frame is complete.', [], (engine) => engine.end())
  .method(
    'pause',
    'Pauses timers, updates and actions; drawing and input go on.',
    [],
    ({ director }) => (director.paused = true),
  )
  .method('resume', 'Undoes pause.', [], ({ director }) => (director.paused = false))
  .query('isPaused', 'Whether the director is paused.', [], t.boolean, ({ director }) => director.paused)
  .method(
    'setAnimationInterval',
    'Sets the least seconds between frames.',
    [t.number],
    ({ loop }, seconds) => (loop.interval = seconds),
  )
  .query('getAnimationInterval', 'The least seconds between frames.', [], t.number, ({ loop }) => loop.interval)
  .getter('DeltaTime', 'The seconds of this frame.', t.number, 'deltaTime')
  .getter('SecondsPerFrame', 'As getDeltaTime.', t.number, 'deltaTime')
  .query('getFrameRate', 'Frames a second, going by this frame.', [], t.number, ({ deltaTime }) =>
    deltaTime ? 1 / deltaTime : 0,
  )
  .getter('TotalFrames', 'Frames completed.', t.integer, 'frames')
  .property('DisplayStats', 'Whether frame figures show over a canvas.', t.boolean, 'showsStats')
  .method(
    'setClearColor',
    'Sets the colour behind the scene.',
    [t.color4f],
    ({ renderer }, color) => (renderer.clearColor = color),
  )
  .query('getClearColor', 'The colour behind the scene.', [], t.color4f, ({ renderer }) => ({
    ...renderer.clearColor,
    a: 255,
  }))
  .query('getWinSize', 'The design size.', [], t.size, ({ view }) => view.designSize)
  .query(
    'getWinSizeInPixels',
    'The design size in image pixels.',
    [],
    t.size,
    ({ view: { designSize, contentScale } }) => ({
      width: designSize.width * contentScale,
      height: designSize.height * contentScale,
    }),
  )
  .query('getVisibleSize', 'The size of the part that can be seen.', [], t.size, ({ view }) => view.visibleRect)
  .query(
    'getVisibleOrigin',
    'The lower left of the part that can be seen.',
    [],
    t.point,
    ({ view }) => view.visibleRect,
  )
  .query('getSafeAreaRect', 'The part that can be seen.', [], t.rect, ({ view }) => view.visibleRect)
  .method(
    'setContentScaleFactor',
    'Sets image pixels to a point, for images loaded later.',
    [t.number],
    setContentScale,
  )
  .query('getContentScaleFactor', 'Image pixels to a point.', [], t.number, ({ view }) => view.contentScale)
  .query('convertToGL', 'From view coordinates, whose y runs down.', [t.point], t.point, ({ view }, point) =>
    view.flip(point),
  )
  .query('convertToUI', 'To view coordinates.', [t.point], t.point, ({ view }, point) => view.flip(point))
  .getter('OpenGLView', 'The view.', t.object(View), 'view')
  .query('getTextureCache', 'The texture cache.', [], t.object(TextureCache), (engine) => engine.service(TextureCache))
  .method('purgeCachedData', 'Drops the cached frames and textures that nothing shows.', [], (engine) => {
    engine.service(SpriteFrameCache).removeUnused();
    engine.service(TextureCache).removeUnused();
  })
  .query('isValid', 'Whether the game has not ended.', [], t.boolean, (engine) => !engine.ended)
  .inert('setDefaultValues', 'There is no configuration file to read them from.')
  .inert('setGLDefaultValues', 'The renderer sets its own state for each draw.')
  .inert('setViewport', 'The renderer sets it for each draw.')
  .inert('setAlphaBlending', 'Each node has its own blend function.')
  .inert('setOpenGLView', 'The view is the canvas.')
  .method('setProjection', 'With the 2D one, turned nodes have no perspective.', [t.integer], (engine, projection) => {
    engine.view.hasPerspective = projection !== 0;
    engine.dispatcher.announce('director_projection_changed');
  })
  .method('setDepthTest', 'Has a tile map with cc_vertexz draw its contents by their z.', [t.boolean], (engine, on) => {
    engine.service(Depths).isTested = on;
  });
