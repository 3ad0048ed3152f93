//! The searchable menu of passes and Map Elements.

use egui::{
    Key, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, Sense, Ui, WidgetInfo, vec2,
};

use crate::{
    app::look::{theme, widgets},
    params::words::title,
    passes::Group,
    passes::{AnyPass, Element, Library},
    passes::{PrefabKind, Vaults},
};

const WIDTH: f32 = 380.0;
/// Searches that take only a click, for what designers look for most.
const USUAL_SEARCHES: [&str; 7] = ["lock", "boss", "shop", "lake", "enemy", "furnish", "group"];

/// For each kind of level, the few passes that make a good one, in their order. A search for its word lists those first.
const RECIPES: [(&str, &[&str]); 4] = [
    (
        "dungeon",
        &["Accrete", "StartAndExit", "LockAndKey", "Loops", "Doors", "Spawner", "Sprinkle"],
    ),
    ("cave", &["Scatter", "Life", "Border", "Connect", "StartAndExit", "Spawner"]),
    ("overworld", &["Landscape", "Town", "Rivers", "Roads", "Ledges", "Vegetation"]),
    ("platformer", &["Run", "Sprinkle"]),
];

#[derive(Default)]
pub struct AddMenu {
    search: String,
}

impl AddMenu {
    /// Shows the menu under its button, and returns the pass that was chosen.
    pub fn show(&mut self, button: &Response, library: Library) -> Option<AnyPass> {
        if button.clicked() {
            self.search.clear();
        }
        let popup = Popup::from_toggle_button_response(button);
        let shown = popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            let chosen = self.contents(ui, library);
            if chosen.is_some() {
                ui.close();
            }
            chosen
        });
        shown?.inner
    }

    fn contents(&mut self, ui: &mut Ui, library: Library) -> Option<AnyPass> {
        ui.set_width(WIDTH);
        let field = widgets::text_field(&mut self.search, WIDTH).hint_text("Search");
        let field = ui.add(field).accessible_name("Search passes");
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 8.0;
        ui.horizontal(|ui| {
            let recipes = RECIPES
                .map(|(word, _)| (word.into(), word, "List the few passes that make such a level"));
            widgets::segments(ui, &mut self.search, recipes);
        });
        ui.horizontal(|ui| {
            let searches = USUAL_SEARCHES.map(|word| (word.into(), word, "Search for this"));
            widgets::segments(ui, &mut self.search, searches);
        });
        let offers = matching(&self.search, library);
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            return offers.into_iter().next().map(|offer| offer.pass);
        }
        field.request_focus();
        if offers.is_empty() {
            widgets::hint(ui, "No pass or element matches that.");
        }
        let height = (ui.ctx().content_rect().height() - 230.0).min(620.0);
        let (mut chosen, mut last_heading) = (None, None);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for offer in offers {
                let heading = match step_in_recipe(&self.search, &offer.pass) {
                    Some(_) => ("A usual stack, from first to last", theme::text()),
                    None => (offer.pass.family().title(), theme::of_family(offer.pass.family())),
                };
                if last_heading.replace(heading) != Some(heading) {
                    ui.add_space(6.0);
                    ui.label(RichText::new(heading.0).font(theme::strong(12.0)).color(heading.1));
                }
                if entry(ui, &offer).clicked() {
                    chosen = Some(offer.pass);
                }
            }
        });
        chosen
    }
}

struct Offer<'a> {
    pass: AnyPass,
    title: String,
    about: &'a str,
}

/// The passes that match a search, and the Map Elements and prefabs too once something is typed. Matches in the
/// title come before those in the keywords, and those before matches in the description.
fn matching<'a>(search: &str, library: Library<'a>) -> Vec<Offer<'a>> {
    let squeezed = |text: &str| text.to_lowercase().replace([' ', '_'], "");
    let search = squeezed(search);
    let passes =
        AnyPass::offered().map(|pass| Offer { title: pass.title(), about: pass.about(), pass });
    let elements = library.definitions().filter(|_| !search.is_empty()).map(|it| Offer {
        pass: AnyPass::Element(Element { name: it.name.clone(), ..Element::default() }),
        title: title(&it.name),
        about: &it.about,
    });
    let prefabs = library
        .prefab_names(PrefabKind::Room)
        .into_iter()
        .filter(|name| !search.is_empty() && squeezed(name).contains(&search));
    let prefabs = prefabs.map(|name| Offer {
        pass: AnyPass::Vaults(Vaults { prefab: name.into(), ..Vaults::default() }),
        title: format!("{}, as a vault", title(name)),
        about: "Builds one into the rock, or into a large room.",
    });
    let shared = library
        .all_groups()
        .map(|it| (it.name.clone(), title(&it.name), "A shared group of passes."));
    let empty = (String::new(), "Group".into(), <Group as crate::params::About>::ABOUT);
    let groups = [empty].into_iter().chain(shared).map(|(uses, title, about)| Offer {
        pass: AnyPass::Group(Group { uses, ..Group::default() }),
        title,
        about,
    });
    // "Doors" should find what "door" does.
    let stem = search.strip_suffix('s').filter(|stem| stem.len() > 3).unwrap_or(&search);
    let rank = |offer: &Offer| {
        let title = squeezed(&offer.title);
        let ways = [
            title.starts_with(&search),
            title.contains(stem),
            offer.pass.keywords().split(' ').any(|word| word.starts_with(stem)),
            squeezed(offer.about).contains(stem),
        ];
        let by_words = ways.iter().position(|&matches| matches).map(|way| (1, way));
        step_in_recipe(&search, &offer.pass).map(|step| (0, step)).or(by_words)
    };
    let mut offers = Vec::from_iter(
        passes.chain(groups).chain(elements).chain(prefabs).filter(|offer| rank(offer).is_some()),
    );
    offers.sort_by_key(rank);
    offers
}

fn step_in_recipe(search: &str, pass: &AnyPass) -> Option<usize> {
    let (_, passes) = RECIPES.iter().find(|(word, _)| word.eq_ignore_ascii_case(search.trim()))?;
    passes.iter().position(|&name| name == pass.name())
}

fn entry(ui: &mut Ui, offer: &Offer) -> Response {
    let painter = ui.painter().clone();
    let title = painter.layout_no_wrap(offer.title.clone(), theme::strong(13.0), theme::text());
    let about =
        painter.layout(offer.about.into(), theme::small(), theme::weak_text(), WIDTH - 24.0);
    let (rect, response) =
        ui.allocate_exact_size(vec2(WIDTH, about.size().y + 28.0), Sense::click());
    response.widget_info(|| {
        WidgetInfo::labeled(egui::Role::MenuItem, true, format!("Add {}", offer.title))
    });
    if response.hovered() {
        painter.rect_filled(rect, theme::ROUNDING, theme::hovered());
    }
    painter.galley(rect.min + vec2(8.0, 5.0), title, theme::text());
    painter.galley(rect.min + vec2(8.0, 23.0), about, theme::weak_text());
    response
}

#[test]
fn each_recipe_is_listed_first_and_makes_a_level_as_it_is() {
    for (word, names) in RECIPES {
        let offers = matching(word, Library::default());
        assert!(
            offers.iter().map(|it| it.pass.name()).take(names.len()).eq(names.iter().copied()),
            "{word}"
        );
        let plan = if word == "overworld" { "(pass: Cycles(rooms: (5, 6)))," } else { "" };
        let moves = if word == "platformer" { "Platformer" } else { "Four" };
        let passes = String::from_iter(names.iter().map(|name| format!("(pass: {name}),")));
        let text = format!("(format: 2, moves: {moves}, passes: [{plan} {passes}])");
        let level = crate::Project::from_ron(&text).unwrap().generate().unwrap();
        assert_eq!(level.warnings(), [""; 0], "{word}");
    }
}
