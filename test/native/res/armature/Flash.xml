<skeleton name="Flash" frameRate="24" version="2.2">
  <armatures>
    <armature name="wheel"><b name="hub" z="0"><d name="f3"/></b></armature>
    <armature name="Cart">
      <b name="frame" z="1"><d name="f1"/></b>
      <b name="pole" parent="frame" z="2"><d name="f2"/></b>
      <b name="axle" z="3"><d name="wheel" isArmature="1"/></b>
    </armature>
  </armatures>
  <animations>
    <animation name="wheel">
      <mov name="spin" dr="6" to="0" drTW="6" lp="1" twE="NaN">
        <b name="hub" sc="1" dl="0"><f cocos2d_x="0" cocos2d_y="0" dr="3"/><f cocos2d_x="4" cocos2d_y="0" kX="90" kY="90" twR="1" dr="3"/></b>
      </mov>
    </animation>
    <animation name="Cart">
      <mov name="roll" dr="6" to="2" drTW="8" lp="1" twE="2">
        <b name="frame" sc="1" dl="0">
          <f cocos2d_x="10" cocos2d_y="-5" kX="170" kY="170" z="1" dr="2" evt="go"/>
          <f cocos2d_x="20" cocos2d_y="5" kX="-170" kY="-170" z="1" dr="4" bd="8"><colorTransform a="0" r="0" g="20" b="0" aM="50" rM="100" gM="40" bM="100"/></f>
        </b>
        <b name="pole" sc="0.5" dl="0.25">
          <f cocos2d_x="30" cocos2d_y="0" kX="10" kY="20" cX="2" z="2" dr="3"/>
          <f cocos2d_x="35" cocos2d_y="9" z="0" dr="3"/>
        </b>
        <b name="axle" sc="1" dl="0"><f cocos2d_x="-8" cocos2d_y="9" cX="2" z="3" mov="spin" dr="5"/><f cocos2d_x="8" cocos2d_y="9" kX="30" kY="30" z="3" dr="1"/></b>
      </mov>
    </animation>
  </animations>
  <TextureAtlas name="sheet">
    <SubTexture name="f1" width="40" height="20" cocos2d_pX="10" cocos2d_pY="5"/>
    <SubTexture name="f3" width="36" height="24" cocos2d_pX="18" cocos2d_pY="20"/>
  </TextureAtlas>
</skeleton>
