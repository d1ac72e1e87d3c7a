//! Where the version parts from its original. Only what holds at every visit to each counts.

use std::collections::BTreeSet;

use super::{Judge, Parting, REPORT_IT, Side, requests::Target};
use crate::check::{
    finding::{Cause, Finding, Findings, Kind},
    served::WrongFile,
    visit::{Aspect, Visit},
};

const MOST_EXAMPLES: usize = 3;
const LONGEST_EXAMPLE: usize = 100;

/// One set of facts from each visit to a copy.
struct Samples(Vec<BTreeSet<String>>);

impl Samples {
    fn of(side: &Side, facts: impl Fn(&Visit) -> BTreeSet<String>) -> Self {
        Self(side.visits.iter().map(facts).collect())
    }

    /// What every one of these has, and none of `other`'s.
    fn only(&self, other: &Self) -> Vec<&String> {
        let holds =
            |fact: &&String| self.0.iter().all(|it| it.contains(*fact)) && !other.0.iter().any(|it| it.contains(*fact));
        self.0[0].iter().filter(holds).collect()
    }

    /// How many facts come and go between visits, other than by their numbers.
    fn variation(&self) -> usize {
        let plain = |facts: &BTreeSet<String>| facts.iter().map(|fact| fact.replace(char::is_numeric, "")).collect();
        let samples: Vec<BTreeSet<String>> = self.0.iter().map(plain).collect();
        let all: BTreeSet<_> = samples.iter().flatten().collect();
        all.into_iter().filter(|fact| !samples.iter().all(|it| it.contains(*fact))).count()
    }
}

impl Judge<'_> {
    /// Adds the difference, if there is one, and returns where it shows.
    pub(super) fn compare(&self, findings: &mut Findings) -> Option<Parting> {
        let original = self.original.as_ref()?;
        if let Some(stall) = self.stall(original).filter(|stall| stall.is_certain && self.wrong_file.is_none()) {
            if !self.is_dead(&self.version) {
                let message =
                    format!("it starts in the site, and was not compared, since in the original {}", stall.symptom);
                findings.add(Finding::new(Kind::Differs, Cause::Game, message, "play it by hand".into()), false);
            }
            return None;
        }
        let visits = || original.visits.iter().chain(&self.version.visits);
        let action = |visit: &'_ Visit, at: usize| visit.screens.get(at).map(|screen| screen.action.clone());
        // Once two visits have done different things, their screens say nothing of each other.
        let alike = (0..original.visits[0].screens.len())
            .take_while(|&at| visits().all(|visit| action(visit, at) == action(&original.visits[0], at)))
            .take_while(|&at| !visits().any(|visit| visit.shortened.is_some() && at + 1 == visit.screens.len()))
            .take_while(|&at| !self.lacks_page(original, at))
            .count();
        let is_live = |at| visits().any(|visit| plays_in_real_time(visit, at));
        let in_picture = |at| if is_live(at) { None } else { self.picture_difference(original, at) };
        if let Some(WrongFile { screen, message }) = &self.wrong_file {
            findings.add(Finding::new(Kind::Differs, Cause::Perennial, message.clone(), REPORT_IT.into()), true);
            let shown = (*screen..alike).find_map(|at| Some(Parting { screen: at, squares: Some(in_picture(at)?) }));
            return shown.or(Some(Parting { screen: *screen, squares: None }));
        }
        let mut squares = None;
        let in_screens = (0..alike).find_map(|at| {
            squares = in_picture(at);
            let picture =
                squares.as_ref().map(|it| format!("the picture differs from the original's, within {}", it.extent()));
            Some((at, self.screen_difference(original, at, is_live(at)).or(picture)?))
        });
        let in_requests = || self.request_difference(original, alike);
        let in_findings = || {
            let ours = findings
                .faults
                .iter()
                .find(|finding| finding.cause == Cause::Perennial && finding.kind != Kind::OutsideStorage)?;
            let at = self.version.visits[0].played.saturating_sub(1);
            Some((at, format!("only the site has this: {}", ours.message)))
        };
        let (at, what) = in_screens.or_else(in_requests).or_else(in_findings)?;
        let message = format!("after {}, {what}", action(&original.visits[0], at).unwrap_or("playing".into()));
        findings.add(Finding::new(Kind::Differs, Cause::Perennial, message, self.in_perennial()), true);
        Some(Parting { screen: at, squares })
    }

    /// Whether the original shows a host's error page, which is not the game's.
    fn lacks_page(&self, original: &Side, at: usize) -> bool {
        original.visits.iter().any(|visit| {
            let Some(screen) = visit.screens.get(at) else { return true };
            let mut failed = visit.record.requests.iter().filter(|it| it.kind == "Document" && it.failure.is_some());
            !screen.on_server || failed.any(|request| screen.state.url.split('#').next() == Some(&request.url))
        })
    }

    fn screen_difference(&self, original: &Side, at: usize, is_live: bool) -> Option<String> {
        let aspects = original.visits[0].screens[at].facts.keys();
        aspects.filter(|aspect| !is_live || **aspect != Aspect::Text).find_map(|aspect| {
            let [theirs, ours] = [original, &self.version]
                .map(|side| Samples::of(side, |visit| visit.screens[at].facts[aspect].clone()));
            let (lost, gained) = (theirs.only(&ours), ours.only(&theirs));
            // Among many facts that vary, a few fall the same way at every visit by chance.
            if lost.len() + gained.len() <= theirs.variation() {
                return None;
            }
            let noun = aspect.noun();
            Some(match (examples(&lost), examples(&gained)) {
                (Some(lost), Some(gained)) => format!("the original has {noun} {lost}, and the site has {gained}"),
                (Some(lost), None) => format!("the original has {noun} {lost}, and the site does not"),
                (None, gained) => format!("the site has {noun} {}, and the original does not", gained?),
            })
        })
    }

    /// The files that the original loaded in its first `screens` screens, and that the version never asked for.
    fn request_difference(&self, original: &Side, screens: usize) -> Option<(usize, String)> {
        let loaded = Samples::of(original, |visit| {
            let requests = visit.record.requests.iter().filter(|it| it.screen < screens && it.failure.is_none());
            let own = requests.filter(|it| {
                original.location.within(&it.url).is_some() && self.target(original.location, it) == Target::Own
            });
            let games = own.filter(|it| !it.by_service_worker && !it.is_browsers_own());
            games.map(|request| file_name(original, &request.url)).collect()
        });
        let asked = Samples::of(&self.version, |visit| {
            let requests =
                visit.record.requests.iter().filter(|it| self.target(self.version.location, it) == Target::Own);
            requests.map(|request| file_name(&self.version, &request.url)).collect()
        });
        let lost = loaded.only(&asked);
        let first =
            original.visits[0].record.requests.iter().find(|it| lost.contains(&&file_name(original, &it.url)))?;
        let message = format!("the original loads {}, and the site does not", examples(&lost)?);
        Some((first.screen, message)).filter(|_| lost.len() > loaded.variation())
    }
}

/// A socket's messages come in real time, and in a running game one that comes a frame later changes all that follows.
fn plays_in_real_time(visit: &Visit, at: usize) -> bool {
    let mut sockets = visit.record.requests.iter().filter(|it| it.kind == "WebSocket" && it.failure.is_none());
    visit.screens[at].page.main_canvas.is_some() && sockets.any(|socket| socket.screen <= at)
}

/// The site's own routes, such as `/api/turn`, are in one copy's folder and outside the other's.
fn file_name(side: &Side, url: &str) -> String {
    let name = side.location.name_of(url);
    name.strip_prefix(&side.location.site.to_lowercase()).unwrap_or(&name).trim_start_matches('/').into()
}

fn examples(facts: &[&String]) -> Option<String> {
    let quote = |fact: &&String| format!("`{}`", fact.chars().take(LONGEST_EXAMPLE).collect::<String>());
    let quoted: Vec<_> = facts.iter().take(MOST_EXAMPLES).map(quote).collect();
    let more = facts.len() - quoted.len();
    (!facts.is_empty()).then(|| quoted.join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() })
}
