//! Writing output so that a failure, a kill or a full disk never damages an existing file.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;
use xxhash_rust::xxh3::xxh3_64;

/// Fails now if [`write_atomically`] would refuse `path` later, after hours of training.
pub fn check_writable(path: &Path) -> Result<()> {
    draft_beside(path).with_context(|| cannot_write(path))?;
    Ok(())
}

/// Replaces `path` with what `write` produces, entirely or not at all.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let file = BufWriter::new(draft_beside(path).with_context(|| cannot_write(path))?);
    let mut draft = Draft { file, path };
    write(&mut draft)?;
    commit(draft.file, path).with_context(|| cannot_write(path))
}

/// Names the file in its own errors, since the code that writes to it may fail for other causes.
struct Draft<'a> {
    file: BufWriter<NamedTempFile>,
    path: &'a Path,
}

impl Draft<'_> {
    fn named(&self, error: io::Error) -> io::Error {
        let message = format!("{}: {error}", cannot_write(self.path));
        io::Error::new(error.kind(), message)
    }
}

impl Write for Draft<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|error| self.named(error))
    }
}

fn commit(draft: BufWriter<NamedTempFile>, path: &Path) -> Result<()> {
    let draft = draft.into_inner().map_err(|error| error.into_error())?;
    draft.as_file().sync_all()?;
    draft.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

/// The draft shares the target's folder because a rename is atomic only within one file system.
fn draft_beside(path: &Path) -> Result<NamedTempFile> {
    let ends_in_separator = path.to_string_lossy().ends_with(std::path::is_separator);
    ensure!(
        !path.is_dir() && !ends_in_separator && path.file_name().is_some(),
        "that is a folder; name a file inside it"
    );
    if let Ok(existing) = path.metadata() {
        ensure!(existing.is_file(), "it is not an ordinary file");
        ensure!(!existing.permissions().readonly(), "it is read-only");
    }
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    let folder = folder.unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());

    let mut builder = tempfile::Builder::new();
    builder.prefix(".pehra-").suffix(".part");
    // Temporary files are private by default; this one should get what the umask allows.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    Ok(builder.tempfile_in(folder)?)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Changes when the file at `path` does, or any file in that folder. It is 0 where there is neither.
pub fn stamp(path: &Path) -> u64 {
    let of_file = |path: &Path| {
        let about = path.metadata().ok()?;
        let facts = format!(
            "{:?}",
            (path.file_name(), about.len(), about.modified().ok())
        );
        Some(xxh3_64(facts.as_bytes()))
    };
    match path.read_dir() {
        Ok(entries) => entries
            .filter_map(|entry| of_file(&entry.ok()?.path()))
            .fold(0, u64::wrapping_add),
        Err(_) => of_file(path).unwrap_or(0),
    }
}
