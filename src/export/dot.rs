//! The room graph, for Graphviz.

use std::io::{self, Write};

use super::LevelExport;
use crate::escape::for_graphviz;
use crate::{
    analysis::{RegionRole, one_way_links},
    level::PerRegion,
};

pub fn write(job: &LevelExport, output: &mut dyn Write) -> io::Result<()> {
    let (map, rooms) = (job.level.map(), job.level.analysis.rooms());
    let mut labels: PerRegion<Vec<String>> = rooms.ids().map(|id| vec![rooms.name(id)]).collect();
    for entity in map.entities() {
        if let Some(id) =
            rooms.region_at(entity.cell).filter(|&id| !labels[id].contains(&entity.name))
        {
            labels[id].push(entity.name.clone());
        }
    }
    writeln!(output, "graph {} {{", for_graphviz(&job.level.name))?;
    for (id, label) in labels.iter_enumerated() {
        let shape = if rooms.regions[id].is_room() { "box" } else { "ellipse" };
        let style = match rooms.role(id) {
            RegionRole::Mandatory => "bold",
            RegionRole::DeadEnd => "dashed",
            RegionRole::Required | RegionRole::Optional => "solid",
            RegionRole::CutOff => "dotted",
        };
        // Graphviz reads HTML entities in a label.
        let label = for_graphviz(&label.join("\n").replace('&', "&amp;"));
        writeln!(output, "  {id} [label={label}, shape={shape}, style={style}];")?;
    }
    let one_way = one_way_links(map, rooms);
    for [a, b] in rooms.links() {
        let direction = match [[a, b], [b, a]].map(|link| one_way.contains(&link)) {
            [true, false] => " [dir=forward]",
            [false, true] => " [dir=back]",
            _ => "",
        };
        writeln!(output, "  {a} -- {b}{direction};")?;
    }
    writeln!(output, "}}")
}
