//! The keys of a puzzle file that the catalogue of markings defines.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, ValueDeserializer};

use super::Draft;
use super::cell_names::CellNames;
use super::schema::Rule;
use crate::sudoku::markings::definition::Form;
use crate::sudoku::{Kind, ParseError, Variant};

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected cells, as in \"r1c1 r1c2\", or a table of `cells` and a whole number"
)]
enum Item {
    Cells(CellNames),
    Table {
        cells: CellNames,
        #[serde(flatten)]
        numbers: BTreeMap<String, Numbers>,
    },
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Numbers {
    One(u32),
    Several(Vec<u32>),
}

impl Item {
    fn variant(&self, kind: Kind) -> Result<Variant, String> {
        let (cells, numbers) = match self {
            Self::Cells(cells) => return Ok(kind.on(cells.cells()?)),
            Self::Table { cells, numbers } => (cells.cells()?, numbers),
        };
        let known = kind.definition().numbers.key();
        if let Some(key) = numbers.keys().find(|key| Some(key.as_str()) != known) {
            let other = known.map_or_else(String::new, |known| format!(" or `{known}`"));
            return Err(format!("unknown key `{key}`, expected `cells`{other}"));
        }
        let numbers = numbers.values().flat_map(|numbers| match numbers {
            Numbers::One(number) => std::slice::from_ref(number),
            Numbers::Several(numbers) => numbers,
        });
        Ok(kind.with(cells, numbers.copied()))
    }
}

impl Draft {
    /// Takes those keys out of the file's `table`.
    pub(super) fn take_markings(&self, table: &mut DeTable) -> Result<Vec<Rule>, ParseError> {
        let mut rules = Vec::new();
        for &kind in Kind::ALL {
            let Some(value) = table.remove(kind.key()) else { continue };
            let (span, value) = (value.span(), ValueDeserializer::from(value));
            let items = match kind.definition().form {
                Form::Switch => {
                    let is_on = bool::deserialize(value).map_err(|error| self.syntax(error))?;
                    rules.extend(is_on.then(|| (kind.on([]), span)));
                    continue;
                }
                Form::Cells => CellNames::deserialize(value)
                    .map(|cells| vec![Spanned::new(span.clone(), Item::Cells(cells))]),
                _ => Vec::<Spanned<Item>>::deserialize(value),
            };
            let at = |error: toml::de::Error| {
                self.error(error.span().unwrap_or(span), error.message().trim())
            };
            for item in items.map_err(at)? {
                let variant =
                    item.get_ref().variant(kind).map_err(|fault| self.error(item.span(), fault))?;
                rules.push((variant, item.span()));
            }
        }
        Ok(rules)
    }
}
