import { type Touch, TOUCH_PHASES, type TouchPhase } from '../../core/events/events.ts';
import { KEY_CODES } from '../../core/events/key-codes.ts';
import {
  AccelerationListener,
  KeyboardListener,
  type Listener,
  MultiTouchListener,
  TouchListener,
} from '../../core/events/listeners.ts';
import { Layer } from '../../core/scene/layer.ts';
import { extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { accelerationArgs, accelerationValues } from '../events/listeners.ts';

type Source = 'touch' | 'keypad' | 'accelerometer';

const KEYPAD_NAMES = { [KEY_CODES.KEY_BACK]: 'backClicked', [KEY_CODES.KEY_MENU]: 'menuClicked' };

/** The state of one layer's deprecated input methods, and the listeners that implement them. */
class LayerInput {
  oneByOne = false;
  swallows = false;
  priority = 0;
  onTouch?: (phase: TouchPhase, xOrList: number | number[], y: number | undefined) => boolean | undefined;
  onKeypad?: (name: string | undefined) => void;
  onAccelerate?: (x: number, y: number, z: number, time: number) => void;
  private readonly listeners = new Map<Source, Listener>();

  constructor(private readonly layer: Layer) {
    // A listener of fixed priority has no node to end it.
    layer.attach({ nodeDied: () => this.enable('touch', false) });
  }

  isEnabled(source: Source): boolean {
    return this.listeners.has(source);
  }

  enable(source: Source, enabled: boolean): void {
    const { dispatcher, input } = this.layer.engine;
    this.listeners.get(source)?.remove?.();
    this.listeners.delete(source);
    if (!enabled) return;
    if (source === 'accelerometer') input.accelerometer.enabled = true;
    this.listeners.set(
      source,
      dispatcher.add(this.listenerFor(source), (source === 'touch' && this.priority) || this.layer),
    );
  }

  /** Changes the settings of the touch listener. */
  configure(settings: Partial<Pick<LayerInput, 'oneByOne' | 'swallows' | 'priority'>>): void {
    Object.assign(this, settings);
    this.enable('touch', this.isEnabled('touch'));
  }

  private listenerFor(source: Source): Listener {
    if (source === 'keypad') return new KeyboardListener({ released: (key) => this.onKeypad?.(KEYPAD_NAMES[key]) });
    if (source === 'accelerometer')
      return new AccelerationListener((event) => this.onAccelerate?.(...accelerationValues(event.acceleration)));
    const flatten = ({ location, id }: Touch): number[] => [location.x, location.y, id];
    const [single, multiple] = [
      Object.assign(new TouchListener(), { swallows: this.swallows }),
      new MultiTouchListener(),
    ];
    for (const phase of TOUCH_PHASES) {
      single.on[phase] = ({ location }) => this.onTouch?.(phase, location.x, location.y);
      multiple.on[phase] = (touches) => void this.onTouch?.(phase, touches.flatMap(flatten), undefined);
    }
    return this.oneByOne ? single : multiple;
  }
}

class LayerInputs {
  readonly byLayer = new WeakMap<Layer, LayerInput>();
}

function inputOf(layer: Layer): LayerInput {
  const inputs = layer.engine.service(LayerInputs).byLayer;
  const input = inputs.get(layer) ?? new LayerInput(layer);
  inputs.set(layer, input);
  return input;
}

const touchHandler = t.callback([t.string, t.value, t.value], t.nonZero);
const touchMode = t.enumeration('touch mode', [false, true]);

export const layerInput = extendClass('cc.Layer', Layer)
  .method('setTouchEnabled', 'Starts or stops the touch handler.', [t.boolean], (self, on) =>
    inputOf(self).enable('touch', on),
  )
  .query('isTouchEnabled', 'Whether it is started.', [], t.boolean, (self) => inputOf(self).isEnabled('touch'))
  .method('setTouchMode', 'cc.TOUCHES_ONE_BY_ONE or cc.TOUCHES_ALL_AT_ONCE.', [touchMode], (self, oneByOne) =>
    inputOf(self).configure({ oneByOne }),
  )
  .query('getTouchMode', 'The touch mode.', [], touchMode, (self) => inputOf(self).oneByOne)
  .method('setSwallowsTouches', 'Sets whether claimed touches go no further.', [t.boolean], (self, swallows) =>
    inputOf(self).configure({ swallows }),
  )
  .query('isSwallowsTouches', 'Whether claimed touches go no further.', [], t.boolean, (self) => inputOf(self).swallows)
  .method(
    'registerScriptTouchHandler',
    'Calls back with the phase, x and y, or for multi-touch a list of x, y and id; then come the priority and swallowing.',
    [touchHandler, t.optional(t.boolean, false), t.optional(t.integer, 0), t.optional(t.boolean, true)],
    (self, handler, multiple, priority, swallows) => {
      inputOf(self).onTouch = handler.ownedBy(self, 'touch');
      inputOf(self).configure({ oneByOne: !multiple, priority, swallows });
    },
  )
  .method('unregisterScriptTouchHandler', 'Drops the touch handler.', [], (self, lua) => lua.disown(self, 'touch'))
  .method('setKeyboardEnabled', 'Starts or stops the keypad handler.', [t.boolean], (self, on) =>
    inputOf(self).enable('keypad', on),
  )
  .query('isKeyboardEnabled', 'Whether it is started.', [], t.boolean, (self) => inputOf(self).isEnabled('keypad'))
  .method(
    'registerScriptKeypadHandler',
    'Calls back with backClicked or menuClicked.',
    [t.callback([t.optional(t.string)])],
    (self, handler) => (inputOf(self).onKeypad = handler.ownedBy(self, 'keypad')),
  )
  .method('unregisterScriptKeypadHandler', 'Drops the keypad handler.', [], (self, lua) => lua.disown(self, 'keypad'))
  .method(
    'setAccelerometerEnabled',
    'Starts the accelerometer and its handler, or stops the handler.',
    [t.boolean],
    (self, on) => inputOf(self).enable('accelerometer', on),
  )
  .external()
  .query('isAccelerometerEnabled', 'Whether it is started.', [], t.boolean, (self) =>
    inputOf(self).isEnabled('accelerometer'),
  )
  .method(
    'setAccelerometerInterval',
    'Sets the least seconds between its events.',
    [t.number],
    (self, seconds) => (self.engine.input.accelerometer.interval = seconds),
  )
  .external()
  .method(
    'registerScriptAccelerateHandler',
    'Calls back with x, y, z and the time.',
    [t.callback(accelerationArgs)],
    (self, handler) => (inputOf(self).onAccelerate = handler.ownedBy(self, 'accelerometer')),
  )
  .method('unregisterScriptAccelerateHandler', 'Drops that handler.', [], (self, lua) =>
    lua.disown(self, 'accelerometer'),
  );
