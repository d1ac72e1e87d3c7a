use std::ops::Range;

use anyhow::Result;
use futures_util::future::try_join_all;
use plankton_schema::SEATS;
use tokio::time::Instant;

use crate::{
    bot::{Bot, player},
    quantile,
};

const ROOMS: usize = 50;
/// In seconds: the players arrive, and then the updates are counted.
const ARRIVING: f64 = 3.0;
const COUNTED: Range<f64> = 5.0..25.0;

pub async fn measure(server: &str) -> Result<()> {
    let (start, sockets) = (Instant::now(), ROOMS * SEATS);
    let visit = |index: usize| {
        let (room, arrival) = (format!("{server}/plankton/LOAD{}", index / SEATS), index as f64 / sockets as f64);
        tokio::spawn(Bot::new(index as u64).visit(room, player(), start, arrival * ARRIVING..COUNTED.end))
    };
    let (mut rates, mut gaps) = (Vec::new(), Vec::new());
    for arrivals in try_join_all((0..sockets).map(visit)).await? {
        let updates = arrivals?.into_iter().filter(|it| it.is_update && COUNTED.contains(&it.at));
        let times = Vec::from_iter(updates.map(|it| it.at));
        rates.push(times.len() as f64 / (COUNTED.end - COUNTED.start));
        gaps.extend(times.windows(2).map(|pair| (pair[1] - pair[0]) * 1000.0));
    }
    let (median, worst, gap) = (quantile(&mut rates, 0.5), quantile(&mut rates, 0.0), quantile(&mut gaps, 0.99));
    println!("load, {ROOMS} rooms of {SEATS}: {median:.2} updates a second, and {worst:.2} on the worst socket");
    println!("load, between updates: {gap:.0} ms at the 99th percentile");
    Ok(())
}
