//! The memory limit of a Linux control group, version 1 or 2.
//!
//! A container sees its own group at the root of the mount, while a Slurm job's lies deep in the
//! tree and has its limit on an ancestor. So every level from the group up to the mount counts.

use std::path::{Path, PathBuf};

pub(super) fn memory_limit() -> Option<u64> {
    lowest_limit(&|path| {
        std::fs::read(path).ok().map(|bytes| String::from_utf8_lossy(&bytes).into())
    })
}

fn lowest_limit(read: &dyn Fn(&Path) -> Option<String>) -> Option<u64> {
    let (groups, mounts) =
        (read("/proc/self/cgroup".as_ref())?, read("/proc/self/mountinfo".as_ref())?);
    let files = mounts.lines().filter_map(|mount| limit_files(mount, &groups)).flatten();
    // No limit is written `max` in version 2, and as a huge number in version 1.
    files.filter_map(|file| read(&file)?.trim().parse().ok()).min()
}

/// The files that may limit this process, if a line of `mountinfo` is a memory controller's.
fn limit_files(mount: &str, groups: &str) -> Option<Vec<PathBuf>> {
    let (place, file_system) = mount.split_once(" - ")?;
    let lists = |list: &str, name| list.split(',').any(|listed| listed == name);
    // Past `memory.high` a process is not killed, but it crawls.
    let (controller, names): (_, &[_]) = match file_system.split(' ').collect::<Vec<_>>()[..] {
        ["cgroup2", ..] => ("", &["memory.max", "memory.high"]),
        ["cgroup", _, options] if lists(options, "memory") => {
            ("memory", &["memory.limit_in_bytes"])
        }
        _ => return None,
    };
    let group = groups.lines().find_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        lists(controllers, controller).then_some(Path::new(group))
    })?;
    let mut fields = place.split(' ').skip(3);
    let (root, mount_point) = (fields.next()?, Path::new(fields.next()?));
    let levels = group.strip_prefix(root).unwrap_or(Path::new("")).ancestors();
    Some(
        levels
            .flat_map(|level| names.iter().map(move |name| mount_point.join(level).join(name)))
            .collect(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    const V1: &str = "40 32 0:35 / /cg/cpu rw - cgroup cgroup rw,cpu\n\
                      41 32 0:36 / /cg/memory rw shared:9 - cgroup cgroup rw,memory";
    const V2: &str =
        "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n30 22 0:26 / /cg rw - cgroup2 cgroup2 rw";

    fn limit(groups: &str, mounts: &str, files: &[(&str, &str)]) -> Option<u64> {
        let own = [("/proc/self/cgroup", groups), ("/proc/self/mountinfo", mounts)];
        lowest_limit(&|path| {
            own.iter()
                .chain(files)
                .find(|(name, _)| Path::new(name) == path)
                .map(|(_, text)| format!("{text}\n"))
        })
    }

    #[test]
    fn a_container_has_its_limit_at_the_mount() {
        assert_eq!(limit("0::/", V2, &[("/cg/memory.max", "1000")]), Some(1000));
        let bound = "41 32 0:36 /docker/a /cg/memory ro - cgroup cgroup rw,memory";
        assert_eq!(
            limit("4:memory:/docker/a", bound, &[("/cg/memory/memory.limit_in_bytes", "7")]),
            Some(7)
        );
    }

    #[test]
    fn a_job_has_the_lowest_limit_among_its_ancestors() {
        let files = [
            ("/cg/job/step/memory.max", "max"),
            ("/cg/job/memory.max", "500"),
            ("/cg/job/memory.high", "400"),
            ("/cg/other/memory.max", "1"),
        ];
        assert_eq!(limit("0::/job/step", V2, &files), Some(400));
        let files = [
            ("/cg/memory/job/step/memory.limit_in_bytes", "9223372036854771712"),
            ("/cg/memory/job/memory.limit_in_bytes", "300"),
        ];
        assert_eq!(limit("5:cpu:/other\n4:memory:/job/step", V1, &files), Some(300));
    }

    #[test]
    fn a_group_may_have_no_limit() {
        assert_eq!(limit("0::/user", V2, &[("/cg/user/memory.max", "max")]), None);
    }
}
