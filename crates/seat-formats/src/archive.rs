//! Zip files, as which workbooks are stored and some tools' exports arrive.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use crate::{MAX_FILES, MAX_UNPACKED_BYTES, ReadError};

pub(crate) const SIGNATURE: &[u8] = b"PK\x03\x04";

pub(crate) struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Archive<'a> {
    /// Refuses one that unpacks to more than the limit, whatever sizes it states.
    pub fn open(bytes: &'a [u8]) -> Result<Self, ReadError> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        if (zip.decompressed_size()).is_some_and(|size| size > MAX_UNPACKED_BYTES.into()) {
            return Err(ReadError::TooLargeUnpacked);
        }
        let mut room = MAX_UNPACKED_BYTES;
        for index in 0..zip.len() {
            let mut member = zip.by_index(index).map_err(damaged)?.take(room + 1);
            let size = io::copy(&mut member, &mut io::sink()).map_err(damaged)?;
            room = room.checked_sub(size).ok_or(ReadError::TooLargeUnpacked)?;
        }
        Ok(Self(zip))
    }

    pub fn has(&self, path: &str) -> bool {
        self.0.index_for_name(path).is_some()
    }

    /// Each file's path and content, without the hidden ones that macOS adds.
    pub fn files(mut self) -> Result<Vec<(String, Vec<u8>)>, ReadError> {
        let mut files = Vec::new();
        for index in 0..self.0.len() {
            let mut member = self.0.by_index(index).map_err(damaged)?;
            let path = member.name().to_owned();
            if member.is_file() && !path.split('/').any(|step| step.starts_with('.')) {
                let mut bytes = Vec::new();
                member.read_to_end(&mut bytes).map_err(damaged)?;
                files.push((path, bytes));
            }
            if files.len() > MAX_FILES {
                return Err(ReadError::TooManyFiles);
            }
        }
        Ok(files)
    }
}

pub(crate) fn damaged(cause: impl ToString) -> ReadError {
    ReadError::DamagedArchive(cause.to_string())
}
