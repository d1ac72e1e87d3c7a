//! The database file. Its tables are part of its format; a room's bytes have a format number of their game's own.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use anyhow::{Result, anyhow, ensure};
use redb::{Database, ReadableDatabase, ReadableTable, ReadableTableMetadata, TableDefinition};

use crate::Settings;

const FILE: &str = "rooms.redb";
const FORMAT: u64 = 1;
const ABOUT: TableDefinition<&str, u64> = TableDefinition::new("about");
/// By `GAME/CODE`: when it was saved, in seconds since 1970, and its bytes.
const ROOMS: TableDefinition<&str, (u64, &[u8])> = TableDefinition::new("rooms");
/// The same rooms, oldest first.
const AGES: TableDefinition<(u64, &str), ()> = TableDefinition::new("ages");
/// The library's default is 1 GB.
const CACHE_BYTES: usize = 8 << 20;
const SECONDS_A_DAY: u64 = 24 * 60 * 60;

pub struct SavedRooms {
    file: PathBuf,
    /// `None` after a failure, such as a full disk, from which redb recovers only by opening the file again.
    database: Option<Database>,
    keep: Duration,
    most_rooms: u64,
}

#[derive(Debug, PartialEq)]
pub struct Saved {
    pub room: Vec<u8>,
    pub age: Duration,
}

impl SavedRooms {
    pub fn open(settings: &Settings) -> Result<Self> {
        let (file, keep) =
            (settings.data.join(FILE), Duration::from_secs(u64::from(settings.keep_days) * SECONDS_A_DAY));
        let database = open_database(&file).map_err(|error| {
            let help = "each server needs a --data folder of its own that it can write to";
            anyhow!("cannot open {}: {error:#}\n  help: {help}; move the file away to start afresh", file.display())
        })?;
        Ok(Self { file, database: Some(database), keep, most_rooms: settings.max_saved })
    }

    /// `None` for a room that was never saved, or has expired.
    pub fn get(&mut self, now: SystemTime, key: &str) -> Result<Option<Saved>> {
        let saved = self.with_database(|database| {
            let entry = database.begin_read()?.open_table(ROOMS)?.get_owned(key)?;
            Ok(entry.map(|entry| {
                let (saved_at, room) = entry.value();
                Saved { room: room.to_vec(), age: Duration::from_secs(seconds(now).saturating_sub(saved_at)) }
            }))
        })?;
        Ok(saved.filter(|saved| saved.age <= self.keep))
    }

    /// A room of no bytes is deleted. So are the rooms that have expired, and the oldest of too many.
    pub fn put(&mut self, now: SystemTime, saves: &[(String, Vec<u8>)]) -> Result<()> {
        let (now, keep, most_rooms) = (seconds(now), self.keep.as_secs(), self.most_rooms);
        self.with_database(|database| {
            let transaction = database.begin_write()?;
            let (mut rooms, mut ages) = (transaction.open_table(ROOMS)?, transaction.open_table(AGES)?);
            for (key, room) in saves.iter().map(|(key, room)| (key.as_str(), room.as_slice())) {
                if let Some(old) = rooms.remove(key)? {
                    ages.remove((old.value().0, key))?;
                }
                if !room.is_empty() {
                    rooms.insert(key, (now, room))?;
                    ages.insert((now, key), ())?;
                }
            }
            while ages.len()? > most_rooms || ages.first()?.is_some_and(|(it, _)| it.value().0 + keep < now) {
                if let Some((oldest, _)) = ages.pop_first()? {
                    rooms.remove(oldest.value().1)?;
                }
            }
            drop((rooms, ages));
            Ok(transaction.commit()?)
        })
    }

    fn with_database<T>(&mut self, work: impl FnOnce(&Database) -> Result<T>) -> Result<T> {
        let database = self.database.take().map_or_else(|| open_database(&self.file), Ok)?;
        work(&database).inspect(|_| self.database = Some(database))
    }
}

/// redb forces each commit to disk, and opens at the last whole one after a power cut.
fn open_database(file: &Path) -> Result<Database> {
    if file.symlink_metadata().is_err() {
        create(&std::path::absolute(file)?)?;
    }
    let database = Database::builder().set_cache_size(CACHE_BYTES).create(file)?;
    let transaction = database.begin_write()?;
    let format = transaction.open_table(ABOUT)?.insert("format", FORMAT)?.map_or(FORMAT, |old| old.value());
    ensure!(format == FORMAT, "it has format {format}, from a newer server than this one");
    transaction.open_table(ROOMS)?;
    transaction.commit()?;
    Ok(database)
}

/// redb refuses a file whose making was cut short, so it gets its name only once it is whole.
fn create(file: &Path) -> Result<()> {
    let existing = file.ancestors().position(Path::exists).unwrap_or_default();
    file.parent().map(fs::create_dir_all).transpose()?;
    let draft = file.with_added_extension("new");
    let handle = fs::File::create(&draft)?;
    drop(Database::builder().create(&draft)?);
    handle.sync_all()?;
    fs::rename(draft, file)?;
    // A new name is on the disk only once its folder is. NTFS sees to that by itself.
    for folder in file.ancestors().skip(1).take(existing).filter(|_| cfg!(unix)) {
        fs::File::open(folder)?.sync_all()?;
    }
    Ok(())
}

fn seconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}
