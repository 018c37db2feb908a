import type { Engine } from '../engine.ts';
import { EventCustom, MouseButton, type TouchPhase } from '../events/events.ts';
import type { Point } from '../math/geometry.ts';
import { keyCodeOf } from './browser-keys.ts';

/** By `MouseEvent.button`. */
const BUTTONS = [MouseButton.Left, MouseButton.Middle, MouseButton.Right];
/** The bit of `MouseEvent.buttons` for each `MouseEvent.button`. */
const BUTTON_BITS = [1, 4, 2];
/** One notch of the wheel, by `WheelEvent.deltaMode`: in pixels, lines and pages. */
const NOTCH = [100, 3, 1];
const GRAVITY = 9.80665;
/** Keys that would scroll the page. */
const SCROLLING_KEYS = /^(Arrow|Page|Space|Home|End)/;

/** Feeds a canvas's input to an engine until `signal` aborts. */
export function listenToCanvas(canvas: HTMLCanvasElement, engine: Engine, signal: AbortSignal): void {
  listenToPointers(canvas, engine, signal);
  listenToKeys(canvas, engine, signal);
  listenToMotion(engine, signal);
  let wasHidden = document.hidden;
  const onVisibility = ({ type }: Event): void => {
    // Safari can leave a page without making it hidden first.
    const hidden = type === 'pagehide' || document.hidden;
    if (hidden === wasHidden) return;
    // At once, because a hidden page gets no frames and may never be shown again.
    engine.dispatcher.dispatch(new EventCustom(`event_come_to_${hidden ? 'background' : 'foreground'}`));
    // Only now: Firefox may stop a script once as it closes a tab, and the page's next event then sends this again.
    wasHidden = hidden;
  };
  document.addEventListener('visibilitychange', onVisibility, { signal });
  for (const type of ['pagehide', 'pageshow']) window.addEventListener(type, onVisibility, { signal });
}

function listenToPointers(canvas: HTMLCanvasElement, engine: Engine, signal: AbortSignal): void {
  const locate = ({ clientX, clientY }: MouseEvent): Point => {
    const box = canvas.getBoundingClientRect();
    const scale = box.width / (canvas.offsetWidth || box.width);
    const [x, y] = [(clientX - box.left) / scale, (clientY - box.top) / scale];
    return engine.view.toDesign({ x: x - canvas.clientLeft, y: y - canvas.clientTop });
  };
  const report = (phase: TouchPhase) => (event: PointerEvent) => {
    if (phase === 'began' && event.isTrusted) canvas.setPointerCapture(event.pointerId);
    if (event.pointerType !== 'mouse') return engine.input.touch(phase, event.pointerId, locate(event));
    // A second button comes as a move that names the button.
    if (event.button < 0) return engine.input.mouse('move', locate(event));
    const down = phase === 'began' || (phase === 'moved' && (event.buttons & BUTTON_BITS[event.button]) !== 0);
    engine.input.mouse(down ? 'down' : 'up', locate(event), BUTTONS[event.button] ?? event.button);
  };
  const onWheel = (event: WheelEvent): void => {
    if (engine.dispatcher.listeners('mouse').some((listener) => listener.active)) event.preventDefault();
    const notch = NOTCH[event.deltaMode];
    engine.input.scroll(locate(event), { x: -event.deltaX / notch, y: event.deltaY / notch });
  };
  canvas.style.touchAction = 'none';
  canvas.addEventListener('pointerdown', report('began'), { signal });
  canvas.addEventListener('pointermove', report('moved'), { signal });
  canvas.addEventListener('pointerup', report('ended'), { signal });
  canvas.addEventListener('pointercancel', report('cancelled'), { signal });
  canvas.addEventListener('wheel', onWheel, { signal, passive: false });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
}

/** The game hears keys while its canvas has the focus, or while nothing on the page has. */
function listenToKeys(canvas: HTMLCanvasElement, engine: Engine, signal: AbortSignal): void {
  const onKey = (event: KeyboardEvent): void => {
    const key = keyCodeOf(event.code);
    const pressed = event.type === 'keydown';
    const ours = event.composedPath()[0] === canvas || event.target === document.body;
    if (key === undefined || (pressed && !ours)) return;
    if (ours && SCROLLING_KEYS.test(event.code) && engine.dispatcher.listeners('keyboard').length > 0) {
      event.preventDefault();
    }
    engine.input.key(key, pressed);
  };
  if (!canvas.hasAttribute('tabindex')) canvas.tabIndex = 0;
  window.addEventListener('keydown', onKey, { signal });
  window.addEventListener('keyup', onKey, { signal });
  window.addEventListener('blur', () => engine.input.releaseKeys(), { signal });
}

function listenToMotion(engine: Engine, signal: AbortSignal): void {
  let lastTime = -Infinity;
  const onMotion = ({ accelerationIncludingGravity: force, timeStamp }: DeviceMotionEvent): void => {
    const timestamp = timeStamp / 1000;
    // A sensor's own period jitters around the interval asked for.
    if (!force || force.x === null || timestamp - lastTime < engine.input.accelerometer.interval * 0.9) return;
    lastTime = timestamp;
    // Browsers give the force that holds the device up, along the device's axes; Cocos gives the pull.
    const [x, y, z] = [force.x, force.y, force.z].map((part) => -(part ?? 0) / GRAVITY);
    const turn = ((screen.orientation?.angle ?? 0) * Math.PI) / 180;
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    engine.input.accelerate({ x: x * cos - y * sin, y: x * sin + y * cos, z, timestamp });
  };
  window.addEventListener('devicemotion', onMotion, { signal });
}
