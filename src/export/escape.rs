//! Escapes a designer's text, so that no format reads it as markup.

/// Escapes XML text or an attribute's value. Most control characters are replaced, since XML cannot
/// contain them at all.
pub fn xml(text: &str) -> String {
    let escape = |letter: char| match letter {
        '&' | '<' | '>' | '"' | '\'' | '\n' | '\r' | '\t' => format!("&#{};", u32::from(letter)),
        '\0'..' ' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER.into(),
        _ => letter.into(),
    };
    text.chars().map(escape).collect()
}

/// Puts text in double quotes, escaped as Godot and Graphviz expect.
pub fn quoted(text: &str) -> String {
    let escape = |letter: char| match letter {
        '\\' | '"' => format!("\\{letter}"),
        '\n' => "\\n".into(),
        '\0'..' ' => " ".into(),
        _ => letter.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

#[test]
fn markup_and_quotes_are_escaped() {
    assert_eq!(xml("a&<\"é\n\u{1}"), "a&#38;&#60;&#34;é&#10;\u{fffd}");
    assert_eq!(quoted("a\\\"é\n"), r#""a\\\"é\n""#);
}
