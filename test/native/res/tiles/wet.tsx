<?xml version="1.0" encoding="UTF-8"?>
<tileset name="wet" tilewidth="16" tileheight="8" spacing="2" margin="1">
 <tileoffset x="3" y="-2"/>
 <image source="set.png" width="80" height="40"/>
 <tile id="1"><properties><property name="deep" type="bool" value="true"/></properties></tile>
 <tile id="2" type="reef">
  <objectgroup draworder="index"><object id="1" x="1" y="2" width="3" height="4"/></objectgroup>
 </tile>
</tileset>
