//! The allocator under one realm.

use crate::host::Meter;
use rquickjs::allocator::{Allocator, RustAllocator};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ptr::null_mut;
use std::rc::Rc;
use tickline_trace::Limit;

/// Counts what JavaScript allocates, and frees whatever a cycle through Rust closures would leave behind.
pub struct Heap {
    pub meter: Rc<Meter>,
    pub blocks: Rc<Blocks>,
}

#[derive(Default)]
pub struct Blocks(RefCell<BTreeSet<*mut u8>>);

impl Blocks {
    /// # Safety
    /// The runtime that they belong to must never be used again.
    pub unsafe fn free(&self) {
        self.0.take().into_iter().for_each(|block| unsafe { RustAllocator.dealloc(block) });
    }
}

impl Heap {
    fn keep(&mut self, block: *mut u8) -> *mut u8 {
        if block.is_null() {
            self.meter.exceed(Limit::Memory);
        } else {
            self.blocks.0.borrow_mut().insert(block);
            // SAFETY: the block has just come from `RustAllocator`.
            self.meter.allocated(unsafe { RustAllocator::usable_size(block) });
        }
        block
    }

    unsafe fn forget(&mut self, block: *mut u8) {
        self.blocks.0.borrow_mut().remove(&block);
        // SAFETY: the caller passes a live block.
        self.meter.freed(unsafe { RustAllocator::usable_size(block) });
    }
}

// SAFETY: every block comes from, and goes back to, `RustAllocator`.
unsafe impl Allocator for Heap {
    fn alloc(&mut self, size: usize) -> *mut u8 {
        if self.meter.allows(size, size) { self.keep(RustAllocator.alloc(size)) } else { null_mut() }
    }

    fn calloc(&mut self, count: usize, size: usize) -> *mut u8 {
        let bytes = count.saturating_mul(size);
        if self.meter.allows(bytes, bytes) { self.keep(RustAllocator.calloc(count, size)) } else { null_mut() }
    }

    unsafe fn dealloc(&mut self, block: *mut u8) {
        unsafe {
            self.forget(block);
            RustAllocator.dealloc(block);
        }
    }

    unsafe fn realloc(&mut self, block: *mut u8, size: usize) -> *mut u8 {
        if block.is_null() {
            return self.alloc(size);
        }
        unsafe {
            if !self.meter.allows(size, size.saturating_sub(RustAllocator::usable_size(block))) {
                return null_mut();
            }
            self.forget(block);
            let moved = RustAllocator.realloc(block, size);
            if moved.is_null() {
                self.keep(block);
            }
            self.keep(moved)
        }
    }

    unsafe fn usable_size(block: *mut u8) -> usize {
        unsafe { RustAllocator::usable_size(block) }
    }
}

impl Drop for Heap {
    fn drop(&mut self) {
        // SAFETY: the runtime has just been freed.
        unsafe { self.blocks.free() };
    }
}
