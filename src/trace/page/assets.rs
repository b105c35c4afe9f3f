//! Joins the markup, the styles, the data and the script into one file.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::draw::escaped;

const MARKUP: &str = include_str!("page.html");
const COMPARISON: &str = include_str!("comparison.html");
const EXPLANATION: &str = include_str!("explanation.html");

const STYLES: &[&str] = &[
    include_str!("style/theme.css"),
    include_str!("style/page.css"),
    include_str!("style/figures.css"),
    include_str!("style/views.css"),
];

macro_rules! scripts {
    ($($name:literal)*) => {
        &[$(include_str!(concat!("script/", $name, ".js"))),*]
    };
}

/// Each module comes after those that it imports. They become one, so their top-level names must differ.
const BOARD: &[&str] = scripts![
    "dom" "format" "domain" "model" "theme"
    "board/parts" "board/geometry" "board/cells" "board/shapes" "board/lanes" "board/strokes" "board/marks"
    "board/clues" "board/layers" "board/plane" "board/graph" "board/timeline" "board/table" "board/board" "board/view"
];

const SEARCH: &[&str] = scripts![
    "trace" "support" "cursor" "landmarks" "sentence" "scene" "heat"
    "tree-layout" "camera" "tree-drawing" "tree" "conflict" "plot" "steps" "effort" "why" "tabs"
    "save" "fragment" "viewer" "player" "controls" "main"
];

const EXPLANATION_MODULES: &[&str] = scripts!["explanation/slide" "explanation/main"];

const COMPARISON_MODULES: &[&str] = scripts!["dom" "format" "plot" "theme" "comparison"];

pub(super) fn write_explanation(data: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    EXPLANATION
        .lines()
        .try_for_each(|line| write_markup(line, data, &[BOARD, EXPLANATION_MODULES].concat(), out))
}

/// Writes the page, with `data` as JSON inside it.
pub(super) fn write_around(data: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    MARKUP.lines().try_for_each(|line| write_markup(line, data, &[BOARD, SEARCH].concat(), out))
}

/// Writes a line of markup, or what it holds the place of.
fn write_markup(
    line: &str,
    data: &impl Serialize,
    modules: &[&str],
    out: &mut impl Write,
) -> io::Result<()> {
    match line.trim() {
        "<!-- styles -->" => writeln!(out, "<style>\n{}</style>", STYLES.concat()),
        "<!-- data -->" => {
            write!(out, r#"<script type="application/json" id="data">"#)?;
            data.serialize(&mut Serializer::with_formatter(&mut *out, WithoutTags))?;
            writeln!(out, "</script>")
        }
        "<!-- script -->" => {
            writeln!(out, r#"<script type="module">"#)?;
            let lines = modules.iter().flat_map(|module| module.lines());
            for line in lines.filter(|line| !line.starts_with("import ")) {
                writeln!(out, "{line}")?;
            }
            writeln!(out, "</script>")
        }
        _ => writeln!(out, "{line}"),
    }
}

/// Writes a page that has one for each of `sides` in a frame, below the `report` on how they differ.
pub(super) fn write_side_by_side(
    sides: &[impl Serialize],
    divergences: &impl Serialize,
    report: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    let parting = report.split("\n\n").find(|paragraph| paragraph.starts_with("The trees"));
    for line in COMPARISON.lines() {
        match line.trim() {
            "<!-- parting -->" => {
                let lines: Vec<&str> = parting.unwrap_or_default().lines().map(str::trim).collect();
                writeln!(out, "{}", escaped(&lines.join(" · ").replacen(": ·", ":", 1)))?;
            }
            "<!-- report -->" => writeln!(out, "<pre>{}</pre>", escaped(report))?,
            "<!-- sides -->" => {
                for (side, name) in sides.iter().zip(["A", "B"]) {
                    let mut page = Vec::new();
                    write_around(side, &mut page)?;
                    let page = escaped(&String::from_utf8_lossy(&page));
                    writeln!(out, "<iframe title='Search {name}' srcdoc='{page}'></iframe>")?;
                }
            }
            _ => write_markup(line, divergences, COMPARISON_MODULES, out)?,
        }
    }
    Ok(())
}

/// Compact JSON with no `<`, the only character that HTML acts on inside a script.
struct WithoutTags;

impl Formatter for WithoutTags {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        out.write_all(text.replace('<', r"\u003c").as_bytes())
    }
}
