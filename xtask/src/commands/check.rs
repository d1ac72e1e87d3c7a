use std::{io::Write, path::PathBuf};

use anyhow::Result;
use perennial_site::problem;
use serde_json::json;

use crate::{
    check::{self, Cause, Finding, Kind, Reach, Request, Verdict},
    interrupt,
    progress::{note, say},
    project::Project,
};

/// Play each version beside its original in Chromium, report what is broken, and take the gallery's pictures
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Only these frozen versions; today's game is then not built
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    /// Write the findings and the screenshots as one HTML page
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// A live service that the games may call; it is still not contacted
    #[arg(long, value_name = "HOST")]
    allow_host: Vec<String>,
    /// Play the games that have not changed since the last check, too
    #[arg(long)]
    again: bool,
    /// Take new pictures in place of the ones that the gallery has
    #[arg(long)]
    retake: bool,
    /// Open a browser to play NAME in, or today's game, and write what you press as its `steps`
    #[arg(long, conflicts_with_all = ["json", "report", "again", "retake"])]
    record: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let project = Project::here()?;
        let mut names: Vec<_> = self.names.iter().map(|name| super::version_name(name)).collect::<Result<_>>()?;
        if self.record && names.len() > 1 {
            return Err(problem("--record plays one game, and several are named", "record them one at a time"));
        } else if self.record {
            return interrupt::deferred(|| check::record(&project, names.pop()));
        }
        let request =
            Request { names, allowed_hosts: self.allow_host, again: self.again, retake_pictures: self.retake };
        let verdicts = interrupt::deferred(|| check::check(&project, &request))?;
        let broken: Vec<_> =
            verdicts.iter().filter(|game| !game.findings.faults.is_empty()).map(|game| game.path.as_str()).collect();
        if self.json {
            writeln!(std::io::stdout(), "{:#}", json!({"ok": broken.is_empty(), "versions": verdicts}))?;
        } else {
            verdicts.iter().try_for_each(print)?;
        }
        if let Some(file) = &self.report {
            check::report::write(file, &project.title(), &verdicts)?;
            note(format_args!("Wrote {}", file.display()));
        }
        if broken.is_empty() {
            return Ok(());
        }
        let help = "each is listed with its remedy; to allow one, put words from its line in `accept` under [check]";
        Err(problem(format!("there are faults in {}", broken.join(", ")), help))
    }
}

fn print(verdict: &Verdict) -> Result<()> {
    say(format_args!("{} {}", verdict.path, if verdict.findings.faults.is_empty() { "ok" } else { "FAILED" }))?;
    note(format_args!("  reached: {}", reach_of(verdict)));
    verdict.findings.faults.iter().try_for_each(|fault| describe("fault", fault))?;
    verdict.findings.warnings.iter().try_for_each(|warning| describe("warning", warning))?;
    verdict.accepted.iter().try_for_each(|finding| say(format_args!("  accepted: {}", finding.headline())))
}

fn reach_of(verdict: &Verdict) -> String {
    let name = verdict.name.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
    match verdict.reached {
        _ if verdict.findings.faults.iter().any(|fault| fault.kind == Kind::NotStarted) => {
            "no further than its start".into()
        }
        Reach::TitleOnly => {
            format!("title screen only, if the game has one; `perennial check --record{name}` shows it the way in")
        }
        Reach::PastTitle => "past the title screen".into(),
        Reach::Play => "play".into(),
        Reach::EndOfSteps => "the end of its steps".into(),
    }
}

fn describe(label: &str, finding: &Finding) -> Result<()> {
    let whose = if finding.cause == Cause::Perennial { "Perennial's" } else { "the game's" };
    say(format_args!("  {label} ({whose}): {}\n    help: {}", finding.headline(), finding.remedy))?;
    let [first, second] = if finding.kind == Kind::Upgrade { ["before", "after"] } else { ["original", "in the site"] };
    let pairs = finding.screenshots.iter();
    let pictures =
        pairs.flat_map(|it| [(first, &it.original), (second, &it.version), ("where they differ", &it.difference)]);
    for (side, picture) in pictures {
        picture.iter().try_for_each(|picture| say(format_args!("    {side}: {}", picture.display())))?;
    }
    Ok(())
}
