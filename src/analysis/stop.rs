//! Ending an analysis from another thread.

use std::sync::{Arc, Mutex, MutexGuard};

use crate::search::Control;

/// Ends every search of an analysis, those still to come included. Clones share their state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stop(Arc<Mutex<State>>);

#[derive(Debug, Default)]
struct State {
    is_stopped: bool,
    controls: Vec<Control>,
}

impl Stop {
    pub fn stop(&self) {
        let mut state = self.state();
        state.is_stopped = true;
        state.controls.drain(..).for_each(|control| control.stop());
    }

    pub fn is_stopped(&self) -> bool {
        self.state().is_stopped
    }

    /// For one search, whose time runs from now.
    pub(super) fn control(&self) -> Control {
        let (mut state, control) = (self.state(), Control::new());
        if state.is_stopped {
            control.stop();
        } else {
            state.controls.push(control.clone());
        }
        control
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("no thread panics")
    }
}
