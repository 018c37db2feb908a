import { Node } from '../../core/scene/node.ts';
import { Sprite } from '../../core/scene/sprite.ts';
import { Slider, SLIDER_EVENTS } from '../../core/ui/slider.ts';
import { WIDGET_STATES } from '../../core/ui/widget.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { imageKind, imageName, imageSource, listen, STATE_NAMES } from './common.ts';

const image = [imageName, imageKind] as const;

export const sliderClass = defineClass('ccui.Slider', Slider, 'ccui.Widget', 'A ball to drag along a bar.')
  .constructs('create', 'From images of the bar and the ball.', [imageName, ...image], (lua, bar, ball, kind) => {
    const slider = new Slider(lua.engine);
    slider.load(slider.bar, bar, kind);
    slider.load(slider.balls.normal, ball, kind);
    return slider;
  })
  .method(
    'addEventListener',
    'Calls back with the slider and a ccui.SliderEventType.',
    [t.callback([t.object(Slider), t.enumeration('ccui.SliderEventType', SLIDER_EVENTS)])],
    (self, handler) => listen(self, 'onSlide', handler),
  )
  .property('Percent', 'The value, a whole number from 0 to the maximum; setting it calls back.', t.integer, 'value')
  .property('MaxPercent', 'The value at the right end; 100 at first.', t.integer, 'maximum')
  .property('ZoomScale', 'How much the ball scales up when it has no pressed image.', t.number, 'zoomScale')
  .property('Scale9Enabled', 'Whether the bars are nine-sliced to the size that is set.', t.boolean, 'sliced')
  .method('setCapInsets', 'Sets the part of both bars that stretches.', [t.rect], (self, to) => (self.capInsets = to))
  .method(
    'loadSlidBallTextures',
    "Sets the ball's normal, pressed and disabled images.",
    [imageName, imageName, ...image],
    (self, normal, pressed, disabled, kind) =>
      [normal, pressed, disabled].forEach((name, i) => self.load(self.balls[WIDGET_STATES[i]], name, kind)),
  )
  .inert('updateVisualSlider', 'The ball always follows the value.')
  .getter('SlidBallRenderer', "The parent of the ball's sprites.", t.object(Node), 'ball')
  .query('getBackFile', "Where the bar's image came from.", [], imageSource, (self) => self.bar.source)
  .query('getProgressBarFile', 'The same for the filled part.', [], imageSource, (self) => self.progress.source);

for (const [name, key, what, setter] of [
  ['Bar', 'bar', 'the bar', 'setCapInsetsBarRenderer'],
  ['ProgressBar', 'progress', 'the filled part', 'setCapInsetProgressBarRenderer'],
] as const) {
  sliderClass
    .method(`load${name}Texture`, `Sets the image of ${what}.`, image, (self, file, kind) =>
      self.load(self[key], file, kind),
    )
    .method(setter, `Sets where ${what} stretches.`, [t.rect], (self, to) => self[key].giveInsets(to))
    .query(`getCapInsets${name}Renderer`, `Where ${what} stretches.`, [], t.rect, (self) => self[key].givenInsets);
}

for (const [name, state] of STATE_NAMES) {
  sliderClass
    .method(`loadSlidBallTexture${name}`, `Sets the ball's ${state} image.`, image, (self, file, kind) =>
      self.load(self.balls[state], file, kind),
    )
    .query(
      `getSlidBall${name}Renderer`,
      `The ball's ${state} sprite.`,
      [],
      t.object(Sprite),
      (self) => self.balls[state],
    )
    .query(`getBall${name}File`, 'Where its image came from.', [], imageSource, (self) => self.balls[state].source);
}
