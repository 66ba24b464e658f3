//! The allocator of the binaries on Linux: a bump allocator over huge pages, and then the system allocator.
//!
//! A typical run takes a few milliseconds and allocates a few MiB, most of which is live until it exits.
//! Faulting that memory in 4 KiB pages takes a fifth of the run. A transparent huge page takes a single fault.
//!
//! Memory in the arena is never reused, so at most `ARENA_BYTES` are lost to fragmentation.

#![expect(unsafe_code, reason = "`GlobalAlloc` is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr;
use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering};

use memmap2::{Advice, MmapMut};

/// The size and the alignment of a huge page on x86-64, and on AArch64 with 4 KiB pages.
const HUGE_PAGE_BYTES: usize = 2 << 20;
const ARENA_BYTES: usize = crate::ARENA_PAGE_COUNT * HUGE_PAGE_BYTES;

#[global_allocator]
static ALLOCATOR: ArenaAllocator =
    ArenaAllocator { start: AtomicPtr::new(ptr::null_mut()), used_bytes: AtomicUsize::new(0) };

struct ArenaAllocator {
    /// Null, or the start of `ARENA_BYTES` zeroed bytes that are never unmapped. It is set at most once.
    start: AtomicPtr<u8>,
    used_bytes: AtomicUsize,
}

/// Maps the arena. Until then, or if that fails, every allocation goes to the system allocator.
pub(crate) fn map_arena() {
    let Ok(mapping) = MmapMut::map_anon(ARENA_BYTES + HUGE_PAGE_BYTES) else { return };
    // A kernel without huge pages rejects the advice, and the arena then has ordinary pages.
    let _ = mapping.advise(Advice::HugePage);
    let base = std::mem::ManuallyDrop::new(mapping).as_mut_ptr();
    let start = base.map_addr(|address| address.next_multiple_of(HUGE_PAGE_BYTES));
    let _ = ALLOCATOR.start.compare_exchange(ptr::null_mut(), start, Ordering::Release, Ordering::Relaxed);
}

impl ArenaAllocator {
    /// Returns zeroed memory for `layout`, or `None` if the arena is not mapped or has too little left.
    fn allocate_block(&self, layout: Layout) -> Option<*mut u8> {
        let start = Some(self.start.load(Ordering::Acquire)).filter(|start| !start.is_null())?;
        let align_offset = |used_bytes: usize| (used_bytes + layout.align() - 1) & !(layout.align() - 1);
        let find_end = |used_bytes| {
            align_offset(used_bytes)
                .checked_add(layout.size())
                .filter(|&end| end <= ARENA_BYTES && layout.align() <= HUGE_PAGE_BYTES)
        };
        let used_bytes = self.used_bytes.try_update(Ordering::Relaxed, Ordering::Relaxed, find_end).ok()?;
        Some(start.wrapping_add(align_offset(used_bytes)))
    }

    fn contains_block(&self, block: *mut u8) -> bool {
        let start = self.start.load(Ordering::Acquire);
        !start.is_null() && block.addr().wrapping_sub(start.addr()) < ARENA_BYTES
    }
}

// SAFETY: `used_bytes` only grows, and atomically, so the blocks of the arena are disjoint, in bounds and still zeroed.
// They are aligned because `start` is aligned to a huge page. Every other block belongs to `System`.
unsafe impl GlobalAlloc for ArenaAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller meets the same requirements.
        self.allocate_block(layout).unwrap_or_else(|| unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller meets the same requirements.
        self.allocate_block(layout).unwrap_or_else(|| unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if !self.contains_block(block) {
            // SAFETY: `System` allocated `block` with `layout`.
            unsafe { System.dealloc(block, layout) }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        if !self.contains_block(block) {
            // SAFETY: `System` allocated `block` with `layout`.
            return unsafe { System.realloc(block, layout, new_size) };
        }
        if new_size <= layout.size() {
            return block;
        }
        // SAFETY: the caller guarantees that the new layout is valid. The new block is larger, and is disjoint.
        unsafe {
            let new_block = self.alloc(Layout::from_size_align_unchecked(new_size, layout.align()));
            if !new_block.is_null() {
                ptr::copy_nonoverlapping(block, new_block, layout.size());
            }
            new_block
        }
    }
}
