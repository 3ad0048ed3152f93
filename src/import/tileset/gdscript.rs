//! Reads the declarations at the top level of a GDScript: its names, its enums and what it exports.

use std::collections::BTreeMap;

/// An enum's members, each with its value.
pub type Members = Vec<(String, i64)>;

#[derive(Default)]
pub struct Script {
    pub class_names: Vec<String>,
    pub parent: Option<Parent>,
    pub enums: BTreeMap<String, Members>,
    pub exports: Vec<Declaration>,
}

/// What a script extends.
pub enum Parent {
    File(String),
    Class(String),
}

/// An exported variable.
pub struct Declaration {
    pub name: String,
    /// Its type as it is written, or as its first value implies.
    pub type_name: String,
    /// The values that `@export_enum` lists.
    pub listed: Option<Members>,
}

impl Script {
    pub fn parse(text: &str) -> Self {
        let (mut script, mut export) = (Self::default(), None);
        for statement in statements(text) {
            let mut rest = statement.trim();
            // An annotation may also stand on the line before its variable.
            while let Some(annotation) = rest.strip_prefix('@') {
                let (name, after) = word(annotation);
                let (arguments, after) = bracketed(after, '(', ')');
                let is_heading =
                    ["group", "subgroup", "category"].contains(&name.trim_start_matches("export_"));
                if name.starts_with("export") && !is_heading {
                    export = Some((name.to_owned(), arguments.to_owned()));
                }
                rest = after;
            }
            match word(rest) {
                ("var", declaration) => {
                    let exported = export.take().map(|it| Declaration::parse(declaration, it));
                    script.exports.extend(exported);
                }
                ("enum", rest) => {
                    let (name, rest) = word(rest);
                    let members = members(bracketed(rest, '{', '}').0, '=');
                    script.enums.extend(members.map(|members| (name.into(), members)));
                }
                ("class_name", rest) => {
                    let (name, rest) = word(rest);
                    script.class_names.push(name.into());
                    if let ("extends", parent) = word(rest) {
                        script.parent = Some(Parent::parse(parent));
                    }
                }
                ("extends", parent) => script.parent = Some(Parent::parse(parent)),
                _ => {}
            }
        }
        script
    }
}

impl Parent {
    fn parse(text: &str) -> Self {
        match text.strip_prefix(['"', '\'']) {
            Some(path) => Self::File(path.split(['"', '\'']).next().unwrap_or_default().into()),
            None => Self::Class(word(text).0.into()),
        }
    }
}

impl Declaration {
    /// Reads a variable from the `text` that follows `var`.
    fn parse(text: &str, (annotation, arguments): (String, String)) -> Self {
        let (name, rest) = word(text);
        let (declared, value) = rest.split_once('=').unwrap_or((rest, ""));
        let declared = declared.split(':').nth(1).unwrap_or_default().trim();
        let type_name = match declared {
            "" | "set" | "get" if value.trim().is_empty() => "Variant",
            "" => type_of(value.trim()),
            "set" | "get" => "Variant",
            declared => declared,
        };
        let listed = if annotation == "export_enum" { members(&arguments, ':') } else { None };
        Self { name: name.into(), type_name: type_name.replace(' ', ""), listed }
    }
}

/// The type of a variable's first value. That of `Kind.IRON` is `Kind`, and that of `Color(…)` is `Color`.
fn type_of(value: &str) -> &str {
    let first = value.split([':', ' ', '(']).next().unwrap_or_default();
    let number = first.replace('_', "");
    match first.chars().next() {
        Some('"' | '\'') => "String",
        Some('&') => "StringName",
        Some('^') => "NodePath",
        Some('[') => "Array",
        Some('{') => "Dictionary",
        _ if first == "true" || first == "false" => "bool",
        _ if number.parse::<i64>().is_ok() || number.starts_with("0x") => "int",
        _ if number.parse::<f64>().is_ok() => "float",
        _ => first.rsplit_once('.').map_or(first, |(owner, _)| owner),
    }
}

/// The members in `A, B = 5` or `"a", "b:5"`. There are none if a value is more than a number.
fn members(list: &str, sign: char) -> Option<Members> {
    let mut members = Members::new();
    for item in list.split(',').map(|it| it.trim().trim_matches(['"', '\''])) {
        let next = members.last().map_or(0, |(_, value)| value.saturating_add(1));
        match item.rsplit_once(sign) {
            Some((name, value)) => members.push((name.trim().into(), value.trim().parse().ok()?)),
            None if item.is_empty() => {}
            None => members.push((item.into(), next)),
        }
    }
    Some(members)
}

/// The name that a text begins with, and what follows it.
fn word(text: &str) -> (&str, &str) {
    let end = text.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(text.len());
    (&text[..end], text[end..].trim_start())
}

/// What lies within the brackets that a text begins with, if it does, and what follows them.
fn bracketed(text: &str, open: char, close: char) -> (&str, &str) {
    let (mut depth, mut is_quoted) = (0, false);
    for (at, letter) in text.char_indices() {
        is_quoted ^= letter == '"';
        if !is_quoted {
            depth += i32::from(letter == open) - i32::from(letter == close);
        }
        match (depth, at) {
            (..=0, 0) => break,
            (..=0, _) => return (&text[1..at], text[at + 1..].trim_start()),
            _ => {}
        }
    }
    ("", text)
}

/// The statements that are not indented, without their comments. Brackets and quotes may span lines.
fn statements(text: &str) -> Vec<String> {
    let (mut all, mut current, mut depth) = (Vec::new(), String::new(), 0_u32);
    let (mut quote, mut is_escaped, mut is_comment) = (None, false, false);
    for letter in text.chars().chain(['\n']) {
        is_comment &= letter != '\n';
        match letter {
            _ if is_comment => continue,
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            _ if quote == Some(letter) => quote = None,
            _ if quote.is_some() => {}
            '"' | '\'' => quote = Some(letter),
            '#' => {
                is_comment = true;
                continue;
            }
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            '\n' if depth == 0 => {
                all.push(std::mem::take(&mut current));
                continue;
            }
            _ => {}
        }
        current.push(letter);
    }
    all.retain(|statement| statement.starts_with(|it: char| !it.is_whitespace()));
    all
}
