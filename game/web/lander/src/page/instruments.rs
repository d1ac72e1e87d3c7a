//! The panel that says whether a landing would be safe.

use lander::{
    tuning::*,
    world::{Calibre, Fate, Fault, Lander, Terrain, terrain::way},
};
use shell::Fallible;

use super::{mark, write};

const SIDEWAYS: [char; 2] = ['←', '→'];
/// Below this share, a gauge warns.
const LOW: f32 = 0.25;

pub fn show(lander: &Lander, terrain: &Terrain) -> Fallible {
    let (position, velocity) = (lander.body.position, lander.body.velocity);
    for (id, fault, value, arrows, unit) in [
        ("pad", Fault::OffPad, way(position, terrain.nearest_pad(position).centre).x, SIDEWAYS, ""),
        ("descent", Fault::Descent, velocity.y, ['↓', '↑'], ""),
        ("drift", Fault::Drift, velocity.x, SIDEWAYS, ""),
        ("tilt", Fault::Tilt, lander.tilt, SIDEWAYS, "°"),
    ] {
        let is_bad = lander.has(fault, terrain);
        write(id, &(reading(value, is_bad, arrows) + unit))?;
        mark(id, "class", if is_bad { "bad" } else { "good" })?;
    }
    write("altitude", &format!("{:.0}", lander.altitude(terrain).max(0.0)))?;
    show_verdict(lander, terrain)?;

    gauge("fuel", lander.fuel as f32 / FULL_TANK as f32)?;
    gauge("hull", f32::from(lander.health) / f32::from(FULL_HEALTH))?;
    gauge("throttle", f32::from(lander.throttle) / f32::from(FULL_THROTTLE))?;
    for (id, calibre) in [("small", Calibre::Small), ("big", Calibre::Big)] {
        let share = lander.stores[calibre as usize] as f32 / calibre.full_store() as f32;
        mark(id, "style", &format!("--share:{share:.2}"))?;
        mark(id, "data-left", &lander.rockets(calibre).to_string())?;
    }
    Ok(())
}

/// One that is just past its limit never reads as the limit.
fn reading(value: f32, is_bad: bool, [less, more]: [char; 2]) -> String {
    match if is_bad { value.abs().ceil() } else { value.abs().round() } {
        0.0 => "0".to_owned(),
        size => format!("{}{size:.0}", if value < 0.0 { less } else { more }),
    }
}

fn show_verdict(lander: &Lander, terrain: &Terrain) -> Fallible {
    let fault = Fault::ALL.into_iter().find(|&fault| lander.has(fault, terrain));
    let (class, verdict) = match (lander.fate, fault) {
        (Some(Fate::Landed), _) => ("good", "Landed"),
        (Some(_), _) => ("bad", "Wrecked"),
        (None, None) => ("good", "Safe to land"),
        _ if lander.fuel == 0 => ("bad", "No fuel"),
        (None, Some(Fault::OffPad)) => ("bad", "No pad below"),
        (None, Some(Fault::Descent)) => ("bad", "Too fast"),
        (None, Some(Fault::Drift)) => ("bad", "Drifting"),
        (None, Some(Fault::Tilt)) => ("bad", "Tilted"),
    };
    write("verdict", verdict).and_then(|()| mark("verdict", "class", class))
}

fn gauge(id: &str, share: f32) -> Fallible {
    mark(id, "style", &format!("--share:{share:.3}"))?;
    mark(id, "aria-valuenow", &format!("{:.0}", share * 100.0))?;
    mark(id, "data-low", &(share < LOW).to_string())
}
