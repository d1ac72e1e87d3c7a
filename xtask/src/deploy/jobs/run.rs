//! One run's hold on a target, and the order in which it changes what is there.

use anyhow::Result;

use crate::{
    deploy::{
        Changes, Destination, Options,
        address::Address,
        deployed::Deployed,
        history::History,
        order,
        record::{Record, is_kept},
        site::PlannedSite,
        target::Target,
    },
    project::Project,
};

pub struct Run<'a> {
    pub project: &'a Project,
    pub destination: &'a Destination,
    pub options: &'a Options,
    pub target: Box<dyn Target>,
    pub address: Address<'a>,
    pub record: Record,
}

/// What the target's record is to say, beside its files.
pub struct Next {
    /// For a commit.
    pub subject: String,
    pub deployed: Option<Deployed>,
    pub history: History,
    pub is_rollback: bool,
}

pub struct Outcome {
    pub changes: Changes,
    /// What is live now, or would be, where the list of changes does not say enough.
    pub result: Option<String>,
}

impl<'a> Run<'a> {
    pub fn open(project: &'a Project, destination: &'a Destination, options: &'a Options) -> Result<Self> {
        let mut target = destination.open(project, options)?;
        let address = Address::find(project, destination, target.as_mut())?;
        let record = target.record()?;
        if let Some(live) = record.deployed.as_ref().filter(|_| !options.replace) {
            live.refuse_other_game(project)?;
        }
        Ok(Self { project, destination, options, target, address, record })
    }

    /// Makes the changes, unless this is a dry run.
    pub fn ship(mut self, changes: &Changes, site: &PlannedSite, next: Next) -> Result<()> {
        changes.refuse_foreign_files(self.destination, self.options.replace)?;
        changes.warn_of_edits(self.destination);
        if self.options.dry_run {
            return Ok(());
        }
        let (Record { deployed, history, .. }, subject) = (&self.record, next.subject.clone());
        if !changes.are_none(&self.record) || *deployed != next.deployed || *history != next.history {
            self.apply(changes, site, next)?;
        }
        self.target.finish(site, &subject)
    }

    fn apply(&mut self, changes: &Changes, site: &PlannedSite, next: Next) -> Result<()> {
        let Next { deployed, history, is_rollback, .. } = next;
        // Until the end, a preview that is going still has files, and so may a secret in one that stays.
        let mut meanwhile = History { searched_with: None, ..history.clone() };
        meanwhile.previews = self.record.history.previews.clone().into_iter().chain(meanwhile.previews).collect();
        meanwhile.is_rolling_back |= is_rollback;
        let (target, mut record) = (self.target.as_mut(), Record::of(Default::default(), deployed, meanwhile));
        changes.fill_in_before(&mut record, site);
        target.announce(&record)?;

        // Bytes that an earlier build needs are put away before their file is replaced.
        let kept = changes.send.keys().map(String::as_str).filter(|path| is_kept(path));
        let kept = Some(Vec::from_iter(kept)).filter(|wave| !wave.is_empty());
        let mut ids = kept.map(|wave| target.send(site, &[wave])).transpose()?.unwrap_or_default();
        target.remove(&changes.in_the_way)?;
        let for_players = changes.send.iter().filter(|(path, _)| !is_kept(path));
        ids.extend(target.send(site, &order::for_sending(&site.manifest.layout, for_players))?);
        for wave in order::for_removal(&changes.stale) {
            target.remove(&wave)?;
        }
        target.remove_empty_folders(&changes.already_gone);

        changes.fill_in_after(&mut record, site, ids);
        target.write_record(&Record::of(record.files, record.deployed, history))
    }
}
