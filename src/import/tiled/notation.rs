//! Reads Tiled's two notations. The XML one is converted to what the JSON one would hold.

use std::borrow::Cow;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const DEEPEST_NESTING: usize = 64;

/// Reads a map, a tileset or a template, in either notation.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    if !text.trim_start().starts_with('<') {
        return serde_json::from_str(text).map_err(|cause| cause.to_string());
    }
    let text = without_doctype(text);
    // The XML parser recurses, so depth is checked first.
    if deepest_nesting(&text) > DEEPEST_NESTING {
        return Err(format!("its elements nest deeper than the limit of {DEEPEST_NESTING}"));
    }
    let document = roxmltree::Document::parse(&text).map_err(|cause| match cause {
        roxmltree::Error::DtdDetected => {
            "its DOCTYPE declares entities or elements, which Tiled never writes; remove it".into()
        }
        other => other.to_string(),
    })?;
    serde_json::from_value(converted(document.root_element())?).map_err(|cause| cause.to_string())
}

/// Blanks out a DOCTYPE that only names a DTD, as early versions of Tiled wrote. The parser refuses any
/// other, so no entity can expand past the limits on size and nesting.
fn without_doctype(xml: &str) -> Cow<'_, str> {
    let blanked = || {
        let start = xml.find("<!DOCTYPE")?;
        let end = start + xml[start..].find(['[', '>'])?;
        let is_in_prolog = xml[..start].split('<').skip(1).all(|tag| tag.starts_with(['?', '!']));
        // Its line breaks stay, so that errors name the right lines.
        let blanks = xml[start..=end].replace(|letter| letter != '\n', " ");
        (is_in_prolog && xml[end..].starts_with('>'))
            .then(|| [&xml[..start], &blanks, &xml[end + 1..]].concat())
    };
    blanked().map_or(xml.into(), Cow::Owned)
}

/// How deeply the XML elements nest. It skips comments, character data and quoted values, which may
/// contain what looks like the end of an element.
fn deepest_nesting(mut xml: &str) -> usize {
    fn after<'a>(end: &str, text: &'a str) -> &'a str {
        text.split_once(end).map_or("", |(_, rest)| rest)
    }

    let (mut depth, mut deepest) = (0_usize, 0);
    while let Some((_, tag)) = xml.split_once('<') {
        let mut non_elements = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")].into_iter();
        if let Some(rest) =
            non_elements.find_map(|(start, end)| Some(after(end, tag.strip_prefix(start)?)))
        {
            xml = rest;
            continue;
        }
        xml = tag;
        while let Some(at) = xml.find(['"', '\'', '>']).filter(|&at| !xml[at..].starts_with('>')) {
            xml = after(&xml[at..=at], &xml[at + 1..]);
        }
        let (last_part, rest) = xml.split_once('>').unwrap_or_default();
        depth = match tag.starts_with('/') {
            true => depth.saturating_sub(1),
            false => depth + usize::from(!last_part.ends_with('/')),
        };
        (deepest, xml) = (deepest.max(depth), rest);
    }
    deepest
}

fn converted(node: roxmltree::Node) -> Result<Value, String> {
    let mut object = attributes(node);
    for child in node.children().filter(roxmltree::Node::is_element) {
        let list = match (node.tag_name().name(), child.tag_name().name()) {
            ("tile", key @ "objectgroup")
            | ("template", key @ ("object" | "tileset"))
            | ("tileset", key @ ("transformations" | "tileoffset" | "grid")) => {
                object[key] = converted(child)?;
                continue;
            }
            (_, wrapper @ ("properties" | "wangsets" | "terraintypes" | "animation")) => {
                let items = child.children().filter(roxmltree::Node::is_element).map(converted);
                let key = if wrapper == "terraintypes" { "terrains" } else { wrapper };
                object[key] = items.collect::<Result<_, _>>()?;
                continue;
            }
            (_, "image") => {
                add_image(&mut object, child);
                continue;
            }
            ("object", shape @ ("point" | "ellipse" | "capsule")) => {
                object[shape] = json!(true);
                continue;
            }
            ("object", "text") => {
                object["text"] = attributes(child);
                object["text"]["text"] = json!(child.text().unwrap_or_default());
                continue;
            }
            ("object", shape @ ("polygon" | "polyline")) => {
                let points = child.attribute("points").unwrap_or_default().split_whitespace();
                let point = |text| json!({"x": numbers(text)[0], "y": numbers(text)[1]});
                object[shape] = points.map(point).collect();
                continue;
            }
            (_, "data") => {
                add_data(&mut object, child)?;
                continue;
            }
            (_, "layer" | "group" | "objectgroup" | "imagelayer") => "layers",
            (_, "item") => "items",
            (_, "tileset") => "tilesets",
            (_, "tile") => "tiles",
            (_, "object") => "objects",
            (_, "wangcolor") => "colors",
            (_, "wangtile") => "wangtiles",
            _ => continue,
        };
        match &mut object[list] {
            Value::Array(items) => items.push(converted(child)?),
            other => *other = Value::Array(vec![converted(child)?]),
        }
    }
    if matches!(node.tag_name().name(), "property" | "item") && !node.has_attribute("value") {
        // A class has its members as properties of its own, and long text stands between the tags.
        let mut take = |key| object.as_object_mut().and_then(|it| it.remove(key));
        object["value"] = match (take("properties"), take("items")) {
            (Some(Value::Array(members)), _) => (members.iter())
                .map(|it| (it["name"].as_str().unwrap_or_default(), it["value"].clone()))
                .collect(),
            (_, Some(items)) => items,
            _ => json!(node.text()),
        };
    }
    Ok(object)
}

fn attributes(node: roxmltree::Node) -> Value {
    const TEXTS: [&str; 9] = [
        "name",
        "type",
        "class",
        "propertytype",
        "source",
        "template",
        "compression",
        "version",
        "value",
    ];
    let mut object = json!({});
    let is_plain_text = matches!(node.attribute("type"), None | Some("string" | "color" | "file"));
    for attribute in node.attributes() {
        let (name, text) = (attribute.name(), attribute.value());
        let is_text = TEXTS.contains(&name) && (name != "value" || is_plain_text);
        object[name] = match name {
            "wangid" | "terrain" => numbers(text),
            "value" if node.attribute("type") == Some("float") => {
                text.parse().map_or(json!(text), |number: f64| json!(number))
            }
            "hflip" | "vflip" | "rotate" | "preferuntransformed" => json!(text == "1"),
            _ => serde_json::from_str(text).ok().filter(|_| !is_text).unwrap_or(json!(text)),
        };
    }
    object
}

/// The numbers between the commas. What is not one becomes -1, as a gap does in Tiled's JSON.
fn numbers(text: &str) -> Value {
    text.split(',').map(|part| part.parse().map_or(json!(-1), Value::Number)).collect()
}

fn add_image(owner: &mut Value, image: roxmltree::Node) {
    let mut own = attributes(image);
    for (from, to) in [("source", "image"), ("width", "imagewidth"), ("height", "imageheight")] {
        if image.has_attribute(from) {
            owner[to] = own[from].take();
        }
    }
    if let Some(colour) = image.attribute("trans") {
        owner["transparentcolor"] = json!(format!("#{}", colour.trim_start_matches('#')));
    }
}

fn add_data(layer: &mut Value, data: roxmltree::Node) -> Result<(), String> {
    let cells = |node: roxmltree::Node| -> Result<Value, String> {
        let text = node.text().unwrap_or_default();
        let number = |text: &str| {
            text.trim()
                .parse::<u32>()
                .map_err(|_| format!("`{:.20}` is no tile number", text.trim()))
        };
        match data.attribute("encoding") {
            Some("base64") => Ok(json!(text)),
            Some("csv") => {
                text.split(',').filter(|value| !value.trim().is_empty()).map(number).collect()
            }
            Some(other) => Err(format!("`{other}` is no known encoding")),
            None => node
                .children()
                .filter(|tile| tile.is_element())
                .map(|tile| number(tile.attribute("gid").unwrap_or("0")))
                .collect(),
        }
    };
    layer["compression"] = json!(data.attribute("compression").unwrap_or_default());
    let mut chunks = Vec::new();
    for chunk in data.children().filter(|child| child.has_tag_name("chunk")) {
        let mut object = converted(chunk)?;
        object["data"] = cells(chunk)?;
        chunks.push(object);
    }
    let is_infinite = data.document().root_element().attribute("infinite") == Some("1");
    if is_infinite {
        layer["chunks"] = chunks.into()
    } else {
        layer["data"] = cells(data)?
    }
    Ok(())
}
