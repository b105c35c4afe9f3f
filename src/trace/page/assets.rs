//! Joins the markup, the styles, the data and the script into one file.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

const MARKUP: &str = include_str!("page.html");

const STYLES: &[&str] = &[
    include_str!("style/theme.css"),
    include_str!("style/page.css"),
    include_str!("style/figures.css"),
];

/// Each module after those that it imports. They become one, so their top-level names must differ.
const MODULES: &[&str] = &[
    include_str!("script/dom.js"),
    include_str!("script/format.js"),
    include_str!("script/domain.js"),
    include_str!("script/model.js"),
    include_str!("script/trace.js"),
    include_str!("script/cursor.js"),
    include_str!("script/landmarks.js"),
    include_str!("script/sentence.js"),
    include_str!("script/scene.js"),
    include_str!("script/heat.js"),
    include_str!("script/marks.js"),
    include_str!("script/grid.js"),
    include_str!("script/table.js"),
    include_str!("script/board.js"),
    include_str!("script/tree-layout.js"),
    include_str!("script/camera.js"),
    include_str!("script/tree-drawing.js"),
    include_str!("script/tree.js"),
    include_str!("script/steps.js"),
    include_str!("script/why.js"),
    include_str!("script/save.js"),
    include_str!("script/fragment.js"),
    include_str!("script/viewer.js"),
    include_str!("script/player.js"),
    include_str!("script/controls.js"),
    include_str!("script/main.js"),
];

/// Writes the page, with `data` as JSON inside it.
pub(super) fn write_around(data: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    for line in MARKUP.lines() {
        match line.trim() {
            "<!-- styles -->" => writeln!(out, "<style>\n{}</style>", STYLES.concat())?,
            "<!-- data -->" => {
                write!(out, r#"<script type="application/json" id="data">"#)?;
                data.serialize(&mut Serializer::with_formatter(&mut *out, WithoutTags))?;
                writeln!(out, "</script>")?;
            }
            "<!-- script -->" => {
                writeln!(out, r#"<script type="module">"#)?;
                let lines = MODULES.iter().flat_map(|module| module.lines());
                for line in lines.filter(|line| !line.starts_with("import ")) {
                    writeln!(out, "{line}")?;
                }
                writeln!(out, "</script>")?;
            }
            _ => writeln!(out, "{line}")?,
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
