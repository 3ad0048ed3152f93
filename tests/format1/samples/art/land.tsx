<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="land" tilewidth="4" tileheight="4" tilecount="64" columns="8">
 <transformations hflip="1" vflip="0" rotate="1" preferuntransformed="0"/>
 <image source="tiles.png" width="32" height="32"/>
 <tile id="15" probability="0.25"/>
 <tile id="40" type="key"/>
 <tile id="41" type="lock"/>
 <tile id="42" type="rubble"/>
 <tile id="48" type="wall"/>
 <wangsets>
  <wangset name="Land" type="mixed" tile="-1">
   <wangcolor name="Water" color="#0000ff" tile="-1" probability="1"/>
   <wangcolor name="Grass" color="#00ff00" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1" wangid="2,1,1,1,1,1,1,1"/>
   <wangtile tileid="2" wangid="2,1,2,1,1,1,1,1"/>
   <wangtile tileid="3" wangid="2,2,2,1,1,1,1,1"/>
   <wangtile tileid="4" wangid="2,1,1,1,2,1,1,1"/>
   <wangtile tileid="5" wangid="2,1,2,1,2,1,1,1"/>
   <wangtile tileid="6" wangid="2,2,2,1,2,1,1,1"/>
   <wangtile tileid="7" wangid="2,1,2,2,2,1,1,1"/>
   <wangtile tileid="8" wangid="2,2,2,2,2,1,1,1"/>
   <wangtile tileid="9" wangid="2,1,2,1,2,1,2,1"/>
   <wangtile tileid="10" wangid="2,2,2,1,2,1,2,1"/>
   <wangtile tileid="11" wangid="2,2,2,2,2,1,2,1"/>
   <wangtile tileid="12" wangid="2,2,2,1,2,2,2,1"/>
   <wangtile tileid="13" wangid="2,2,2,2,2,2,2,1"/>
   <wangtile tileid="14" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="15" wangid="2,2,2,2,2,2,2,2"/>
  </wangset>
 </wangsets>
</tileset>
