import { CallFunc } from '../../core/actions/call-func.ts';
import { SpriteFrame } from '../../core/assets/sprite-frame.ts';
import { AnimationManager, CcbSequence } from '../../core/cocosbuilder/animation-manager.ts';
import { READY } from '../compat/initializers.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { node, withConnections } from './connections.ts';

const { integer, number, string } = t;

export const sequenceClass = defineClass('cc.CCBSequence', CcbSequence, 'cc.Ref', 'A timeline of a document.');

export const managerClass = withConnections(
  defineClass('cc.CCBAnimationManager', AnimationManager, 'cc.Ref', 'Plays the timelines of one document.'),
  'Document',
  (self) => self.connections,
)
  .constructs('new', 'One with no timelines.', [], ({ engine }) => new AnimationManager(engine))
  .query('init', READY, [], t.boolean, () => true)
  .inert('debug', 'It does nothing in Cocos either.')
  .method('runAnimationsForSequenceNamed', 'Plays a timeline.', [string], (self, name) => self.playOne(name, 0))
  .external()
  .method(
    'runAnimationsForSequenceNamedTweenDuration',
    'The same, after some seconds in which the nodes move to their first keyframes.',
    [string, number],
    (self, name, seconds) => self.playOne(name, seconds),
  )
  .external()
  .method('runAnimationsForSequenceIdTweenDuration', 'The same, by its id.', [integer, number], (self, id, seconds) =>
    self.playOne(id, seconds),
  )
  .external()
  .query(
    'getRunningSequenceName',
    'The timeline that plays, if any.',
    [],
    t.optional(string),
    (self) => self.running?.name,
  )
  .getter('LastCompletedSequenceName', 'The last that played to its end.', string, 'lastCompletedName')
  .query(
    'getSequenceId',
    "A timeline's id, or -1.",
    [string],
    integer,
    (self, name) => self.timelineNamed(name)?.id ?? -1,
  )
  .query(
    'getSequenceDuration',
    'Its seconds, or 0.',
    [string],
    number,
    (self, name) => self.timelineNamed(name)?.duration ?? 0,
  )
  .property('Sequences', 'The timelines.', t.list(t.object(CcbSequence)), 'sequences')
  .property('AutoPlaySequenceId', 'The timeline that plays once the file has loaded, or -1.', integer, 'autoplayId')
  .getter(
    'KeyframeCallbacks',
    'As "1:name" for the document, or "2:name" for the owner.',
    t.list(string),
    'keyframeCallbacks',
  )
  .method(
    'setCallFuncForLuaCallbackNamed',
    'Sets what one of those runs, in the timelines that start from now on.',
    [t.object(CallFunc), string],
    (self, action, name) => self.setCallback(name, action),
  )
  .property('DocumentControllerName', 'The key of its controller in the table ccb.', string, 'controllerName')
  .property('RootNode', "The document's root.", t.optional(node), 'root')
  .property('RootContainerSize', "What the root's relative values are relative to.", t.size, 'rootContainerSize')
  .query('getContainerSize', 'The same, for the children of a node.', [t.optional(node)], t.size, (self, parent) =>
    self.containerSize(parent),
  )
  .method('moveAnimationsFromNode', "Gives one node's keyframes to another.", [node, node], (self, from, to) =>
    self.moveAnimation(from, to),
  )
  .method(
    'setObject',
    'Sets the frame that a property of a node has in the timelines that do not change it.',
    [t.object(SpriteFrame), node, string],
    (self, frame, of, property) => self.setBaseFrame(of, property, frame),
  );
