//! Levelloom's C interface, which `include/levelloom.h` documents.
//!
//! # Safety
//! Every pointer that a function takes is null, or else is what the header says that it is.

#![allow(clippy::missing_safety_doc, reason = "one rule covers every function")]

mod arguments;
mod objects;
#[cfg(target_family = "wasm")]
mod wasm;

use std::{ffi::c_char, ptr};

use levelloom::{Error, Project, catch_bug};

use arguments::{is_null, list, text};
use objects::{CError, CExport, CFile, CLevel, CProject};

/// Runs `work`, and turns its error or its panic into what a C function returns.
fn attempt(work: impl FnOnce() -> Result<(), Error>) -> *mut CError {
    let error = match catch_bug(work) {
        Ok(Ok(())) => return ptr::null_mut(),
        Ok(Err(error)) => CError::of(&error),
        Err(bug) => CError::bug(&bug),
    };
    Box::into_raw(Box::new(error))
}

/// Like [`attempt`], for a function that gives an object through `result`.
unsafe fn make<T>(result: *mut *mut T, work: impl FnOnce() -> Result<T, Error>) -> *mut CError {
    attempt(|| {
        let result = ptr::NonNull::new(result).ok_or_else(|| is_null("the last argument"))?;
        // SAFETY: it points at a pointer of the caller's, which may not be initialised.
        unsafe {
            result.write(ptr::null_mut());
            result.write(Box::into_raw(Box::new(work()?)));
        }
        Ok(())
    })
}

unsafe fn free<T>(object: *mut T) {
    if !object.is_null() {
        // SAFETY: it came from `Box::into_raw`, and the caller gives it up.
        drop(unsafe { Box::from_raw(object) });
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn levelloom_project_open(
    path: *const c_char,
    project: *mut *mut CProject,
) -> *mut CError {
    unsafe { make(project, || Project::load(text(path, "path")?).map(CProject::from)) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn levelloom_project_load(
    files: *const CFile,
    count: usize,
    project: *mut *mut CProject,
) -> *mut CError {
    let load = || {
        let mut named = Vec::new();
        for file in unsafe { list(files, count, "files") }? {
            let name = unsafe { text(file.name, "a file's name") }?;
            let bytes = unsafe { list(file.bytes, file.length, "a file's bytes") }?;
            named.push((name, bytes.to_vec()));
        }
        Project::from_files(named).map(CProject::from)
    };
    unsafe { make(project, load) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn levelloom_project_sample(
    name: *const c_char,
    project: *mut *mut CProject,
) -> *mut CError {
    unsafe { make(project, || Project::sample(text(name, "name")?).map(CProject::from)) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn levelloom_project_set(
    project: Option<&mut CProject>,
    name: *const c_char,
    value: *const c_char,
) -> *mut CError {
    attempt(|| {
        let (name, value) = unsafe { (text(name, "name")?, text(value, "value")?) };
        project.ok_or_else(|| is_null("project"))?.project.set(name, value)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn levelloom_project_set_variable(
    project: Option<&mut CProject>,
    name: *const c_char,
    value: *const c_char,
) -> *mut CError {
    attempt(|| {
        let (name, value) = unsafe { (text(name, "name")?, text(value, "value")?) };
        project.ok_or_else(|| is_null("project"))?.project.set_variable(name, value)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn levelloom_project_set_size(
    project: Option<&mut CProject>,
    width: u32,
    height: u32,
) -> *mut CError {
    attempt(|| {
        project.ok_or_else(|| is_null("project"))?.project.set_size(width, height);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn levelloom_project_set_level(
    project: Option<&mut CProject>,
    id: *const c_char,
) -> *mut CError {
    attempt(|| {
        project.ok_or_else(|| is_null("project"))?.project.set_level(unsafe { text(id, "id") }?)
    })
}

fn with_seed(project: Option<&CProject>, seed: u64) -> Result<Project, Error> {
    let mut project = project.ok_or_else(|| is_null("project"))?.project.clone();
    project.set_seed(seed);
    Ok(project)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn levelloom_plan(
    project: Option<&CProject>,
    seed: u64,
    plan: *mut *mut CExport,
) -> *mut CError {
    let roll = || {
        let plan = with_seed(project, seed)?.plan()?;
        Ok(CExport::of([("plan.json".into(), plan.to_json().into_bytes())]))
    };
    unsafe { make(plan, roll) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn levelloom_generate(
    project: Option<&CProject>,
    seed: u64,
    depth: u32,
    level: *mut *mut CLevel,
) -> *mut CError {
    let generate = || {
        let mut project = with_seed(project, seed)?;
        project.set_depth(depth);
        project.generate().map(CLevel::from)
    };
    unsafe { make(level, generate) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn levelloom_level_export(
    level: Option<&CLevel>,
    name: *const c_char,
    files: *mut *mut CExport,
) -> *mut CError {
    let export = || {
        let level = &level.ok_or_else(|| is_null("level"))?.level;
        let files = level.export_to_memory(unsafe { text(name, "name") }?)?;
        Ok(CExport::of(files.into_iter().map(|file| (file.name, file.bytes))))
    };
    unsafe { make(files, export) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn levelloom_error_free(error: *mut CError) {
    unsafe { free(error) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn levelloom_project_free(project: *mut CProject) {
    unsafe { free(project) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn levelloom_level_free(level: *mut CLevel) {
    unsafe { free(level) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn levelloom_export_free(files: *mut CExport) {
    unsafe { free(files) }
}

#[test]
fn a_panic_comes_back_as_an_error() {
    let error = unsafe { Box::from_raw(attempt(|| panic!("out of\0cheese"))) };
    let message = unsafe { text(error.message, "message") }.unwrap();
    assert_eq!(
        (error.kind, message),
        (4, "a bug in Levelloom stopped the work: out of\u{fffd}cheese")
    );
}
