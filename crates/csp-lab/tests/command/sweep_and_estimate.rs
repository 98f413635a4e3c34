//! `csp-lab sweep` and `csp-lab estimate`.

use std::path::Path;

/// The exit code, standard output and standard error.
fn lab(folder: &Path, arguments: &str) -> (i32, String, String) {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_csp-lab"));
    let output = command
        .current_dir(folder)
        .args(arguments.split(' '))
        .output()
        .unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

#[test]
fn a_sweep_writes_its_table_and_its_plot_even_when_cut_off() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "sweep queens:7..9 --strategy fc --node-limit 2000 --threads 1 --svg plot.svg";
    let (code, csv, note) = lab(folder.path(), arguments);
    assert_eq!(code, 3);
    assert!(csv.starts_with("queens,seed,") && csv.contains("\n8,0,fc,input,92,1724,"));
    assert!(note.starts_with("limit reached: 1 of 3 runs are cut off"));
    let svg = std::fs::read_to_string(folder.path().join("plot.svg")).unwrap();
    assert!(svg.contains(">nodes (log scale)<") && svg.contains(">queens<"));
}

#[test]
fn random_problems_get_many_seeds() {
    let (code, csv, _) = lab(Path::new("."), "sweep random:4,3,1,0.1..0.2 --strategy fc");
    assert_eq!((code, csv.lines().count()), (0, 1 + 3 * 20));
    assert!(csv.starts_with("tightness,seed,") && csv.contains("\n0.15,19,fc,"));
}

#[test]
fn an_estimate_has_error_bars_and_repeats_under_a_seed() {
    let counts = || {
        let (code, text, _) = lab(
            Path::new("."),
            "estimate queens:6 --probes 200 --time-limit 600",
        );
        assert_eq!((code, text.matches(" ± ").count()), (0, 4), "{text}");
        text.split_once("seconds").unwrap().0.to_owned()
    };
    assert_eq!(counts(), counts());
}

#[test]
fn refusals_name_their_cause() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, expected_code, cause) in [
        ("sweep queens:8", 2, "expected one range"),
        ("sweep random:4..5,3,1,0.1..0.2", 2, "expected one range"),
        ("sweep queens:8..4", 2, "must go upwards"),
        ("sweep queens:4..8 --step 0", 2, "--step must be a positive"),
        ("sweep queens:4..8 --step 0.5", 2, "whole number"),
        ("sweep queens:4..1e18", 2, "at most 1000 values"),
        ("sweep queens:4..900", 2, "500"),
        (
            "sweep queens:4..8 --seeds 1000000",
            2,
            "the limit is 1000000",
        ),
        (
            "sweep random:4,3,1,0.5..1.5",
            2,
            "TIGHTNESS must be from 0 to 1",
        ),
        (
            "sweep queens:4..30 --svg missing/plot.svg",
            1,
            "cannot write missing/plot.svg",
        ),
        ("sweep queens:4..5 --svg -", 2, "needs a file"),
        ("explore queens:4 -o .", 1, "cannot write ."),
        ("estimate queens:8 --strategy cbj", 2, "biased: a jump"),
        (
            "estimate queens:8 --order dom-wdeg",
            2,
            "biased: its order learns",
        ),
        ("estimate queens:8 --first", 2, "first solution"),
        ("estimate queens:8 --time-limit 0", 3, "needs 2 probes"),
    ] {
        let (code, output, message) = lab(folder.path(), arguments);
        assert_eq!((code, output.as_str()), (expected_code, ""), "{arguments}");
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}
