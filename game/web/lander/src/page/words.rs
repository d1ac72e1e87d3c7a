//! What the game tells the player. Outcomes come from the settled world, so none is ever taken back.

use lander::{
    PlayerId, World,
    tuning::*,
    world::{Fate, Fault, Phase, Pilot},
};

pub fn phase(phase: Phase) -> &'static str {
    match phase {
        Phase::Lobby => "lobby",
        Phase::Countdown => "countdown",
        Phase::Flight => "flight",
        Phase::Results => "results",
    }
}

pub fn lobby_title(settled: &World, player: Option<PlayerId>, is_alone: bool) -> String {
    match settled.winner() {
        Some(winner) if settled.pilots.len() == 1 => format!("{} points in {} rounds", winner.score, settled.round),
        Some(winner) if Some(winner.id) == player => "You win the match".to_owned(),
        Some(winner) => format!("{} wins the match", name(winner, player)),
        None => if is_alone { "Practice" } else { "Lobby" }.to_owned(),
    }
}

pub fn outlook(world: &World, is_alone: bool) -> String {
    match world.people().any(|pilot| pilot.is_ready) {
        true => format!("Starting when all are ready, or in {} s.", world.timer.div_ceil(SECOND)),
        false if world.pilots.len() == 1 && !is_alone => {
            "Invite friends, add bots, or press Ready to fly alone.".to_owned()
        }
        false => format!("The first to {WINNING_SCORE} points wins."),
    }
}

/// A headline and a line under it. Either may be empty.
pub fn announcement(world: &World, settled: &World, player: Option<PlayerId>) -> [String; 2] {
    let ours = player.and_then(|player| settled.pilot(player));
    let mishap = ours.and_then(|pilot| mishap(settled, pilot)).unwrap_or_default();
    match world.phase {
        Phase::Countdown => [world.timer.div_ceil(SECOND).to_string(), advice(world.round).to_owned()],
        _ if settled.round != world.round => Default::default(),
        _ if settled.phase == Phase::Results => [result(settled, player), mishap],
        _ => [String::new(), [mishap, survival(settled, player), waiting(world)].join(" ").trim().to_owned()],
    }
}

fn advice(round: u16) -> &'static str {
    match round {
        1 => "Land on a lit pad, with every reading green.",
        2 => "Lean to move sideways, and back to stop.",
        3 => "Rockets bounce, and can hit their owner.",
        _ => "",
    }
}

fn result(settled: &World, player: Option<PlayerId>) -> String {
    let has_landed = |pilot: &&Pilot| pilot.lander.as_ref().is_some_and(|lander| lander.fate == Some(Fate::Landed));
    let landings = settled.pilots.iter().filter(has_landed);
    let landings: Vec<_> = landings.map(|pilot| format!("{} landed: +{}", name(pilot, player), pilot.gained)).collect();
    match settled.pilots.iter().find(|pilot| pilot.gained > 0) {
        _ if !landings.is_empty() => landings.join(" · "),
        Some(survivor) => format!("{} lasted longest: +{}", name(survivor, player), survivor.gained),
        None if settled.pilots.iter().any(|pilot| pilot.flying().is_some()) => "Out of time".to_owned(),
        None => "No landing".to_owned(),
    }
}

fn survival(settled: &World, player: Option<PlayerId>) -> String {
    match settled.pilots.iter().find(|pilot| pilot.gained > 0) {
        Some(survivor) if Some(survivor.id) == player => format!("Last one flying: +{SURVIVOR_POINTS}. Now land!"),
        Some(survivor) => format!("{} is the last one flying.", name(survivor, player)),
        None => String::new(),
    }
}

fn waiting(world: &World) -> String {
    let awaited = Vec::from_iter(world.pilots.iter().filter(|pilot| pilot.is_awaited()));
    let Some(steps) = awaited.iter().map(|pilot| pilot.patience).max() else { return String::new() };
    let names = Vec::from_iter(awaited.iter().map(|pilot| name(pilot, None))).join(", ");
    format!("{names} lost the connection. The round waits {} s for them.", steps.div_ceil(SECOND))
}

fn mishap(settled: &World, pilot: &Pilot) -> Option<String> {
    Some(match pilot.lander.as_ref()?.fate? {
        Fate::Landed => return None,
        Fate::Crashed(Fault::OffPad) => "You missed the pad.".to_owned(),
        Fate::Crashed(Fault::Descent) => format!("You came down too fast: the limit is {MOST_DESCENT:.0}."),
        Fate::Crashed(Fault::Drift) => format!("You drifted too fast: the limit is {MOST_DRIFT:.0}."),
        Fate::Crashed(Fault::Tilt) => format!("You leaned too far: the limit is {MOST_TILT_DEGREES:.0}°."),
        Fate::Wrecked(culprit) if culprit == pilot.id => "Your own rocket wrecked you.".to_owned(),
        Fate::Wrecked(culprit) => {
            format!("{} wrecked you.", settled.pilot(culprit).map_or("A rival".to_owned(), |it| name(it, None)))
        }
    })
}

/// Isolated, so that a name which reads from the right does not reorder the sentence.
fn name(pilot: &Pilot, player: Option<PlayerId>) -> String {
    if Some(pilot.id) == player { "You".to_owned() } else { format!("\u{2068}{}\u{2069}", pilot.name) }
}
