//! The measuring half of `scripts/bench plankton`.

mod bot;
mod load;
mod tick;
mod traffic;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
enum Measure {
    /// The cost of a full room's tick, with no sockets
    Tick,
    /// Bytes a second to players and spectators
    Traffic { server: String },
    /// The rate of updates in many full rooms
    Load { server: String },
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    match Measure::parse() {
        Measure::Tick => tick::measure(),
        Measure::Traffic { server } => traffic::measure(&server).await?,
        Measure::Load { server } => load::measure(&server).await?,
    }
    Ok(())
}

fn quantile(values: &mut [f64], share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share) as usize]
}
