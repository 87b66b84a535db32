//! The file that holds a network while it is still being trained.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::eval::network::Network;
use crate::files::{write_atomically, write_new};

/// `OUT.part`, or `OUT.part2` and so on. The checkpoints of other runs may hold better networks, so
/// they are never replaced or removed.
pub(crate) struct Checkpoint {
    out: PathBuf,
    /// `None` until the first save.
    path: Option<PathBuf>,
}

impl Checkpoint {
    pub(crate) fn beside(out: &Path) -> Checkpoint {
        Checkpoint { out: out.into(), path: None }
    }

    pub(crate) fn save(&mut self, network: &Network) -> io::Result<&Path> {
        let bytes = network.to_bytes();
        let path = match self.path.clone() {
            Some(path) => write_atomically(&path, |file| file.write_all(&bytes)).map(|()| path),
            None => {
                let path = self.free_path();
                write_new(&path, &bytes).map(|()| path)
            }
        };
        Ok(self.path.insert(path?))
    }

    /// Once the finished network is safe. A checkpoint that stays behind does no harm.
    pub(crate) fn remove(self) {
        let _ = self.path.map(std::fs::remove_file);
    }

    fn free_path(&self) -> PathBuf {
        let mut paths = (1u64..).map(|number| {
            let mut name = self.out.clone().into_os_string();
            name.push(if number == 1 { ".part".into() } else { format!(".part{number}") });
            PathBuf::from(name)
        });
        paths.find(|path| path.symlink_metadata().is_err()).expect("the numbers do not end")
    }
}
