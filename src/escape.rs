//! Escapes a designer's text, so that no format reads it as markup.

/// Replaces the characters that XML cannot contain at all, which are most of the control characters.
pub fn for_xml(text: &str) -> String {
    let is_banned = |letter| {
        matches!(letter, '\0'..' ' | '\u{fffe}' | '\u{ffff}')
            && !matches!(letter, '\n' | '\r' | '\t')
    };
    text.replace(is_banned, "\u{fffd}")
}

/// Escapes XML text or an attribute's value. A reader would turn an attribute's line breaks and tabs
/// into spaces, so those are escaped too.
pub fn xml(text: &str) -> String {
    let escaped = quick_xml::escape::escape(for_xml(text));
    escaped.replace('\n', "&#10;").replace('\r', "&#13;").replace('\t', "&#9;")
}

fn quoted(text: &str, control: fn(char) -> String) -> String {
    let escape = |letter: char| match letter {
        '\\' | '"' => format!("\\{letter}"),
        '\n' => "\\n".into(),
        '\0'..' ' => control(letter),
        _ => letter.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// A string for Graphviz, which has no way to write a control character.
pub fn for_graphviz(text: &str) -> String {
    quoted(text, |_| " ".into())
}

/// A string for Godot, in which only a zero cannot stand.
pub fn for_godot(text: &str) -> String {
    quoted(text, |letter| {
        format!("\\u{:04x}", if letter == '\0' { 0xfffd } else { u32::from(letter) })
    })
}

#[test]
fn markup_and_quotes_are_escaped() {
    assert_eq!(xml("a&<\"é\n\u{1}"), "a&amp;&lt;&quot;é&#10;\u{fffd}");
    assert_eq!(for_graphviz("a\\\"é\n\t"), r#""a\\\"é\n ""#);
    assert_eq!(for_godot("a\\\"é\n\t"), r#""a\\\"é\n\u0009""#);
}
