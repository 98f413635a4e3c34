//! `--register`, in temporary folders.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use tempfile::tempdir;

use crate::{Run, command};

fn register_into(folder: &Path) -> Run {
    command("--register").arg(folder).output().unwrap().into()
}

fn names(folder: &Path) -> Vec<std::ffi::OsString> {
    let entries = fs::read_dir(folder).unwrap();
    entries
        .map(|entry| entry.unwrap().file_name())
        .sorted()
        .collect()
}

#[test]
fn the_default_folder_gets_the_configuration_and_the_whole_library() {
    let home = tempdir().unwrap();
    let mut command = command("--register");
    command.env("HOME", home.path()).env("APPDATA", home.path());
    assert!(command.output().unwrap().status.success());

    let minizinc = if cfg!(windows) {
        "MiniZinc"
    } else {
        ".minizinc"
    };
    let solvers = home.path().join(minizinc).join("solvers");
    let text = fs::read_to_string(solvers.join("csp.msc")).unwrap();
    let configuration: serde_json::Value = serde_json::from_str(&text).unwrap();
    let path = |key: &str| Path::new(configuration[key].as_str().unwrap());
    assert!(path("executable").is_absolute());
    assert_eq!(
        path("executable").canonicalize().unwrap(),
        fs::canonicalize(command.get_program()).unwrap()
    );

    let (written, source) = (solvers.join(path("mznlib")), Path::new("mznlib"));
    assert_eq!(names(&written), names(source), "library.rs lists the files");
    for name in names(source) {
        let read = |folder: &Path| fs::read_to_string(folder.join(&name)).unwrap();
        assert!(read(&written).ends_with(&read(source)));
    }
}

#[test]
fn registering_again_removes_our_stale_files_and_no_others() {
    let folder = tempdir().unwrap();
    let library = folder.path().join("csp-library");
    assert_eq!(register_into(folder.path()).code, Some(0));
    fs::rename(library.join("fzn_circuit.mzn"), library.join("stale.mzn")).unwrap();
    fs::write(library.join("mine.mzn"), "% mine").unwrap();

    assert_eq!(register_into(folder.path()).code, Some(0));
    let exists =
        ["fzn_circuit.mzn", "stale.mzn", "mine.mzn"].map(|name| library.join(name).exists());
    assert_eq!(exists, [true, false, true]);
}

#[test]
fn a_file_of_the_user_is_never_replaced() {
    let folder = tempdir().unwrap();
    let theirs = folder.path().join("csp.msc");
    fs::write(&theirs, "{}").unwrap();
    let run = register_into(folder.path());
    assert_eq!(run.code, Some(2));
    assert!(run.stderr.contains("csp.msc was not written by fzn-csp"));
    assert_eq!(fs::read_to_string(theirs).unwrap(), "{}");
    assert_eq!(names(folder.path()), ["csp.msc"]);
}

#[test]
fn a_missing_home_or_an_impossible_folder_is_named() {
    let mut homeless = command("--register");
    let run = Run::from(
        homeless
            .env_remove("HOME")
            .env_remove("APPDATA")
            .output()
            .unwrap(),
    );
    assert_eq!(run.code, Some(2));
    assert!(run.stderr.contains("--register DIR"));

    let file = tempfile::NamedTempFile::new().unwrap();
    let run = register_into(file.path());
    assert_eq!(run.code, Some(1));
    assert!(run.stderr.contains("cannot create"));
}
