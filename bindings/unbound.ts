/** Members that a bound class has in Cocos and lacks here, for one reason. docs/supported.md lists them. */
export interface UnboundMembers {
  readonly of: string;
  /** Separated by spaces. */
  readonly names: string;
  readonly reason: string;
}

export const UNBOUND_MEMBERS: readonly UnboundMembers[] = [
  { of: 'cc.Label', names: 'getFontAtlas', reason: 'all fonts share one atlas' },
  { of: 'cc.LabelAtlas', names: 'getTextureAtlas setTextureAtlas', reason: 'it has no buffer of its own' },
  {
    of: 'cc.CSLoader',
    names:
      'createNodeFromJson getJsonPath isRecordJsonPath loadNodeWithContent loadNodeWithFile setJsonPath setRecordJsonPath',
    reason: "the JSON of Studio 2's betas is not read",
  },
  { of: 'cc.CSLoader', names: 'createNodeWithFlatBuffersForSimulator', reason: 'publish the .csd file as a .csb' },
  { of: 'cc.CSLoader', names: 'bindCallback', reason: 'its handler must be a C++ class' },
  {
    of: 'ccs.ActionTimelineCache',
    names: 'createActionFromContent createActionFromJson loadAnimationActionWithContent loadAnimationActionWithFile',
    reason: "the JSON of Studio 2's betas is not read",
  },
  {
    of: 'ccs.ActionTimelineCache',
    names: 'createActionWithFlatBuffersForSimulator',
    reason: 'publish the .csd file as a .csb',
  },
  { of: 'ccs.ComAudio', names: 'endToLua', reason: 'it shuts down all sound; use cc.SimpleAudioEngine' },
  { of: 'ccs.Frame', names: 'setTimeline', reason: 'addFrame sets it' },
  { of: 'ccs.Timeline', names: 'setActionTimeline', reason: 'addTimeline sets it' },
  { of: 'ccui.EditBox', names: 'getScriptEditBoxHandler', reason: 'it gives a number that only C++ can use' },
  {
    of: 'ccui.EditBox',
    names: 'keyboardDidHide keyboardDidShow keyboardWillHide keyboardWillShow',
    reason: 'Lua cannot make their argument',
  },
  { of: 'ccui.RichElement', names: 'new', reason: 'the base class shows nothing' },
];
