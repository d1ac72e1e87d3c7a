//! One file on its way to a bucket, with only a part of it in memory. It appears whole or not at all.

use std::io::{self, Write};

use object_store::{Attributes, MultipartUpload, ObjectStore, PutOptions, PutResult, Result, path::Path};

use super::Bucket;

/// The least that S3 takes. R2 wants all parts but the last to be of one size.
const PART_BYTES: usize = 5 << 20;

pub struct Upload<'a> {
    bucket: &'a Bucket,
    key: Path,
    attributes: Attributes,
    part: Vec<u8>,
    parts: Option<Box<dyn MultipartUpload>>,
}

impl<'a> Upload<'a> {
    pub fn new(bucket: &'a Bucket, key: Path, attributes: Attributes) -> Self {
        Self { bucket, key, attributes, part: Vec::new(), parts: None }
    }

    pub fn finish(mut self) -> Result<PutResult> {
        let Bucket { runtime, store, .. } = self.bucket;
        if self.parts.is_none() {
            let (bytes, options) = (std::mem::take(&mut self.part), PutOptions::from(self.attributes.clone()));
            return runtime.block_on(store.put_opts(&self.key, bytes.into(), options));
        }
        let stored = runtime.block_on(async { self.send_part().await?.complete().await })?;
        self.parts = None;
        Ok(stored)
    }

    async fn send_part(&mut self) -> Result<&mut Box<dyn MultipartUpload>> {
        let parts = match self.parts.take() {
            Some(parts) => parts,
            None => self.bucket.store.put_multipart_opts(&self.key, self.attributes.clone().into()).await?,
        };
        let parts = self.parts.insert(parts);
        parts.put_part(std::mem::take(&mut self.part).into()).await?;
        Ok(parts)
    }
}

impl Write for Upload<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.part.len() == PART_BYTES {
            self.bucket.runtime.block_on(self.send_part()).map_err(io::Error::other)?;
        }
        let taken = bytes.len().min(PART_BYTES - self.part.len());
        self.part.extend(&bytes[..taken]);
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The parts of an unfinished upload are billed for until it is given up.
impl Drop for Upload<'_> {
    fn drop(&mut self) {
        if let Some(mut parts) = self.parts.take() {
            let _ = self.bucket.runtime.block_on(parts.abort());
        }
    }
}
