//! The predicates to generate. A signature has a letter for each argument:
//!
//! | One | Array | |
//! |---|---|---|
//! | `i` | `I` | integer variable or constant |
//! | `n` | `N` | the same, but never negative |
//! | `b` | `B` | boolean variable or constant |
//! | `c` | `C` | integer constant |
//! | `t` | `T` | boolean constant |
//! | `o` | | 0 or 1, as the first index of an array |
//! | `s` | | set |
//!
//! Arrays are equally long until a space. They may be empty, except after `+`; after `*` they are
//! the rows of a table. `@` is the five arguments of an automaton.

/// These have a plain, a `_reif` and an `_imp` form.
#[rustfmt::skip]
const TESTS: &[(&str, &str)] = &[
    ("int_eq", "ii"), ("int_ne", "ii"), ("int_le", "ii"),
    ("int_lt", "ii"), ("int_ge", "ii"), ("int_gt", "ii"),
    ("bool_eq", "bb"), ("bool_ne", "bb"), ("bool_le", "bb"),
    ("bool_lt", "bb"), ("bool_ge", "bb"), ("bool_gt", "bb"),
    ("int_lin_eq", "CIc"), ("int_lin_ne", "CIc"), ("int_lin_le", "CIc"),
    ("bool_lin_eq", "CBi"), ("bool_lin_ne", "CBc"), ("bool_lin_le", "CBc"),
    ("bool_and", "bb"), ("bool_or", "bb"), ("bool_xor", "bb"), ("bool_not", "bb"),
    ("array_bool_and", "B"), ("array_bool_or", "B"), ("array_bool_xor", "B"),
    ("bool_clause", "B B"), ("set_in", "is"),
];

/// `r` is the result, whose bounds follow from those of the inputs.
#[rustfmt::skip]
pub const FUNCTIONS: &[(&str, &str)] = &[
    ("int_abs", "ir"), ("int_plus", "iir"), ("int_times", "iir"), ("int_div", "iir"),
    ("int_mod", "iir"), ("int_min", "iir"), ("int_max", "iir"), ("int_pow", "iir"),
    ("int_pow_fixed", "icr"), ("array_int_minimum", "+rI"), ("array_int_maximum", "+rI"),
    ("array_int_element", "+iCr"), ("array_var_int_element", "+iIr"), ("bool2int", "br"),
];

#[rustfmt::skip]
const OTHERS: &[(&str, &str)] = &[
    ("bool_and", "bbb"), ("bool_or", "bbb"), ("bool_xor", "bbb"),
    ("array_bool_and", "Bb"), ("array_bool_or", "Bb"),
    ("array_bool_element", "iTb"), ("array_var_bool_element", "iBb"),
    ("fzn_all_different_int", "I"), ("fzn_table_int", "+I*C"), ("fzn_table_bool", "+B*T"),
    ("fzn_regular", "I@"), ("csp_regular", "I@"), ("csp_circuit", "+Io"), ("csp_inverse", "IoIo"),
    ("fzn_cumulative", "INNn"), ("fzn_disjunctive", "IN"),
    ("fzn_count_eq", "Iii"), ("fzn_global_cardinality", "I CI"),
    ("fzn_lex_less_int", "I I"), ("fzn_lex_lesseq_int", "I I"),
    ("fzn_lex_less_bool", "B B"), ("fzn_lex_lesseq_bool", "B B"),
];

/// Each name, with its signature.
pub fn all() -> Vec<(String, String)> {
    let plain = [TESTS, FUNCTIONS, OTHERS].concat().into_iter();
    let plain = plain.map(|(name, letters)| (name.to_owned(), letters.replace('r', "i")));
    let guarded = TESTS.iter().flat_map(|(name, letters)| {
        ["_reif", "_imp"].map(|suffix| (format!("{name}{suffix}"), format!("{letters}b")))
    });
    plain.chain(guarded).collect()
}
