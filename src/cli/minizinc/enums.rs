//! FlatZinc has numbers in place of enums. For a trace, the model is made to pass their names on.

use serde_json::Value;

/// MiniZinc that names the values and the indices of each variable, given what `--model-types-only` printed.
pub fn naming(types: &[u8]) -> String {
    let types: Value = serde_json::from_slice(types).unwrap_or_default();
    let is_plain =
        |name: &&str| name.chars().all(|mark| mark.is_ascii_alphanumeric() || mark == '_');
    let mut text =
        "predicate backtrail_names(string: x, int: dimension, array[int] of string: names);\n"
            .to_owned();
    for (name, own) in types["var_types"]["vars"].as_object().into_iter().flatten() {
        let values = if own["set"] == true || own["optional"] == true {
            &Value::Null
        } else {
            &own["enum_type"]
        };
        let kinds = [values].into_iter().chain(own["dims"].as_array().into_iter().flatten());
        for (dimension, kind) in kinds.enumerate().filter(|_| is_plain(&name.as_str())) {
            if let Some(kind) = kind.as_str().filter(|&kind| kind != "int").filter(is_plain) {
                let names = format!("[show(backtrail_value) | backtrail_value in {kind}]");
                text += &format!("constraint backtrail_names(\"{name}\", {dimension}, {names});\n");
            }
        }
    }
    text
}
