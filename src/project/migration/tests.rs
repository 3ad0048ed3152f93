use crate::{Project, params::Tree, project::Source};

#[test]
fn a_file_without_a_format_is_of_the_first_and_a_newer_one_is_refused() {
    for (text, is_older) in [("()", true), ("(format: 1)", true), ("(format: 2)", false)] {
        assert_eq!(Source::new("p", text).has_older_format(), is_older);
        assert!(Source::new("shared", text).shared().is_ok());
        let saved = Tree::parse(&Project::from_ron(text).unwrap().text()).unwrap();
        assert_eq!(saved.field("format").unwrap().word, "2");
    }
    let newer = Source::new("p", "(format: 3)");
    for error in [
        newer.shared().unwrap_err().to_string(),
        Project::default().paste(0, "(format: 3, passes: [])").unwrap_err().to_string(),
        serde_json::from_str::<Project>(r#"{"format": 3}"#).unwrap_err().to_string(),
    ] {
        assert!(error.contains("format 3 is newer"), "{error}");
    }
}
