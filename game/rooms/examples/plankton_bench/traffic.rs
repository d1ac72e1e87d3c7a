use std::ops::Range;

use anyhow::Result;
use futures_util::future::try_join_all;
use plankton_schema::Request;
use tokio::time::Instant;

use crate::bot::{Arrival, Bot, player};

/// In seconds.
const EARLY: Range<f64> = 2.0..22.0;
const LATE: Range<f64> = 70.0..90.0;
const WHOLE: Range<f64> = 0.0..LATE.end;

pub async fn measure(server: &str) -> Result<()> {
    let start = Instant::now();
    let room = |code: &'static str, hello: Request, count: u64| {
        let visit = |seed| Bot::new(seed).visit(format!("{server}/plankton/{code}"), hello.clone(), start, WHOLE);
        try_join_all((0..count).map(visit))
    };
    let (few, crowd, spectator) =
        tokio::try_join!(room("FEW", player(), 4), room("CROWD", player(), 30), room("CROWD", Request::Watch, 1))?;

    let most = few.chunks(1).map(|one| rate(one, WHOLE)).fold(0.0, f64::max);
    println!("traffic, 4 players: {:.0} B/s each, and {most:.0} at most", rate(&few, WHOLE));
    for (label, window) in [("early", EARLY), ("late", LATE)] {
        let (player, spectator) = (rate(&crowd, window.clone()), rate(&spectator, window));
        let share = player / spectator;
        println!("traffic, 30 players, {label}: {player:.0} B/s each, {share:.3} of a spectator's {spectator:.0}");
    }
    println!("traffic, late against early: {:.2}", rate(&crowd, LATE) / rate(&crowd, EARLY));
    Ok(())
}

/// The mean of the clients' bytes a second.
fn rate(clients: &[Vec<Arrival>], window: Range<f64>) -> f64 {
    let bytes: usize = clients.iter().flatten().filter(|it| window.contains(&it.at)).map(|it| it.bytes).sum();
    bytes as f64 / (window.end - window.start) / clients.len() as f64
}
