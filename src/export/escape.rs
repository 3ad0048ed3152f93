//! Keeps a designer's text as text in each format.

/// For XML text and attributes. XML cannot hold most control characters at all.
pub fn xml(text: &str) -> String {
    let escape = |letter: char| match letter {
        '&' | '<' | '>' | '"' | '\'' | '\n' | '\r' | '\t' => format!("&#{};", u32::from(letter)),
        '\0'..' ' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER.into(),
        _ => letter.into(),
    };
    text.chars().map(escape).collect()
}

/// In double quotes, as Godot and Graphviz read them.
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
