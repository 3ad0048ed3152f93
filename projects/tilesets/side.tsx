<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="side" tilewidth="16" tileheight="16" tilecount="1312" columns="32">
 <image source="side.png" width="512" height="656"/>
 <tile id="16" type="ladder"/>
 <tile id="17" type="spikes"/>
 <tile id="18" type="thorns"/>
 <tile id="19" type="thorns"/>
 <tile id="20" type="spring"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="21" type="ore"/>
 <tile id="22" type="ore"/>
 <tile id="23" type="ore"/>
 <tile id="24" type="cracked_wall"/>
 <tile id="25" type="vine"/>
 <tile id="32" type="start"/>
 <tile id="33" type="exit"/>
 <tile id="34" type="door"/>
 <tile id="35" type="lock"/>
 <tile id="36" type="red_door"/>
 <tile id="37" type="blue_door"/>
 <tile id="38" type="yellow_door"/>
 <tile id="39" type="green_door"/>
 <tile id="40" type="purple_door"/>
 <tile id="41" type="orange_door"/>
 <tile id="42" type="cyan_door"/>
 <tile id="43" type="white_door"/>
 <tile id="44" type="boss_door"/>
 <tile id="45" type="small_lock"/>
 <tile id="46" type="gate"/>
 <tile id="47" type="secret_door"/>
 <tile id="48" type="key"/>
 <tile id="49" type="red_key"/>
 <tile id="50" type="blue_key"/>
 <tile id="51" type="yellow_key"/>
 <tile id="52" type="green_key"/>
 <tile id="53" type="purple_key"/>
 <tile id="54" type="orange_key"/>
 <tile id="55" type="cyan_key"/>
 <tile id="56" type="white_key"/>
 <tile id="57" type="boss_key"/>
 <tile id="58" type="small_key"/>
 <tile id="59" type="pest"/>
 <tile id="60" type="gem"/>
 <tile id="61" type="health_box"/>
 <tile id="62" type="switch"/>
 <tile id="63" type="switch_block"/>
 <tile id="64" type="sunken_block"/>
 <tile id="65" type="lever"/>
 <tile id="66" type="enemy"/>
 <tile id="67" type="kamikaze"/>
 <tile id="68" type="rammer"/>
 <tile id="69" type="item"/>
 <tile id="70" type="treasure"/>
 <tile id="71" type="bombs"/>
 <tile id="72" type="candle"/>
 <tile id="73" type="statue"/>
 <tile id="74" type="crate"/>
 <tile id="75" type="merchant"/>
 <tile id="76" type="altar"/>
 <tile id="77" type="lectern"/>
 <tile id="78" type="bookshelf"/>
 <tile id="79" type="lich"/>
 <tile id="80" type="spider"/>
 <tile id="81" type="slime"/>
 <tile id="82" type="bat"/>
 <tile id="83" type="pressure_plate"/>
 <tile id="84" type="coin"/>
 <tile id="85" type="wings"/>
 <tile id="86" type="boots"/>
 <tile id="87" type="claws"/>
 <tile id="88" type="flippers"/>
 <tile id="89" type="beetle"/>
 <tile id="90" type="player"/>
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
 <tile id="313"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="314"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="315"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="316"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="317"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="318"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="319"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="320"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="321"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="322"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="323"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="324"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="325"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="326"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="327"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="328"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="329"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="330"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="331"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="332"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="333"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="334"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="335"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="336"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="337"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="338"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="339"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="340"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="341"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="342"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="343"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="344"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="345"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="346" type="Turf slope right"/>
 <tile id="347" type="Turf slope left"/>
 <tile id="352"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="353"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="354"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="355"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="356"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="357"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="358"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="359"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="360"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="361"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="362"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="363"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="364"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="365"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="366"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="367"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="368"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="369"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="370"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="371"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="372"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="373"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="374"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="375"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="376"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="377"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="378"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="379"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="380"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="381"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="382"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="383"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="384"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="385"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="386"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="387"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="388"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="389"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="390"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="391"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="392"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="393"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="394"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="395"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="396"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="397"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="398"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="399"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="400"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="401"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="402"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="403"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="404"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="405"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="406"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="407"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="408"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="409"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="410" type="Mine rock slope right"/>
 <tile id="411" type="Mine rock slope left"/>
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
 <tile id="455"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="456"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="457"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="458"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="459"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="460"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="461"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="462"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="463"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="464"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="465"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="466"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="467"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="468"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="469"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="470"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="471"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="472"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="473"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="474" type="Cave rock slope right"/>
 <tile id="475" type="Cave rock slope left"/>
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
 <tile id="527"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="528"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="529"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="530"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="531"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="532"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="533"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="534"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="535"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="536"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="537"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="538" type="Ruin slope right"/>
 <tile id="539" type="Ruin slope left"/>
 <tile id="560"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="561"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="562"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="563"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="564"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="565"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="566"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="567"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="568"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="569"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="570"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="571"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="572"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="573"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="574"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="575"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <wangsets>
  <wangset name="Air" type="mixed" tile="0">
   <wangcolor name="Cave" color="#1b243a" tile="0" probability="1"/>
   <wangcolor name="Mine" color="#362c30" tile="5" probability="1"/>
   <wangcolor name="Masonry" color="#282136" tile="10" probability="1"/>
   <wangcolor name="Sky" color="#8ecdf2" tile="15" probability="1"/>
   <wangtile tileid="0" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="2" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="3" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="4" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="5" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="6" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="7" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="8" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="9" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="10" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="11" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="12" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="13" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="14" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="15" wangid="4,4,4,4,4,4,4,4"/>
  </wangset>
  <wangset name="Liquid" type="edge" tile="576">
   <wangcolor name="Water" color="#2f7fd0" tile="576" probability="1"/>
   <wangcolor name="Lava" color="#f57f2a" tile="592" probability="1"/>
   <wangtile tileid="577" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="578" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="579" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="580" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="581" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="582" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="583" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="584" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="585" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="586" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="587" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="588" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="589" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="590" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="591" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="593" wangid="2,0,0,0,0,0,0,0"/>
   <wangtile tileid="594" wangid="0,0,2,0,0,0,0,0"/>
   <wangtile tileid="595" wangid="2,0,2,0,0,0,0,0"/>
   <wangtile tileid="596" wangid="0,0,0,0,2,0,0,0"/>
   <wangtile tileid="597" wangid="2,0,0,0,2,0,0,0"/>
   <wangtile tileid="598" wangid="0,0,2,0,2,0,0,0"/>
   <wangtile tileid="599" wangid="2,0,2,0,2,0,0,0"/>
   <wangtile tileid="600" wangid="0,0,0,0,0,0,2,0"/>
   <wangtile tileid="601" wangid="2,0,0,0,0,0,2,0"/>
   <wangtile tileid="602" wangid="0,0,2,0,0,0,2,0"/>
   <wangtile tileid="603" wangid="2,0,2,0,0,0,2,0"/>
   <wangtile tileid="604" wangid="0,0,0,0,2,0,2,0"/>
   <wangtile tileid="605" wangid="2,0,0,0,2,0,2,0"/>
   <wangtile tileid="606" wangid="0,0,2,0,2,0,2,0"/>
   <wangtile tileid="607" wangid="2,0,2,0,2,0,2,0"/>
  </wangset>
  <wangset name="Ground" type="mixed" tile="288">
   <wangcolor name="Turf" color="#8f5d38" tile="288" probability="1"/>
   <wangcolor name="Mine rock" color="#85593a" tile="352" probability="1"/>
   <wangcolor name="Cave rock" color="#566390" tile="416" probability="1"/>
   <wangcolor name="Ruin" color="#826d8a" tile="480" probability="1"/>
   <wangtile tileid="289" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="290" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="291" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="292" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="293" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="294" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="295" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="296" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="297" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="298" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="299" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="300" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="301" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="302" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="303" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="304" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="305" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="306" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="307" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="308" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="309" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="310" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="311" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="312" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="313" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="314" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="315" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="316" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="317" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="318" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="319" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="320" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="321" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="322" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="323" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="324" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="325" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="326" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="327" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="328" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="329" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="330" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="331" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="332" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="333" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="334" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="335" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="336" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="337" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="338" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="339" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="340" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="341" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="342" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="343" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="344" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="345" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="353" wangid="2,0,0,0,0,0,0,0"/>
   <wangtile tileid="354" wangid="0,0,2,0,0,0,0,0"/>
   <wangtile tileid="355" wangid="2,0,2,0,0,0,0,0"/>
   <wangtile tileid="356" wangid="2,2,2,0,0,0,0,0"/>
   <wangtile tileid="357" wangid="0,0,0,0,2,0,0,0"/>
   <wangtile tileid="358" wangid="2,0,0,0,2,0,0,0"/>
   <wangtile tileid="359" wangid="0,0,2,0,2,0,0,0"/>
   <wangtile tileid="360" wangid="2,0,2,0,2,0,0,0"/>
   <wangtile tileid="361" wangid="2,2,2,0,2,0,0,0"/>
   <wangtile tileid="362" wangid="0,0,2,2,2,0,0,0"/>
   <wangtile tileid="363" wangid="2,0,2,2,2,0,0,0"/>
   <wangtile tileid="364" wangid="2,2,2,2,2,0,0,0"/>
   <wangtile tileid="365" wangid="0,0,0,0,0,0,2,0"/>
   <wangtile tileid="366" wangid="2,0,0,0,0,0,2,0"/>
   <wangtile tileid="367" wangid="0,0,2,0,0,0,2,0"/>
   <wangtile tileid="368" wangid="2,0,2,0,0,0,2,0"/>
   <wangtile tileid="369" wangid="2,2,2,0,0,0,2,0"/>
   <wangtile tileid="370" wangid="0,0,0,0,2,0,2,0"/>
   <wangtile tileid="371" wangid="2,0,0,0,2,0,2,0"/>
   <wangtile tileid="372" wangid="0,0,2,0,2,0,2,0"/>
   <wangtile tileid="373" wangid="2,0,2,0,2,0,2,0"/>
   <wangtile tileid="374" wangid="2,2,2,0,2,0,2,0"/>
   <wangtile tileid="375" wangid="0,0,2,2,2,0,2,0"/>
   <wangtile tileid="376" wangid="2,0,2,2,2,0,2,0"/>
   <wangtile tileid="377" wangid="2,2,2,2,2,0,2,0"/>
   <wangtile tileid="378" wangid="0,0,0,0,2,2,2,0"/>
   <wangtile tileid="379" wangid="2,0,0,0,2,2,2,0"/>
   <wangtile tileid="380" wangid="0,0,2,0,2,2,2,0"/>
   <wangtile tileid="381" wangid="2,0,2,0,2,2,2,0"/>
   <wangtile tileid="382" wangid="2,2,2,0,2,2,2,0"/>
   <wangtile tileid="383" wangid="0,0,2,2,2,2,2,0"/>
   <wangtile tileid="384" wangid="2,0,2,2,2,2,2,0"/>
   <wangtile tileid="385" wangid="2,2,2,2,2,2,2,0"/>
   <wangtile tileid="386" wangid="2,0,0,0,0,0,2,2"/>
   <wangtile tileid="387" wangid="2,0,2,0,0,0,2,2"/>
   <wangtile tileid="388" wangid="2,2,2,0,0,0,2,2"/>
   <wangtile tileid="389" wangid="2,0,0,0,2,0,2,2"/>
   <wangtile tileid="390" wangid="2,0,2,0,2,0,2,2"/>
   <wangtile tileid="391" wangid="2,2,2,0,2,0,2,2"/>
   <wangtile tileid="392" wangid="2,0,2,2,2,0,2,2"/>
   <wangtile tileid="393" wangid="2,2,2,2,2,0,2,2"/>
   <wangtile tileid="394" wangid="2,0,0,0,2,2,2,2"/>
   <wangtile tileid="395" wangid="2,0,2,0,2,2,2,2"/>
   <wangtile tileid="396" wangid="2,2,2,0,2,2,2,2"/>
   <wangtile tileid="397" wangid="2,0,2,2,2,2,2,2"/>
   <wangtile tileid="398" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="399" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="400" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="401" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="402" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="403" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="404" wangid="0,0,2,2,2,2,2,0"/>
   <wangtile tileid="405" wangid="0,0,2,2,2,2,2,0"/>
   <wangtile tileid="406" wangid="0,0,2,2,2,2,2,0"/>
   <wangtile tileid="407" wangid="2,2,2,0,0,0,2,2"/>
   <wangtile tileid="408" wangid="2,2,2,2,2,0,0,0"/>
   <wangtile tileid="409" wangid="2,0,0,0,2,2,2,2"/>
   <wangtile tileid="417" wangid="3,0,0,0,0,0,0,0"/>
   <wangtile tileid="418" wangid="0,0,3,0,0,0,0,0"/>
   <wangtile tileid="419" wangid="3,0,3,0,0,0,0,0"/>
   <wangtile tileid="420" wangid="3,3,3,0,0,0,0,0"/>
   <wangtile tileid="421" wangid="0,0,0,0,3,0,0,0"/>
   <wangtile tileid="422" wangid="3,0,0,0,3,0,0,0"/>
   <wangtile tileid="423" wangid="0,0,3,0,3,0,0,0"/>
   <wangtile tileid="424" wangid="3,0,3,0,3,0,0,0"/>
   <wangtile tileid="425" wangid="3,3,3,0,3,0,0,0"/>
   <wangtile tileid="426" wangid="0,0,3,3,3,0,0,0"/>
   <wangtile tileid="427" wangid="3,0,3,3,3,0,0,0"/>
   <wangtile tileid="428" wangid="3,3,3,3,3,0,0,0"/>
   <wangtile tileid="429" wangid="0,0,0,0,0,0,3,0"/>
   <wangtile tileid="430" wangid="3,0,0,0,0,0,3,0"/>
   <wangtile tileid="431" wangid="0,0,3,0,0,0,3,0"/>
   <wangtile tileid="432" wangid="3,0,3,0,0,0,3,0"/>
   <wangtile tileid="433" wangid="3,3,3,0,0,0,3,0"/>
   <wangtile tileid="434" wangid="0,0,0,0,3,0,3,0"/>
   <wangtile tileid="435" wangid="3,0,0,0,3,0,3,0"/>
   <wangtile tileid="436" wangid="0,0,3,0,3,0,3,0"/>
   <wangtile tileid="437" wangid="3,0,3,0,3,0,3,0"/>
   <wangtile tileid="438" wangid="3,3,3,0,3,0,3,0"/>
   <wangtile tileid="439" wangid="0,0,3,3,3,0,3,0"/>
   <wangtile tileid="440" wangid="3,0,3,3,3,0,3,0"/>
   <wangtile tileid="441" wangid="3,3,3,3,3,0,3,0"/>
   <wangtile tileid="442" wangid="0,0,0,0,3,3,3,0"/>
   <wangtile tileid="443" wangid="3,0,0,0,3,3,3,0"/>
   <wangtile tileid="444" wangid="0,0,3,0,3,3,3,0"/>
   <wangtile tileid="445" wangid="3,0,3,0,3,3,3,0"/>
   <wangtile tileid="446" wangid="3,3,3,0,3,3,3,0"/>
   <wangtile tileid="447" wangid="0,0,3,3,3,3,3,0"/>
   <wangtile tileid="448" wangid="3,0,3,3,3,3,3,0"/>
   <wangtile tileid="449" wangid="3,3,3,3,3,3,3,0"/>
   <wangtile tileid="450" wangid="3,0,0,0,0,0,3,3"/>
   <wangtile tileid="451" wangid="3,0,3,0,0,0,3,3"/>
   <wangtile tileid="452" wangid="3,3,3,0,0,0,3,3"/>
   <wangtile tileid="453" wangid="3,0,0,0,3,0,3,3"/>
   <wangtile tileid="454" wangid="3,0,3,0,3,0,3,3"/>
   <wangtile tileid="455" wangid="3,3,3,0,3,0,3,3"/>
   <wangtile tileid="456" wangid="3,0,3,3,3,0,3,3"/>
   <wangtile tileid="457" wangid="3,3,3,3,3,0,3,3"/>
   <wangtile tileid="458" wangid="3,0,0,0,3,3,3,3"/>
   <wangtile tileid="459" wangid="3,0,3,0,3,3,3,3"/>
   <wangtile tileid="460" wangid="3,3,3,0,3,3,3,3"/>
   <wangtile tileid="461" wangid="3,0,3,3,3,3,3,3"/>
   <wangtile tileid="462" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="463" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="464" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="465" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="466" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="467" wangid="3,3,3,3,3,3,3,3"/>
   <wangtile tileid="468" wangid="0,0,3,3,3,3,3,0"/>
   <wangtile tileid="469" wangid="0,0,3,3,3,3,3,0"/>
   <wangtile tileid="470" wangid="0,0,3,3,3,3,3,0"/>
   <wangtile tileid="471" wangid="3,3,3,0,0,0,3,3"/>
   <wangtile tileid="472" wangid="3,3,3,3,3,0,0,0"/>
   <wangtile tileid="473" wangid="3,0,0,0,3,3,3,3"/>
   <wangtile tileid="481" wangid="4,0,0,0,0,0,0,0"/>
   <wangtile tileid="482" wangid="0,0,4,0,0,0,0,0"/>
   <wangtile tileid="483" wangid="4,0,4,0,0,0,0,0"/>
   <wangtile tileid="484" wangid="4,4,4,0,0,0,0,0"/>
   <wangtile tileid="485" wangid="0,0,0,0,4,0,0,0"/>
   <wangtile tileid="486" wangid="4,0,0,0,4,0,0,0"/>
   <wangtile tileid="487" wangid="0,0,4,0,4,0,0,0"/>
   <wangtile tileid="488" wangid="4,0,4,0,4,0,0,0"/>
   <wangtile tileid="489" wangid="4,4,4,0,4,0,0,0"/>
   <wangtile tileid="490" wangid="0,0,4,4,4,0,0,0"/>
   <wangtile tileid="491" wangid="4,0,4,4,4,0,0,0"/>
   <wangtile tileid="492" wangid="4,4,4,4,4,0,0,0"/>
   <wangtile tileid="493" wangid="0,0,0,0,0,0,4,0"/>
   <wangtile tileid="494" wangid="4,0,0,0,0,0,4,0"/>
   <wangtile tileid="495" wangid="0,0,4,0,0,0,4,0"/>
   <wangtile tileid="496" wangid="4,0,4,0,0,0,4,0"/>
   <wangtile tileid="497" wangid="4,4,4,0,0,0,4,0"/>
   <wangtile tileid="498" wangid="0,0,0,0,4,0,4,0"/>
   <wangtile tileid="499" wangid="4,0,0,0,4,0,4,0"/>
   <wangtile tileid="500" wangid="0,0,4,0,4,0,4,0"/>
   <wangtile tileid="501" wangid="4,0,4,0,4,0,4,0"/>
   <wangtile tileid="502" wangid="4,4,4,0,4,0,4,0"/>
   <wangtile tileid="503" wangid="0,0,4,4,4,0,4,0"/>
   <wangtile tileid="504" wangid="4,0,4,4,4,0,4,0"/>
   <wangtile tileid="505" wangid="4,4,4,4,4,0,4,0"/>
   <wangtile tileid="506" wangid="0,0,0,0,4,4,4,0"/>
   <wangtile tileid="507" wangid="4,0,0,0,4,4,4,0"/>
   <wangtile tileid="508" wangid="0,0,4,0,4,4,4,0"/>
   <wangtile tileid="509" wangid="4,0,4,0,4,4,4,0"/>
   <wangtile tileid="510" wangid="4,4,4,0,4,4,4,0"/>
   <wangtile tileid="511" wangid="0,0,4,4,4,4,4,0"/>
   <wangtile tileid="512" wangid="4,0,4,4,4,4,4,0"/>
   <wangtile tileid="513" wangid="4,4,4,4,4,4,4,0"/>
   <wangtile tileid="514" wangid="4,0,0,0,0,0,4,4"/>
   <wangtile tileid="515" wangid="4,0,4,0,0,0,4,4"/>
   <wangtile tileid="516" wangid="4,4,4,0,0,0,4,4"/>
   <wangtile tileid="517" wangid="4,0,0,0,4,0,4,4"/>
   <wangtile tileid="518" wangid="4,0,4,0,4,0,4,4"/>
   <wangtile tileid="519" wangid="4,4,4,0,4,0,4,4"/>
   <wangtile tileid="520" wangid="4,0,4,4,4,0,4,4"/>
   <wangtile tileid="521" wangid="4,4,4,4,4,0,4,4"/>
   <wangtile tileid="522" wangid="4,0,0,0,4,4,4,4"/>
   <wangtile tileid="523" wangid="4,0,4,0,4,4,4,4"/>
   <wangtile tileid="524" wangid="4,4,4,0,4,4,4,4"/>
   <wangtile tileid="525" wangid="4,0,4,4,4,4,4,4"/>
   <wangtile tileid="526" wangid="4,4,4,4,4,4,4,4"/>
   <wangtile tileid="527" wangid="4,4,4,4,4,4,4,4"/>
   <wangtile tileid="528" wangid="4,4,4,4,4,4,4,4"/>
   <wangtile tileid="529" wangid="4,4,4,4,4,4,4,4"/>
   <wangtile tileid="530" wangid="4,4,4,4,4,4,4,4"/>
   <wangtile tileid="531" wangid="4,4,4,4,4,4,4,4"/>
   <wangtile tileid="532" wangid="0,0,4,4,4,4,4,0"/>
   <wangtile tileid="533" wangid="0,0,4,4,4,4,4,0"/>
   <wangtile tileid="534" wangid="0,0,4,4,4,4,4,0"/>
   <wangtile tileid="535" wangid="4,4,4,0,0,0,4,4"/>
   <wangtile tileid="536" wangid="4,4,4,4,4,0,0,0"/>
   <wangtile tileid="537" wangid="4,0,0,0,4,4,4,4"/>
  </wangset>
  <wangset name="Wood" type="edge" tile="544">
   <wangcolor name="Planks" color="#c98f4e" tile="544" probability="1"/>
   <wangcolor name="Timber" color="#9a6436" tile="560" probability="1"/>
   <wangtile tileid="545" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="546" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="547" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="548" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="549" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="550" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="551" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="552" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="553" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="554" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="555" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="556" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="557" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="558" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="559" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="561" wangid="2,0,0,0,0,0,0,0"/>
   <wangtile tileid="562" wangid="0,0,2,0,0,0,0,0"/>
   <wangtile tileid="563" wangid="2,0,2,0,0,0,0,0"/>
   <wangtile tileid="564" wangid="0,0,0,0,2,0,0,0"/>
   <wangtile tileid="565" wangid="2,0,0,0,2,0,0,0"/>
   <wangtile tileid="566" wangid="0,0,2,0,2,0,0,0"/>
   <wangtile tileid="567" wangid="2,0,2,0,2,0,0,0"/>
   <wangtile tileid="568" wangid="0,0,0,0,0,0,2,0"/>
   <wangtile tileid="569" wangid="2,0,0,0,0,0,2,0"/>
   <wangtile tileid="570" wangid="0,0,2,0,0,0,2,0"/>
   <wangtile tileid="571" wangid="2,0,2,0,0,0,2,0"/>
   <wangtile tileid="572" wangid="0,0,0,0,2,0,2,0"/>
   <wangtile tileid="573" wangid="2,0,0,0,2,0,2,0"/>
   <wangtile tileid="574" wangid="0,0,2,0,2,0,2,0"/>
   <wangtile tileid="575" wangid="2,0,2,0,2,0,2,0"/>
  </wangset>
 </wangsets>
</tileset>
