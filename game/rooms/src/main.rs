use std::{
    io::{self, IsTerminal},
    process::ExitCode,
};

use anyhow::Result;
use clap::Parser;
use rooms::{Server, Settings, games};

#[tokio::main]
async fn main() -> ExitCode {
    tracing_subscriber::fmt().with_writer(io::stderr).with_ansi(io::stderr().is_terminal()).with_target(false).init();
    match serve(Settings::parse()).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

async fn serve(settings: Settings) -> Result<()> {
    // The usual soft limit of 1,024 open files is only 32 full rooms.
    rlimit::increase_nofile_limit(u64::MAX)?;
    let told_to_stop = stop_signal()?;
    let server = Server::start(settings, games::ALL).await?;
    println!("ws://{}/rooms", server.address());
    told_to_stop.await;
    server.stop().await;
    Ok(())
}

/// Listens from the call on, and not only from the first poll.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = Option<()>>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! { it = interrupt.recv() => it, it = terminate.recv() => it }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = Option<()>>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await })
}
