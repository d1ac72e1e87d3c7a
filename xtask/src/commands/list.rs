use std::io::Write;

use anyhow::Result;

use crate::{
    archive::{Archive, Version},
    progress::{note, say},
    project::Project,
};

/// List the frozen versions, newest first
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print all that the index records, as a JSON array
    #[arg(long)]
    json: bool,
    /// Print only the path of the archive's folder
    #[arg(long, conflicts_with = "json")]
    folder: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let project = Project::here()?;
        if self.folder {
            return say(project.archive_dir().display());
        }
        // A copy, so that a pager on standard output does not keep the archive locked.
        let versions = Archive::read(&project)?.versions().to_vec();
        if self.json {
            return Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string_pretty(&versions)?)?);
        }
        if versions.is_empty() {
            note("Nothing is frozen yet: start with `perennial archive TAG`");
            return Ok(());
        }
        let header = ["NAME", "TAG", "COMMIT", "DATE", "ALIASES", "TITLE"].map(String::from);
        let rows: Vec<_> = [header].into_iter().chain(versions.iter().map(row)).collect();
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        rows.iter().try_for_each(|row| {
            let cells = row.iter().enumerate().map(|(column, cell)| format!("{cell:0$}  ", width(column)));
            say(cells.collect::<String>().replace('\n', " ").trim_end())
        })
    }
}

fn row(version: &Version) -> [String; 6] {
    let aliases: Vec<_> = version.aliases.iter().map(|alias| alias.as_str()).collect();
    [
        version.name.to_string(),
        version.tag.clone(),
        version.short_commit().unwrap_or("-").into(),
        version.date.split('T').next().unwrap_or_default().into(),
        if aliases.is_empty() { "-".into() } else { aliases.join(",") },
        version.title.clone(),
    ]
}
