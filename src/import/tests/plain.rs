use super::*;

#[test]
fn text_and_csv_read_the_same_however_they_were_saved() {
    let table = |text: &str| {
        let file = read("a.CSV", text).unwrap();
        let (reading, tiles) = (file.choose_cells(""), Project::default().tile_set());
        Ok::<_, String>((
            file.map(&reading)?.sources.clone(),
            file.interpret(&reading, &[], &tiles)?.ground()?.sources,
        ))
    };
    let clean = table("0,1,0\n1,1,0").unwrap();
    for saved in [
        "\u{feff}0,1,0\r\n1,1,0\r\n\r\n",
        "0;1;0;\n1;1;0;\n;;;\n",
        "sep=;\n\"0\"; 1 ;0\n1;1;0",
        "0\t1\t0\r1\t1\t0",
    ] {
        assert_eq!(table(saved).unwrap(), clean, "{saved:?}");
    }
    assert_eq!(table("0.0,1e0,0.0\n1e0,1e0,0.0").unwrap(), clean);
    assert!(table("My map\n0,1,0").unwrap_err().contains("line 1 is not a row of cells"));
    assert_eq!(
        read("a.txt", "\u{feff}#@. \r\n#.>\r\n\r\n").unwrap(),
        read("a.txt", "#@.\n#.>").unwrap()
    );
}

#[test]
fn quotes_decimal_commas_and_headers_make_no_cells() {
    for table in [
        "wall,\"wall, mossy\",wall\nwall,floor,wall",
        "0,0;0,0;0,0\n0,0;1,0;0,0",
        "A,B,C\n0,0,0\n0,1,0",
        "0,1,2\n0,0,0\n0,1,0",
    ] {
        assert_eq!(rows(&imported(&[("a.csv", table)])), "### #.#", "{table}");
    }
    assert_eq!(rows(&imported(&[("a.csv", ",0,1\n0,0,0\n1,0,1\n2,0,0")])), "## #. ##");
    assert_warns(&imported(&[("a.csv", "0,0,0\n0,\",0\n0,1,0")]), "line 2 has 2 of 3 values");
    assert_warns(&imported(&[("a.csv", "0,0,0\n0,1,n/a")]), "has `n/a` at (2, 1)");
    let unmapped = r#"(size: (3, 3), passes: [(pass: Import(file: "a.csv"))])"#;
    assert_warns(
        &generated(&[("a.ron", unmapped), ("a.csv", "1,1,1\n1,0,1\n1,1,1")]),
        "walls may have been taken for floor",
    );
    assert_warns(&imported(&[("a.txt", "0,0,0\n0,1,0")]), "it looks like a table");
}

#[test]
fn a_table_is_read_only_as_its_settings_say() {
    let level = |reading: &str, table| {
        let import = format!(r#"Import(file: "a.csv", reading: ({reading}))"#);
        let project = format!("(format: 2, size: (2, 2), passes: [(pass: {import})])");
        generated(&[("a.ron", &project), ("a.csv", table)])
    };
    assert_eq!(rows(&level("separator: Semicolon", "0;1\n1;0")), "#. .#");
    assert_eq!(rows(&level("header: Row", "1,1\n0,1\n1,0")), "#. .#");
    assert_warns(&level("", "0;1\n1;0"), "set `reading.separator` to `Semicolon`");
    let with_header = level("", "A,B\n0,1");
    assert_eq!(rows(&with_header), ".. #.");
    assert_warns(&with_header, "set `reading.header` to `Row`");
}

#[test]
fn utf_16_without_its_mark_is_refused() {
    assert!(read("a.txt", "#\0.\0").unwrap_err().contains("is not UTF-8 text"));
}

#[test]
fn glyphs_mean_what_they_commonly_do() {
    for (name, text, level) in [
        ("a.txt", "WWW\nWFW\nWWW", "### #.# ###"),
        ("a.txt", "TTT\nT.T\nTTT", "### #.# ###"),
        ("a.txt", "┌───┐\n│@│>│\n└───┘", "##### #@#># #####"),
        ("a.txt", "+---+\n|S E|\n+---+", "##### #@.># #####"),
        ("a.txt", "Level 1\n\n#####\n#@.>#\n\nLevel 2\n#>@#", "##### #@.>#"),
        ("a.txt", "; 1\n#####\n#@ .#", "##### #@..#"),
        ("a.txt", "####\n#.@#\n##", "#### #.@# ####"),
        ("a.csv", "#,#,#\n@,.,>", "### @.>"),
    ] {
        assert_eq!(rows(&imported(&[(name, text)])), level, "{text}");
    }
}

#[test]
fn a_saved_project_keeps_a_title_as_cells_and_is_warned() {
    let project = r#"(size: (5, 2), passes: [(pass: Import(file: "a.txt"))])"#;
    let level = generated(&[("a.ron", project), ("a.txt", "Level\n#@.>#")]);
    assert_eq!(rows(&level), "..... #@.>#");
    assert_warns(&level, "line 1 looks like a title");
}

#[test]
fn any_glyph_can_be_mapped_and_a_mapping_of_nothing_is_reported() {
    let project = r#"(size: (3, 1), passes: [(pass: Import(file: "a.txt", mapping: [(">", "wall"), ("?", "wall")]))])"#;
    let level = generated(&[("a.ron", project), ("a.txt", "@.>")]);
    assert_eq!(rows(&level), "@.#");
    assert_warns(&level, "`mapping` names `?`, and the map has no such cell");
}

#[test]
fn a_lock_bars_the_way_even_where_its_key_is_unclear() {
    assert!(imported(&[("a.txt", "#@k+>#")]).is_solvable());
    assert!(!imported(&[("a.txt", "#@+k>#")]).is_solvable());
    let unclear = imported(&[("a.txt", "#@kk+>#")]);
    assert!(!unclear.is_solvable());
    assert_warns(&unclear, "nothing says which key opens the lock at (4, 0)");
    assert_warns(&imported(&[("a.txt", "#@B>#")]), "`B` may bar the way");
}

#[test]
fn a_table_of_numbers_is_read_the_right_way_round() {
    for (table, ground) in [
        ("1,1,1,1 1,0,0,1 1,1,1,1", "#### #..# ####"),
        ("1,1,2,1 0,0,0,1 1,0,0,1 1,1,1,1", "#### ...# #..# ####"),
        ("0,0,0,0 0,0,0,1 1,1,1,1", ".... ...# ####"),
        ("-1,-1,-1 -1,-1,0 4,4,4", "... ..# ###"),
        ("0,0,0,0 0,1,1,0 0,0,0,0", "#### #..# ####"),
        ("1,1,1,1 1,1,1,0 0,0,0,0", ".... ...# ####"),
        ("1,1,1,1,1,1,1 1,0,1,0,1,0,1 1,1,1,1,1,1,1", "....... .#.#.#. ......."),
    ] {
        assert_eq!(rows(&imported(&[("a.csv", &table.replace(' ', "\n"))])), ground, "{table}");
    }
}
