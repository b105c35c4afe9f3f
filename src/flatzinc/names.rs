//! Names in the model's own terms, from the annotations that MiniZinc leaves.
//!
//! An `mzn_path` is a list of frames, outermost first, each `file|line|column|line|column|kind|detail;`.

/// How many variables a name lists.
const MOST_LISTED: usize = 4;

/// Where a constraint came from.
#[derive(Clone, Copy, Default)]
pub(super) struct Source<'a> {
    /// The author's names for the constraint item, and for the expression within it.
    pub item: Option<&'a str>,
    pub part: Option<&'a str>,
    pub path: Option<&'a str>,
}

struct Frame<'a> {
    file: &'a str,
    line: &'a str,
    kind: &'a str,
    detail: &'a str,
}

fn frames(path: &str) -> impl Iterator<Item = Frame<'_>> + Clone {
    path.split(';').filter_map(|frame| {
        let mut fields = frame.splitn(7, '|');
        let (file, line, kind) = (fields.next()?, fields.next()?, fields.nth(3)?);
        Some(Frame { file, line, kind, detail: fields.next().unwrap_or("") })
    })
}

/// The frames in the model's own file, as opposed to the library that it calls.
fn own_frames(path: &str) -> impl Iterator<Item = Frame<'_>> + Clone {
    let file = frames(path).next().map(|outermost| outermost.file);
    frames(path).filter(move |frame| Some(frame.file) == file && !frame.file.is_empty())
}

impl Frame<'_> {
    fn place(&self) -> String {
        let file = unescaped(self.file);
        format!("{}:{}", file.rsplit(['/', '\\']).next().unwrap_or(&file), self.line)
    }
}

impl<'a> Source<'a> {
    /// Such as `shop.mzn:30 (m=2)`, within a `forall`.
    pub fn rule_name(self) -> Option<String> {
        if let Some(part) = self.part {
            return Some(unescaped(part));
        }
        let name =
            self.item.map(unescaped).or_else(|| Some(own_frames(self.path?).last()?.place()))?;
        let indices = indices(self.path.unwrap_or_default(), |call| call == "forall");
        Some(if indices.is_empty() { name } else { format!("{name} ({})", indices.join(", ")) })
    }

    /// What it has in common with all that comes from the same constraint item.
    pub fn item_place(self) -> Option<&'a str> {
        self.path?.split(';').next()
    }
}

/// The values of the generators around a place, as in `i=1`, in the calls that `count`.
fn indices(path: &str, counts: impl Fn(&str) -> bool) -> Vec<String> {
    let mut is_counted = true;
    let generators = own_frames(path).filter(|frame| {
        if frame.kind == "ca" {
            is_counted = counts(frame.detail.rsplit('@').next().unwrap_or_default());
        }
        is_counted && frame.kind.contains('=')
    });
    generators.map(|frame| unescaped(frame.kind)).collect()
}

/// Whether MiniZinc made this name up, or [`of_a_variable`] did.
pub(super) fn is_makeshift(name: &str) -> bool {
    name.starts_with("X_INTRODUCED") || name.contains(['(', '#'])
}

/// Such as `q#3` for the third element of an array that is not output, whose index sets are lost, or
/// `(abs at q.mzn:9, i=1, j=2)` for a part of an expression.
pub(super) fn of_a_variable(path: &str) -> Option<String> {
    let mut all = frames(path);
    if let (
        Some(array @ Frame { kind: "id", .. }),
        Some(element @ Frame { kind: "il", .. }),
        None,
    ) = (all.next(), all.next(), all.next())
    {
        return Some(format!(
            "{}#{}",
            array.detail,
            element.detail.parse::<u32>().ok()?.checked_add(1)?
        ));
    }
    let innermost = own_frames(path).filter(|frame| !frame.detail.is_empty()).last()?;
    if (innermost.kind, innermost.detail) == ("id", "_objective") {
        return Some("the objective".to_owned());
    }
    let what = unescaped(innermost.detail);
    let what = what.rsplit('@').next().unwrap_or(&what).trim_matches('\'');
    let indices: String =
        indices(path, |_| true).iter().map(|index| format!(", {index}")).collect();
    Some(format!("({what} at {}{indices})", innermost.place()))
}

/// Such as `int_lin_ne(q[1], q[2])`, for a constraint of which nothing else is known.
pub(super) fn of_a_call<'a>(constraint: &str, vars: impl Iterator<Item = &'a str>) -> String {
    format!("{}({})", constraint.trim_start_matches("backtrail_"), list(vars))
}

pub(super) fn list<'a>(mut names: impl Iterator<Item = &'a str>) -> String {
    let mut listed: Vec<&str> = names.by_ref().take(MOST_LISTED).collect();
    listed.extend(names.next().map(|_| "…"));
    listed.join(", ")
}

pub(super) fn unescaped(text: &str) -> String {
    let (mut characters, mut plain) = (text.chars(), String::with_capacity(text.len()));
    while let Some(character) = characters.next() {
        plain.push(match (character == '\\').then(|| characters.next()).flatten() {
            Some('n') => '\n',
            Some('t') => '\t',
            escaped => escaped.unwrap_or(character),
        });
    }
    plain
}
