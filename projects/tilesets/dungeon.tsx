<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="dungeon" tilewidth="16" tileheight="16" tilecount="2064" columns="24">
 <image source="dungeon.png" width="384" height="1376"/>
 <tile id="3" probability="0.25"/>
 <tile id="4" probability="0.2"/>
 <tile id="5" probability="0.25"/>
 <tile id="6" probability="0.12"/>
 <tile id="7" probability="0.08"/>
 <tile id="12" probability="0.4"/>
 <tile id="13" probability="0.25"/>
 <tile id="14" probability="0.12"/>
 <tile id="15" probability="0.1"/>
 <tile id="16" type="pillar"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="17" type="boulder"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="18" type="boulder"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="19" type="boulder"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="20" type="rubble"/>
 <tile id="21" type="rubble"/>
 <tile id="22" type="rubble"/>
 <tile id="23" type="bridge"/>
 <tile id="24" type="ladder"/>
 <tile id="25" type="cracked_wall"/>
 <tile id="26" type="mosaic"/>
 <tile id="27" type="start"/>
 <tile id="28" type="exit"/>
 <tile id="29" type="door"/>
 <tile id="30" type="lock"/>
 <tile id="31" type="red_door"/>
 <tile id="32" type="blue_door"/>
 <tile id="33" type="yellow_door"/>
 <tile id="34" type="green_door"/>
 <tile id="35" type="purple_door"/>
 <tile id="36" type="orange_door"/>
 <tile id="37" type="cyan_door"/>
 <tile id="38" type="white_door"/>
 <tile id="39" type="boss_door"/>
 <tile id="40" type="small_lock"/>
 <tile id="41" type="gate"/>
 <tile id="42" type="secret_door"/>
 <tile id="43" type="one_way"/>
 <tile id="44" type="shortcut"/>
 <tile id="45" type="key"/>
 <tile id="46" type="red_key"/>
 <tile id="47" type="blue_key"/>
 <tile id="48" type="yellow_key"/>
 <tile id="49" type="green_key"/>
 <tile id="50" type="purple_key"/>
 <tile id="51" type="orange_key"/>
 <tile id="52" type="cyan_key"/>
 <tile id="53" type="white_key"/>
 <tile id="54" type="boss_key"/>
 <tile id="55" type="small_key"/>
 <tile id="56" type="switch"/>
 <tile id="57" type="switch_block"/>
 <tile id="58" type="sunken_block"/>
 <tile id="59" type="lever"/>
 <tile id="60" type="pressure_plate"/>
 <tile id="61" type="player"/>
 <tile id="62" type="enemy"/>
 <tile id="63" type="pest"/>
 <tile id="64" type="kamikaze"/>
 <tile id="65" type="rammer"/>
 <tile id="66" type="item"/>
 <tile id="67" type="gem"/>
 <tile id="68" type="treasure"/>
 <tile id="69" type="health_box"/>
 <tile id="70" type="flippers"/>
 <tile id="71" type="bombs"/>
 <tile id="72" type="candle"/>
 <tile id="73" type="statue"/>
 <tile id="74" type="crate"/>
 <tile id="75" type="merchant"/>
 <tile id="76" type="altar"/>
 <tile id="77" type="lectern"/>
 <tile id="78" type="bookshelf"/>
 <tile id="79" type="spikes"/>
 <tile id="80" type="embers"/>
 <tile id="81" type="embers"/>
 <tile id="82" type="lich"/>
 <tile id="83" type="spider"/>
 <tile id="84" type="slime"/>
 <tile id="85" type="portal"/>
 <tile id="86" type="pit"/>
 <tile id="91" probability="0.25"/>
 <tile id="92" probability="0.2"/>
 <tile id="93" probability="0.25"/>
 <tile id="94" probability="0.12"/>
 <tile id="95" probability="0.08"/>
 <tile id="96" type="bones"/>
 <tile id="97" type="bones"/>
 <tile id="107" type="torch"/>
 <tile id="110" type="web"/>
 <tile id="120"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="121"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="122"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="123"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="124"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="125"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="126"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="127"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="128"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="129"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="130"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="131"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="132"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="133"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="134"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="135"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="136"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="137"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="138"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="139"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="140"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="141"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="142"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="143"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="144"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="145"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="146"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="147"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="148"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="149"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="150"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="151"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="152"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="153"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="154"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="155"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="156"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="157"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="158"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="159"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="160"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="161"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="162"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="163"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="164"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="165"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="166"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="167" probability="0.05"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="168" probability="0.05"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="169" probability="0.12"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="170" probability="0.1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="171" probability="0.08"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="192"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="193"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="194"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="195"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="196"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="197"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="198"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="199"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="200"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="201"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="202"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="203"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="204"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="205"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="206"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="207"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="208"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="209"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="210"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="211"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="212"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="213"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="214"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="215"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="216"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="217"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="218"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="219"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="220"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="221"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="222"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="223"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="224"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="225"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="226"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="227"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="228"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="229"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="230"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="231"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="232"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="233"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="234"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="235"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="236"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="237"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="238"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="239" probability="0.06"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="240" probability="0.06"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="241" probability="0.8"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="242" probability="0.8"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="264"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="265"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="266"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="267"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="268"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="269"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="270"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="271"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="272"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="273"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="274"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="275"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="276"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="277"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="278"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="279"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="280"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="281"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="282"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="283"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="284"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="285"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="286"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="287"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="288"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="289"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="290"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="291"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="292"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="293"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="294"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="295"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="296"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="297"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="298"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="299"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="300"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="301"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="302"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="303"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="304"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="305"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="306"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="307"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="308"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="309"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="310"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="311"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="312"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="313" probability="0.25"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="385" probability="0.25"/>
 <tile id="408"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="409"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="410"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="411"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="412"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="413"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="414"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="415"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="416"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="417"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="418"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="419"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="420"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="421"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="422"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="423"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="424"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="425"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="426"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="427"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="428"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="429"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="430"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="431"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="432"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="433"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="434"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="435"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="436"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="437"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="438"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="439"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="440"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="441"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="442"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="443"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="444"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="445"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="446"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="447"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="448"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="449"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="450"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="451"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="452"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="453"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="454"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="455" probability="0.5"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="456" probability="0.35"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="457"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="480"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="481"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="482"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="483"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="484"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="485"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="486"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="487"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="488"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="489"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="490"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="491"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="492"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="493"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="494"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="495"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="496"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="497"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="498"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="499"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="500"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="501"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="502"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="503"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="504"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="505"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="506"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="507"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="508"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="509"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="510"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="511"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="512"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="513"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="514"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="515"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="516"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="517"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="518"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="519"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="520"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="521"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="522"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="523"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="524"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="525"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="526"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="527" probability="0.2"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="528" probability="0.2"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="743" probability="0.1"/>
 <tile id="744" probability="0.1"/>
 <tile id="768"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="769"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="770"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="771"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="772"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="773"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="774"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="775"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="776"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="777"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="778"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="779"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="780"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="781"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="782"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="783"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="784"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="785"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="786"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="787"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="788"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="789"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="790"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="791"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="792"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="793"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="794"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="795"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="796"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="797"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="798"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="799"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="800"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="801"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="802"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="803"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="804"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="805"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="806"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="807"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="808"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="809"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="810"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="811"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="812"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="813"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="814"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="815" probability="0.05"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="816" probability="0.05"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="817" probability="0.12"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="818" probability="0.1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="819" probability="0.08"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="1107" type="chequer"/>
 <tile id="1108" type="baize"/>
 <tile id="1109" type="flagstones"/>
 <tile id="1116" type="dining_table left"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="5"/></properties></tile>
 <tile id="1118" type="dining_table right"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="5"/></properties></tile>
 <tile id="1120" type="fireplace left"><properties><property name="sprite_rows" type="int" value="4"/></properties></tile>
 <tile id="1121" type="fireplace right"><properties><property name="sprite_rows" type="int" value="4"/></properties></tile>
 <tile id="1122" type="bed down"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1123" type="bed up"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1124" type="double_bed down"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1126" type="double_bed left"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1128" type="double_bed up"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1130" type="double_bed right"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1132" type="cot down"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1133" type="cot up"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1158" type="wardrobe left"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1159" type="wardrobe right"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1160" type="sofa left"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1161" type="sofa right"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1162" type="desk left"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1163" type="desk right"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1194" type="table left"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1195" type="table right"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1196" type="dining_table down"><properties><property name="sprite_columns" type="int" value="4"/><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1200" type="dining_table up"><properties><property name="sprite_columns" type="int" value="4"/><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1204" type="bookcase left"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1205" type="bookcase right"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1216" type="pantry_shelf left"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1217" type="pantry_shelf right"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1230" type="wine_rack left"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1231" type="wine_rack right"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1232" type="stove left"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1233" type="stove right"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1234" type="counter left"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1235" type="counter right"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1236" type="chopping_table left"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1237" type="chopping_table right"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1238" type="forge left"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1239" type="forge right"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1266" type="workbench left"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1267" type="workbench right"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1268" type="weapon_rack left"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1269" type="weapon_rack right"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1270" type="pew left"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1271" type="pew right"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1272" type="high_altar left"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1273" type="high_altar right"><properties><property name="sprite_rows" type="int" value="3"/></properties></tile>
 <tile id="1274" type="bed left"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1276" type="bed right"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1288" type="cot left"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1302" type="cot right"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1304" type="wardrobe down"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1306" type="wardrobe up"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1308" type="chair down"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1309" type="chair left"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1310" type="chair up"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1311" type="chair right"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1322" type="armchair down"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1323" type="armchair left"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1324" type="armchair up"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1325" type="armchair right"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1336" type="sofa down"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1338" type="sofa up"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1340" type="desk down"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1342" type="desk up"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1344" type="table down"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1350" type="table up"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1352" type="bookcase down"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1354" type="bookcase up"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1356" type="pantry_shelf down"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1358" type="pantry_shelf up"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1370" type="wine_rack down"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1372" type="wine_rack up"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1384" type="stove down"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1386" type="stove up"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1388" type="counter down"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1390" type="counter up"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1392" type="sink down"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1393" type="sink left"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1398" type="sink up"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1399" type="sink right"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1400" type="chopping_table down"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1402" type="chopping_table up"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1404" type="fireplace down"><properties><property name="sprite_columns" type="int" value="3"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1407" type="stool"/>
 <tile id="1418" type="fireplace up"><properties><property name="sprite_columns" type="int" value="3"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1421" type="crown"/>
 <tile id="1431" type="forge down"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1433" type="forge up"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1435" type="workbench down"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1437" type="workbench up"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1439" type="chest"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1440" type="weapon_rack down"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1445" type="weapon_rack up"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1447" type="pew down"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1449" type="pew up"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1451" type="high_altar down"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1453" type="high_altar up"><properties><property name="sprite_columns" type="int" value="2"/><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1466" type="nightstand"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1467" type="barrel"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1468" type="sacks"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1479" type="apple_crate"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1480" type="cauldron"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1481" type="potted_plant"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1482" type="globe"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1483" type="clock"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1484" type="armour"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1485" type="candelabra"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1486" type="anvil"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1487" type="dummy"><properties><property name="sprite_rows" type="int" value="2"/></properties></tile>
 <tile id="1488" type="ration"/>
 <tile id="1489" type="brood_mother"/>
 <tile id="1512" type="tree"/>
 <tile id="1513" type="tree"/>
 <tile id="1514" type="tree"/>
 <tile id="1515" type="oak"/>
 <tile id="1516" type="oak"/>
 <tile id="1517" type="pine"/>
 <tile id="1518" type="pine"/>
 <tile id="1519" type="rock"/>
 <tile id="1520" type="rock"/>
 <tile id="1521" type="willow"/>
 <tile id="1522" type="willow"/>
 <tile id="1523" type="palm"/>
 <tile id="1524" type="palm"/>
 <tile id="1525" type="menhir"/>
 <tile id="1526" type="menhir"/>
 <tile id="1527" type="grave"/>
 <tile id="1528" type="grave"/>
 <tile id="1529" type="well"/>
 <tile id="1530" type="campfire"/>
 <tile id="1531" type="signpost"/>
 <tile id="1532" type="flowers"/>
 <tile id="1533" type="flowers"/>
 <tile id="1534" type="flowers"/>
 <tile id="1535" type="reeds"/>
 <tile id="1536" type="reeds"/>
 <tile id="1537" type="ferns"/>
 <tile id="1538" type="ferns"/>
 <tile id="1539" type="ford"/>
 <tile id="1540" type="ford"/>
 <tile id="1542" type="broken_bridge"/>
 <tile id="1543" type="brambles"/>
 <tile id="1544" type="rockfall"/>
 <tile id="1545" type="ledge"/>
 <tile id="1546" type="axe"/>
 <tile id="1547" type="planks"/>
 <tile id="1548" type="wolf"/>
 <tile id="1549" type="boar"/>
 <tile id="1550" type="crab"/>
 <tile id="1551" type="villager"/>
 <tile id="1552" type="villager"/>
 <tile id="1553" type="villager"/>
 <tile id="1584" probability="4"/>
 <tile id="1597" probability="1.5"/>
 <tile id="1615" probability="0.6"/>
 <tile id="1616" probability="2"/>
 <tile id="1633" probability="0.5"/>
 <tile id="1635" probability="3"/>
 <tile id="1651" probability="0.6"/>
 <tile id="1653" probability="0.4"/>
 <tile id="1654" probability="4"/>
 <tile id="1671" probability="0.7"/>
 <tile id="1672" probability="2"/>
 <tile id="1687" probability="0.7"/>
 <tile id="1690" probability="0.5"/>
 <tile id="1707" probability="0.3"/>
 <tile id="1708" probability="7"/>
 <tile id="1792" probability="2"/>
 <tile id="1793" probability="0.6"/>
 <tile id="1794" probability="0.6"/>
 <tile id="1842" probability="0.2"/>
 <tile id="1843" probability="0.2"/>
 <tile id="1844" probability="0.2"/>
 <tile id="1845" probability="0.35"/>
 <tile id="1846" probability="0.35"/>
 <tile id="1847" probability="0.35"/>
 <tile id="1913" probability="0.3"/>
 <tile id="1930" probability="0.3"/>
 <tile id="1947" probability="0.3"/>
 <tile id="1980" probability="0.4"/>
 <tile id="2029" probability="4"/>
 <tile id="2044" probability="0.6"/>
 <tile id="2045" probability="0.6"/>
 <tile id="2046" probability="0.8"/>
 <tile id="2047" probability="0.35"/>
 <wangsets>
  <wangset name="Floor" type="mixed" tile="0">
   <wangcolor name="Stone" color="#444b63" tile="0" probability="1"/>
   <wangcolor name="Earth" color="#574135" tile="8" probability="1"/>
   <wangcolor name="Basalt" color="#433a40" tile="88" probability="1"/>
   <wangcolor name="Boards" color="#5e4334" tile="1103" probability="1"/>
   <wangtile tileid="0" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="2" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="3" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="4" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="5" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="6" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="7" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="8" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="9" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="10" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="11" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="12" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="13" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="14" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="15" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="88" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="89" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="90" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="91" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="92" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="93" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="94" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="95" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="1103" wangid="4,4,4,4,4,4,4,4"/>
   <wangtile tileid="1104" wangid="4,4,4,4,4,4,4,4"/>
   <wangtile tileid="1105" wangid="4,4,4,4,4,4,4,4"/>
   <wangtile tileid="1106" wangid="4,4,4,4,4,4,4,4"/>
  </wangset>
  <wangset name="Dungeon" type="mixed" tile="120">
   <wangcolor name="Stone wall" color="#9b93a6" tile="120" probability="1"/>
   <wangcolor name="Earth wall" color="#a47e53" tile="192" probability="1"/>
   <wangcolor name="Water" color="#3a86b0" tile="264" probability="1"/>
   <wangcolor name="Deep water" color="#1d3f73" tile="336" probability="1"/>
   <wangcolor name="Lava" color="#f57f2a" tile="408" probability="1"/>
   <wangcolor name="Chasm" color="#342a38" tile="480" probability="1"/>
   <wangcolor name="Grass" color="#4c7c48" tile="552" probability="1"/>
   <wangcolor name="Dirt" color="#7a5c40" tile="624" probability="1"/>
   <wangcolor name="Carpet" color="#8a3446" tile="696" probability="1"/>
   <wangcolor name="Brick wall" color="#96575a" tile="768" probability="1"/>
   <wangcolor name="Fungus" color="#5c4380" tile="840" probability="1"/>
   <wangcolor name="Ash" color="#5c5654" tile="912" probability="1"/>
   <wangcolor name="Timber wall" color="#b08858" tile="1056" probability="1"/>
   <wangtile tileid="121" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="122" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="123" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="124" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="125" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="126" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="127" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="128" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="129" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="130" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="131" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="132" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="133" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="134" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="135" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="136" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="137" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="138" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="139" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="140" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="141" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="142" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="143" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="144" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="145" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="146" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="147" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="148" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="149" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="150" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="151" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="152" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="153" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="154" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="155" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="156" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="169" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="170" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="171" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="157" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="158" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="159" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="160" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="161" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="162" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="163" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="164" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="165" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="166" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="167" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="168" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="193" wangid="2,0,0,0,0,0,0,0"/>
   <wangtile tileid="194" wangid="0,0,2,0,0,0,0,0"/>
   <wangtile tileid="195" wangid="2,0,2,0,0,0,0,0"/>
   <wangtile tileid="196" wangid="2,2,2,0,0,0,0,0"/>
   <wangtile tileid="197" wangid="0,0,0,0,2,0,0,0"/>
   <wangtile tileid="198" wangid="2,0,0,0,2,0,0,0"/>
   <wangtile tileid="199" wangid="0,0,2,0,2,0,0,0"/>
   <wangtile tileid="200" wangid="2,0,2,0,2,0,0,0"/>
   <wangtile tileid="201" wangid="2,2,2,0,2,0,0,0"/>
   <wangtile tileid="202" wangid="0,0,2,2,2,0,0,0"/>
   <wangtile tileid="203" wangid="2,0,2,2,2,0,0,0"/>
   <wangtile tileid="204" wangid="2,2,2,2,2,0,0,0"/>
   <wangtile tileid="205" wangid="0,0,0,0,0,0,2,0"/>
   <wangtile tileid="206" wangid="2,0,0,0,0,0,2,0"/>
   <wangtile tileid="207" wangid="0,0,2,0,0,0,2,0"/>
   <wangtile tileid="208" wangid="2,0,2,0,0,0,2,0"/>
   <wangtile tileid="209" wangid="2,2,2,0,0,0,2,0"/>
   <wangtile tileid="210" wangid="0,0,0,0,2,0,2,0"/>
   <wangtile tileid="211" wangid="2,0,0,0,2,0,2,0"/>
   <wangtile tileid="212" wangid="0,0,2,0,2,0,2,0"/>
   <wangtile tileid="213" wangid="2,0,2,0,2,0,2,0"/>
   <wangtile tileid="214" wangid="2,2,2,0,2,0,2,0"/>
   <wangtile tileid="215" wangid="0,0,2,2,2,0,2,0"/>
   <wangtile tileid="216" wangid="2,0,2,2,2,0,2,0"/>
   <wangtile tileid="217" wangid="2,2,2,2,2,0,2,0"/>
   <wangtile tileid="218" wangid="0,0,0,0,2,2,2,0"/>
   <wangtile tileid="219" wangid="2,0,0,0,2,2,2,0"/>
   <wangtile tileid="220" wangid="0,0,2,0,2,2,2,0"/>
   <wangtile tileid="221" wangid="2,0,2,0,2,2,2,0"/>
   <wangtile tileid="222" wangid="2,2,2,0,2,2,2,0"/>
   <wangtile tileid="223" wangid="0,0,2,2,2,2,2,0"/>
   <wangtile tileid="224" wangid="2,0,2,2,2,2,2,0"/>
   <wangtile tileid="225" wangid="2,2,2,2,2,2,2,0"/>
   <wangtile tileid="226" wangid="2,0,0,0,0,0,2,2"/>
   <wangtile tileid="227" wangid="2,0,2,0,0,0,2,2"/>
   <wangtile tileid="228" wangid="2,2,2,0,0,0,2,2"/>
   <wangtile tileid="241" wangid="2,2,2,0,0,0,2,2"/>
   <wangtile tileid="242" wangid="2,2,2,0,0,0,2,2"/>
   <wangtile tileid="229" wangid="2,0,0,0,2,0,2,2"/>
   <wangtile tileid="230" wangid="2,0,2,0,2,0,2,2"/>
   <wangtile tileid="231" wangid="2,2,2,0,2,0,2,2"/>
   <wangtile tileid="232" wangid="2,0,2,2,2,0,2,2"/>
   <wangtile tileid="233" wangid="2,2,2,2,2,0,2,2"/>
   <wangtile tileid="234" wangid="2,0,0,0,2,2,2,2"/>
   <wangtile tileid="235" wangid="2,0,2,0,2,2,2,2"/>
   <wangtile tileid="236" wangid="2,2,2,0,2,2,2,2"/>
   <wangtile tileid="237" wangid="2,0,2,2,2,2,2,2"/>
   <wangtile tileid="238" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="239" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="240" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="265" wangid="3,0,0,0,0,0,0,0"/>
   <wangtile tileid="266" wangid="0,0,3,0,0,0,0,0"/>
   <wangtile tileid="267" wangid="3,0,3,0,0,0,0,0"/>
   <wangtile tileid="268" wangid="3,3,3,0,0,0,0,0"/>
   <wangtile tileid="269" wangid="0,0,0,0,3,0,0,0"/>
   <wangtile tileid="270" wangid="3,0,0,0,3,0,0,0"/>
   <wangtile tileid="271" wangid="0,0,3,0,3,0,0,0"/>
   <wangtile tileid="272" wangid="3,0,3,0,3,0,0,0"/>
   <wangtile tileid="273" wangid="3,3,3,0,3,0,0,0"/>
   <wangtile tileid="274" wangid="0,0,3,3,3,0,0,0"/>
   <wangtile tileid="275" wangid="3,0,3,3,3,0,0,0"/>
   <wangtile tileid="276" wangid="3,3,3,3,3,0,0,0"/>
   <wangtile tileid="277" wangid="0,0,0,0,0,0,3,0"/>
   <wangtile tileid="278" wangid="3,0,0,0,0,0,3,0"/>
   <wangtile tileid="279" wangid="0,0,3,0,0,0,3,0"/>
   <wangtile tileid="280" wangid="3,0,3,0,0,0,3,0"/>
   <wangtile tileid="281" wangid="3,3,3,0,0,0,3,0"/>
   <wangtile tileid="282" wangid="0,0,0,0,3,0,3,0"/>
   <wangtile tileid="283" wangid="3,0,0,0,3,0,3,0"/>
   <wangtile tileid="284" wangid="0,0,3,0,3,0,3,0"/>
   <wangtile tileid="285" wangid="3,0,3,0,3,0,3,0"/>
   <wangtile tileid="286" wangid="3,3,3,0,3,0,3,0"/>
   <wangtile tileid="287" wangid="0,0,3,3,3,0,3,0"/>
   <wangtile tileid="288" wangid="3,0,3,3,3,0,3,0"/>
   <wangtile tileid="289" wangid="3,3,3,3,3,0,3,0"/>
   <wangtile tileid="290" wangid="0,0,0,0,3,3,3,0"/>
   <wangtile tileid="291" wangid="3,0,0,0,3,3,3,0"/>
   <wangtile tileid="292" wangid="0,0,3,0,3,3,3,0"/>
   <wangtile tileid="293" wangid="3,0,3,0,3,3,3,0"/>
   <wangtile tileid="294" wangid="3,3,3,0,3,3,3,0"/>
   <wangtile tileid="295" wangid="0,0,3,3,3,3,3,0"/>
   <wangtile tileid="296" wangid="3,0,3,3,3,3,3,0"/>
   <wangtile tileid="297" wangid="3,3,3,3,3,3,3,0"/>
   <wangtile tileid="298" wangid="3,0,0,0,0,0,3,3"/>
   <wangtile tileid="299" wangid="3,0,3,0,0,0,3,3"/>
   <wangtile tileid="300" wangid="3,3,3,0,0,0,3,3"/>
   <wangtile tileid="301" wangid="3,0,0,0,3,0,3,3"/>
   <wangtile tileid="302" wangid="3,0,3,0,3,0,3,3"/>
   <wangtile tileid="303" wangid="3,3,3,0,3,0,3,3"/>
   <wangtile tileid="304" wangid="3,0,3,3,3,0,3,3"/>
   <wangtile tileid="305" wangid="3,3,3,3,3,0,3,3"/>
   <wangtile tileid="306" wangid="3,0,0,0,3,3,3,3"/>
   <wangtile tileid="307" wangid="3,0,3,0,3,3,3,3"/>
   <wangtile tileid="308" wangid="3,3,3,0,3,3,3,3"/>
   <wangtile tileid="309" wangid="3,0,3,3,3,3,3,3"/>
   <wangtile tileid="310" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="311" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="312" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="313" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="337" wangid="4,0,0,0,0,0,0,0"/>
   <wangtile tileid="338" wangid="0,0,4,0,0,0,0,0"/>
   <wangtile tileid="339" wangid="4,0,4,0,0,0,0,0"/>
   <wangtile tileid="340" wangid="4,4,4,0,0,0,0,0"/>
   <wangtile tileid="341" wangid="0,0,0,0,4,0,0,0"/>
   <wangtile tileid="342" wangid="4,0,0,0,4,0,0,0"/>
   <wangtile tileid="343" wangid="0,0,4,0,4,0,0,0"/>
   <wangtile tileid="344" wangid="4,0,4,0,4,0,0,0"/>
   <wangtile tileid="345" wangid="4,4,4,0,4,0,0,0"/>
   <wangtile tileid="346" wangid="0,0,4,4,4,0,0,0"/>
   <wangtile tileid="347" wangid="4,0,4,4,4,0,0,0"/>
   <wangtile tileid="348" wangid="4,4,4,4,4,0,0,0"/>
   <wangtile tileid="349" wangid="0,0,0,0,0,0,4,0"/>
   <wangtile tileid="350" wangid="4,0,0,0,0,0,4,0"/>
   <wangtile tileid="351" wangid="0,0,4,0,0,0,4,0"/>
   <wangtile tileid="352" wangid="4,0,4,0,0,0,4,0"/>
   <wangtile tileid="353" wangid="4,4,4,0,0,0,4,0"/>
   <wangtile tileid="354" wangid="0,0,0,0,4,0,4,0"/>
   <wangtile tileid="355" wangid="4,0,0,0,4,0,4,0"/>
   <wangtile tileid="356" wangid="0,0,4,0,4,0,4,0"/>
   <wangtile tileid="357" wangid="4,0,4,0,4,0,4,0"/>
   <wangtile tileid="358" wangid="4,4,4,0,4,0,4,0"/>
   <wangtile tileid="359" wangid="0,0,4,4,4,0,4,0"/>
   <wangtile tileid="360" wangid="4,0,4,4,4,0,4,0"/>
   <wangtile tileid="361" wangid="4,4,4,4,4,0,4,0"/>
   <wangtile tileid="362" wangid="0,0,0,0,4,4,4,0"/>
   <wangtile tileid="363" wangid="4,0,0,0,4,4,4,0"/>
   <wangtile tileid="364" wangid="0,0,4,0,4,4,4,0"/>
   <wangtile tileid="365" wangid="4,0,4,0,4,4,4,0"/>
   <wangtile tileid="366" wangid="4,4,4,0,4,4,4,0"/>
   <wangtile tileid="367" wangid="0,0,4,4,4,4,4,0"/>
   <wangtile tileid="368" wangid="4,0,4,4,4,4,4,0"/>
   <wangtile tileid="369" wangid="4,4,4,4,4,4,4,0"/>
   <wangtile tileid="370" wangid="4,0,0,0,0,0,4,4"/>
   <wangtile tileid="371" wangid="4,0,4,0,0,0,4,4"/>
   <wangtile tileid="372" wangid="4,4,4,0,0,0,4,4"/>
   <wangtile tileid="373" wangid="4,0,0,0,4,0,4,4"/>
   <wangtile tileid="374" wangid="4,0,4,0,4,0,4,4"/>
   <wangtile tileid="375" wangid="4,4,4,0,4,0,4,4"/>
   <wangtile tileid="376" wangid="4,0,4,4,4,0,4,4"/>
   <wangtile tileid="377" wangid="4,4,4,4,4,0,4,4"/>
   <wangtile tileid="378" wangid="4,0,0,0,4,4,4,4"/>
   <wangtile tileid="379" wangid="4,0,4,0,4,4,4,4"/>
   <wangtile tileid="380" wangid="4,4,4,0,4,4,4,4"/>
   <wangtile tileid="381" wangid="4,0,4,4,4,4,4,4"/>
   <wangtile tileid="382" wangid="4,4,4,4,4,4,4,4"/>
   <wangtile tileid="383" wangid="4,4,4,4,4,4,4,4"/>
   <wangtile tileid="384" wangid="4,4,4,4,4,4,4,4"/>
   <wangtile tileid="385" wangid="4,4,4,4,4,4,4,4"/>
   <wangtile tileid="409" wangid="5,0,0,0,0,0,0,0"/>
   <wangtile tileid="410" wangid="0,0,5,0,0,0,0,0"/>
   <wangtile tileid="411" wangid="5,0,5,0,0,0,0,0"/>
   <wangtile tileid="412" wangid="5,5,5,0,0,0,0,0"/>
   <wangtile tileid="413" wangid="0,0,0,0,5,0,0,0"/>
   <wangtile tileid="414" wangid="5,0,0,0,5,0,0,0"/>
   <wangtile tileid="415" wangid="0,0,5,0,5,0,0,0"/>
   <wangtile tileid="416" wangid="5,0,5,0,5,0,0,0"/>
   <wangtile tileid="417" wangid="5,5,5,0,5,0,0,0"/>
   <wangtile tileid="418" wangid="0,0,5,5,5,0,0,0"/>
   <wangtile tileid="419" wangid="5,0,5,5,5,0,0,0"/>
   <wangtile tileid="420" wangid="5,5,5,5,5,0,0,0"/>
   <wangtile tileid="421" wangid="0,0,0,0,0,0,5,0"/>
   <wangtile tileid="422" wangid="5,0,0,0,0,0,5,0"/>
   <wangtile tileid="423" wangid="0,0,5,0,0,0,5,0"/>
   <wangtile tileid="424" wangid="5,0,5,0,0,0,5,0"/>
   <wangtile tileid="425" wangid="5,5,5,0,0,0,5,0"/>
   <wangtile tileid="426" wangid="0,0,0,0,5,0,5,0"/>
   <wangtile tileid="427" wangid="5,0,0,0,5,0,5,0"/>
   <wangtile tileid="428" wangid="0,0,5,0,5,0,5,0"/>
   <wangtile tileid="429" wangid="5,0,5,0,5,0,5,0"/>
   <wangtile tileid="430" wangid="5,5,5,0,5,0,5,0"/>
   <wangtile tileid="431" wangid="0,0,5,5,5,0,5,0"/>
   <wangtile tileid="432" wangid="5,0,5,5,5,0,5,0"/>
   <wangtile tileid="433" wangid="5,5,5,5,5,0,5,0"/>
   <wangtile tileid="434" wangid="0,0,0,0,5,5,5,0"/>
   <wangtile tileid="435" wangid="5,0,0,0,5,5,5,0"/>
   <wangtile tileid="436" wangid="0,0,5,0,5,5,5,0"/>
   <wangtile tileid="437" wangid="5,0,5,0,5,5,5,0"/>
   <wangtile tileid="438" wangid="5,5,5,0,5,5,5,0"/>
   <wangtile tileid="439" wangid="0,0,5,5,5,5,5,0"/>
   <wangtile tileid="440" wangid="5,0,5,5,5,5,5,0"/>
   <wangtile tileid="441" wangid="5,5,5,5,5,5,5,0"/>
   <wangtile tileid="442" wangid="5,0,0,0,0,0,5,5"/>
   <wangtile tileid="443" wangid="5,0,5,0,0,0,5,5"/>
   <wangtile tileid="444" wangid="5,5,5,0,0,0,5,5"/>
   <wangtile tileid="445" wangid="5,0,0,0,5,0,5,5"/>
   <wangtile tileid="446" wangid="5,0,5,0,5,0,5,5"/>
   <wangtile tileid="447" wangid="5,5,5,0,5,0,5,5"/>
   <wangtile tileid="448" wangid="5,0,5,5,5,0,5,5"/>
   <wangtile tileid="449" wangid="5,5,5,5,5,0,5,5"/>
   <wangtile tileid="450" wangid="5,0,0,0,5,5,5,5"/>
   <wangtile tileid="451" wangid="5,0,5,0,5,5,5,5"/>
   <wangtile tileid="452" wangid="5,5,5,0,5,5,5,5"/>
   <wangtile tileid="453" wangid="5,0,5,5,5,5,5,5"/>
   <wangtile tileid="454" wangid="5,5,5,5,5,5,5,5"/>
   <wangtile tileid="455" wangid="5,5,5,5,5,5,5,5"/>
   <wangtile tileid="456" wangid="5,5,5,5,5,5,5,5"/>
   <wangtile tileid="457" wangid="5,5,5,5,5,5,5,5"/>
   <wangtile tileid="481" wangid="6,0,0,0,0,0,0,0"/>
   <wangtile tileid="482" wangid="0,0,6,0,0,0,0,0"/>
   <wangtile tileid="483" wangid="6,0,6,0,0,0,0,0"/>
   <wangtile tileid="484" wangid="6,6,6,0,0,0,0,0"/>
   <wangtile tileid="485" wangid="0,0,0,0,6,0,0,0"/>
   <wangtile tileid="486" wangid="6,0,0,0,6,0,0,0"/>
   <wangtile tileid="487" wangid="0,0,6,0,6,0,0,0"/>
   <wangtile tileid="488" wangid="6,0,6,0,6,0,0,0"/>
   <wangtile tileid="489" wangid="6,6,6,0,6,0,0,0"/>
   <wangtile tileid="490" wangid="0,0,6,6,6,0,0,0"/>
   <wangtile tileid="491" wangid="6,0,6,6,6,0,0,0"/>
   <wangtile tileid="492" wangid="6,6,6,6,6,0,0,0"/>
   <wangtile tileid="493" wangid="0,0,0,0,0,0,6,0"/>
   <wangtile tileid="494" wangid="6,0,0,0,0,0,6,0"/>
   <wangtile tileid="495" wangid="0,0,6,0,0,0,6,0"/>
   <wangtile tileid="496" wangid="6,0,6,0,0,0,6,0"/>
   <wangtile tileid="497" wangid="6,6,6,0,0,0,6,0"/>
   <wangtile tileid="498" wangid="0,0,0,0,6,0,6,0"/>
   <wangtile tileid="499" wangid="6,0,0,0,6,0,6,0"/>
   <wangtile tileid="500" wangid="0,0,6,0,6,0,6,0"/>
   <wangtile tileid="501" wangid="6,0,6,0,6,0,6,0"/>
   <wangtile tileid="502" wangid="6,6,6,0,6,0,6,0"/>
   <wangtile tileid="503" wangid="0,0,6,6,6,0,6,0"/>
   <wangtile tileid="504" wangid="6,0,6,6,6,0,6,0"/>
   <wangtile tileid="505" wangid="6,6,6,6,6,0,6,0"/>
   <wangtile tileid="506" wangid="0,0,0,0,6,6,6,0"/>
   <wangtile tileid="507" wangid="6,0,0,0,6,6,6,0"/>
   <wangtile tileid="508" wangid="0,0,6,0,6,6,6,0"/>
   <wangtile tileid="509" wangid="6,0,6,0,6,6,6,0"/>
   <wangtile tileid="510" wangid="6,6,6,0,6,6,6,0"/>
   <wangtile tileid="511" wangid="0,0,6,6,6,6,6,0"/>
   <wangtile tileid="512" wangid="6,0,6,6,6,6,6,0"/>
   <wangtile tileid="513" wangid="6,6,6,6,6,6,6,0"/>
   <wangtile tileid="514" wangid="6,0,0,0,0,0,6,6"/>
   <wangtile tileid="515" wangid="6,0,6,0,0,0,6,6"/>
   <wangtile tileid="516" wangid="6,6,6,0,0,0,6,6"/>
   <wangtile tileid="517" wangid="6,0,0,0,6,0,6,6"/>
   <wangtile tileid="518" wangid="6,0,6,0,6,0,6,6"/>
   <wangtile tileid="519" wangid="6,6,6,0,6,0,6,6"/>
   <wangtile tileid="520" wangid="6,0,6,6,6,0,6,6"/>
   <wangtile tileid="521" wangid="6,6,6,6,6,0,6,6"/>
   <wangtile tileid="522" wangid="6,0,0,0,6,6,6,6"/>
   <wangtile tileid="523" wangid="6,0,6,0,6,6,6,6"/>
   <wangtile tileid="524" wangid="6,6,6,0,6,6,6,6"/>
   <wangtile tileid="525" wangid="6,0,6,6,6,6,6,6"/>
   <wangtile tileid="526" wangid="6,6,6,6,6,6,6,6"/>
   <wangtile tileid="527" wangid="6,6,6,6,6,6,6,6"/>
   <wangtile tileid="528" wangid="6,6,6,6,6,6,6,6"/>
   <wangtile tileid="553" wangid="7,0,0,0,0,0,0,0"/>
   <wangtile tileid="554" wangid="0,0,7,0,0,0,0,0"/>
   <wangtile tileid="555" wangid="7,0,7,0,0,0,0,0"/>
   <wangtile tileid="556" wangid="7,7,7,0,0,0,0,0"/>
   <wangtile tileid="557" wangid="0,0,0,0,7,0,0,0"/>
   <wangtile tileid="558" wangid="7,0,0,0,7,0,0,0"/>
   <wangtile tileid="559" wangid="0,0,7,0,7,0,0,0"/>
   <wangtile tileid="560" wangid="7,0,7,0,7,0,0,0"/>
   <wangtile tileid="561" wangid="7,7,7,0,7,0,0,0"/>
   <wangtile tileid="562" wangid="0,0,7,7,7,0,0,0"/>
   <wangtile tileid="563" wangid="7,0,7,7,7,0,0,0"/>
   <wangtile tileid="564" wangid="7,7,7,7,7,0,0,0"/>
   <wangtile tileid="565" wangid="0,0,0,0,0,0,7,0"/>
   <wangtile tileid="566" wangid="7,0,0,0,0,0,7,0"/>
   <wangtile tileid="567" wangid="0,0,7,0,0,0,7,0"/>
   <wangtile tileid="568" wangid="7,0,7,0,0,0,7,0"/>
   <wangtile tileid="569" wangid="7,7,7,0,0,0,7,0"/>
   <wangtile tileid="570" wangid="0,0,0,0,7,0,7,0"/>
   <wangtile tileid="571" wangid="7,0,0,0,7,0,7,0"/>
   <wangtile tileid="572" wangid="0,0,7,0,7,0,7,0"/>
   <wangtile tileid="573" wangid="7,0,7,0,7,0,7,0"/>
   <wangtile tileid="574" wangid="7,7,7,0,7,0,7,0"/>
   <wangtile tileid="575" wangid="0,0,7,7,7,0,7,0"/>
   <wangtile tileid="576" wangid="7,0,7,7,7,0,7,0"/>
   <wangtile tileid="577" wangid="7,7,7,7,7,0,7,0"/>
   <wangtile tileid="578" wangid="0,0,0,0,7,7,7,0"/>
   <wangtile tileid="579" wangid="7,0,0,0,7,7,7,0"/>
   <wangtile tileid="580" wangid="0,0,7,0,7,7,7,0"/>
   <wangtile tileid="581" wangid="7,0,7,0,7,7,7,0"/>
   <wangtile tileid="582" wangid="7,7,7,0,7,7,7,0"/>
   <wangtile tileid="583" wangid="0,0,7,7,7,7,7,0"/>
   <wangtile tileid="584" wangid="7,0,7,7,7,7,7,0"/>
   <wangtile tileid="585" wangid="7,7,7,7,7,7,7,0"/>
   <wangtile tileid="586" wangid="7,0,0,0,0,0,7,7"/>
   <wangtile tileid="587" wangid="7,0,7,0,0,0,7,7"/>
   <wangtile tileid="588" wangid="7,7,7,0,0,0,7,7"/>
   <wangtile tileid="589" wangid="7,0,0,0,7,0,7,7"/>
   <wangtile tileid="590" wangid="7,0,7,0,7,0,7,7"/>
   <wangtile tileid="591" wangid="7,7,7,0,7,0,7,7"/>
   <wangtile tileid="592" wangid="7,0,7,7,7,0,7,7"/>
   <wangtile tileid="593" wangid="7,7,7,7,7,0,7,7"/>
   <wangtile tileid="594" wangid="7,0,0,0,7,7,7,7"/>
   <wangtile tileid="595" wangid="7,0,7,0,7,7,7,7"/>
   <wangtile tileid="596" wangid="7,7,7,0,7,7,7,7"/>
   <wangtile tileid="597" wangid="7,0,7,7,7,7,7,7"/>
   <wangtile tileid="598" wangid="7,7,7,7,7,7,7,7"/>
   <wangtile tileid="599" wangid="7,7,7,7,7,7,7,7"/>
   <wangtile tileid="600" wangid="7,7,7,7,7,7,7,7"/>
   <wangtile tileid="601" wangid="7,7,7,7,7,7,7,7"/>
   <wangtile tileid="625" wangid="8,0,0,0,0,0,0,0"/>
   <wangtile tileid="626" wangid="0,0,8,0,0,0,0,0"/>
   <wangtile tileid="627" wangid="8,0,8,0,0,0,0,0"/>
   <wangtile tileid="628" wangid="8,8,8,0,0,0,0,0"/>
   <wangtile tileid="629" wangid="0,0,0,0,8,0,0,0"/>
   <wangtile tileid="630" wangid="8,0,0,0,8,0,0,0"/>
   <wangtile tileid="631" wangid="0,0,8,0,8,0,0,0"/>
   <wangtile tileid="632" wangid="8,0,8,0,8,0,0,0"/>
   <wangtile tileid="633" wangid="8,8,8,0,8,0,0,0"/>
   <wangtile tileid="634" wangid="0,0,8,8,8,0,0,0"/>
   <wangtile tileid="635" wangid="8,0,8,8,8,0,0,0"/>
   <wangtile tileid="636" wangid="8,8,8,8,8,0,0,0"/>
   <wangtile tileid="637" wangid="0,0,0,0,0,0,8,0"/>
   <wangtile tileid="638" wangid="8,0,0,0,0,0,8,0"/>
   <wangtile tileid="639" wangid="0,0,8,0,0,0,8,0"/>
   <wangtile tileid="640" wangid="8,0,8,0,0,0,8,0"/>
   <wangtile tileid="641" wangid="8,8,8,0,0,0,8,0"/>
   <wangtile tileid="642" wangid="0,0,0,0,8,0,8,0"/>
   <wangtile tileid="643" wangid="8,0,0,0,8,0,8,0"/>
   <wangtile tileid="644" wangid="0,0,8,0,8,0,8,0"/>
   <wangtile tileid="645" wangid="8,0,8,0,8,0,8,0"/>
   <wangtile tileid="646" wangid="8,8,8,0,8,0,8,0"/>
   <wangtile tileid="647" wangid="0,0,8,8,8,0,8,0"/>
   <wangtile tileid="648" wangid="8,0,8,8,8,0,8,0"/>
   <wangtile tileid="649" wangid="8,8,8,8,8,0,8,0"/>
   <wangtile tileid="650" wangid="0,0,0,0,8,8,8,0"/>
   <wangtile tileid="651" wangid="8,0,0,0,8,8,8,0"/>
   <wangtile tileid="652" wangid="0,0,8,0,8,8,8,0"/>
   <wangtile tileid="653" wangid="8,0,8,0,8,8,8,0"/>
   <wangtile tileid="654" wangid="8,8,8,0,8,8,8,0"/>
   <wangtile tileid="655" wangid="0,0,8,8,8,8,8,0"/>
   <wangtile tileid="656" wangid="8,0,8,8,8,8,8,0"/>
   <wangtile tileid="657" wangid="8,8,8,8,8,8,8,0"/>
   <wangtile tileid="658" wangid="8,0,0,0,0,0,8,8"/>
   <wangtile tileid="659" wangid="8,0,8,0,0,0,8,8"/>
   <wangtile tileid="660" wangid="8,8,8,0,0,0,8,8"/>
   <wangtile tileid="661" wangid="8,0,0,0,8,0,8,8"/>
   <wangtile tileid="662" wangid="8,0,8,0,8,0,8,8"/>
   <wangtile tileid="663" wangid="8,8,8,0,8,0,8,8"/>
   <wangtile tileid="664" wangid="8,0,8,8,8,0,8,8"/>
   <wangtile tileid="665" wangid="8,8,8,8,8,0,8,8"/>
   <wangtile tileid="666" wangid="8,0,0,0,8,8,8,8"/>
   <wangtile tileid="667" wangid="8,0,8,0,8,8,8,8"/>
   <wangtile tileid="668" wangid="8,8,8,0,8,8,8,8"/>
   <wangtile tileid="669" wangid="8,0,8,8,8,8,8,8"/>
   <wangtile tileid="670" wangid="8,8,8,8,8,8,8,8"/>
   <wangtile tileid="671" wangid="8,8,8,8,8,8,8,8"/>
   <wangtile tileid="672" wangid="8,8,8,8,8,8,8,8"/>
   <wangtile tileid="697" wangid="9,0,0,0,0,0,0,0"/>
   <wangtile tileid="698" wangid="0,0,9,0,0,0,0,0"/>
   <wangtile tileid="699" wangid="9,0,9,0,0,0,0,0"/>
   <wangtile tileid="700" wangid="9,9,9,0,0,0,0,0"/>
   <wangtile tileid="701" wangid="0,0,0,0,9,0,0,0"/>
   <wangtile tileid="702" wangid="9,0,0,0,9,0,0,0"/>
   <wangtile tileid="703" wangid="0,0,9,0,9,0,0,0"/>
   <wangtile tileid="704" wangid="9,0,9,0,9,0,0,0"/>
   <wangtile tileid="705" wangid="9,9,9,0,9,0,0,0"/>
   <wangtile tileid="706" wangid="0,0,9,9,9,0,0,0"/>
   <wangtile tileid="707" wangid="9,0,9,9,9,0,0,0"/>
   <wangtile tileid="708" wangid="9,9,9,9,9,0,0,0"/>
   <wangtile tileid="709" wangid="0,0,0,0,0,0,9,0"/>
   <wangtile tileid="710" wangid="9,0,0,0,0,0,9,0"/>
   <wangtile tileid="711" wangid="0,0,9,0,0,0,9,0"/>
   <wangtile tileid="712" wangid="9,0,9,0,0,0,9,0"/>
   <wangtile tileid="713" wangid="9,9,9,0,0,0,9,0"/>
   <wangtile tileid="714" wangid="0,0,0,0,9,0,9,0"/>
   <wangtile tileid="715" wangid="9,0,0,0,9,0,9,0"/>
   <wangtile tileid="716" wangid="0,0,9,0,9,0,9,0"/>
   <wangtile tileid="717" wangid="9,0,9,0,9,0,9,0"/>
   <wangtile tileid="718" wangid="9,9,9,0,9,0,9,0"/>
   <wangtile tileid="719" wangid="0,0,9,9,9,0,9,0"/>
   <wangtile tileid="720" wangid="9,0,9,9,9,0,9,0"/>
   <wangtile tileid="721" wangid="9,9,9,9,9,0,9,0"/>
   <wangtile tileid="722" wangid="0,0,0,0,9,9,9,0"/>
   <wangtile tileid="723" wangid="9,0,0,0,9,9,9,0"/>
   <wangtile tileid="724" wangid="0,0,9,0,9,9,9,0"/>
   <wangtile tileid="725" wangid="9,0,9,0,9,9,9,0"/>
   <wangtile tileid="726" wangid="9,9,9,0,9,9,9,0"/>
   <wangtile tileid="727" wangid="0,0,9,9,9,9,9,0"/>
   <wangtile tileid="728" wangid="9,0,9,9,9,9,9,0"/>
   <wangtile tileid="729" wangid="9,9,9,9,9,9,9,0"/>
   <wangtile tileid="730" wangid="9,0,0,0,0,0,9,9"/>
   <wangtile tileid="731" wangid="9,0,9,0,0,0,9,9"/>
   <wangtile tileid="732" wangid="9,9,9,0,0,0,9,9"/>
   <wangtile tileid="733" wangid="9,0,0,0,9,0,9,9"/>
   <wangtile tileid="734" wangid="9,0,9,0,9,0,9,9"/>
   <wangtile tileid="735" wangid="9,9,9,0,9,0,9,9"/>
   <wangtile tileid="736" wangid="9,0,9,9,9,0,9,9"/>
   <wangtile tileid="737" wangid="9,9,9,9,9,0,9,9"/>
   <wangtile tileid="738" wangid="9,0,0,0,9,9,9,9"/>
   <wangtile tileid="739" wangid="9,0,9,0,9,9,9,9"/>
   <wangtile tileid="740" wangid="9,9,9,0,9,9,9,9"/>
   <wangtile tileid="741" wangid="9,0,9,9,9,9,9,9"/>
   <wangtile tileid="742" wangid="9,9,9,9,9,9,9,9"/>
   <wangtile tileid="743" wangid="9,9,9,9,9,9,9,9"/>
   <wangtile tileid="744" wangid="9,9,9,9,9,9,9,9"/>
   <wangtile tileid="769" wangid="10,0,0,0,0,0,0,0"/>
   <wangtile tileid="770" wangid="0,0,10,0,0,0,0,0"/>
   <wangtile tileid="771" wangid="10,0,10,0,0,0,0,0"/>
   <wangtile tileid="772" wangid="10,10,10,0,0,0,0,0"/>
   <wangtile tileid="773" wangid="0,0,0,0,10,0,0,0"/>
   <wangtile tileid="774" wangid="10,0,0,0,10,0,0,0"/>
   <wangtile tileid="775" wangid="0,0,10,0,10,0,0,0"/>
   <wangtile tileid="776" wangid="10,0,10,0,10,0,0,0"/>
   <wangtile tileid="777" wangid="10,10,10,0,10,0,0,0"/>
   <wangtile tileid="778" wangid="0,0,10,10,10,0,0,0"/>
   <wangtile tileid="779" wangid="10,0,10,10,10,0,0,0"/>
   <wangtile tileid="780" wangid="10,10,10,10,10,0,0,0"/>
   <wangtile tileid="781" wangid="0,0,0,0,0,0,10,0"/>
   <wangtile tileid="782" wangid="10,0,0,0,0,0,10,0"/>
   <wangtile tileid="783" wangid="0,0,10,0,0,0,10,0"/>
   <wangtile tileid="784" wangid="10,0,10,0,0,0,10,0"/>
   <wangtile tileid="785" wangid="10,10,10,0,0,0,10,0"/>
   <wangtile tileid="786" wangid="0,0,0,0,10,0,10,0"/>
   <wangtile tileid="787" wangid="10,0,0,0,10,0,10,0"/>
   <wangtile tileid="788" wangid="0,0,10,0,10,0,10,0"/>
   <wangtile tileid="789" wangid="10,0,10,0,10,0,10,0"/>
   <wangtile tileid="790" wangid="10,10,10,0,10,0,10,0"/>
   <wangtile tileid="791" wangid="0,0,10,10,10,0,10,0"/>
   <wangtile tileid="792" wangid="10,0,10,10,10,0,10,0"/>
   <wangtile tileid="793" wangid="10,10,10,10,10,0,10,0"/>
   <wangtile tileid="794" wangid="0,0,0,0,10,10,10,0"/>
   <wangtile tileid="795" wangid="10,0,0,0,10,10,10,0"/>
   <wangtile tileid="796" wangid="0,0,10,0,10,10,10,0"/>
   <wangtile tileid="797" wangid="10,0,10,0,10,10,10,0"/>
   <wangtile tileid="798" wangid="10,10,10,0,10,10,10,0"/>
   <wangtile tileid="799" wangid="0,0,10,10,10,10,10,0"/>
   <wangtile tileid="800" wangid="10,0,10,10,10,10,10,0"/>
   <wangtile tileid="801" wangid="10,10,10,10,10,10,10,0"/>
   <wangtile tileid="802" wangid="10,0,0,0,0,0,10,10"/>
   <wangtile tileid="803" wangid="10,0,10,0,0,0,10,10"/>
   <wangtile tileid="804" wangid="10,10,10,0,0,0,10,10"/>
   <wangtile tileid="817" wangid="10,10,10,0,0,0,10,10"/>
   <wangtile tileid="818" wangid="10,10,10,0,0,0,10,10"/>
   <wangtile tileid="819" wangid="10,10,10,0,0,0,10,10"/>
   <wangtile tileid="805" wangid="10,0,0,0,10,0,10,10"/>
   <wangtile tileid="806" wangid="10,0,10,0,10,0,10,10"/>
   <wangtile tileid="807" wangid="10,10,10,0,10,0,10,10"/>
   <wangtile tileid="808" wangid="10,0,10,10,10,0,10,10"/>
   <wangtile tileid="809" wangid="10,10,10,10,10,0,10,10"/>
   <wangtile tileid="810" wangid="10,0,0,0,10,10,10,10"/>
   <wangtile tileid="811" wangid="10,0,10,0,10,10,10,10"/>
   <wangtile tileid="812" wangid="10,10,10,0,10,10,10,10"/>
   <wangtile tileid="813" wangid="10,0,10,10,10,10,10,10"/>
   <wangtile tileid="814" wangid="10,10,10,10,10,10,10,10"/>
   <wangtile tileid="815" wangid="10,10,10,10,10,10,10,10"/>
   <wangtile tileid="816" wangid="10,10,10,10,10,10,10,10"/>
   <wangtile tileid="841" wangid="11,0,0,0,0,0,0,0"/>
   <wangtile tileid="842" wangid="0,0,11,0,0,0,0,0"/>
   <wangtile tileid="843" wangid="11,0,11,0,0,0,0,0"/>
   <wangtile tileid="844" wangid="11,11,11,0,0,0,0,0"/>
   <wangtile tileid="845" wangid="0,0,0,0,11,0,0,0"/>
   <wangtile tileid="846" wangid="11,0,0,0,11,0,0,0"/>
   <wangtile tileid="847" wangid="0,0,11,0,11,0,0,0"/>
   <wangtile tileid="848" wangid="11,0,11,0,11,0,0,0"/>
   <wangtile tileid="849" wangid="11,11,11,0,11,0,0,0"/>
   <wangtile tileid="850" wangid="0,0,11,11,11,0,0,0"/>
   <wangtile tileid="851" wangid="11,0,11,11,11,0,0,0"/>
   <wangtile tileid="852" wangid="11,11,11,11,11,0,0,0"/>
   <wangtile tileid="853" wangid="0,0,0,0,0,0,11,0"/>
   <wangtile tileid="854" wangid="11,0,0,0,0,0,11,0"/>
   <wangtile tileid="855" wangid="0,0,11,0,0,0,11,0"/>
   <wangtile tileid="856" wangid="11,0,11,0,0,0,11,0"/>
   <wangtile tileid="857" wangid="11,11,11,0,0,0,11,0"/>
   <wangtile tileid="858" wangid="0,0,0,0,11,0,11,0"/>
   <wangtile tileid="859" wangid="11,0,0,0,11,0,11,0"/>
   <wangtile tileid="860" wangid="0,0,11,0,11,0,11,0"/>
   <wangtile tileid="861" wangid="11,0,11,0,11,0,11,0"/>
   <wangtile tileid="862" wangid="11,11,11,0,11,0,11,0"/>
   <wangtile tileid="863" wangid="0,0,11,11,11,0,11,0"/>
   <wangtile tileid="864" wangid="11,0,11,11,11,0,11,0"/>
   <wangtile tileid="865" wangid="11,11,11,11,11,0,11,0"/>
   <wangtile tileid="866" wangid="0,0,0,0,11,11,11,0"/>
   <wangtile tileid="867" wangid="11,0,0,0,11,11,11,0"/>
   <wangtile tileid="868" wangid="0,0,11,0,11,11,11,0"/>
   <wangtile tileid="869" wangid="11,0,11,0,11,11,11,0"/>
   <wangtile tileid="870" wangid="11,11,11,0,11,11,11,0"/>
   <wangtile tileid="871" wangid="0,0,11,11,11,11,11,0"/>
   <wangtile tileid="872" wangid="11,0,11,11,11,11,11,0"/>
   <wangtile tileid="873" wangid="11,11,11,11,11,11,11,0"/>
   <wangtile tileid="874" wangid="11,0,0,0,0,0,11,11"/>
   <wangtile tileid="875" wangid="11,0,11,0,0,0,11,11"/>
   <wangtile tileid="876" wangid="11,11,11,0,0,0,11,11"/>
   <wangtile tileid="877" wangid="11,0,0,0,11,0,11,11"/>
   <wangtile tileid="878" wangid="11,0,11,0,11,0,11,11"/>
   <wangtile tileid="879" wangid="11,11,11,0,11,0,11,11"/>
   <wangtile tileid="880" wangid="11,0,11,11,11,0,11,11"/>
   <wangtile tileid="881" wangid="11,11,11,11,11,0,11,11"/>
   <wangtile tileid="882" wangid="11,0,0,0,11,11,11,11"/>
   <wangtile tileid="883" wangid="11,0,11,0,11,11,11,11"/>
   <wangtile tileid="884" wangid="11,11,11,0,11,11,11,11"/>
   <wangtile tileid="885" wangid="11,0,11,11,11,11,11,11"/>
   <wangtile tileid="886" wangid="11,11,11,11,11,11,11,11"/>
   <wangtile tileid="887" wangid="11,11,11,11,11,11,11,11"/>
   <wangtile tileid="888" wangid="11,11,11,11,11,11,11,11"/>
   <wangtile tileid="889" wangid="11,11,11,11,11,11,11,11"/>
   <wangtile tileid="913" wangid="12,0,0,0,0,0,0,0"/>
   <wangtile tileid="914" wangid="0,0,12,0,0,0,0,0"/>
   <wangtile tileid="915" wangid="12,0,12,0,0,0,0,0"/>
   <wangtile tileid="916" wangid="12,12,12,0,0,0,0,0"/>
   <wangtile tileid="917" wangid="0,0,0,0,12,0,0,0"/>
   <wangtile tileid="918" wangid="12,0,0,0,12,0,0,0"/>
   <wangtile tileid="919" wangid="0,0,12,0,12,0,0,0"/>
   <wangtile tileid="920" wangid="12,0,12,0,12,0,0,0"/>
   <wangtile tileid="921" wangid="12,12,12,0,12,0,0,0"/>
   <wangtile tileid="922" wangid="0,0,12,12,12,0,0,0"/>
   <wangtile tileid="923" wangid="12,0,12,12,12,0,0,0"/>
   <wangtile tileid="924" wangid="12,12,12,12,12,0,0,0"/>
   <wangtile tileid="925" wangid="0,0,0,0,0,0,12,0"/>
   <wangtile tileid="926" wangid="12,0,0,0,0,0,12,0"/>
   <wangtile tileid="927" wangid="0,0,12,0,0,0,12,0"/>
   <wangtile tileid="928" wangid="12,0,12,0,0,0,12,0"/>
   <wangtile tileid="929" wangid="12,12,12,0,0,0,12,0"/>
   <wangtile tileid="930" wangid="0,0,0,0,12,0,12,0"/>
   <wangtile tileid="931" wangid="12,0,0,0,12,0,12,0"/>
   <wangtile tileid="932" wangid="0,0,12,0,12,0,12,0"/>
   <wangtile tileid="933" wangid="12,0,12,0,12,0,12,0"/>
   <wangtile tileid="934" wangid="12,12,12,0,12,0,12,0"/>
   <wangtile tileid="935" wangid="0,0,12,12,12,0,12,0"/>
   <wangtile tileid="936" wangid="12,0,12,12,12,0,12,0"/>
   <wangtile tileid="937" wangid="12,12,12,12,12,0,12,0"/>
   <wangtile tileid="938" wangid="0,0,0,0,12,12,12,0"/>
   <wangtile tileid="939" wangid="12,0,0,0,12,12,12,0"/>
   <wangtile tileid="940" wangid="0,0,12,0,12,12,12,0"/>
   <wangtile tileid="941" wangid="12,0,12,0,12,12,12,0"/>
   <wangtile tileid="942" wangid="12,12,12,0,12,12,12,0"/>
   <wangtile tileid="943" wangid="0,0,12,12,12,12,12,0"/>
   <wangtile tileid="944" wangid="12,0,12,12,12,12,12,0"/>
   <wangtile tileid="945" wangid="12,12,12,12,12,12,12,0"/>
   <wangtile tileid="946" wangid="12,0,0,0,0,0,12,12"/>
   <wangtile tileid="947" wangid="12,0,12,0,0,0,12,12"/>
   <wangtile tileid="948" wangid="12,12,12,0,0,0,12,12"/>
   <wangtile tileid="949" wangid="12,0,0,0,12,0,12,12"/>
   <wangtile tileid="950" wangid="12,0,12,0,12,0,12,12"/>
   <wangtile tileid="951" wangid="12,12,12,0,12,0,12,12"/>
   <wangtile tileid="952" wangid="12,0,12,12,12,0,12,12"/>
   <wangtile tileid="953" wangid="12,12,12,12,12,0,12,12"/>
   <wangtile tileid="954" wangid="12,0,0,0,12,12,12,12"/>
   <wangtile tileid="955" wangid="12,0,12,0,12,12,12,12"/>
   <wangtile tileid="956" wangid="12,12,12,0,12,12,12,12"/>
   <wangtile tileid="957" wangid="12,0,12,12,12,12,12,12"/>
   <wangtile tileid="958" wangid="12,12,12,12,12,12,12,12"/>
   <wangtile tileid="959" wangid="12,12,12,12,12,12,12,12"/>
   <wangtile tileid="960" wangid="12,12,12,12,12,12,12,12"/>
   <wangtile tileid="1057" wangid="0,0,0,0,0,0,13,0"/>
   <wangtile tileid="1058" wangid="0,0,0,0,13,0,0,0"/>
   <wangtile tileid="1059" wangid="0,0,0,0,13,0,13,0"/>
   <wangtile tileid="1060" wangid="0,0,0,0,13,13,13,0"/>
   <wangtile tileid="1061" wangid="0,0,13,0,0,0,0,0"/>
   <wangtile tileid="1062" wangid="0,0,13,0,0,0,13,0"/>
   <wangtile tileid="1063" wangid="0,0,13,0,13,0,0,0"/>
   <wangtile tileid="1064" wangid="0,0,13,0,13,0,13,0"/>
   <wangtile tileid="1065" wangid="0,0,13,0,13,13,13,0"/>
   <wangtile tileid="1066" wangid="0,0,13,13,13,0,0,0"/>
   <wangtile tileid="1067" wangid="0,0,13,13,13,0,13,0"/>
   <wangtile tileid="1068" wangid="0,0,13,13,13,13,13,0"/>
   <wangtile tileid="1069" wangid="13,0,0,0,0,0,0,0"/>
   <wangtile tileid="1070" wangid="13,0,0,0,0,0,13,0"/>
   <wangtile tileid="1071" wangid="13,0,0,0,0,0,13,13"/>
   <wangtile tileid="1072" wangid="13,0,0,0,13,0,0,0"/>
   <wangtile tileid="1073" wangid="13,0,0,0,13,0,13,0"/>
   <wangtile tileid="1074" wangid="13,0,0,0,13,0,13,13"/>
   <wangtile tileid="1075" wangid="13,0,0,0,13,13,13,0"/>
   <wangtile tileid="1076" wangid="13,0,0,0,13,13,13,13"/>
   <wangtile tileid="1077" wangid="13,0,13,0,0,0,0,0"/>
   <wangtile tileid="1078" wangid="13,0,13,0,0,0,13,0"/>
   <wangtile tileid="1079" wangid="13,0,13,0,0,0,13,13"/>
   <wangtile tileid="1080" wangid="13,0,13,0,13,0,0,0"/>
   <wangtile tileid="1081" wangid="13,0,13,0,13,0,13,0"/>
   <wangtile tileid="1082" wangid="13,0,13,0,13,0,13,13"/>
   <wangtile tileid="1083" wangid="13,0,13,0,13,13,13,0"/>
   <wangtile tileid="1084" wangid="13,0,13,0,13,13,13,13"/>
   <wangtile tileid="1085" wangid="13,0,13,13,13,0,0,0"/>
   <wangtile tileid="1086" wangid="13,0,13,13,13,0,13,0"/>
   <wangtile tileid="1087" wangid="13,0,13,13,13,0,13,13"/>
   <wangtile tileid="1088" wangid="13,0,13,13,13,13,13,0"/>
   <wangtile tileid="1089" wangid="13,0,13,13,13,13,13,13"/>
   <wangtile tileid="1090" wangid="13,13,13,0,0,0,0,0"/>
   <wangtile tileid="1091" wangid="13,13,13,0,0,0,13,0"/>
   <wangtile tileid="1092" wangid="13,13,13,0,0,0,13,13"/>
   <wangtile tileid="1093" wangid="13,13,13,0,13,0,0,0"/>
   <wangtile tileid="1094" wangid="13,13,13,0,13,0,13,0"/>
   <wangtile tileid="1095" wangid="13,13,13,0,13,0,13,13"/>
   <wangtile tileid="1096" wangid="13,13,13,0,13,13,13,0"/>
   <wangtile tileid="1097" wangid="13,13,13,0,13,13,13,13"/>
   <wangtile tileid="1098" wangid="13,13,13,13,13,0,0,0"/>
   <wangtile tileid="1099" wangid="13,13,13,13,13,0,13,0"/>
   <wangtile tileid="1100" wangid="13,13,13,13,13,0,13,13"/>
   <wangtile tileid="1101" wangid="13,13,13,13,13,13,13,0"/>
   <wangtile tileid="1102" wangid="13,13,13,13,13,13,13,13"/>
  </wangset>
  <wangset name="Shade" type="mixed" tile="984">
   <wangcolor name="Depths" color="#173a70" tile="984" probability="1"/>
   <wangtile tileid="985" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="986" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="987" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="988" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="989" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="990" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="991" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="992" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="993" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="994" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="995" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="996" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="997" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="998" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="999" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="1000" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="1001" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="1002" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="1003" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="1004" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="1005" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="1006" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="1007" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="1008" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="1009" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="1010" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="1011" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="1012" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="1013" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="1014" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="1015" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="1016" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="1017" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="1018" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="1019" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="1020" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="1021" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="1022" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="1023" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="1024" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="1025" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="1026" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="1027" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="1028" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="1029" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="1030" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1031" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1032" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1033" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="Land" type="corner" tile="1584">
   <wangcolor name="Meadow" color="#6cb452" tile="1584" probability="1"/>
   <wangcolor name="Leaves" color="#488448" tile="1597" probability="1"/>
   <wangcolor name="Marsh" color="#5e7c54" tile="1616" probability="1"/>
   <wangcolor name="Heath" color="#a8ac64" tile="1635" probability="1"/>
   <wangcolor name="Sand" color="#ecd89c" tile="1654" probability="1"/>
   <wangcolor name="Road" color="#cca46c" tile="1672" probability="1"/>
   <wangcolor name="Cobbles" color="#aca49c" tile="1691" probability="1"/>
   <wangcolor name="Lake" color="#3c84cc" tile="1708" probability="1"/>
   <wangtile tileid="1584" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1585" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1586" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1587" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1588" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1597" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="1598" wangid="0,2,0,2,0,2,0,0"/>
   <wangtile tileid="1599" wangid="0,0,0,2,0,2,0,2"/>
   <wangtile tileid="1600" wangid="0,0,0,2,0,2,0,0"/>
   <wangtile tileid="1601" wangid="0,2,0,2,0,0,0,2"/>
   <wangtile tileid="1602" wangid="0,2,0,2,0,0,0,0"/>
   <wangtile tileid="1603" wangid="0,0,0,2,0,0,0,2"/>
   <wangtile tileid="1604" wangid="0,0,0,2,0,0,0,0"/>
   <wangtile tileid="1605" wangid="0,2,0,0,0,2,0,2"/>
   <wangtile tileid="1606" wangid="0,2,0,0,0,2,0,0"/>
   <wangtile tileid="1607" wangid="0,0,0,0,0,2,0,2"/>
   <wangtile tileid="1608" wangid="0,0,0,0,0,2,0,0"/>
   <wangtile tileid="1609" wangid="0,2,0,0,0,0,0,2"/>
   <wangtile tileid="1610" wangid="0,2,0,0,0,0,0,0"/>
   <wangtile tileid="1611" wangid="0,0,0,0,0,0,0,2"/>
   <wangtile tileid="1612" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="1613" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="1614" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="1615" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="1616" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="1617" wangid="0,3,0,3,0,3,0,0"/>
   <wangtile tileid="1618" wangid="0,0,0,3,0,3,0,3"/>
   <wangtile tileid="1619" wangid="0,0,0,3,0,3,0,0"/>
   <wangtile tileid="1620" wangid="0,3,0,3,0,0,0,3"/>
   <wangtile tileid="1621" wangid="0,3,0,3,0,0,0,0"/>
   <wangtile tileid="1622" wangid="0,0,0,3,0,0,0,3"/>
   <wangtile tileid="1623" wangid="0,0,0,3,0,0,0,0"/>
   <wangtile tileid="1624" wangid="0,3,0,0,0,3,0,3"/>
   <wangtile tileid="1625" wangid="0,3,0,0,0,3,0,0"/>
   <wangtile tileid="1626" wangid="0,0,0,0,0,3,0,3"/>
   <wangtile tileid="1627" wangid="0,0,0,0,0,3,0,0"/>
   <wangtile tileid="1628" wangid="0,3,0,0,0,0,0,3"/>
   <wangtile tileid="1629" wangid="0,3,0,0,0,0,0,0"/>
   <wangtile tileid="1630" wangid="0,0,0,0,0,0,0,3"/>
   <wangtile tileid="1631" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="1632" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="1633" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="1634" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="1635" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="1636" wangid="0,4,0,4,0,4,0,0"/>
   <wangtile tileid="1637" wangid="0,0,0,4,0,4,0,4"/>
   <wangtile tileid="1638" wangid="0,0,0,4,0,4,0,0"/>
   <wangtile tileid="1639" wangid="0,4,0,4,0,0,0,4"/>
   <wangtile tileid="1640" wangid="0,4,0,4,0,0,0,0"/>
   <wangtile tileid="1641" wangid="0,0,0,4,0,0,0,4"/>
   <wangtile tileid="1642" wangid="0,0,0,4,0,0,0,0"/>
   <wangtile tileid="1643" wangid="0,4,0,0,0,4,0,4"/>
   <wangtile tileid="1644" wangid="0,4,0,0,0,4,0,0"/>
   <wangtile tileid="1645" wangid="0,0,0,0,0,4,0,4"/>
   <wangtile tileid="1646" wangid="0,0,0,0,0,4,0,0"/>
   <wangtile tileid="1647" wangid="0,4,0,0,0,0,0,4"/>
   <wangtile tileid="1648" wangid="0,4,0,0,0,0,0,0"/>
   <wangtile tileid="1649" wangid="0,0,0,0,0,0,0,4"/>
   <wangtile tileid="1650" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="1651" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="1652" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="1653" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="1654" wangid="0,5,0,5,0,5,0,5"/>
   <wangtile tileid="1655" wangid="0,5,0,5,0,5,0,0"/>
   <wangtile tileid="1656" wangid="0,0,0,5,0,5,0,5"/>
   <wangtile tileid="1657" wangid="0,0,0,5,0,5,0,0"/>
   <wangtile tileid="1658" wangid="0,5,0,5,0,0,0,5"/>
   <wangtile tileid="1659" wangid="0,5,0,5,0,0,0,0"/>
   <wangtile tileid="1660" wangid="0,0,0,5,0,0,0,5"/>
   <wangtile tileid="1661" wangid="0,0,0,5,0,0,0,0"/>
   <wangtile tileid="1662" wangid="0,5,0,0,0,5,0,5"/>
   <wangtile tileid="1663" wangid="0,5,0,0,0,5,0,0"/>
   <wangtile tileid="1664" wangid="0,0,0,0,0,5,0,5"/>
   <wangtile tileid="1665" wangid="0,0,0,0,0,5,0,0"/>
   <wangtile tileid="1666" wangid="0,5,0,0,0,0,0,5"/>
   <wangtile tileid="1667" wangid="0,5,0,0,0,0,0,0"/>
   <wangtile tileid="1668" wangid="0,0,0,0,0,0,0,5"/>
   <wangtile tileid="1669" wangid="0,5,0,5,0,5,0,5"/>
   <wangtile tileid="1670" wangid="0,5,0,5,0,5,0,5"/>
   <wangtile tileid="1671" wangid="0,5,0,5,0,5,0,5"/>
   <wangtile tileid="1672" wangid="0,6,0,6,0,6,0,6"/>
   <wangtile tileid="1673" wangid="0,6,0,6,0,6,0,0"/>
   <wangtile tileid="1674" wangid="0,0,0,6,0,6,0,6"/>
   <wangtile tileid="1675" wangid="0,0,0,6,0,6,0,0"/>
   <wangtile tileid="1676" wangid="0,6,0,6,0,0,0,6"/>
   <wangtile tileid="1677" wangid="0,6,0,6,0,0,0,0"/>
   <wangtile tileid="1678" wangid="0,0,0,6,0,0,0,6"/>
   <wangtile tileid="1679" wangid="0,0,0,6,0,0,0,0"/>
   <wangtile tileid="1680" wangid="0,6,0,0,0,6,0,6"/>
   <wangtile tileid="1681" wangid="0,6,0,0,0,6,0,0"/>
   <wangtile tileid="1682" wangid="0,0,0,0,0,6,0,6"/>
   <wangtile tileid="1683" wangid="0,0,0,0,0,6,0,0"/>
   <wangtile tileid="1684" wangid="0,6,0,0,0,0,0,6"/>
   <wangtile tileid="1685" wangid="0,6,0,0,0,0,0,0"/>
   <wangtile tileid="1686" wangid="0,0,0,0,0,0,0,6"/>
   <wangtile tileid="1687" wangid="0,6,0,6,0,6,0,6"/>
   <wangtile tileid="1688" wangid="0,6,0,6,0,6,0,6"/>
   <wangtile tileid="1689" wangid="0,6,0,6,0,6,0,6"/>
   <wangtile tileid="1690" wangid="0,6,0,6,0,6,0,6"/>
   <wangtile tileid="1691" wangid="0,7,0,7,0,7,0,7"/>
   <wangtile tileid="1692" wangid="0,7,0,7,0,7,0,0"/>
   <wangtile tileid="1693" wangid="0,0,0,7,0,7,0,7"/>
   <wangtile tileid="1694" wangid="0,0,0,7,0,7,0,0"/>
   <wangtile tileid="1695" wangid="0,7,0,7,0,0,0,7"/>
   <wangtile tileid="1696" wangid="0,7,0,7,0,0,0,0"/>
   <wangtile tileid="1697" wangid="0,0,0,7,0,0,0,7"/>
   <wangtile tileid="1698" wangid="0,0,0,7,0,0,0,0"/>
   <wangtile tileid="1699" wangid="0,7,0,0,0,7,0,7"/>
   <wangtile tileid="1700" wangid="0,7,0,0,0,7,0,0"/>
   <wangtile tileid="1701" wangid="0,0,0,0,0,7,0,7"/>
   <wangtile tileid="1702" wangid="0,0,0,0,0,7,0,0"/>
   <wangtile tileid="1703" wangid="0,7,0,0,0,0,0,7"/>
   <wangtile tileid="1704" wangid="0,7,0,0,0,0,0,0"/>
   <wangtile tileid="1705" wangid="0,0,0,0,0,0,0,7"/>
   <wangtile tileid="1706" wangid="0,7,0,7,0,7,0,7"/>
   <wangtile tileid="1707" wangid="0,7,0,7,0,7,0,7"/>
   <wangtile tileid="1708" wangid="0,8,0,8,0,8,0,8"/>
   <wangtile tileid="1709" wangid="0,8,0,8,0,8,0,0"/>
   <wangtile tileid="1710" wangid="0,0,0,8,0,8,0,8"/>
   <wangtile tileid="1711" wangid="0,0,0,8,0,8,0,0"/>
   <wangtile tileid="1712" wangid="0,8,0,8,0,0,0,8"/>
   <wangtile tileid="1713" wangid="0,8,0,8,0,0,0,0"/>
   <wangtile tileid="1714" wangid="0,0,0,8,0,0,0,8"/>
   <wangtile tileid="1715" wangid="0,0,0,8,0,0,0,0"/>
   <wangtile tileid="1716" wangid="0,8,0,0,0,8,0,8"/>
   <wangtile tileid="1717" wangid="0,8,0,0,0,8,0,0"/>
   <wangtile tileid="1718" wangid="0,0,0,0,0,8,0,8"/>
   <wangtile tileid="1719" wangid="0,0,0,0,0,8,0,0"/>
   <wangtile tileid="1720" wangid="0,8,0,0,0,0,0,8"/>
   <wangtile tileid="1721" wangid="0,8,0,0,0,0,0,0"/>
   <wangtile tileid="1722" wangid="0,0,0,0,0,0,0,8"/>
   <wangtile tileid="1723" wangid="0,0,0,8,0,8,0,0"/>
   <wangtile tileid="1724" wangid="0,8,0,8,0,0,0,0"/>
   <wangtile tileid="1725" wangid="0,0,0,0,0,8,0,8"/>
   <wangtile tileid="1726" wangid="0,8,0,0,0,0,0,8"/>
   <wangtile tileid="1727" wangid="0,8,0,8,0,8,0,8"/>
   <wangtile tileid="1728" wangid="0,8,0,8,0,8,0,8"/>
  </wangset>
  <wangset name="Puddles" type="corner" tile="1729">
   <wangcolor name="Puddle" color="#60948c" tile="1729" probability="1"/>
   <wangtile tileid="1729" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1730" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="1731" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="1732" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="1733" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="1734" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="1735" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="1736" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="1737" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="1738" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="1739" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="1740" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="1741" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="1742" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="1743" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="1744" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1745" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Heights" type="mixed" tile="1746">
   <wangcolor name="Cliff" color="#9c7254" tile="1746" probability="1"/>
   <wangcolor name="Masonry" color="#9494a0" tile="1795" probability="1"/>
   <wangcolor name="Facade" color="#f0e0b8" tile="1848" probability="1"/>
   <wangtile tileid="1747" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="1748" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="1749" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="1750" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="1751" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="1752" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="1753" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="1754" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="1755" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="1756" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="1757" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="1758" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="1759" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="1760" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="1761" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="1762" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="1763" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="1764" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="1765" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="1766" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="1767" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="1768" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="1769" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="1770" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="1771" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="1772" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="1773" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="1774" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="1775" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="1776" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="1777" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="1778" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="1779" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="1780" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="1781" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="1782" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="1783" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="1784" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="1785" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="1786" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="1787" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="1788" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="1789" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="1790" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="1791" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="1792" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1793" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1794" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1796" wangid="0,0,0,0,0,0,2,0"/>
   <wangtile tileid="1797" wangid="0,0,0,0,2,0,0,0"/>
   <wangtile tileid="1798" wangid="0,0,0,0,2,0,2,0"/>
   <wangtile tileid="1799" wangid="0,0,0,0,2,2,2,0"/>
   <wangtile tileid="1800" wangid="0,0,2,0,0,0,0,0"/>
   <wangtile tileid="1801" wangid="0,0,2,0,0,0,2,0"/>
   <wangtile tileid="1802" wangid="0,0,2,0,2,0,0,0"/>
   <wangtile tileid="1803" wangid="0,0,2,0,2,0,2,0"/>
   <wangtile tileid="1804" wangid="0,0,2,0,2,2,2,0"/>
   <wangtile tileid="1805" wangid="0,0,2,2,2,0,0,0"/>
   <wangtile tileid="1806" wangid="0,0,2,2,2,0,2,0"/>
   <wangtile tileid="1807" wangid="0,0,2,2,2,2,2,0"/>
   <wangtile tileid="1808" wangid="2,0,0,0,0,0,0,0"/>
   <wangtile tileid="1809" wangid="2,0,0,0,0,0,2,0"/>
   <wangtile tileid="1810" wangid="2,0,0,0,0,0,2,2"/>
   <wangtile tileid="1811" wangid="2,0,0,0,2,0,0,0"/>
   <wangtile tileid="1812" wangid="2,0,0,0,2,0,2,0"/>
   <wangtile tileid="1813" wangid="2,0,0,0,2,0,2,2"/>
   <wangtile tileid="1814" wangid="2,0,0,0,2,2,2,0"/>
   <wangtile tileid="1815" wangid="2,0,0,0,2,2,2,2"/>
   <wangtile tileid="1816" wangid="2,0,2,0,0,0,0,0"/>
   <wangtile tileid="1817" wangid="2,0,2,0,0,0,2,0"/>
   <wangtile tileid="1818" wangid="2,0,2,0,0,0,2,2"/>
   <wangtile tileid="1819" wangid="2,0,2,0,2,0,0,0"/>
   <wangtile tileid="1820" wangid="2,0,2,0,2,0,2,0"/>
   <wangtile tileid="1821" wangid="2,0,2,0,2,0,2,2"/>
   <wangtile tileid="1822" wangid="2,0,2,0,2,2,2,0"/>
   <wangtile tileid="1823" wangid="2,0,2,0,2,2,2,2"/>
   <wangtile tileid="1824" wangid="2,0,2,2,2,0,0,0"/>
   <wangtile tileid="1825" wangid="2,0,2,2,2,0,2,0"/>
   <wangtile tileid="1826" wangid="2,0,2,2,2,0,2,2"/>
   <wangtile tileid="1827" wangid="2,0,2,2,2,2,2,0"/>
   <wangtile tileid="1828" wangid="2,0,2,2,2,2,2,2"/>
   <wangtile tileid="1829" wangid="2,2,2,0,0,0,0,0"/>
   <wangtile tileid="1830" wangid="2,2,2,0,0,0,2,0"/>
   <wangtile tileid="1831" wangid="2,2,2,0,0,0,2,2"/>
   <wangtile tileid="1832" wangid="2,2,2,0,2,0,0,0"/>
   <wangtile tileid="1833" wangid="2,2,2,0,2,0,2,0"/>
   <wangtile tileid="1834" wangid="2,2,2,0,2,0,2,2"/>
   <wangtile tileid="1835" wangid="2,2,2,0,2,2,2,0"/>
   <wangtile tileid="1836" wangid="2,2,2,0,2,2,2,2"/>
   <wangtile tileid="1837" wangid="2,2,2,2,2,0,0,0"/>
   <wangtile tileid="1838" wangid="2,2,2,2,2,0,2,0"/>
   <wangtile tileid="1839" wangid="2,2,2,2,2,0,2,2"/>
   <wangtile tileid="1840" wangid="2,2,2,2,2,2,2,0"/>
   <wangtile tileid="1841" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="1842" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="1843" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="1844" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="1845" wangid="2,2,2,0,0,0,2,2"/>
   <wangtile tileid="1846" wangid="2,2,2,0,0,0,2,2"/>
   <wangtile tileid="1847" wangid="0,0,2,0,0,0,2,0"/>
   <wangtile tileid="1849" wangid="0,0,0,0,0,0,3,0"/>
   <wangtile tileid="1850" wangid="0,0,0,0,3,0,0,0"/>
   <wangtile tileid="1851" wangid="0,0,0,0,3,0,3,0"/>
   <wangtile tileid="1852" wangid="0,0,0,0,3,3,3,0"/>
   <wangtile tileid="1853" wangid="0,0,3,0,0,0,0,0"/>
   <wangtile tileid="1854" wangid="0,0,3,0,0,0,3,0"/>
   <wangtile tileid="1855" wangid="0,0,3,0,3,0,0,0"/>
   <wangtile tileid="1856" wangid="0,0,3,0,3,0,3,0"/>
   <wangtile tileid="1857" wangid="0,0,3,0,3,3,3,0"/>
   <wangtile tileid="1858" wangid="0,0,3,3,3,0,0,0"/>
   <wangtile tileid="1859" wangid="0,0,3,3,3,0,3,0"/>
   <wangtile tileid="1860" wangid="0,0,3,3,3,3,3,0"/>
   <wangtile tileid="1861" wangid="3,0,0,0,0,0,0,0"/>
   <wangtile tileid="1862" wangid="3,0,0,0,0,0,3,0"/>
   <wangtile tileid="1863" wangid="3,0,0,0,0,0,3,3"/>
   <wangtile tileid="1864" wangid="3,0,0,0,3,0,0,0"/>
   <wangtile tileid="1865" wangid="3,0,0,0,3,0,3,0"/>
   <wangtile tileid="1866" wangid="3,0,0,0,3,0,3,3"/>
   <wangtile tileid="1867" wangid="3,0,0,0,3,3,3,0"/>
   <wangtile tileid="1868" wangid="3,0,0,0,3,3,3,3"/>
   <wangtile tileid="1869" wangid="3,0,3,0,0,0,0,0"/>
   <wangtile tileid="1870" wangid="3,0,3,0,0,0,3,0"/>
   <wangtile tileid="1871" wangid="3,0,3,0,0,0,3,3"/>
   <wangtile tileid="1872" wangid="3,0,3,0,3,0,0,0"/>
   <wangtile tileid="1873" wangid="3,0,3,0,3,0,3,0"/>
   <wangtile tileid="1874" wangid="3,0,3,0,3,0,3,3"/>
   <wangtile tileid="1875" wangid="3,0,3,0,3,3,3,0"/>
   <wangtile tileid="1876" wangid="3,0,3,0,3,3,3,3"/>
   <wangtile tileid="1877" wangid="3,0,3,3,3,0,0,0"/>
   <wangtile tileid="1878" wangid="3,0,3,3,3,0,3,0"/>
   <wangtile tileid="1879" wangid="3,0,3,3,3,0,3,3"/>
   <wangtile tileid="1880" wangid="3,0,3,3,3,3,3,0"/>
   <wangtile tileid="1881" wangid="3,0,3,3,3,3,3,3"/>
   <wangtile tileid="1882" wangid="3,3,3,0,0,0,0,0"/>
   <wangtile tileid="1883" wangid="3,3,3,0,0,0,3,0"/>
   <wangtile tileid="1884" wangid="3,3,3,0,0,0,3,3"/>
   <wangtile tileid="1885" wangid="3,3,3,0,3,0,0,0"/>
   <wangtile tileid="1886" wangid="3,3,3,0,3,0,3,0"/>
   <wangtile tileid="1887" wangid="3,3,3,0,3,0,3,3"/>
   <wangtile tileid="1888" wangid="3,3,3,0,3,3,3,0"/>
   <wangtile tileid="1889" wangid="3,3,3,0,3,3,3,3"/>
   <wangtile tileid="1890" wangid="3,3,3,3,3,0,0,0"/>
   <wangtile tileid="1891" wangid="3,3,3,3,3,0,3,0"/>
   <wangtile tileid="1892" wangid="3,3,3,3,3,0,3,3"/>
   <wangtile tileid="1893" wangid="3,3,3,3,3,3,3,0"/>
   <wangtile tileid="1894" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="1895" wangid="0,0,3,0,0,0,3,0"/>
   <wangtile tileid="1896" wangid="0,0,3,0,0,0,3,0"/>
  </wangset>
  <wangset name="Village" type="edge" tile="1897">
   <wangcolor name="Tiled roof" color="#c04c40" tile="1897" probability="1"/>
   <wangcolor name="Slate roof" color="#566c94" tile="1914" probability="1"/>
   <wangcolor name="Thatch" color="#c89848" tile="1931" probability="1"/>
   <wangcolor name="Fence" color="#b47c44" tile="1948" probability="1"/>
   <wangcolor name="Crops" color="#7a5244" tile="1964" probability="1"/>
   <wangcolor name="Cave mouth" color="#33242e" tile="1981" probability="1"/>
   <wangcolor name="Archway" color="#2c2838" tile="1997" probability="1"/>
   <wangcolor name="Front door" color="#8a5632" tile="2013" probability="1"/>
   <wangtile tileid="1898" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="1899" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="1900" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="1901" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="1902" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="1903" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="1904" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="1905" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="1906" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="1907" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="1908" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="1909" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="1910" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="1911" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="1912" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="1913" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="1915" wangid="0,0,2,0,0,0,0,0"/>
   <wangtile tileid="1916" wangid="0,0,2,0,0,0,2,0"/>
   <wangtile tileid="1917" wangid="0,0,0,0,0,0,2,0"/>
   <wangtile tileid="1918" wangid="0,0,0,0,2,0,0,0"/>
   <wangtile tileid="1919" wangid="0,0,2,0,2,0,0,0"/>
   <wangtile tileid="1920" wangid="0,0,2,0,2,0,2,0"/>
   <wangtile tileid="1921" wangid="0,0,0,0,2,0,2,0"/>
   <wangtile tileid="1922" wangid="2,0,0,0,0,0,0,0"/>
   <wangtile tileid="1923" wangid="2,0,2,0,0,0,0,0"/>
   <wangtile tileid="1924" wangid="2,0,2,0,0,0,2,0"/>
   <wangtile tileid="1925" wangid="2,0,0,0,0,0,2,0"/>
   <wangtile tileid="1926" wangid="2,0,0,0,2,0,0,0"/>
   <wangtile tileid="1927" wangid="2,0,2,0,2,0,0,0"/>
   <wangtile tileid="1928" wangid="2,0,2,0,2,0,2,0"/>
   <wangtile tileid="1929" wangid="2,0,0,0,2,0,2,0"/>
   <wangtile tileid="1930" wangid="0,0,2,0,2,0,2,0"/>
   <wangtile tileid="1932" wangid="0,0,3,0,0,0,0,0"/>
   <wangtile tileid="1933" wangid="0,0,3,0,0,0,3,0"/>
   <wangtile tileid="1934" wangid="0,0,0,0,0,0,3,0"/>
   <wangtile tileid="1935" wangid="0,0,0,0,3,0,0,0"/>
   <wangtile tileid="1936" wangid="0,0,3,0,3,0,0,0"/>
   <wangtile tileid="1937" wangid="0,0,3,0,3,0,3,0"/>
   <wangtile tileid="1938" wangid="0,0,0,0,3,0,3,0"/>
   <wangtile tileid="1939" wangid="3,0,0,0,0,0,0,0"/>
   <wangtile tileid="1940" wangid="3,0,3,0,0,0,0,0"/>
   <wangtile tileid="1941" wangid="3,0,3,0,0,0,3,0"/>
   <wangtile tileid="1942" wangid="3,0,0,0,0,0,3,0"/>
   <wangtile tileid="1943" wangid="3,0,0,0,3,0,0,0"/>
   <wangtile tileid="1944" wangid="3,0,3,0,3,0,0,0"/>
   <wangtile tileid="1945" wangid="3,0,3,0,3,0,3,0"/>
   <wangtile tileid="1946" wangid="3,0,0,0,3,0,3,0"/>
   <wangtile tileid="1947" wangid="0,0,3,0,3,0,3,0"/>
   <wangtile tileid="1949" wangid="0,0,4,0,0,0,0,0"/>
   <wangtile tileid="1950" wangid="0,0,4,0,0,0,4,0"/>
   <wangtile tileid="1951" wangid="0,0,0,0,0,0,4,0"/>
   <wangtile tileid="1952" wangid="0,0,0,0,4,0,0,0"/>
   <wangtile tileid="1953" wangid="0,0,4,0,4,0,0,0"/>
   <wangtile tileid="1954" wangid="0,0,4,0,4,0,4,0"/>
   <wangtile tileid="1955" wangid="0,0,0,0,4,0,4,0"/>
   <wangtile tileid="1956" wangid="4,0,0,0,0,0,0,0"/>
   <wangtile tileid="1957" wangid="4,0,4,0,0,0,0,0"/>
   <wangtile tileid="1958" wangid="4,0,4,0,0,0,4,0"/>
   <wangtile tileid="1959" wangid="4,0,0,0,0,0,4,0"/>
   <wangtile tileid="1960" wangid="4,0,0,0,4,0,0,0"/>
   <wangtile tileid="1961" wangid="4,0,4,0,4,0,0,0"/>
   <wangtile tileid="1962" wangid="4,0,4,0,4,0,4,0"/>
   <wangtile tileid="1963" wangid="4,0,0,0,4,0,4,0"/>
   <wangtile tileid="1965" wangid="0,0,5,0,0,0,0,0"/>
   <wangtile tileid="1966" wangid="0,0,5,0,0,0,5,0"/>
   <wangtile tileid="1967" wangid="0,0,0,0,0,0,5,0"/>
   <wangtile tileid="1968" wangid="0,0,0,0,5,0,0,0"/>
   <wangtile tileid="1969" wangid="0,0,5,0,5,0,0,0"/>
   <wangtile tileid="1970" wangid="0,0,5,0,5,0,5,0"/>
   <wangtile tileid="1971" wangid="0,0,0,0,5,0,5,0"/>
   <wangtile tileid="1972" wangid="5,0,0,0,0,0,0,0"/>
   <wangtile tileid="1973" wangid="5,0,5,0,0,0,0,0"/>
   <wangtile tileid="1974" wangid="5,0,5,0,0,0,5,0"/>
   <wangtile tileid="1975" wangid="5,0,0,0,0,0,5,0"/>
   <wangtile tileid="1976" wangid="5,0,0,0,5,0,0,0"/>
   <wangtile tileid="1977" wangid="5,0,5,0,5,0,0,0"/>
   <wangtile tileid="1978" wangid="5,0,5,0,5,0,5,0"/>
   <wangtile tileid="1979" wangid="5,0,0,0,5,0,5,0"/>
   <wangtile tileid="1980" wangid="5,0,5,0,5,0,5,0"/>
   <wangtile tileid="1982" wangid="0,0,6,0,0,0,0,0"/>
   <wangtile tileid="1983" wangid="0,0,6,0,0,0,6,0"/>
   <wangtile tileid="1984" wangid="0,0,0,0,0,0,6,0"/>
   <wangtile tileid="1985" wangid="0,0,0,0,6,0,0,0"/>
   <wangtile tileid="1986" wangid="0,0,6,0,6,0,0,0"/>
   <wangtile tileid="1987" wangid="0,0,6,0,6,0,6,0"/>
   <wangtile tileid="1988" wangid="0,0,0,0,6,0,6,0"/>
   <wangtile tileid="1989" wangid="6,0,0,0,0,0,0,0"/>
   <wangtile tileid="1990" wangid="6,0,6,0,0,0,0,0"/>
   <wangtile tileid="1991" wangid="6,0,6,0,0,0,6,0"/>
   <wangtile tileid="1992" wangid="6,0,0,0,0,0,6,0"/>
   <wangtile tileid="1993" wangid="6,0,0,0,6,0,0,0"/>
   <wangtile tileid="1994" wangid="6,0,6,0,6,0,0,0"/>
   <wangtile tileid="1995" wangid="6,0,6,0,6,0,6,0"/>
   <wangtile tileid="1996" wangid="6,0,0,0,6,0,6,0"/>
   <wangtile tileid="1998" wangid="0,0,7,0,0,0,0,0"/>
   <wangtile tileid="1999" wangid="0,0,7,0,0,0,7,0"/>
   <wangtile tileid="2000" wangid="0,0,0,0,0,0,7,0"/>
   <wangtile tileid="2001" wangid="0,0,0,0,7,0,0,0"/>
   <wangtile tileid="2002" wangid="0,0,7,0,7,0,0,0"/>
   <wangtile tileid="2003" wangid="0,0,7,0,7,0,7,0"/>
   <wangtile tileid="2004" wangid="0,0,0,0,7,0,7,0"/>
   <wangtile tileid="2005" wangid="7,0,0,0,0,0,0,0"/>
   <wangtile tileid="2006" wangid="7,0,7,0,0,0,0,0"/>
   <wangtile tileid="2007" wangid="7,0,7,0,0,0,7,0"/>
   <wangtile tileid="2008" wangid="7,0,0,0,0,0,7,0"/>
   <wangtile tileid="2009" wangid="7,0,0,0,7,0,0,0"/>
   <wangtile tileid="2010" wangid="7,0,7,0,7,0,0,0"/>
   <wangtile tileid="2011" wangid="7,0,7,0,7,0,7,0"/>
   <wangtile tileid="2012" wangid="7,0,0,0,7,0,7,0"/>
   <wangtile tileid="2014" wangid="0,0,8,0,0,0,0,0"/>
   <wangtile tileid="2015" wangid="0,0,8,0,0,0,8,0"/>
   <wangtile tileid="2016" wangid="0,0,0,0,0,0,8,0"/>
   <wangtile tileid="2017" wangid="0,0,0,0,8,0,0,0"/>
   <wangtile tileid="2018" wangid="0,0,8,0,8,0,0,0"/>
   <wangtile tileid="2019" wangid="0,0,8,0,8,0,8,0"/>
   <wangtile tileid="2020" wangid="0,0,0,0,8,0,8,0"/>
   <wangtile tileid="2021" wangid="8,0,0,0,0,0,0,0"/>
   <wangtile tileid="2022" wangid="8,0,8,0,0,0,0,0"/>
   <wangtile tileid="2023" wangid="8,0,8,0,0,0,8,0"/>
   <wangtile tileid="2024" wangid="8,0,0,0,0,0,8,0"/>
   <wangtile tileid="2025" wangid="8,0,0,0,8,0,0,0"/>
   <wangtile tileid="2026" wangid="8,0,8,0,8,0,0,0"/>
   <wangtile tileid="2027" wangid="8,0,8,0,8,0,8,0"/>
   <wangtile tileid="2028" wangid="8,0,0,0,8,0,8,0"/>
  </wangset>
  <wangset name="Forest" type="corner" tile="2029">
   <wangcolor name="Thicket" color="#2c6a40" tile="2029" probability="1"/>
   <wangtile tileid="2029" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="2030" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="2031" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="2032" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="2033" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="2034" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="2035" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="2036" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="2037" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="2038" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="2039" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="2040" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="2041" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="2042" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="2043" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="2044" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="2045" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="2046" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="2047" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
