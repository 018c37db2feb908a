import { Touch } from '../../core/events/events.ts';
import { RESOLUTION_POLICIES, View } from '../../core/render/view.ts';
import { defineClass, defineNamespace, numbered } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const policy = t.enumeration('resolution policy', RESOLUTION_POLICIES);

class ViewName {
  name = '';
}

export const viewClass = defineClass('cc.GLView', View, undefined, 'Fits the design size to the frame.')
  .method(
    'setDesignResolutionSize',
    'Sets the size that the game is laid out in, and how it is fitted.',
    [t.number, t.number, policy],
    (view, width, height, fit, lua) => {
      if (width === 0 || height === 0) return;
      view.setDesignSize({ width, height }, fit);
      lua.engine.dispatcher.announce('director_projection_changed');
    },
  )
  .getter('DesignResolutionSize', 'The design size.', t.size, 'designSize')
  .getter('ResolutionPolicy', 'How it is fitted.', policy, 'policy')
  .getter('FrameSize', 'The size of the canvas in CSS pixels.', t.size, 'frameSize')
  .getter('VisibleRect', 'The part of the design area that can be seen.', t.rect, 'visibleRect')
  .getter('VisibleSize', 'Its size.', t.size, 'visibleRect')
  .getter('VisibleOrigin', 'Its lower left.', t.point, 'visibleRect')
  .getter('ViewPortRect', 'Where the design area lies in the frame.', t.rect, 'viewport')
  .getter('ScaleX', 'Frame pixels to a point, across.', t.number, 'scaleX')
  .getter('ScaleY', 'Frame pixels to a point, up.', t.number, 'scaleY')
  .getter('RetinaFactor', 'Device pixels to a frame pixel.', t.number, 'pixelRatio')
  .getter('SafeAreaRect', 'The part that can be seen.', t.rect, 'visibleRect')
  .query('getFrameZoomFactor', 'Always 1.', [], t.number, () => 1)
  .query('getContentScaleFactor', "Always 1, as on Cocos's desktop platforms.", [], t.number, () => 1)
  .inert('setContentScaleFactor', "Only iOS has it. The director's sets the scale of images.")
  .inert('setIMEKeyboardState', 'The keyboard opens for the field that is being edited.')
  .method(
    'setViewName',
    'It is kept. The page has the title.',
    [t.string],
    (_, name, lua) => (lua.engine.service(ViewName).name = name),
  )
  .query('getViewName', 'That name.', [], t.string, (_, lua) => lua.engine.service(ViewName).name)
  .query(
    'getAllTouches',
    'The touches that are held.',
    [],
    t.list(t.object(Touch)),
    (_, lua) => lua.engine.input.heldTouches,
  )
  .query(
    'isRetinaDisplay',
    'Whether a frame pixel is several device pixels.',
    [],
    t.boolean,
    (view) => view.pixelRatio > 1,
  )
  .query('isOpenGLReady', 'Always true.', [], t.boolean, () => true)
  .query('isScissorEnabled', 'False: clipping ends before a script runs.', [], t.boolean, () => false)
  .query('windowShouldClose', 'Whether the game has ended.', [], t.boolean, (_, lua) => lua.engine.ended)
  .pure()
  .method('endToLua', "As the director's.", [], (_, lua) => lua.engine.end())
  .external()
  .method('setCursorVisible', 'Shows or hides the pointer over the canvas.', [t.boolean], (_, visible, lua) => {
    lua.engine.platform.canvas?.style.setProperty('cursor', visible ? '' : 'none');
  })
  .external()
  .inert('setCursor', "The page's style sets the pointer.")
  .inert('setDefaultCursor', "The page's style sets the pointer.")
  .inert('setIcon', 'The page has the icon.')
  .inert('setDefaultIcon', 'The page has the icon.')
  .inert('pollEvents', 'Input is delivered as a frame starts.')
  .inert('swapBuffers', 'The browser shows each frame.')
  .inert('setGLContextAttrs', 'The context is made before a script runs.', 'static')
  .inert('setFrameSize', 'The page sizes the canvas.')
  .inert('setFrameZoomFactor', 'The page sizes the canvas.');

export const nativeView = defineNamespace('cc.GLViewImpl', 'How a native game opens its window.')
  .static('create', 'The one view.', [], t.object(View), ({ engine }) => engine.view)
  .pure()
  .static('createWithRect', 'The one view: the page sizes it.', [], t.object(View), ({ engine }) => engine.view)
  .pure()
  .static('createWithFullScreen', 'The same.', [], t.object(View), ({ engine }) => engine.view)
  .pure();

export const viewConstants = defineNamespace('cc', 'The engine.').constants({
  ...numbered('2D 3D CUSTOM', 'DIRECTOR_PROJECTION_'),
  ...numbered('2_D 3_D', 'DIRECTOR_PROJECTION'),
  DIRECTOR_PROJECTION_DEFAULT: 1,
  ResolutionPolicy: { EXACT_FIT: 0, NO_BORDER: 1, SHOW_ALL: 2, FIXED_HEIGHT: 3, FIXED_WIDTH: 4, UNKNOWN: 5 },
});
