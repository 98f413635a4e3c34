//! The explorer's command, and its page in a browser.

use std::path::Path;

use assert_cmd::Command;
use csp_core::constraints::{not_equal, predicate};
use csp_core::{MAX_VALUE, Model, Strategy};
use csp_lab::{Picture, Study};

const MARKUP: &str = "</script><b>";
const SUDOKU: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fn explore(arguments: &str, folder: &Path) -> assert_cmd::assert::Assert {
    Command::new(env!("CARGO_BIN_EXE_csp-lab"))
        .current_dir(folder)
        .arg("explore")
        .args(arguments.split(' '))
        .assert()
}

fn page_with_markup() -> String {
    let mut model = Model::new();
    let [x, y] = model.array(0..2).unwrap();
    model.name(x, MARKUP).unwrap();
    model.add_named(MARKUP, not_equal(x, y)).unwrap();
    let page = Study::new(&model).explore([Strategy::ForwardChecking]);
    page.unwrap().title(MARKUP).to_string()
}

#[test]
fn a_name_never_becomes_markup() {
    let page = page_with_markup();
    assert!(!page.contains(MARKUP));
    assert_eq!(page.matches(r"\u003c/script>\u003cb>").count(), 3);
}

#[test]
fn the_command_says_what_went_wrong() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, code, message) in [
        ("queens:4 --strategy bt,fc,mac", 2, "side by side, not 3"),
        (
            "queens:4 -o missing/a.html",
            1,
            "cannot write missing/a.html",
        ),
        ("queens:8 --node-limit 10", 3, "the recording is cut"),
    ] {
        let result = explore(arguments, folder.path()).code(code);
        let stderr = String::from_utf8_lossy(&result.get_output().stderr);
        assert!(stderr.contains(message), "{stderr}");
    }
}

#[test]
#[ignore = "needs Chromium, Node.js, and `npm ci` in crates/csp-lab"]
fn the_page_works_in_a_browser() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("puzzle.txt", SUDOKU);
    for (arguments, code) in [
        ("queens:6 --strategy bt,fc -o queens.html", 0),
        ("queens:6 --strategy bt,cbj -o jumps.html", 0),
        ("queens:6 --strategy fc,propagate -o unlike.html", 0),
        ("queens:8 --node-limit 1000 -o cut.html", 3),
        ("sudoku:puzzle.txt --strategy propagate -o sudoku.html", 0),
    ] {
        explore(arguments, folder.path()).code(code);
    }
    write("markup.html", &page_with_markup());

    let mut model = Model::new();
    let [x, y] = model.array(0..=MAX_VALUE).unwrap();
    model.add(x.ge(MAX_VALUE - 1)).unwrap();
    model.add(predicate([y], |[y]| y == 2)).unwrap();
    let page = Study::new(&model)
        .first_only()
        .explore([Strategy::Propagate]);
    // A picture that does not fit the model gives way to the table.
    write(
        "huge.html",
        &page.unwrap().picture(Picture::Chessboard).to_string(),
    );

    let empty = Model::new();
    let page = Study::new(&empty).explore([Strategy::Backtracking, Strategy::Propagate]);
    write("empty.html", &page.unwrap().to_string());

    Command::new("node")
        .args(["--test", "tests/browser/explorer.test.js"])
        .env("PAGES", folder.path())
        .assert()
        .success();
}
