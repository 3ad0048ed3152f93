//! Projects that are past a limit. A test checks each refusal, and a benchmark times it.

use std::io::Write;

/// The files that the projects name.
pub fn files() -> [(&'static str, Vec<u8>); 4] {
    let mut bomb = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    (0..600).for_each(|_| bomb.write_all(&[0; 1 << 20]).unwrap());
    let bomb = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, bomb.finish().unwrap());
    let layer = format!(
        r#"<layer width="4" height="4"><data encoding="base64" compression="zlib">{bomb}</data></layer>"#
    );
    let mut huge = Vec::new();
    png::Encoder::new(&mut huge, 60_000, 60_000)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[0; 64])
        .unwrap();
    [
        (
            "bomb.tmx",
            format!(r#"<map orientation="orthogonal" width="4" height="4">{layer}</map>"#).into(),
        ),
        ("huge.png", huge),
        ("a.ron", br#"(include: ["b.ron"])"#.into()),
        ("b.ron", br#"(include: ["a.ron"])"#.into()),
    ]
}

/// A project, the flags to generate it with, and part of its refusal.
pub fn projects() -> Vec<(String, &'static str, &'static str)> {
    let passes = |pass: &str, count: usize| format!("(pass: {pass}),").repeat(count);
    vec![
        ("(size: (4097, 1))".into(), "", "it must be from 1 to 4096"),
        (format!("(passes: [{}])", passes("Fill", 257)), "", "the limit is 256 passes"),
        (format!("(passes: [{}])", passes("Fill", 1_200_000)), "", "brackets hold more than"),
        (" ".repeat(17 << 20), "", "the limit of 16 MB"),
        (format!("(starred: [{}])", "1,".repeat(8_000_000)), "", "brackets hold more than"),
        (format!("(tiles: [{}])", format!("({}),", "1,".repeat(4000)).repeat(2000)), "", "values in all"),
        ("(".repeat(100_000), "", "the limit of 32"),
        (format!("(size: (4096, 4096), passes: [{}])", passes("Noise", 100)), "", "past the budget of 6 GB"),
        ("(size: (4096, 4096), depth: 1000000, passes: [(pass: Clearing), (pass: Spawner(strength: 9))])".into(), "", "past the budget"),
        ("(size: (4096, 4096), passes: [(pass: Fill)])".into(), "-o a.png --cell-size 64", "choose a smaller cell size"),
        (format!("(passes: [{}])", passes(r#"Import(file: "bomb.tmx")"#, 1)), "", "bomb.tmx: layer"),
        (format!("(passes: [{}])", passes(r#"Import(file: "huge.png")"#, 1)), "", "past the limit of 4096"),
        (r#"(include: ["a.ron"])"#.into(), "", "a.ron:1:2: unknown parameter `include`"),
    ]
}
