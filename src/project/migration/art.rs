//! Format 1 *repacked* a plain sheet that had no `layouts`, unless it said `repack: false`, and every
//! sheet on hex. Such a sheet now lies over the diagram.

use crate::{
    art::{Art, Decoration, Sheet, Spot},
    grid::GridKind,
    params::Tree,
    project::Project,
};

pub fn update_tree(project: &mut Tree) {
    let Some(mut art) = project.field_mut("art") else { return };
    if art.name() == "Some" && !art.inner.is_empty() {
        art = &mut art.inner[0];
    }
    let has_image = art.field("image").is_some_and(|it| it.literal() != Some(String::new()));
    let has_layouts = art.items_mut("layouts").next().is_some();
    if has_image && !has_layouts {
        art.set_if_absent("repack", "true");
        art.rename("repack", "over_diagram");
    } else {
        art.remove("repack");
    }
}

pub fn update_project(project: &mut Project) {
    let is_hex = project.grid != GridKind::Square;
    let Some(art) = project.art.as_mut().filter(|art| art.is_over_diagram(is_hex)) else { return };
    let Ok(tileset) = art.source(is_hex) else { return };
    // The sprites of doors did not turn. Their scenes did, and a game may rely on that.
    art.turn_doors &= !art.scenes.is_empty();
    keep_first_sprites_beneath(art, &tileset.sheets[0]);
}

/// A tile's first sprite lay beneath its other variants. So each variant that lets it show through
/// becomes decoration, which falls as often as that variant did.
fn keep_first_sprites_beneath(art: &mut Art, sheet: &Sheet) {
    // A sprite that the sheet lacks stays where it is, so that the check reports it there.
    if art.tiles.iter().any(|it| it.sprite >= sheet.count()) {
        return;
    }
    let shows_through = |under, over| {
        sheet.opacities(under).zip(sheet.opacities(over)).any(|(under, over)| under > over)
    };
    let mut index = 0;
    while let Some(variant) = art.tiles.get(index) {
        let of_tile = || art.tiles.iter().filter(|it| it.name == variant.name);
        let first = of_tile().next().unwrap_or(variant);
        if !shows_through(first.sprite, variant.sprite) {
            index += 1;
            continue;
        }
        let has_pieces = variant.name == "wall" && !art.walls.is_empty();
        art.decoration.push(Decoration {
            tile: variant.name.clone(),
            sprites: vec![variant.sprite],
            chance: variant.weight / of_tile().map(|it| it.weight).sum::<f32>(),
            spot: if has_pieces { Spot::Inside } else { Spot::Anywhere },
            ..Decoration::default()
        });
        art.tiles.remove(index);
    }
}

#[cfg(test)]
mod tests {
    use crate::{Project, art::Picture, tiling::tests::studio::Studio};

    fn opened(studio: &Studio, fields: &str) -> Project {
        Project::load(studio.write("old.ron", format!("({fields})")).path("old.ron")).unwrap()
    }

    #[test]
    fn a_sheet_lies_over_the_diagram_if_it_was_repacked() {
        let studio = Studio::default();
        for (fields, was_repacked) in [
            (r#"art: (image: "set.png")"#, true),
            (r#"art: Some((image: "set.png", repack: true, layouts: []))"#, true),
            (r#"art: (image: "set.png", repack: false), grid: HexFlat"#, true),
            (r#"art: (image: "set.png", repack: false)"#, false),
            (r#"art: (image: "set.png", repack: true, layouts: [("wall", Sides, 0)])"#, false),
            (r#"art: (tileset: "levelloom:dungeon", repack: true)"#, false),
        ] {
            let project = opened(studio.image("set.png", (64, 64)), fields);
            let art = project.art.as_ref().unwrap();
            let tiles = project.generate().unwrap().tile_map();
            assert_eq!([tiles.has_diagram, !art.turn_doors], [was_repacked; 2], "{fields}");
            let saved = studio.write("saved.ron", project.text()).path("saved.ron");
            assert!(Project::load(saved).unwrap().art == project.art, "{fields}");
        }
        assert!(Project::from_ron("(format: 2, art: (repack: true))").is_err());
    }

    #[test]
    fn a_variant_that_showed_the_first_sprite_through_it_becomes_decoration() {
        let studio = Studio::default();
        let mut png = std::fs::File::create(studio.path("set.png")).unwrap();
        let pixels = [255, 0, 255, 100].map(|opacity| [9, 9, 9, opacity]).into();
        Picture { size: (4, 1), pixels }.encode(&mut png).unwrap();
        let fields = r#"art: (image: "set.png", sprite_size: (1, 1),
            tiles: [("floor", 0, 5.0), ("wall", 3, 1.0), ("floor", 1, 2.0), ("floor", 2, 1.0), ("floor", 3, 2.0)])"#;
        let art = opened(&studio, fields).art.unwrap();
        assert_eq!(Vec::from_iter(art.tiles.iter().map(|it| it.sprite)), [0, 3, 2]);
        let decoration = art.decoration.iter().map(|it| (it.sprites[0], it.chance));
        assert_eq!(Vec::from_iter(decoration), [(1, 0.2), (3, 0.25)]);
    }
}
