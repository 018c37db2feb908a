import { bearing, ControlPotentiometer, distanceBetween } from '../../core/controls/control-potentiometer.ts';
import { ControlSlider } from '../../core/controls/control-slider.ts';
import { ProgressTimer } from '../../core/effects/progress-timer.ts';
import type { Engine } from '../../core/engine.ts';
import { Sprite } from '../../core/scene/sprite.ts';
import { fromFile } from '../scene/sprite.ts';
import type { ClassDeclaration } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { blank, defineControl, partsOf, touch, withInit } from './control.ts';

const { number, point, string } = t;
const sprite = t.object(Sprite);

/** `undefined` when one of the files cannot be read. */
function spritesOf(engine: Engine, files: readonly (string | undefined)[]): Sprite[] | undefined {
  const frames = files.flatMap((file) => (file === undefined ? [] : [fromFile(engine, file)]));
  return frames.every(Boolean) ? frames.map((frame) => new Sprite(engine, frame)) : undefined;
}

function withRange<T extends ControlSlider | ControlPotentiometer>(
  declaration: ClassDeclaration<T>,
): ClassDeclaration<T> {
  return declaration
    .query('getValue', 'The number chosen.', [], number, (self) => self.value)
    .method('setValue', 'Sets it within the range, and sends VALUE_CHANGED.', [number], (self, to) => self.setValue(to))
    .query('getMinimumValue', 'The start of the range; 0 at first.', [], number, (self) => self.minimum)
    .method('setMinimumValue', 'Sets it.', [number], (self, to) => self.setMinimum(to))
    .query('getMaximumValue', 'The end of the range; 1 at first.', [], number, (self) => self.maximum)
    .method('setMaximumValue', 'Sets it.', [number], (self, to) => self.setMaximum(to));
}

export const sliderClass = withRange(defineControl('cc.ControlSlider', ControlSlider, 'A thumb on a track.'))
  .constructs(
    'create',
    'From the files of the track, its filled part, the thumb and the pressed thumb; nil when one cannot be read.',
    [string, string, string, t.optional(string)],
    ({ engine }, track, progress, thumb, pressed) => {
      const made = spritesOf(engine, [track, progress, thumb, pressed]);
      return made && blank(ControlSlider, engine).init(made[0], made[1], made[2], made[3]);
    },
  )
  .property('MinimumAllowedValue', 'The least that a finger can choose.', number, 'minimumAllowed')
  .property('MaximumAllowedValue', 'The most that a finger can choose.', number, 'maximumAllowed')
  .query('locationFromTouch', 'Where a touch is along the track.', [touch], point, (self, at) =>
    self.trackLocationOf(at),
  );

withInit(
  sliderClass,
  'initWithSprites',
  'From the sprites of the track, its filled part, the thumb and the pressed thumb.',
  [sprite, sprite, sprite, t.optional(sprite)],
  (self, ...sprites) => self.init(...sprites),
);

const sliderPart = partsOf(sliderClass);
sliderPart('BackgroundSprite', 'The track.', Sprite, 'background');
sliderPart('ProgressSprite', 'The part of the track before the thumb.', Sprite, 'progress');
sliderPart('ThumbSprite', 'The thumb.', Sprite, 'thumb');
sliderPart('SelectedThumbSprite', 'The thumb while a finger is on it.', Sprite, 'selectedThumb');

export const potentiometerClass = withRange(
  defineControl('cc.ControlPotentiometer', ControlPotentiometer, 'A knob, of which one turn is the whole range.'),
)
  .constructs(
    'create',
    'From the files of the track, its filled part and the knob; nil when one cannot be read.',
    [string, string, string],
    ({ engine }, track, progress, knob) => {
      const made = spritesOf(engine, [track, progress, knob]);
      return made && blank(ControlPotentiometer, engine).init(made[0], new ProgressTimer(engine, made[1]), made[2]);
    },
  )
  .query(
    'initWithTrackSprite_ProgressTimer_ThumbSprite',
    'From the track, its filled part and the knob.',
    [sprite, t.object(ProgressTimer), sprite],
    t.boolean,
    (self, track, progress, thumb) => Boolean(self.init(track, progress, thumb)),
  )
  .mutates()
  .property('PreviousLocation', 'Where the finger last was, in its own space.', point, 'previousLocation')
  .method('potentiometerBegan', 'Makes it look pressed.', [point], (self) => self.showPressed(true))
  .method('potentiometerMoved', 'Turns it as a finger that moves here does.', [point], (self, to) => self.turnTo(to))
  .method('potentiometerEnded', 'Makes it look released.', [point], (self) => self.showPressed(false))
  .query('distanceBetweenPointAndPoint', 'That distance.', [point, point], number, (_, a, b) => distanceBetween(a, b))
  .query(
    'angleInDegreesBetweenLineFromPoint_toPoint_toLineFromPoint_toPoint',
    'How far clockwise the first line is from the second.',
    [point, point, point, point],
    number,
    (_, a, b, c, d) => bearing(a, b) - bearing(c, d),
  );

const knobPart = partsOf(potentiometerClass);
knobPart('ProgressTimer', 'The filled part of the track.', ProgressTimer, 'progress');
knobPart('ThumbSprite', 'The knob.', Sprite, 'thumb');
