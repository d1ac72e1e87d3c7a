use std::io::Write;

use anyhow::Result;
use perennial_site::problem;
use serde_json::json;

use crate::{
    check::{self, Fault, Finding, Request},
    interrupt,
    progress::say,
    project::Project,
};

/// Play every version in Chromium, report what is broken, and take the gallery's pictures
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Only these frozen versions
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    /// A live service that the games may call; it is still not contacted
    #[arg(long, value_name = "HOST")]
    allow_host: Vec<String>,
    /// Take new pictures in place of the ones that the gallery has
    #[arg(long)]
    retake: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let names = self.names.iter().map(|name| super::version_name(name)).collect::<Result<_>>()?;
        let request = Request { names, allowed_hosts: self.allow_host, retake_pictures: self.retake };
        let findings = interrupt::deferred(|| check::check(&Project::here()?, &request))?;
        let broken: Vec<_> =
            findings.iter().filter(|game| !game.faults.is_empty()).map(|game| game.path.as_str()).collect();
        if self.json {
            writeln!(std::io::stdout(), "{:#}", json!({"ok": broken.is_empty(), "versions": findings}))?;
        } else {
            findings.iter().try_for_each(print)?;
        }
        if broken.is_empty() {
            return Ok(());
        }
        Err(problem(format!("there are faults in {}", broken.join(", ")), "each is listed with its remedy"))
    }
}

fn print(finding: &Finding) -> Result<()> {
    say(format_args!("{} {}", finding.path, if finding.faults.is_empty() { "ok" } else { "FAILED" }))?;
    let describe = |label: &str, Fault { message, file, line, remedy, .. }: &Fault| {
        let line = line.map(|line| format!(":{line}")).unwrap_or_default();
        let place = file.as_ref().map(|file| format!("{file}{line}: ")).unwrap_or_default();
        say(format_args!("  {label}: {place}{message}\n    help: {remedy}"))
    };
    finding.faults.iter().try_for_each(|fault| describe("fault", fault))?;
    finding.warnings.iter().try_for_each(|warning| describe("warning", warning))
}
