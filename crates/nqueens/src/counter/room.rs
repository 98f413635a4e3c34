//! How much more memory this process may take.
//!
//! sysinfo knows what the machine has free. It knows neither `ulimit -v` nor the nested control
//! groups in which Slurm and systemd confine a job, so those are read from Linux's own files.

use std::fs;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, System};

use crate::Error;

/// A need below this is not worth the look-up.
const TINY: u64 = 8 << 20;
/// The addresses that a thread takes without using them: glibc's heap for it, and its stack.
const RESERVED_PER_THREAD: u64 = (64 + 2) << 20;

/// Refuses a need that passes the tightest limit. A limit that cannot be read is no limit.
pub fn check(needed: u64, threads: usize) -> Result<(), Error> {
    if needed < TINY {
        return Ok(());
    }
    let root = Path::new("/");
    let limits = [
        (on_machine(), "on this machine"),
        (in_control_groups(root), "under the cgroup's limit"),
        (
            in_address_space(root, threads),
            "under ulimit -v, after what its threads reserve",
        ),
    ];
    let known = limits
        .iter()
        .filter_map(|&(room, limit)| Some((room?, limit)));
    match known.min() {
        Some((available, limit)) if available < needed => Err(Error::Memory {
            needed,
            available,
            limit,
        }),
        _ => Ok(()),
    }
}

fn on_machine() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // On macOS "available" leaves out compressed memory, and is far too low.
    let unused = system.total_memory().saturating_sub(system.used_memory());
    Some(system.available_memory().max(unused)).filter(|&bytes| bytes > 0)
}

/// The least room in this process's group and those above it. Cached files count as room, since
/// the kernel drops them on demand.
fn in_control_groups(root: &Path) -> Option<u64> {
    let groups = fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
    let room_along = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mount, limit, used) = match controllers {
            "" => ("sys/fs/cgroup", "memory.max", "anon "),
            "memory" => (
                "sys/fs/cgroup/memory",
                "memory.limit_in_bytes",
                "total_rss ",
            ),
            _ => return None,
        };
        let room = |group: &Path| {
            let folder = root.join(mount).join(group);
            let used = number_after(used, &folder.join("memory.stat")).unwrap_or(0);
            Some(number_after("", &folder.join(limit))?.saturating_sub(used))
        };
        let group = Path::new(group.trim_start_matches('/'));
        group.ancestors().filter_map(room).min()
    };
    groups.lines().filter_map(room_along).min()
}

fn in_address_space(root: &Path, threads: usize) -> Option<u64> {
    let limit = number_after("Max address space", &root.join("proc/self/limits"))?;
    let used_kib = number_after("VmSize:", &root.join("proc/self/status")).unwrap_or(0);
    let reserved = RESERVED_PER_THREAD.saturating_mul(threads as u64);
    Some(
        limit
            .saturating_sub(used_kib << 10)
            .saturating_sub(reserved),
    )
}

/// The first word after `label` at the start of a line, unless it is a word such as `unlimited`.
fn number_after(label: &str, file: &Path) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
    rest.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn room_with(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let file = root.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
        }
        in_control_groups(root.path())
    }

    #[test]
    fn the_limit_of_an_outer_group_binds_and_cached_files_are_room() {
        let files = [
            ("proc/self/cgroup", "0::/job/step\n"),
            ("sys/fs/cgroup/job/step/memory.max", "max\n"),
            ("sys/fs/cgroup/job/memory.max", "1000\n"),
            ("sys/fs/cgroup/job/memory.stat", "anon 100\nfile 800\n"),
        ];
        assert_eq!(room_with(&files), Some(900));
        assert_eq!(room_with(&files[..2]), None);
    }

    #[test]
    fn version_1_groups_are_read_also_from_inside_a_container() {
        let files = [
            ("proc/self/cgroup", "5:cpu:/\n4:memory:/docker/1\n0::/\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "500\n"),
            ("sys/fs/cgroup/memory/memory.stat", "rss 1\ntotal_rss 20\n"),
        ];
        assert_eq!(room_with(&files), Some(480));
    }
}
