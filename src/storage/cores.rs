//! Keeping background work off the core that the window needs.

/// For a thread that works while the designer pans or paints.
///
/// Windows and macOS favour the window's thread by themselves. Linux shares a core evenly, in slices as long as
/// a frame may take, and a low priority only makes those rarer.
pub(crate) fn leave_a_core_to_the_window() {
    #[cfg(all(target_os = "linux", feature = "gui"))]
    {
        use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

        // The shared pool must start first, or its threads would inherit the limit.
        rayon::current_num_threads();
        if let Ok(mut cores) = sched_getaffinity(Some(rustix::process::getpid()))
            && let Some(first) = (0..CpuSet::MAX_CPU).find(|&core| cores.is_set(core))
        {
            cores.unset(first);
            // With only one core this is refused, and nothing changes.
            _ = sched_setaffinity(None, &cores);
        }
    }
}
