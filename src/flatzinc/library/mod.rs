//! The solver library: what tells MiniZinc which constraints to leave to us.

macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        &[$((concat!($name, ".mzn"), include_str!(concat!($name, ".mzn")))),*]
    };
}

/// The name and the text of each file.
pub const FILES: &[(&str, &str)] = embedded![
    "backtrail",
    "backtrail_page",
    "fzn_all_different_int",
    "fzn_alldifferent_except",
    "fzn_alldifferent_except_0",
    "fzn_alternative",
    "fzn_bin_packing",
    "fzn_bin_packing_capa",
    "fzn_bin_packing_load",
    "fzn_circuit",
    "fzn_connected",
    "fzn_count_eq",
    "fzn_cumulative",
    "fzn_cumulative_opt",
    "fzn_diffn",
    "fzn_diffn_nonstrict",
    "fzn_disjunctive",
    "fzn_disjunctive_opt",
    "fzn_disjunctive_strict",
    "fzn_disjunctive_strict_opt",
    "fzn_global_cardinality",
    "fzn_global_cardinality_low_up",
    "fzn_inverse",
    "fzn_lex_less_bool",
    "fzn_lex_less_int",
    "fzn_lex_lesseq_bool",
    "fzn_lex_lesseq_int",
    "fzn_path_enum",
    "fzn_path_int",
    "fzn_reachable_enum",
    "fzn_reachable_int",
    "fzn_regular",
    "fzn_regular_reif",
    "fzn_regular_set",
    "fzn_regular_set_reif",
    "fzn_span",
    "fzn_subcircuit",
    "fzn_table_bool",
    "fzn_table_int",
    "fzn_tree_enum",
    "fzn_tree_int",
    "redefinitions",
    "redefinitions-2.0",
    "redefinitions-2.2.1",
];
