use anyhow::Result;
use perennial_site::problem;

use crate::{archive::Change, interrupt, progress::say, project::Project};

/// Give a frozen version a second address, such as /classic/
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The frozen version
    name: String,
    /// Its new address. An alias that is in use moves here
    alias: String,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let project = Project::here()?;
        let (name, alias) = (super::version_name(&self.name)?, super::version_name(&self.alias)?);
        interrupt::deferred(|| {
            let change = Change::begin(&project)?;
            let target = change.before().require(&name)?.name.clone();
            let moved = match change.before().find(&alias) {
                Some(holder) if holder.name == alias => {
                    let what = format!("{alias} is a frozen version, so it cannot be an alias");
                    return Err(problem(what, "pick another alias; the order is `perennial alias NAME ALIAS`"));
                }
                Some(holder) if holder.name != target => format!(", and no longer to {}", holder.name),
                _ => String::new(),
            };
            change.point_alias(&alias, Some(&target))?;
            say(format_args!("{} leads to {target}{moved}", project.settings.base.join(&alias)))
        })
    }
}
