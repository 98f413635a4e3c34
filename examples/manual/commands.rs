//! Runs every `console` block of the README and the manual, and compares what it prints.
//!
//! After a deliberate change, `TRYCMD=overwrite cargo test --workspace` rewrites the blocks.

use std::env::consts::EXE_SUFFIX;

const COMMANDS: [&str; 4] = ["nqueens", "sudoku", "csp-lab", "fzn-csp"];

#[test]
fn the_manual_shows_what_the_commands_print() {
    let this_test = std::env::current_exe().unwrap();
    let built = this_test.ancestors().nth(2).unwrap();
    let cases = trycmd::TestCases::new();
    for name in COMMANDS {
        let path = built.join(format!("{name}{EXE_SUFFIX}"));
        assert!(
            path.exists(),
            "{name} is not built: run `cargo test --workspace`"
        );
        cases.register_bin(name, path);
    }
    cases.case("README.md").case("docs/*.md");
}
