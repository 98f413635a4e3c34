//! Building the executables that the rows run.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};

pub const WORKSPACE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/peers/programs");

/// An executable, and how it is built.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tool {
    /// The command of this name, with the workspace's release profile.
    Ours(&'static str),
    /// The example of this name, with the same profile.
    Example(&'static str),
    /// `programs/NAME.rs`, as a user's own crate with Cargo's stock release profile.
    OutsideCrate(&'static str),
    /// `programs/NAME.cpp`, linked with Gecode.
    Gecode(&'static str),
    /// The command of this name on the `PATH`, or at this path.
    Installed(&'static str),
}

impl Tool {
    /// An executable that the command line names.
    pub fn at(path: &str) -> Tool {
        Tool::Installed(path.to_owned().leak())
    }
}

/// Tools that are built and ready to run.
pub struct Toolbox(HashMap<Tool, PathBuf>);

impl Toolbox {
    /// Builds each of `tools` once.
    pub fn build(tools: impl IntoIterator<Item = Tool>) -> Result<Self> {
        let mut built = HashMap::new();
        for tool in tools {
            if built.contains_key(&tool) {
                continue;
            }
            let executable = match tool {
                Tool::Ours(name) => build_ours("--bin", name),
                Tool::Example(name) => build_ours("--example", name),
                Tool::OutsideCrate(name) => build_outside_crate(name),
                Tool::Gecode(name) => build_gecode(name),
                Tool::Installed(name) => Ok(name.into()),
            };
            built.insert(tool, executable?);
        }
        Ok(Self(built))
    }

    pub fn command(&self, tool: Tool) -> Command {
        Command::new(&self.0[&tool])
    }
}

/// A folder inside Cargo's target folder, for what the benchmark builds and captures.
pub fn scratch_folder(name: &str) -> io::Result<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("peers")
        .join(name);
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

fn build_ours(kind: &str, name: &str) -> Result<PathBuf> {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("..");
    build_release(Path::new(WORKSPACE), &target, kind, name)
}

fn build_outside_crate(name: &str) -> Result<PathBuf> {
    let folder = scratch_folder(name)?;
    let source = format!("{PROGRAMS}/{name}.rs");
    let core = format!("{WORKSPACE}/crates/csp-core");
    // The empty [workspace] keeps our release profile, and so LTO, away from this crate.
    let manifest = format!(
        r#"package = {{ name = "{name}", edition = "2024" }}
bin = [{{ name = "{name}", path = {source:?} }}]
dependencies.csp-core.path = {core:?}

[workspace]
"#
    );
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::copy(format!("{WORKSPACE}/Cargo.lock"), folder.join("Cargo.lock"))?;
    build_release(&folder, &folder.join("target"), "--bin", name)
}

fn build_release(workspace: &Path, target: &Path, kind: &str, name: &str) -> Result<PathBuf> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo
        .current_dir(workspace)
        .args(["build", "--release", "--workspace", kind, name])
        .arg("--target-dir")
        .arg(target)
        // Overrides every other source of flags, so that no `target-cpu` slips in.
        .env("CARGO_ENCODED_RUSTFLAGS", "");
    run_build(&mut cargo).with_context(|| format!("cannot build {name}"))?;
    let folder = if kind == "--example" {
        "release/examples"
    } else {
        "release"
    };
    Ok(target.join(folder).join(name))
}

fn build_gecode(name: &str) -> Result<PathBuf> {
    let executable = scratch_folder("gecode")?.join(name);
    let mut compiler = Command::new(env::var_os("CXX").unwrap_or("c++".into()));
    compiler
        .args(["-std=c++17", "-O3", "-DNDEBUG", "-o"])
        .arg(&executable)
        .arg(format!("{PROGRAMS}/{name}.cpp"))
        .args(
            ["minimodel", "search", "int", "kernel", "support"]
                .map(|part| format!("-lgecode{part}")),
        );
    run_build(&mut compiler).with_context(|| {
        format!(
            "cannot build {name}.cpp, which needs a C++ compiler and Gecode 6 \
             (on Debian: apt-get install g++ libgecode-dev)"
        )
    })?;
    Ok(executable)
}

fn run_build(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command
        .status()
        .with_context(|| format!("cannot start {program}"))?;
    ensure!(status.success(), "{program} ended with {status}");
    Ok(())
}
