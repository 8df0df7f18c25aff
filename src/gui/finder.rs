//! The files that macOS asks the editor to open. It sends a message, where other systems give an argument.

use std::path::PathBuf;
use std::sync::{Mutex, OnceLock, PoisonError};

use eframe::egui::Context;
use objc2::runtime::{AnyClass, AnyObject, Imp, NSObject, Sel};
use objc2::{ClassType, ffi, sel};
use objc2_foundation::{NSArray, NSURL};

static ASKED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static WINDOW: OnceLock<Context> = OnceLock::new();

type OpenUrls = extern "C-unwind" fn(*mut AnyObject, Sel, *mut AnyObject, *const NSArray<NSURL>);

/// winit's application delegate lacks this method, cannot be replaced, and gets the first message before
/// any of our code runs again. So it inherits the method from `NSObject`.
pub fn listen() {
    let class: *const AnyClass = NSObject::class();
    // SAFETY: the function has the signature of `application:openURLs:`, which the last argument spells.
    unsafe {
        let method = std::mem::transmute::<OpenUrls, Imp>(open_urls);
        ffi::class_addMethod(
            class.cast_mut(),
            sel!(application:openURLs:),
            method,
            c"v@:@@".as_ptr(),
        );
    }
}

extern "C-unwind" fn open_urls(
    _: *mut AnyObject,
    _: Sel,
    _: *mut AnyObject,
    urls: *const NSArray<NSURL>,
) {
    // SAFETY: AppKit passes an array that lives until this returns.
    let Some(urls) = (unsafe { urls.as_ref() }) else { return };
    let paths = urls.iter().filter_map(|url| Some(PathBuf::from(url.path()?.to_string())));
    ASKED.lock().unwrap_or_else(PoisonError::into_inner).extend(paths);
    if let Some(window) = WINDOW.get() {
        window.request_repaint();
    }
}

/// Those that have been asked for since the last call. From now on, one wakes this window.
pub fn take(window: &Context) -> Vec<PathBuf> {
    WINDOW.get_or_init(|| window.clone());
    std::mem::take(&mut ASKED.lock().unwrap_or_else(PoisonError::into_inner))
}
