import { createRuntime } from '../../host/browser/index.ts';
import { type Contestant, newCanvas } from '../scenes/plan.ts';
import { type Character, CHARACTERS, headStart, placeOf, projectOf, STEP } from './plan.ts';

export async function moonstage(character: Character): Promise<Contestant> {
  const canvas = newCanvas();
  const runtime = await createRuntime({ project: projectOf(character), canvas, data: null, vm: 'compiled' });
  for (let i = 0; i < CHARACTERS; i++) runtime.call('add', ...placeOf(i), headStart(i));
  await runtime.engine.background.settled();
  runtime.step(0);
  return { gl: canvas.getContext('webgl2') as WebGL2RenderingContext, frame: () => runtime.step(STEP) };
}
