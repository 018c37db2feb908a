import { ActionEase, CurveEase, EaseBezierAction, EaseRateAction } from '../../core/actions/action-ease.ts';
import { type CurveName, CURVES } from '../../core/actions/easing.ts';
import { type Declaration, defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { finiteAction } from './codecs.ts';

function easeClass(curve: CurveName): Declaration {
  const declare = (base: string) => defineClass(`cc.Ease${curve}`, CurveEase, base, `Eases an action: ${curve}.`);
  if (/^(In|Out)/.test(curve)) {
    return declare('cc.EaseRateAction').constructs(
      'create',
      'From an action and a rate, the power of the curve.',
      [finiteAction, t.number],
      (_, inner, rate) => new CurveEase(inner, curve, rate),
    );
  }
  if (curve.startsWith('Elastic')) {
    return declare('cc.EaseElastic').constructs(
      'create',
      'From an action, and the period of the swings.',
      [finiteAction, t.optional(t.number, 0.3)],
      (_, inner, period) => new CurveEase(inner, curve, period),
    );
  }
  return declare('cc.ActionEase').constructs('create', 'From an action.', [finiteAction], (_, inner) => {
    return new CurveEase(inner, curve);
  });
}

export const easeClasses = [
  defineClass('cc.ActionEase', ActionEase, 'cc.ActionInterval', 'Bends the time of an action.').getter(
    'InnerAction',
    'That action.',
    finiteAction,
    'inner',
  ),
  defineClass('cc.EaseRateAction', CurveEase, 'cc.ActionEase', 'An ease along a power curve.')
    .constructs(
      'create',
      'From an action, which it leaves unbent, and a rate.',
      [finiteAction, t.number],
      (_, inner, rate) => new EaseRateAction(inner, rate),
    )
    .property('Rate', 'The power.', t.number, 'shape'),
  defineClass('cc.EaseElastic', CurveEase, 'cc.ActionEase', 'An ease that swings like a spring.').property(
    'Period',
    'The length of a swing, as a fraction of the duration.',
    t.number,
    'shape',
  ),
  ...(Object.keys(CURVES) as CurveName[]).map(easeClass),
  defineClass('cc.EaseBezierAction', EaseBezierAction, 'cc.ActionEase', 'An ease along a cubic curve.')
    .constructs('create', 'From an action.', [finiteAction], (_, inner) => new EaseBezierAction(inner))
    .method(
      'setBezierParamer',
      'Sets the four values of the curve.',
      [t.number, t.number, t.number, t.number],
      (self, a, b, c, d) => (self.controls = [a, b, c, d]),
    ),
];
