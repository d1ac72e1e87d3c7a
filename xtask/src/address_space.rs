//! Living within a limit on address space, as `ulimit -v` and some shared hosts set.

const PACK_WINDOW_BYTES: usize = 8 << 20;

/// In bytes, if there is one.
#[cfg(unix)]
pub fn limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|kind| getrlimit(kind).current).min()
}

#[cfg(not(unix))]
pub fn limit() -> Option<u64> {
    None
}

/// Under a limit, keeps libraries from reserving space that they will not use. Call it before any other thread starts.
pub fn economise() {
    if limit().is_none() {
        return;
    }
    // SAFETY: these only set numbers, which no other thread is there to read.
    unsafe {
        // glibc reserves 64 MB for each thread that allocates.
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        libc::mallopt(libc::M_ARENA_MAX, 1);
        // libgit2 maps up to 1 GB of a pack at once.
        let _ = git2::opts::set_mwindow_size(PACK_WINDOW_BYTES);
        let _ = git2::opts::set_mwindow_mapped_limit(4 * PACK_WINDOW_BYTES);
    }
}

pub fn has_room_for(bytes: usize) -> bool {
    let mut trial = Vec::<u8>::new();
    let fits = trial.try_reserve_exact(bytes).is_ok();
    // Otherwise the compiler may leave the unused allocation out.
    std::hint::black_box(&mut trial);
    fits
}
