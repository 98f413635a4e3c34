//! `--register`: writes the files by which MiniZinc finds and runs this solver.

use std::path::{Path, PathBuf};
use std::{env, fs, path};

use csp_cli::{Failure, Output, write_file};
use serde_json::json;

use crate::library::LIBRARY;

const CONFIGURATION: &str = "csp.msc";
const LIBRARY_FOLDER: &str = "csp-library";

/// Every file that we write says this, and no other file is replaced or deleted.
const SIGNATURE: &str = "Written by fzn-csp --register";

pub fn register(folder: Option<PathBuf>) -> Result<(), Failure> {
    let is_default = folder.is_none();
    let folder = folder.map_or_else(default_folder, Ok)?;
    if folder == Path::new("-") {
        return Err(Failure::bad_input("--register needs a folder, not -"));
    }
    let folder = path::absolute(&folder).map_err(Failure::of("find", &folder))?;
    let library = folder.join(LIBRARY_FOLDER);

    let signed = |&(name, text)| (library.join::<&str>(name), format!("% {SIGNATURE}\n{text}"));
    let mut files: Vec<(PathBuf, String)> = LIBRARY.iter().map(signed).collect();
    // Last, so that MiniZinc never finds a new solver with half a library.
    files.push((folder.join(CONFIGURATION), configuration()?));
    if let Some((path, _)) = files.iter().find(|(path, _)| is_in_the_way(path)) {
        return Err(Failure::BadInput(format!(
            "{} was not written by fzn-csp: move it away, or register into another folder",
            path.display()
        )));
    }

    fs::create_dir_all(&library).map_err(Failure::of("create", &library))?;
    for (path, text) in &files {
        write_file(path, text)?;
    }
    for entry in fs::read_dir(&library).map_err(Failure::of("read", &library))? {
        let path = entry.map_err(Failure::of("read", &library))?.path();
        let is_stale = path.extension().is_some_and(|extension| extension == "mzn")
            && files.iter().all(|(written, _)| *written != path);
        if is_stale && is_ours(&path) {
            fs::remove_file(&path).map_err(Failure::of("delete", &path))?;
        }
    }

    let output = Output::stdout();
    output.line(format_args!("Registered in {}", folder.display()))?;
    if !is_default {
        output.line("MiniZinc looks there if the folder is in MZN_SOLVER_PATH.")?;
    }
    output.line("Try: minizinc --solver csp model.mzn")?;
    output.finish()
}

/// Where MiniZinc looks for the user's own solvers.
fn default_folder() -> Result<PathBuf, Failure> {
    let (variable, minizinc) = if cfg!(windows) {
        ("APPDATA", "MiniZinc")
    } else {
        ("HOME", ".minizinc")
    };
    match env::var_os(variable).filter(|home| !home.is_empty()) {
        Some(home) => Ok(Path::new(&home).join(minizinc).join("solvers")),
        None => Err(Failure::BadInput(format!(
            "{variable} is not set, so name a folder: --register DIR"
        ))),
    }
}

fn configuration() -> Result<String, Failure> {
    let executable = env::current_exe().map_err(Failure::of("find", Path::new("fzn-csp")))?;
    let executable = executable.to_str().ok_or_else(|| {
        let path = executable.display();
        Failure::BadInput(format!("MiniZinc cannot run {path}: the path is not UTF-8"))
    })?;
    let configuration = json!({
        "id": "csp-core.csp",
        "name": "csp",
        "description": format!("The constraint solver csp-core. {SIGNATURE}."),
        "version": env!("CARGO_PKG_VERSION"),
        "tags": ["csp", "cp", "int", "restart"],
        "executable": executable,
        "mznlib": LIBRARY_FOLDER,
        "stdFlags": ["-a", "-f", "-i", "-n", "-p", "-r", "-s", "-t", "-v"],
        "supportsFzn": true,
        "supportsMzn": false,
        "needsSolns2Out": true,
    });
    Ok(format!("{configuration:#}\n"))
}

fn is_ours(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|file| file.is_file())
        && fs::read_to_string(path).is_ok_and(|text| text.contains(SIGNATURE))
}

/// An empty file holds nobody's work.
fn is_in_the_way(path: &Path) -> bool {
    let file = path.symlink_metadata();
    file.is_ok_and(|file| !file.is_file() || file.len() > 0) && !is_ours(path)
}
