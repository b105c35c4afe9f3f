//! Joins the markup, the styles, the data and the script into one file.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

const MARKUP: &str = include_str!("page.html");

const STYLES: &[&str] = &[include_str!("style/page.css")];

/// Each module after those that it imports. They become one, so their top-level names must differ.
const MODULES: &[&str] = &[include_str!("script/main.js")];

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
