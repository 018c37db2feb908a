import { RESOLUTION_POLICIES, View } from '../../core/render/view.ts';
import { defineClass, defineNamespace } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const policy = t.enumeration('resolution policy', RESOLUTION_POLICIES);

export const viewClass = defineClass('cc.GLView', View, undefined, 'Fits the design size to the frame.')
  .method(
    'setDesignResolutionSize',
    'Sets the size that the game is laid out in, and how it is fitted.',
    [t.number, t.number, policy],
    (view, width, height, fit) => view.setDesignSize({ width, height }, fit),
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
  .inert('setViewName', 'The page has the title.')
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
  DIRECTOR_PROJECTION_2D: 0,
  DIRECTOR_PROJECTION_3D: 1,
  NODE_TAG_INVALID: -1,
  ResolutionPolicy: { EXACT_FIT: 0, NO_BORDER: 1, SHOW_ALL: 2, FIXED_HEIGHT: 3, FIXED_WIDTH: 4 },
});
