//! Random programs, in random layouts and with random damage.

use csp_flatzinc::Instance;
use itertools::Itertools;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::solutions;

/// Variables with their values, and inequalities `weight * x + y <= limit` between them.
#[derive(Clone, Debug)]
struct Program {
    domains: Vec<Vec<i64>>,
    inequalities: Vec<(i64, Index, Index, i64)>,
}

fn programs() -> impl Strategy<Value = Program> {
    let domain = btree_set(-18..18_i64, 1..4).prop_map(Vec::from_iter);
    let inequality = (-3..4_i64, any::<Index>(), any::<Index>(), -9..40_i64);
    (vec(domain, 1..4), vec(inequality, 0..3)).prop_map(|(domains, inequalities)| Program {
        domains,
        inequalities,
    })
}

impl Program {
    /// Its tokens with a space between them. `styles` picks among the ways to write each thing.
    fn print(&self, styles: &[usize]) -> String {
        let (count, styles) = (self.domains.len(), &mut styles.iter().cycle());
        let mut pick = |ways: [String; 3]| ways[styles.next().unwrap() % 3].clone();
        let radixes = |value: i64| {
            let (sign, size) = (if value < 0 { "-" } else { "" }, value.abs());
            [
                value.to_string(),
                format!("{sign}0x{size:X}"),
                format!("{sign}0o{size:o}"),
            ]
        };
        let mut text = String::from("predicate p ( array [ int ] of var int : xs ) ; ");
        for (i, domain) in self.domains.iter().enumerate() {
            let set = domain.iter().map(|&value| pick(radixes(value))).join(" , ");
            text += &pick([
                format!("var {{ {set} }} : x{i} ; "),
                format!(
                    "var -20 .. 20 : y{i} :: var_is_introduced ; var {{ {set} }} : x{i} = y{i} ; "
                ),
                format!(
                    "set of int : s{i} = {{ {set} }} ; var int : x{i} ; constraint set_in ( x{i} , s{i} ) ; "
                ),
            ]);
        }
        let all = (0..count).map(|i| format!("x{i}")).join(" , ");
        text += &format!(
            "array [ 1 .. {count} ] of var int : a :: output_array ( [ 1 .. {count} ] ) = [ {all} ] ; "
        );
        for (i, (weight, x, y, limit)) in self.inequalities.iter().enumerate() {
            let (x, y) = (x.index(count), y.index(count) + 1);
            let (weight, limit) = (pick(radixes(*weight)), pick(radixes(*limit)));
            let notes = [
                "",
                ":: bounds",
                ":: f ( [ g ( \"%\\\";\" , 1.5e3 ) ] , { } )",
            ];
            text += &format!(
                "int : c{i} = {limit} ; \
                 constraint int_lin_le ( [ {weight} , 1 ] , [ x{x} , a [ {y} ] ] , c{i} ) {} ; ",
                pick(notes.map(String::from))
            );
        }
        text + "solve :: int_search ( a , input_order , indomain_min , complete ) satisfy ;"
    }

    fn brute_force(&self) -> Vec<String> {
        let holds = |values: &Vec<&i64>| {
            (self.inequalities.iter())
                .all(|(weight, x, y, limit)| weight * *x.get(values) + *y.get(values) <= *limit)
        };
        let print = |values| format!("a = array1d(1..{}, {values:?});", self.domains.len());
        let all = self.domains.iter().multi_cartesian_product();
        all.filter(holds).map(print).collect()
    }
}

/// Puts one of the blanks in place of each space, or a space if two words would run together.
fn lay_out(text: &str, blanks: &[&str]) -> String {
    let mut laid_out = String::new();
    for (token, blank) in text.split_whitespace().zip(blanks.iter().cycle()) {
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
        if laid_out.ends_with(is_in_word) && token.starts_with(is_in_word) {
            laid_out += " ";
        }
        laid_out.extend([token, blank]);
    }
    laid_out
}

const BLANKS: &[&str] = &[
    "",
    "",
    " ",
    "\t",
    "\n",
    "\r\n",
    "%\n",
    " % \" é ;\r\n\n",
    "/* ; % */",
];

const DAMAGE: &str = "[ ] ( ) { } , ; : :: = .. . - \" \\ % /* é \0 0 -1 0x 1e 2.5 true x0 a var \
    array set of bool float solve 4611686018427387904 9223372036854775807 -9223372036854775808";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_layout_reads_back_the_same(
        program in programs(),
        styles in vec(0..3_usize, 1..20),
        blanks in vec(select(BLANKS), 1..20),
    ) {
        let text = lay_out(&program.print(&styles), &blanks);
        prop_assert_eq!(solutions(&text), program.brute_force(), "{}", text);
    }

    #[test]
    fn damaged_text_is_read_or_refused_at_a_place_in_it(
        program in programs(),
        styles in vec(0..3_usize, 1..20),
        edits in vec((any::<Index>(), 0..3_usize, select(DAMAGE.split(' ').collect_vec())), 1..3),
    ) {
        let text = program.print(&styles);
        let mut tokens = text.split_whitespace().collect_vec();
        for (place, removed, inserted) in edits {
            let start = place.index(tokens.len());
            tokens.splice(start..tokens.len().min(start + removed), [inserted]);
        }
        if let Err(error) = tokens.join("\n").parse::<Instance>() {
            prop_assert!(error.column() <= tokens[error.line() - 1].chars().count() + 1, "{error}");
        }
    }

    #[test]
    fn a_text_that_is_cut_short_is_refused(program in programs(), end in any::<Index>()) {
        let text = program.print(&[0, 1, 2, 2]);
        prop_assert!(text[..end.index(text.len())].parse::<Instance>().is_err());
    }
}
