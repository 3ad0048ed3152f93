//! A Tiled `.world` file, which lists the maps of a world with their places.

use std::io::{self, Write};

use serde_json::json;

use crate::{
    engine::WorldPart,
    export::documents::{Document, map_of_world},
    render::cell_size,
};

pub fn write(world: &Document, output: &mut dyn Write) -> io::Result<()> {
    // Stacks with art of their own may have cells of several sizes, and the largest keeps the maps apart.
    let sizes =
        Vec::from_iter(world.levels.iter().map(|it| cell_size(it.level.map(), &it.level.art)));
    let step = sizes.iter().fold((1, 1), |most, it| (it.0.max(most.0), it.1.max(most.1)));
    let entry = |(WorldPart { level, bounds }, size): (&WorldPart, &(u32, u32))| {
        let (file, (x, y)) = (map_of_world(&world.path, &level.id), bounds.min.position());
        json!({
            "fileName": file.file_name().unwrap_or_default().to_string_lossy(),
            "x": x * step.0, "y": y * step.1,
            "width": level.width() * size.0, "height": level.height() * size.1,
        })
    };
    let maps = Vec::from_iter(world.levels.iter().zip(&sizes).map(entry));
    writeln!(output, "{:#}", json!({"type": "world", "onlyShowAdjacentMaps": false, "maps": maps}))
}
