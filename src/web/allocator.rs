//! The standard allocator, kept out of line. Link-time optimisation would copy its checks into a thousand callers.

#![allow(unsafe_code, reason = "each call is passed on unchanged")]

use std::alloc::{GlobalAlloc, Layout, System};

struct Outlined;

#[global_allocator]
static ALLOCATOR: Outlined = Outlined;

// SAFETY: `System` keeps the contract, and the caller's promises are the ones that it asks for.
unsafe impl GlobalAlloc for Outlined {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { System.alloc(layout) }
    }

    #[inline(never)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { System.realloc(block, layout, size) }
    }
}
