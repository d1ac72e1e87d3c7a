//! Living within a limit on address space, as `ulimit -v` and some shared hosts set.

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

/// glibc reserves 64 MB for each thread that allocates, so under a limit they all share one heap.
pub fn economise() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if limit().is_some() {
        // SAFETY: it only sets a number in the allocator, and takes no pointer.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

pub fn has_room_for(bytes: usize) -> bool {
    let mut trial = Vec::<u8>::new();
    let fits = trial.try_reserve_exact(bytes).is_ok();
    // Otherwise the compiler may leave the unused allocation out.
    std::hint::black_box(&mut trial);
    fits
}
