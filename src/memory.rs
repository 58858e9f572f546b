//! Memory for large tables that are read at random. Without huge pages, even a few megabytes miss the
//! TLB so often that the search loses a tenth of its speed.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Range};

use bytemuck::Pod;

pub(crate) const CACHE_LINE: usize = 64;
const HUGE_PAGE: usize = 2 << 20;

/// A slice that starts on a huge page, and has all of its last one.
pub(crate) struct Paged<T> {
    bytes: Vec<u8>,
    used: Range<usize>,
    items: PhantomData<T>,
}

impl<T: Pod> Paged<T> {
    pub fn zeroed(length: usize) -> Paged<T> {
        let size = length * size_of::<T>();
        // So large an allocation is not touched until it is used, which the advice must precede.
        let mut bytes = vec![0; size.next_multiple_of(HUGE_PAGE) + HUGE_PAGE];
        advise_huge_pages(&mut bytes);
        let start = bytes.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        Paged { bytes, used: start..start + size, items: PhantomData }
    }
}

impl<T: Pod> From<&[T]> for Paged<T> {
    fn from(items: &[T]) -> Paged<T> {
        let mut paged = Paged::zeroed(items.len());
        paged.copy_from_slice(items);
        paged
    }
}

impl<T: Pod> Deref for Paged<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.bytes[self.used.clone()])
    }
}

impl<T: Pod> DerefMut for Paged<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.bytes[self.used.clone()])
    }
}

impl<T: Pod> Clone for Paged<T> {
    fn clone(&self) -> Paged<T> {
        Paged::from(&**self)
    }
}

impl<T: Pod + PartialEq> PartialEq for Paged<T> {
    fn eq(&self, other: &Paged<T>) -> bool {
        **self == **other
    }
}

impl<T: Pod> fmt::Debug for Paged<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{} items]", self.len())
    }
}

/// Asks for the whole huge pages that lie inside `memory`.
#[cfg(target_os = "linux")]
pub(crate) fn advise_huge_pages<T>(memory: &mut [T]) {
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies inside `memory`, and this advice does not change its contents.
        unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn advise_huge_pages<T>(_: &mut [T]) {}

/// Starts to fetch a value into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    let address = std::ptr::from_ref(value);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
